"""Finding which column of a data set holds the premises, the label and each other role."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from fragc.errors import FragcError, listed, quoted, require_choice
from fragc.io.records import plain_name

# A role's own name comes first, and wins over the others.
ROLES = {
    role: (role, *others.split())
    for role, others in {
        "structure": "model_nl model_description world passage",
        "premises": "premise theory sentence1",
        "sentence": "statement claim",
        "hypothesis": "conclusion sentence2",
        "formula": "logic fol logical_form sentence_fol hypothesis_fol conclusion_fol",
        "premise_formulas": "premises_formulas premises_fol premise_fol context_fol nl2fol",
        "label": "labels gold_label gold answer target truth value ground_truth",
        "id": "uid idx row_id example_id question_id",
        "pair_id": "group_id",
        "split": "",
    }.items()
}
# These are used for both tasks, so they take the role that the other columns leave.
_PASSAGES = ("context", "story", "text", "facts", "model")
_CLAIMS = ("question", "query")
# These name a claim only beside a formula, and an answer only if nothing else does.
_ENGLISH = ("nl", "english", "natural_language", "nl_sentence", "text")
_ANSWERS = (
    ("expected",),
    ("answer_key", "answerkey", "correct_answer", "correct_option", "answer_index", "answer_idx"),
)
PASSAGE_NAMES = frozenset({*ROLES["structure"], *ROLES["premises"], *_PASSAGES})
CLAIM_NAMES = frozenset({*ROLES["sentence"], *ROLES["hypothesis"], *_CLAIMS})
KNOWN_NAMES = frozenset({*_PASSAGES, *_CLAIMS}.union(*ROLES.values()))
TASK_ROLES = {"check": ("structure", "sentence"), "entail": ("premises", "hypothesis")}
# The task of rows that have a sentence and its formula, with no passage and no label.
TRANSLATION = "translation"


class UnclearTaskError(FragcError):
    """The columns' names fit model checking as well as entailment."""


