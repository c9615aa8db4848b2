import json
import subprocess

import pytest

from fragc.english.syntax.grammars import FRAGMENTS, WIDER

SENTENCE = "Some judge warns no juror who hates him"
FORMULA = "∃x(judge(x) ∧ ∀y((juror(y) ∧ hate(y, x)) → ¬warn(x, y)))"


def objects(out):
    return list(map(json.loads, out.splitlines()))


def test_parse(cli):
    assert cli("parse", SENTENCE) == (0, FORMULA + "\n", "")
    assert cli("parse", "-", stdin=SENTENCE) == (0, FORMULA + "\n", "")
    assert objects(cli("parse", SENTENCE, "--json")[1]) == [
        {"sentence": SENTENCE, "formula": FORMULA, "fragment": "anaphora", "ambiguous": False}
    ]


def test_a_batch_goes_on_past_bad_lines(cli):
    lines = b"\xef\xbb\xbfAl is sad\r\n\r\nAl is\r\nZo\xeb is sad\r\nBo is sad"
    status, out, err = cli("parse", "--file", "-", "--json", stdin=lines)
    results = objects(out)
    assert status == 2
    assert [each.get("formula") or each["line"] for each in results] == ["sad(Al)", 3, 4, "sad(Bo)"]
    assert "UTF-8" in results[2]["error"]
    assert "2 lines got no answer" in err


def test_a_batch_has_one_note_of_each_kind(cli):
    status, out, err = cli("parse", "--file", "-", "--json", stdin="Al does not love a judge\n" * 3)
    assert (status, [each["ambiguous"] for each in objects(out)]) == (0, [True] * 3)
    assert err.count("note:") == 1
    assert "∃x(judge(x) ∧ ¬love(Al, x))" in err


def test_readings(cli):
    (result,) = objects(cli("parse", "Every judge warns some juror", "--readings", "--json")[1])
    assert [each["formula"] for each in result["readings"]] == [
        "∀x(judge(x) → ∃y(juror(y) ∧ warn(x, y)))",
        "∃x(juror(x) ∧ ∀y(judge(y) → warn(y, x)))",
    ]


def test_a_prover_reads_a_whole_batch(cli, program):
    lines = "Al is sad\nAl is not sad and Al is sad\nAl is not sad\n"
    script = cli("parse", "--file", "-", "--to", "smtlib", stdin=lines)[1]
    result = subprocess.run(
        [program("cvc5"), "--lang=smt2"], input=script.encode(), capture_output=True
    )
    assert result.stdout.split() == [b"sat", b"unsat", b"sat"]


def test_each_fragment_has_an_example_of_its_own(cli):
    listed = objects(cli("fragments", "--json")[1])
    found = [objects(cli("parse", each["example"], "--json")[1])[0]["fragment"] for each in listed]
    assert found == [each["fragment"] for each in listed] == [*FRAGMENTS, *WIDER]


def test_a_formula_may_start_with_a_minus(cli, passage):
    assert cli("verbalize", "-judge(Al)")[:2] == (0, "Al is not a judge\n")
    assert cli("check", "--formula", "-judge(Ann)", "--structure", passage)[:2] == (0, "False\n")


def test_check(cli, passage, tmp_path):
    (tmp_path / "court.txt").write_text(passage)
    assert cli("check", "Bo warns Di", "--structure", "court.txt") == (0, "False\n", "")
    assert cli("check", "Bo warns Cy", "--structure", "-", stdin=passage) == (0, "True\n", "")
    options = "--json", "--explain", "--verify"
    (result,) = objects(cli("check", "No spy is happy", "--structure", passage, *options)[1])
    assert result["value"] is result["vacuous"] is result["verified"] is True


def test_check_says_what_the_other_reading_gives(cli, passage):
    _, out, err = cli("check", "Bo does not warn every juror", "--structure", passage)
    assert out == "True\n"
    assert '"Bo warns no juror", which is false' in err


def too_large():
    names = [f"N{number}" for number in range(300_000)]
    return json.dumps({"domain": names, "predicates": {"warn": [["N0", "N1"]]}})


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["parse", ""], str, "the sentence is empty"),
        (["parse", "--file", "-"], str, "there is no sentence"),
        (["parse", "--file", "-"], lambda: "Al is sad and " * 750_000, "longer than the limit"),
        (["verbalize", "--file", "-"], lambda: "p" * 10**7, "longer than the limit"),
        (["structure", "-"], lambda: "Al " * 3_500_000, "longer than the limit"),
        (["verbalize", "(" * 10_000 + "p" + ")" * 10_000], str, "nested deeper"),
        (["parse", "(" * 10_000], str, "longer than the limit of 200 words"),
        (["structure", "[" * 10_000], str, "nested too deeply"),
        (["check", "Zed is sad", "--structure", "Al is sad."], str, 'no one called "Zed"'),
        (["check", "Al is sad", "--structure", "Al is a judge. Al judges Bo."], str, "both as"),
        (["check", "N0 warns N1", "--structure", "-"], too_large, "over the limit of 4 GiB"),
        (["check", "Al is sad", "--structure", ""], str, "the structure is empty"),
        (["check", "Al is sad", "--structure", "lost.txt"], str, "lost.txt: No such file"),
        (["check", "Al is sad", "--structure", "."], str, "Is a directory"),
        (["structure", "-"], lambda: "Al is sad.".encode("utf-16"), "not UTF-8"),
        (["parse", "--file", "lost.txt"], str, "lost.txt: No such file"),
        (["parse", "Al is sad", "--grammar", "lost.lark"], str, "lost.lark: No such file"),
        (["parse", "Al is sad", "--fragment", "anafora"], str, "unknown fragment"),
        (["parse"], str, "give a sentence or --file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_status_2_and_a_short_reason(cli, arguments, stdin, cause):
    status, _, err = cli(*arguments, stdin=stdin())
    assert status == 2
    assert cause in err
    assert len(err) < 600


@pytest.mark.parametrize("control", "\x1b\x7f\x85\x9b\u202e\u2066")
def test_control_characters_are_escaped(cli, control):
    escaped = f"\\u{ord(control):04x}"
    world = json.dumps({"domain": ["Al"], "predicates": {"sad": []}})
    for arguments in [
        ("parse", f"Al is {control}?31m sad"),
        ("parse", "Al is sad", f"extra{control}"),
        ("parse", "--file", f"lost{control}.txt"),
        ("check", "--formula", f"sad({control}Al)) ", "--structure", world),
        ("meta", "substitute", f"We {control}? have", "--json"),
    ]:
        _, out, err = cli(*arguments)
        assert control not in out + err, arguments
    assert escaped in cli("parse", f"Al is {control}?31m sad")[2]


def test_escaped_json_keeps_its_value(cli):
    out = cli("parse", "--file", "-", "--json", stdin="Al is\x85sad")[1]
    assert "\x85" not in out
    assert objects(out)[0]["sentence"] == "Al is\x85sad"


def test_the_caret_allows_for_escapes(cli):
    *_, line, caret = cli("parse", "Al\x85is sad the the ?!")[2].splitlines()
    *_, plain_line, plain_caret = cli("parse", "Al is sad the the ?!")[2].splitlines()
    assert line[len(caret) - 1 :] == plain_line[len(plain_caret) - 1 :]
