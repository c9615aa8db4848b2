from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from fragc import limits
from fragc.english.words.lexicon import bundled
from fragc.errors import FragcError, printable
from fragc.io.atomic_writes import require_free
from fragc.meta import KnowledgeBase, Substitution, parse_meta, to_formula
from fragc.meta.metas import outline_of, written
from fragc.meta.notes import notes_on_applying, notes_on_reading
from fragc.neural import require_extra

from . import options
from .batch import Answer, Item, answer_each
from .output import FAULTS_FOUND, UNDECIDED, json_line, note, stopping_cleanly

_knowledge = click.option(
    "--knowledge",
    "--kb",
    metavar="FILE.json",
    help="Keep each concept that a function gives, and its derivation, in this file.",
)
_model = click.option("--model", required=True, metavar="DIR", help="From fragc meta train.")
_VERDICTS = {
    "valid": "Z3: valid",
    "invalid": "WRONG GUESS. Z3: it does not follow",
    "inconsistent": "Z3: the premises are inconsistent, so anything follows",
    "unknown": "UNCHECKED GUESS. Z3 reached no answer",
    "ill-formed": "WRONG GUESS: it is no statement in the premises' words",
    "wrong sum": "WRONG GUESS: this is not the sum that was asked",
    "computed": "computed exactly",
}


@click.group("meta", short_help="Nested triples, concept functions and learned deduction.")
def command() -> None:
    """Meta Semantics: a meta is (subject, predicate, object), each a concept or a meta.

    \b
    Examples:
      fragc parse "Some judge warns no juror" --to meta
      fragc meta apply "(1, computational plus, 1)"
    """


@contextmanager
def _knowledge_in(path: str | None) -> Iterator[KnowledgeBase]:
    """Locked, so that two commands cannot lose each other's deductions."""
    if path is None:
        yield KnowledgeBase()
        return
    import filelock

    with filelock.FileLock(Path(path).absolute().with_name(f".{Path(path).name}.lock")):
        base = KnowledgeBase.open(path) if Path(path).exists() else KnowledgeBase()
        before = len(list(base))
        try:
            yield base
        finally:
            if len(list(base)) > before:
                base.save(path)


@command.command(short_help="Read a meta back as a formula.")
@click.argument("meta", required=False)
@options.file
@click.option("--tree", is_flag=True, help="Also draw the meta.")
@options.as_json
def read(meta: str | None, file: str | None, tree: bool, as_json: bool) -> None:
    """Give the formula that META states.

    \b
    Example:
      fragc meta read "((all, det, man), be, mortal)" --tree
    """

    def answer(item: Item) -> Answer:
        parsed = parse_meta(item.text)
        formula = to_formula(parsed)
        lines = [str(formula), *(outline_of(parsed).lines() if tree else ())]
        text = json_line({"meta": parsed, "formula": lines[0]}) if as_json else "\n".join(lines)
        return Answer(text, notes_on_reading(formula))

    answer_each("meta", meta, file, answer)


@command.command(short_help="Deduce a concept by rule.")
@click.argument("meta", required=False)
@options.file
@_knowledge
@options.as_json
def apply(meta: str | None, file: str | None, knowledge: str | None, as_json: bool) -> None:
    """Hand META to its predicate's function, innermost parts first.

    \b
    Example:
      fragc meta apply "((1, computational plus, 1), computational divided by, 6)" --kb facts.json
    """

    def answer(item: Item) -> Answer:
        parsed = parse_meta(item.text)
        concept, derivation = base._last_step(parsed)  # noqa: SLF001
        fields = {"concept": concept, "derivation": derivation}
        text = json_line(fields) if as_json else printable(concept)
        return Answer(text, notes_on_applying(parsed, base.registry))

    with _knowledge_in(knowledge) as base:
        answer_each("meta", meta, file, answer)


@command.command(short_help="Put lambdas for the words of a text.")
@click.argument("text", required=False)
@options.file
@click.option("--lambdas", default="32", metavar="N", help="How many slots there are (default 32).")
@click.option(
    "--known", default="", metavar="WORD,...", help="Lemmas and names to keep: wumpus,Max."
)
@options.as_json
def substitute(text: str | None, file: str | None, lambdas: int, known: str, as_json: bool) -> None:
    """Show TEXT as a model that was trained with --lambdas sees it.

    \b
    Example:
      fragc meta substitute "All wumpuses are zorks. Max is a wumpus." --json
    """
    kept = {word.strip() for word in known.split(",")}
    inflected = [
        bundled().stems(word, part) for word in kept if word.islower() for part in ("noun", "verb")
    ]
    kept.update(*(each.likely for each in inflected if not each.may_be_lemma))

    def answer(item: Item) -> Answer:
        substitution = Substitution(lambdas, kept)
        (hidden,) = substitution.hide_words([item.text])
        fields = {"text": hidden, "words": substitution.words}
        return Answer(json_line(fields) if as_json else printable(hidden))

    answer_each("text", text, file, answer)


