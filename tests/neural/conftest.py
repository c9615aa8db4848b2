import re

import pytest


@pytest.fixture(scope="session")
def tiny_rows(generated):
    return generated("syllogistic", 24, sampler="paper", domain=2, predicates=2)


@pytest.fixture(scope="session")
def tiny_models(tmp_path_factory, tiny_rows):
    """An untrained BERT and T5, small enough to learn `tiny_rows` in seconds."""
    transformers = pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    text = " ".join(f"{row['structure']} {row['sentence']}" for row in tiny_rows)
    special = {
        "pad_token": "[PAD]",
        "eos_token": "[END]",
        "unk_token": "[UNK]",
        "sep_token": "[SEP]",
    }
    words = sorted(set(re.findall(r"\w+|\S", f"{text} structure: sentence: true false")))
    vocabulary = {word: at for at, word in enumerate([*special.values(), *words])}
    inner = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    inner.pre_tokenizer = pre_tokenizers.Whitespace()
    inner.post_processor = processors.TemplateProcessing(
        "$A [END]", "$A [SEP] $B [END]", [("[END]", 1), ("[SEP]", 3)]
    )
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=inner, model_max_length=64, **special
    )
    size = len(vocabulary)
    transformers.set_seed(0)
    built = {
        "bert": transformers.BertModel(
            transformers.BertConfig(
                vocab_size=size,
                hidden_size=32,
                num_hidden_layers=1,
                num_attention_heads=2,
                intermediate_size=64,
                max_position_embeddings=64,
            )
        ),
        "t5": transformers.T5ForConditionalGeneration(
            transformers.T5Config(
                vocab_size=size,
                d_model=32,
                d_kv=16,
                d_ff=64,
                num_layers=1,
                num_heads=2,
                decoder_start_token_id=0,
            )
        ),
    }
    folders = {name: tmp_path_factory.mktemp(name) for name in built}
    for name, model in built.items():
        model.save_pretrained(folders[name])
        tokenizer.save_pretrained(folders[name])
    return folders