class Columns:
    """Finds roles among `names`. A choice that is open to doubt is an error.

    `aliases` gives some columns the name to go by, in place of their own.
    """

    def __init__(
        self,
        names: Collection[str],
        chosen: Mapping[str, str],
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.names = names
        self.plain = {name: plain_name(name) for name in names} | dict(aliases or {})
        self.chosen = {role: self._named(name) for role, name in chosen.items()}

    def _named(self, name: str) -> str:
        if name in self.names:
            return name
        found = [each for each in self.names if plain_name(each) == plain_name(str(name))]
        if len(found) != 1:
            raise self.error(f"there is no column {quoted(name)}")
        return found[0]

    def error(self, message: str) -> FragcError:
        names = [*map(quoted, list(self.names)[:40])] + ["more"] * (len(self.names) > 40)
        return FragcError(f"{message}. The columns are {listed(names or ['none'])}")

    def find(self, role: str, *tiers: Collection[str]) -> str | None:
        """Finds the role's column. Each tier is a set of names, and an earlier tier wins."""
        if role in self.chosen:
            return self.chosen[role]
        free = [name for name in self.names if name not in self.chosen.values()]
        for tier in tiers:
            found = [name for name in free if self.plain[name] in tier]
            if len(found) > 1:
                raise self.error(
                    f"the {role} may be {listed(map(quoted, found), 'or')}; choose with --column"
                    f" {role}=NAME"
                )
            if found:
                return found[0]
        return None

    def usual(self, role: str, *last: Collection[str]) -> str | None:
        return self.find(role, (role,), ROLES[role], *last)


def roles_in(
    names: Collection[str],
    chosen: Mapping[str, str],
    aliases: Mapping[str, str] | None = None,
    task: str | None = None,
) -> tuple[str, dict[str, str]]:
    """The task, unless it is given, and the column of each role that has one."""
    for role in chosen:
        require_choice("role", role, ROLES)
    columns = Columns(names, chosen, aliases)
    if translation := _translation_roles(columns):
        return TRANSLATION, translation
    task = task or _task(columns)
    _reassign_shared_names(columns)
    passage, claim = TASK_ROLES[task]
    found = {
        passage: columns.usual(passage, _PASSAGES),
        claim: columns.usual(claim, ROLES["sentence"] + ROLES["hypothesis"], _CLAIMS),
        "label": columns.usual("label", *_ANSWERS),
        **{role: columns.usual(role) for role in ("formula", "id", "pair_id", "split")},
    }
    if task == "entail":
        # Few commands use these, so a second such column is no reason to refuse the file.
        in_turn = ((name,) for name in ROLES["premise_formulas"])
        found["premise_formulas"] = columns.find("premise_formulas", *in_turn)
        if found[passage] is None:
            found[passage], found["premise_formulas"] = found["premise_formulas"], None
    if found[claim] is None:
        found[claim], found["formula"] = found["formula"], None
    for role in (passage, claim):
        if found[role] is None:
            message = f"no column holds the {role}; name one with --column {role}=NAME"
            if role == "hypothesis":
                message += ". If the labels say whether the premises can all be true, see --label"
            raise columns.error(message)
    return task, {role: name for role, name in found.items() if name is not None}


def _translation_roles(columns: Columns) -> dict[str, str] | None:
    """The roles of rows that have a sentence and a formula, and nothing to judge them by."""
    others = {*PASSAGE_NAMES, *ROLES["premise_formulas"], *ROLES["label"]}.union(*_ANSWERS)
    free = {plain for name, plain in columns.plain.items() if name not in columns.chosen.values()}
    if free & (others - {"text"}) or columns.chosen.keys() & {"structure", "premises", "label"}:
        return None
    found = {
        "sentence": columns.usual("sentence", ROLES["hypothesis"], _CLAIMS, _ENGLISH),
        **{role: columns.usual(role) for role in ("formula", "id", "split")},
    }
    if found["sentence"] is None or found["formula"] is None:
        return None
    if "text" in free and columns.plain[found["sentence"]] != "text":
        return None
    return {role: name for role, name in found.items() if name is not None}


def _reassign_shared_names(columns: Columns) -> None:
    """RuleTaker's claim is its "text", and PrOntoQA's passage is its "question"."""
    names = set(columns.plain.values())
    has_passage = names & (PASSAGE_NAMES - {"text"}) or columns.chosen.keys() & {
        "structure",
        "premises",
    }
    has_claim = names & {*CLAIM_NAMES, *ROLES["formula"]} or columns.chosen.keys() & {
        "sentence",
        "hypothesis",
        "formula",
    }
    if has_passage and not has_claim:
        changes = {"text": "question"}
    elif not has_passage and "text" not in names and "query" in names:
        changes = {"question": "context"}
    else:
        return
    columns.plain = {name: changes.get(plain, plain) for name, plain in columns.plain.items()}


def _task(columns: Columns) -> str:
    names = set(columns.plain.values())
    clues = (
        [task for task, roles in TASK_ROLES.items() if roles[0] in columns.chosen],
        [task for task, roles in TASK_ROLES.items() if names.intersection(ROLES[roles[0]])],
        [task for task, roles in TASK_ROLES.items() if roles[1] in columns.chosen],
        [task for task, roles in TASK_ROLES.items() if names.intersection(ROLES[roles[1]])],
        ["entail"] if names.intersection(ROLES["premise_formulas"]) else [],
    )
    tasks = next(filter(None, clues), [])
    if len(tasks) > 1:
        tasks = [task for task in tasks if clues[2] == [task]]
    if len(tasks) != 1:
        lacks_header = names.isdisjoint(KNOWN_NAMES) and any(
            n.count(" ") > 2 for n in columns.names
        )
        if lacks_header:
            raise columns.error(
                "the first line seems to be a row; put a header that names the columns above it,"
                " or pass --column structure=NAME or --column premises=NAME"
            )
        error = columns.error(
            "the columns do not show whether a row asks what is true in a closed world or what"
            " follows from premises; pass --column structure=NAME or --column premises=NAME"
        )
        raise error if any(clues) else UnclearTaskError(error.message)
    return tasks[0]
