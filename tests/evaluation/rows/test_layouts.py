import json

import pyarrow as pa
import pytest

import fragc
from fragc.evaluation.answers.option_letters import option_letter
from fragc.evaluation.rows.labelled_rows import LabelledRows
from fragc.evaluation.rows.layouts.instructions import split_question

RULES = "Every judge is happy. Al is a judge."
YES, NO, OPEN = "Al is happy.", "Al is not happy.", "Bo is happy."
EXPECTED = [(RULES, YES, "entailment"), (RULES, NO, "contradiction"), (RULES, OPEN, "neutral")]
WORDS = ["True", "False", "Unknown"]
ANSWERED = list(zip((YES, NO, OPEN), WORDS, strict=True))


def read(given, **options):
    rows = list(LabelledRows(given, **options))
    assert [row.fault for row in rows] == [None] * len(rows)
    return [(row.passage, row.claim, row.label) for row in rows]


def with_options(answers, **fields):
    return [
        {"context": RULES, "question": claim, "answer": answer, **fields}
        for claim, answer in zip((YES, NO, OPEN), answers, strict=False)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Is the following statement true or false? Al sings.",
        "Given the facts above, is the following claim true, false, or uncertain? Al sings.",
        "True or false: Al sings.",
        "True/False? Al sings.",
        "Decide whether the statement below is correct.\nStatement: Al sings.\nAnswer:",
        "Does the conclusion follow from the premises?\nAl sings",
        "Al sings. True or false?",
        "Al sings. Is this true, false or unknown?",
        "Al sings. Does this follow? Answer with yes or no.",
        "Al sings, true or false?",
        "Al sings (True/False)",
        "Is it true that Al sings?",
        "Question: Is it true or false that Al sings?",
        "Based on the text, can we conclude that Al sings? Answer yes or no.",
        "Does it logically follow from the premises that Al sings?",
        'Is the statement "Al sings" true or false?',
        'Determine whether "Al sings." is true, false or unknown.',
        'Is the following true? "Al sings."',
        "True or false: Al sings.\nOptions:\n(A) True\n(B) False",
    ],
)
def test_an_instruction_is_left_out(text):
    question = split_question(text)
    assert question.statement.rstrip(".") == "Al sings"
    assert question.instruction


@pytest.mark.parametrize(
    "text",
    [
        "Al sings. Bo follows Al.",
        "Every statement is true or false. Al sings.",
        "Judge Al warns the juror. Bo is correct.",
        "Conclusion: Al sings.",
        "Is Al correct?",
        "True or false?",
        "∀x: (P(a) ∨ Q(b))",
        "R(a) & R (a) & S (b) | true",
    ],
)
def test_a_text_with_no_instruction_stays_whole(text):
    assert split_question(text) == (text, "", ())


@pytest.mark.parametrize(
    ("answers", "fields"),
    [
        ("ABC", {"options": ["A) True", "B) False", "C) Unknown"]}),
        (["(a)", "(b)", "(c)"], {"options": ["(a) true", "(b) false", "(c) unknown"]}),
        (["B.", "Option C", "a"], {"Choices": ["A. Unknown", "B. True", "C. False"]}),
        (["A) True", "B) False", "C) Unknown"], {"options": WORDS}),
        (["A) True", "B) False", "C) Unknown"], {}),
        ("ABC", {"options": dict(zip("ABC", WORDS, strict=True))}),
        ("ABC", {"options": "{'A': 'True', 'B': 'False', 'C': 'Unknown'}"}),
        ("ABC", {"options": "['A) True', 'B) False', 'C) Unknown']"}),
        ("ABC", {"options": "A) True, B) False, C) Unknown"}),
        ("ABC", {"options": "True | False | Unknown"}),
        ("ABC", {"choices": {"label": list("ABC"), "text": WORDS}}),
        ("ABC", {"choices": [{"label": k, "text": w} for k, w in zip("ABC", WORDS, strict=True)]}),
        ("ABC", {"A": True, "B": False, "C": "Unknown"}),
        ("ABC", {"option_a": "True", "option_b": "False", "option_c": "Unknown"}),
        ([0, 1, 2], {"options": WORDS}),
        (["1", "2.0", "3"], {"options": WORDS}),
        ([1, 2, 3], {"options": ["1) True", "2) False", "3) Unknown"]}),
        (WORDS, {"options": ["A) True", "B) False", "C) Unknown"]}),
    ],
)
def test_answers_that_point_to_options(answers, fields):
    assert read(with_options(answers, **fields)) == EXPECTED


def test_options_inside_the_question():
    rows = with_options("AB")
    for row in rows:
        row["question"] += " A) True B) False"
    assert read(rows) == EXPECTED[:2]


