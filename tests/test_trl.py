"""One real step of TRL's GRPOTrainer, with `fragc.reward` on generated rows with evidence."""

import pytest

import fragc

pytestmark = [pytest.mark.training, pytest.mark.thorough]


def tiny_policy(replies):
    """A random model whose tokens are whole replies, so that chance finds some right ones."""
    import tokenizers
    import transformers

    vocabulary = {text: number for number, text in enumerate(["<end>", "<word>", *replies])}
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "<word>"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=words, eos_token="<end>", pad_token="<end>", unk_token="<word>"
    )
    config = transformers.LlamaConfig(
        vocab_size=len(vocabulary),
        hidden_size=8,
        intermediate_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        bos_token_id=None,
        eos_token_id=0,
        pad_token_id=0,
    )
    transformers.set_seed(0)
    return transformers.LlamaForCausalLM(config), tokenizer


def test_one_step_of_grpo_pays_for_evidence(tmp_path):
    import datasets
    import trl

    batches = fragc.generate(task="sat", level=1, evidence=True, rows=2)
    rows = [row for batch in batches for row in fragc.prompts(batch)]
    bare = {row["id"]: f"Answer: {row['label']}" for row in rows}
    right = {row["id"]: f"{row['evidence']}\n{bare[row['id']]}" for row in rows}
    model, tokenizer = tiny_policy([*right.values(), *bare.values()])
    before = model.lm_head.weight.detach().clone()
    calls = []

    def reward(**columns):
        calls.append((columns, fragc.reward(**columns)))
        return calls[-1][1]

    config = trl.GRPOConfig(
        output_dir=str(tmp_path),
        max_steps=1,
        num_generations=8,
        per_device_train_batch_size=16,
        max_completion_length=1,
        learning_rate=0.01,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
        bf16=False,
    )
    trainer = trl.GRPOTrainer(
        model=model,
        args=config,
        processing_class=tokenizer,
        train_dataset=datasets.Dataset.from_list(rows),
        reward_funcs=reward,
    )
    trainer.train()

    ((columns, rewards),) = calls
    by_id = {row["id"]: row for row in rows}
    for name in rows[0].keys() - {"prompt"}:
        assert columns[name] == [by_id[each][name] for each in columns["id"]]
    replies = list(zip(columns["id"], columns["completions"], strict=True))
    assert rewards == [float(text == right[row_id]) for row_id, text in replies]
    assert any(text == bare[row_id] for row_id, text in replies)
    assert trainer.state.log_history[0]["reward"] == pytest.approx(sum(rewards) / 16)
    assert sum(rewards) > 0
    assert not before.equal(model.lm_head.weight)