@command.command(short_help="Train a model on syllogisms and sums.")
@click.option("--out", required=True, metavar="DIR", help="Where the model goes.")
@click.option(
    "--steps", type=click.IntRange(1, 10**7), default=2500, show_default=True, metavar="N"
)
@click.option(
    "--lambdas",
    type=click.IntRange(0, limits.LAMBDAS),
    default=8,
    metavar="N",
    help="Slots for unknown words (default 8), or 0 for no substitution.",
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N")
@options.overwrite
@options.as_json
def train(out: str, steps: int, lambdas: int, seed: int, overwrite: bool, as_json: bool) -> None:
    """Train embeddings, a tree decoder and deduction. The default takes a few minutes.

    \b
    Example, far too short to learn from:
      fragc meta train --steps 10 --out syllogist
    """
    require_extra("meta train", "safetensors")
    from fragc.neural.meta import arguments, models, training

    if Path(out).is_file():
        raise FragcError(f"{out} is there already, and is not a folder")
    config = Path(out, models.CONFIG)
    if config.is_file() and models.MODEL_TYPE.encode() not in config.read_bytes():
        raise FragcError(f"{out} holds another kind of model; choose a new folder")
    for name in (models.CONFIG, models.WEIGHTS):
        require_free(Path(out, name), overwrite)
    with stopping_cleanly():
        forms = arguments.valid_forms()
        training.train(forms, lambdas, steps, seed, note).save(Path(out))
    if as_json:
        print(json_line({"out": out, "steps": steps, "forms": len(forms)}))
    else:
        note(f"wrote the model to {out}")


@command.command(short_help="Have a model draw a conclusion, and Z3 judge it.")
@click.argument("premises", required=False)
@options.file
@_model
@_knowledge
@options.grammar
@options.vocabulary
@options.negation
@click.option("--explain", is_flag=True, help="Also show the metas that went in and came out.")
@options.as_json
def deduce(premises: str | None, file: str | None, model: str, **chosen: Any) -> None:
    """Guess what follows from PREMISES, or answer "calculate 211 + 17".

    Status 1 means that the guess is wrong.

    \b
    Example:
      fragc meta deduce "All men are mortal. Socrates is a man." --model syllogist
    """
    require_extra("meta deduce", "safetensors")
    from fragc.api.compiling import grammar_from
    from fragc.english.reading.problems.problem import Problem
    from fragc.english.reading.problems.statements import Language, Part
    from fragc.english.writing.notes import notes_on
    from fragc.neural.meta import deduction, models

    grammar = grammar_from(None, chosen["grammar"], chosen["vocabulary"])
    language = Language((grammar,), chosen["negation"], None)
    guesser = models.MetaModel.load(Path(model))

    def answer(item: Item) -> Answer:
        notes = []
        if asked := deduction.sum_in(item.text):
            found = deduction.calculate(guesser, asked, base)
        else:
            problem = Problem([Part(item.text, "the premises")], language)
            analyses = [each.analysis for each in problem.statements if each.analysis]
            notes = [each for analysis in analyses for each in notes_on(analysis, item.noted)]
            notes += problem.notes
            found = deduction.conclude(guesser, problem)
        uses = {
            True: ", and needs every premise",
            False: ", but not every premise is needed",
            None: "",
        }
        lines = [
            f"{found.conclusion}  [{_VERDICTS[found.verdict]}{uses[found.needs_every_premise]}]"
        ]
        lines += [f"{found.given} ⇢ {written(found.guess)}"] * chosen["explain"]
        is_wrong = _VERDICTS[found.verdict].startswith("WRONG")
        status = FAULTS_FOUND if is_wrong else UNDECIDED * (found.verdict == "unknown")
        return Answer(
            json_line(found._asdict()) if chosen["as_json"] else "\n".join(lines), notes, status
        )

    with _knowledge_in(chosen["knowledge"]) as base:
        answer_each("problem", premises, file, answer)


@command.command(short_help="Give a concept's vector, even if it was deduced after training.")
@click.argument("concept")
@_model
@click.option("--knowledge", "--kb", metavar="FILE.json", help="The concepts deduced so far.")
@options.as_json
def vector(concept: str, model: str, knowledge: str | None, as_json: bool) -> None:
    """Give the vector of CONCEPT, and the meta that the decoder reads in it.

    \b
    Example:
      fragc meta apply "(9, computational plus, 8)" --kb facts.json
      fragc meta vector 17 --kb facts.json --model syllogist
    """
    require_extra("meta vector", "safetensors")
    from fragc.neural.meta.models import MetaModel

    base = KnowledgeBase() if knowledge is None else KnowledgeBase.open(knowledge)
    numbers, reading = MetaModel.load(Path(model)).explain(concept, base)
    if as_json:
        print(json_line({"concept": concept, "vector": numbers, "decoded": reading}))
    else:
        print(" ".join(f"{each:.4f}" for each in numbers))
        note(f"the decoder's guess at its meaning is {written(reading)}")