@pytest.mark.parametrize(
    ("instruction", "options", "labels"),
    [
        ("True or false?", ["True", "False"], ["entailment", "contradiction"]),
        ("Does the following follow?", ["True", "False"], [True, False]),
        ("Is the following true?", ["Yes", "No"], [True, False]),
    ],
)
def test_what_two_options_mean(instruction, options, labels):
    rows = with_options("AB", options=options)
    for row in rows:
        row["question"] = f"{instruction} {row['question']}"
    assert [each[2] for each in read(rows)] == labels


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (with_options([1, 2], options=WORDS), "from 0 or from 1"),
        (with_options([0, 3], options=WORDS), "from 0 or from 1"),
        (with_options("AB", options=["Al is first.", "Bo is first."]), "are not labels"),
        (with_options("AB", options=WORDS[:2], context="Al is a spy."), "do not show whether"),
    ],
)
def test_doubtful_options_are_an_error(rows, message):
    with pytest.raises(fragc.FragcError, match=message):
        read(rows)


def test_other_columns_do_not_turn_labels_into_positions():
    rows = with_options([1, 0], choice1="first", choice2="second")
    assert [each[2] for each in read(rows)] == [True, False]


def test_an_empty_context_is_no_premises_if_the_neutral_option_is_right():
    summary = fragc.audit(with_options("ABC", options=WORDS, context=""))
    assert (summary["confirmed"], summary["unreadable"]) == (1, 2)


def test_the_label_option_wins_over_positions():
    rows = with_options([1, 2], options=WORDS)
    assert read(rows, labels={"1": "entailment", "2": "contradiction"}) == EXPECTED[:2]


def test_a_bad_answer_spoils_only_its_row():
    rows = LabelledRows(with_options(["A", "D", "B) Unknown"], options=WORDS))
    first, second, third = (row.fault for row in rows)
    assert first is None
    assert '"D" does not mean' in second
    assert 'that option is "False"' in third


PROOFWRITER = {
    "id": "t1",
    "theory": RULES,
    "triples": {"triple1": {"text": "Al is a judge."}},
    "questions": {f"Q{n}": {"question": q, "answer": a} for n, (q, a) in enumerate(ANSWERED, 1)},
    "proofDetails": [{"text": YES, "QDep": 1}],
}
RULETAKER = {
    "id": "t1",
    "context": RULES,
    "questions": [{"id": f"t1-{n}", "text": q, "label": a} for n, (q, a) in enumerate(ANSWERED)],
}
CLAIMS = [YES, NO, OPEN]
NESTED = [
    (PROOFWRITER, "t1_Q1"),
    (RULETAKER, "t1-0"),
    (
        {"id": 1, "text": RULES, "qas": [{"id": 1, "text": q, "label": a} for q, a in ANSWERED]},
        "1_1",
    ),
    ({"context": RULES, "questions": CLAIMS, "answers": WORDS}, "0"),
    ({"id": "s", "story": RULES, "questions": {"text": CLAIMS, "label": WORDS}}, "s_1"),
]


@pytest.mark.parametrize(("context", "first_id"), NESTED)
def test_questions_under_one_context(context, first_id, written):
    for given in ([context], written("one.json", [json.dumps(context, indent=1)])):
        assert read(given) == EXPECTED
        assert next(iter(LabelledRows(given))).id == first_id


def test_questions_that_arrow_padded_with_nulls():
    shorter = {**PROOFWRITER, "questions": {"Q1": {"question": YES, "answer": "True"}}}
    assert read(pa.Table.from_pylist([PROOFWRITER, shorter])) == EXPECTED + EXPECTED[:1]


def test_answers_that_do_not_match_their_questions_are_not_paired():
    with pytest.raises(fragc.FragcError, match="no column holds the label"):
        read([{"context": RULES, "questions": CLAIMS, "answers": WORDS[:2]}])


def test_two_lists_of_questions_are_an_error():
    with pytest.raises(fragc.FragcError, match='may be under "questions" or "more"'):
        read([{**RULETAKER, "more": RULETAKER["questions"]}])


def test_examples_under_keys(written):
    def example(claim, answer):
        return {"question": RULES, "query": f"True or false: {claim}", "answer": answer}

    examples = {"in_context_example0": example(YES, "True"), "test_example": example(NO, "False")}
    path = written("hops.json", [json.dumps({"example1": examples}, indent=1)])
    assert read(path) == EXPECTED[:2]
    assert [(row.id, row.split) for row in LabelledRows(path)] == [
        ("example1_in_context_example0", "in_context_example"),
        ("example1_test_example", "test_example"),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "t-{n}\t{rules}\t{claim}\t{label}",
        "{rules}\t{claim}\t{label}",
        "{label}\t{rules}\t{claim}\t",
        '{n},"{rules}","{claim}",{label}',
        "{n};{rules};{claim};{label};fiction",
    ],
)
def test_a_table_with_no_header(line, written):
    lines = [line.format(n=n, rules=RULES, claim=q, label=a) for n, (q, a) in enumerate(ANSWERED)]
    path = written("bare.tsv", ["A title", *lines])
    assert read(path) == EXPECTED
    assert "there is no header" in LabelledRows(path).notes[0]


