from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fragc import limits
from fragc.errors import FragcError, require_text
from fragc.io.atomic_writes import require_free, whole_file
from fragc.io.json_text import decode_json
from fragc.io.text_lines import require_utf8
from fragc.neural import require_extra

from . import options, problems
from .batch import Answer, Item, answer_each
from .output import UNDECIDED, json_line, note

if TYPE_CHECKING:
    from fragc.neural.nli.inference import Case
    from fragc.neural.nli.model import Model
    from fragc.neural.nli.page import InferenceSection
    from fragc.neural.nli.parsers import Parser
    from fragc.neural.nli.trees import Node

_ROLES = ("premise", "hypothesis")


@click.command("nli", short_help="Infer on free English, with a neural tableau.")
@click.argument("premise", required=False)
@click.argument("hypothesis", required=False)
@click.option("--file", metavar="FILE.jsonl", help='Each line has "premise" and "hypothesis".')
@click.option(
    "--model",
    default="cross-encoder/nli-deberta-v3-xsmall",
    show_default=True,
    metavar="NAME|DIR",
    help="A Hugging Face NLI model.",
)
@click.option(
    "--parser", default="en_core_web_sm", show_default=True, metavar="NAME|DIR", help="spaCy's."
)
@click.option(
    "--mode",
    type=click.Choice(("default", "paper"), case_sensitive=False),
    default="default",
    help='"paper" is the method as published, which is less accurate.',
)
@click.option(
    "--conllu", is_flag=True, help="Each sentence is CoNLL-U: a file, or the text itself."
)
@click.option("--explain", is_flag=True, help="Show both tableaux, and what closed each branch.")
@click.option("--report", metavar="FILE.html", help="Write the explanation as a page.")
@options.overwrite
@options.as_json
def command(premise: str | None, hypothesis: str | None, file: str | None, **chosen: Any) -> None:
    """Say whether PREMISE entails or contradicts HYPOTHESIS, for English outside the grammars.

    Rules split "and", "or", "not" and "if", and an NLI model compares the parts. Its verdict is
    no proof; for one, see fragc entail.

    \b
    Example:
      fragc nli "Either Smith or Anderson signed the contract." \\
        "If Smith didn't sign the contract, Anderson made an agreement." --explain
    """
    if (hypothesis is None) == (file is None) or (file is not None and premise is not None):
        raise click.UsageError("give a premise and a hypothesis, or else --file")
    require_extra("nli", "transformers", *([] if chosen["conllu"] else ["spacy"]))
    if chosen["report"] is not None:
        require_free(Path(chosen["report"]), chosen["overwrite"])
    asker = _PairAnswerer(chosen)
    status: object = 0
    try:
        if file is not None:
            answer_each("pair", None, file, asker.answer_line, asker.prepare)
        else:
            status = asker.answer_pair([premise or "", hypothesis or ""])
    except SystemExit as stop:
        status = stop.code
    asker.finish()
    raise SystemExit(status)


class _PairAnswerer:
    def __init__(self, chosen: Mapping[str, Any]) -> None:
        self._chosen = chosen
        self._prepared: dict[str, tuple[Case, dict[str, object]] | FragcError] = {}
        self._sections: list[InferenceSection] = []

    @cached_property
    def _model(self) -> Model:
        from fragc.neural.nli.model import Model

        model = Model(self._chosen["model"])
        if not model.knows_contradiction:
            note("this model has no class for contradiction, so only syntax can find one")
        return model

    @cached_property
    def _parser(self) -> Parser | None:
        from fragc.neural.nli.parsers import Parser

        return None if self._chosen["conllu"] else Parser(self._chosen["parser"])

    def _trees(self, given: Sequence[Any]) -> Iterator[Node]:
        from fragc.neural.nli.conllu import read_conllu

        for role, text in zip(_ROLES, given, strict=True):
            try:
                yield self._parser(text) if self._parser else read_conllu(text)
            except FragcError as error:
                raise error.within(f"the {role}") from None

    def _case(self, given: Sequence[Any]) -> Case:
        is_conllu = self._chosen["conllu"]
        for role, text in zip(_ROLES, given, strict=True):
            require_text(role, text, limits.NLI_CHARACTERS * (20 if is_conllu else 1))
            if not any(map(str.isalnum, require_utf8(text))):
                raise FragcError(f"the {role} has no word in it")
        from fragc.neural.nli.inference import Case

        self._parser  # noqa: B018  A missing pipeline is no fault of the premise.
        trees = list(self._trees(given))
        first, second = (f"{t.text}." for t in trees) if is_conllu else map(str.strip, given)
        self._model.require_fit((first, second))
        return Case((first, second), trees, self._chosen["mode"])

    def answer_pair(self, given: list[str]) -> int:
        if self._chosen["conllu"]:
            is_text = [len(each.split()) >= 10 and not os.path.exists(each) for each in given]
            given = [
                each if is_own else str(problems.part_from(each, role, None).given)
                for each, role, is_own in zip(given, _ROLES, is_text, strict=True)
            ]
        result = self._answer(self._case(given), None, {})
        print(result.text, flush=True)
        for _, message in result.notes:
            note(message)
        return result.status

    def prepare(self, lines: Sequence[str]) -> None:
        """Asks the model about a run of lines at once, so that its batches are full."""
        model, _ = self._model, self._parser
        self._prepared = {}
        for line in lines:
            try:
                row = decode_json(line)
                if not isinstance(row, dict):
                    raise FragcError("a line must be a JSON object")
                sides = problems.fields_of(
                    row, _ROLES, ("sentence1", "sentence2"), ("premises", "hypothesis")
                )
                echoed = {"id": row["id"]} if "id" in row else {}
                self._prepared[line] = self._case([side.given for side in sides]), echoed
            except FragcError as error:
                self._prepared[line] = error
        cases = (each[0] for each in self._prepared.values() if isinstance(each, tuple))
        model(pair for case in cases for pair in sorted(case.questions()))

    def answer_line(self, item: Item) -> Answer:
        prepared = self._prepared[item.text]
        if isinstance(prepared, FragcError):
            raise prepared
        return self._answer(prepared[0], item.line, {"line": item.line, **prepared[1]})

    def _answer(self, case: Case, line: int | None, echoed: dict[str, object]) -> Answer:
        from fragc.logic.notes import Note
        from fragc.neural.nli import explanations
        from fragc.neural.nli.inference import ERROR, UNKNOWN, infer

        (found,), explain = infer([case], self._model), self._chosen["explain"]
        if self._chosen["report"] is not None:
            from fragc.neural.nli.page import section_for

            self._sections.append(section_for(found, case.texts, line))
        text, notes = found.label, [Note("neural", explanations.CAVEAT)]
        if self._chosen["as_json"]:
            text = json_line(echoed | explanations.as_json(found, explain))
        elif explain:
            text = explanations.as_text(found)
            text = text if line is None else f"line {line}: {text}\n"
        elif line is None:
            notes.insert(0, Note("reason", explanations.summary(found)))
        return Answer(text, notes, UNDECIDED * (found.label in (ERROR, UNKNOWN)))

    def finish(self) -> None:
        if self._sections:
            from fragc.neural.nli.page import inference_page

            with whole_file(Path(self._chosen["report"]), self._chosen["overwrite"]) as file:
                file.write(inference_page(self._sections))