def test_columns_with_no_header_are_chosen_by_number(written):
    lines = [f"{n}\tA short remark\t{RULES}\t{q}\t{a}" for n, (q, a) in enumerate(ANSWERED, 2)]
    path = written("bare.tsv", lines)
    with pytest.raises(fragc.FragcError, match="3 of its columns hold text"):
        read(path)
    assert read(path, columns={"premises": "3", "hypothesis": "4"}) == EXPECTED


FORMULAS = ["∀x (Judge(x) → Happy(x))", "Judge(al)"]


@pytest.mark.parametrize("form", [list, "\n".join, str])
def test_premises_come_with_their_formulas(form):
    fields = {
        "premises": form(["Every judge is happy.", "Al is a judge."]),
        "premises-FOL": form(FORMULAS),
        "conclusion": OPEN,
        "conclusion-FOL": "Happy(bo)",
        "label": "Uncertain",
    }
    [row] = LabelledRows([fields])
    assert row.passage.splitlines() == ["Every judge is happy.", "Al is a judge."]
    assert (list(row.premise_formulas), row.formula) == (FORMULAS, "Happy(bo)")
    assert row.label == "neutral"


def test_rows_of_formulas_alone():
    fields = {"premises-FOL": FORMULAS, "conclusion-FOL": "Happy(al)", "label": "True"}
    assert fragc.audit([fields])["confirmed"] == 1


TRANSLATIONS = [
    ("Every judge is happy", "∀x (Judge(x) → Happy(x))"),
    ("Some judge is happy", "∃x (Judge(x) → Happy(x))"),
    ("No judge is happy", "∀x (Judge(x) →"),
    ("Some spy is happy", ""),
]


@pytest.mark.parametrize("header", ["sentence\tformula", "NL\tFOL", "text\tlogic", ""])
def test_rows_of_a_sentence_and_a_formula(header, written, cli):
    path = written("pairs.tsv", [header, *map("\t".join, TRANSLATIONS)])
    summary = fragc.audit(path, report=path.with_suffix(".html"))
    counts = "rows confirmed formula_mismatches unreadable_formulas unreadable mislabelled"
    assert [summary[name] for name in counts.split()] == [4, 1, 1, 1, 1, 0]
    status, out, _ = cli("audit", path)
    assert status == 1
    assert out.startswith("1 of 4 rows with a wrong formula on every reading; 2 not checked")
    with pytest.raises(fragc.FragcError, match="can only be audited"):
        fragc.score(path, [{"id": 0, "prediction": True}])


@pytest.mark.parametrize(
    ("reply", "letter"),
    [
        ("B", "b"),
        ("(b)", "b"),
        ("So the correct option is: **C**.", "c"),
        ("<think>Answer: A</think>Answer: B", "b"),
        ("The answer is a matter of taste.", None),
        ("Answer: A or B", None),
        ("The wrong answer is A.", None),
    ],
)
def test_the_letter_in_a_reply(reply, letter):
    assert option_letter(reply) == letter


def test_a_letter_is_scored_by_the_options_of_its_row():
    rows = with_options("ABC", options=WORDS)
    rows[1] |= {"options": WORDS[::-1][1:], "answer": "A"}
    replies = [{"id": n, "prediction": each} for n, each in enumerate(["A", "Answer: A", "A"])]
    result = fragc.score(rows, replies)
    assert (result["accuracy"], result["unreadable"]) == (pytest.approx(2 / 3), 0)


def test_a_position_is_scored_as_the_answers_count():
    replies = [{"id": n, "prediction": n} for n in range(3)]
    assert fragc.score(with_options([0, 1, 2], options=WORDS), replies)["accuracy"] == 1


@pytest.mark.parametrize("name", ["prontoqa.json", "proofwriter.json"])
def test_published_files_are_confirmed(name, shared):
    summary = fragc.audit(shared / "data/layouts" / name)
    assert summary["confirmed"] == summary["rows"] == 10


def test_published_files_give_their_rows(shared):
    folder = shared / "data/layouts"
    assert read(folder / "semantic_fragments.tsv") == read(folder / "semantic_fragments.json")
    assert all("?" not in claim for _, claim, _ in read(folder / "proverqa.json"))
    assert all(row.premise_formulas for row in LabelledRows(shared / "data/english/folio.jsonl"))
