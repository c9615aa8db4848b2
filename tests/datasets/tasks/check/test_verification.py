import json
from collections import Counter
from pathlib import Path

import pytest

import fragc
from fragc.datasets.tasks.check import clause_kernel, rendering, rereading, sampling
from fragc.datasets.tasks.clause_meanings import meanings_of
from fragc.english.syntax.grammars import load_grammar

COMMAND = ("generate", "--fragment", "relational", "--rows", 4000, "--verify", 200, "--out")


def break_kernel(monkeypatch):
    """The kernel swaps a verb's subject and object."""
    whole = sampling._draw_pairs

    def broken(draw, *rest):
        nodes = draw.meanings.nodes.copy()
        kinds = nodes[:, clause_kernel.SCOPE + clause_kernel.KIND]
        kinds[kinds == clause_kernel.OBJECT] = clause_kernel.SUBJECT
        return whole(draw._replace(meanings=draw.meanings._replace(nodes=nodes)), *rest)

    monkeypatch.setattr(sampling, "_draw_pairs", broken)


def break_passages(monkeypatch):
    """The renderer leaves out the first of several names."""
    whole = rendering._write_passages

    def broken(rows, *rest):
        fewer = rows.worlds & (rows.worlds - 1)
        whole(rows._replace(worlds=fewer + rows.worlds * (fewer == 0)), *rest)

    monkeypatch.setattr(rendering, "_write_passages", broken)


def break_sentences(monkeypatch):
    """The renderer leaves out "non-"."""
    whole = rendering._write_clauses

    def broken(rows, meanings, templates, *rest):
        text = templates.strings.text.copy()
        text[:] = list(text.tobytes().replace(b"non-", b"    "))
        strings = templates.strings._replace(text=text)
        whole(rows, meanings, templates._replace(strings=strings), *rest)

    monkeypatch.setattr(rendering, "_write_clauses", broken)


@pytest.mark.parametrize("out", ["rows.jsonl", "folder"])
@pytest.mark.parametrize("sabotage", [break_kernel, break_passages, break_sentences])
def test_a_broken_part_is_caught(cli, monkeypatch, sabotage, out):
    sabotage(monkeypatch)
    status, _, err = cli(*COMMAND, out)
    assert (status, "VERIFICATION FAILED on row" in err) == (1, True)
    assert [path.name for path in Path().iterdir()] == [".stdin"]
    assert cli(*COMMAND, out, "--verify", "none")[0] == 0


def test_a_broken_kernel_is_caught_in_a_large_domain(generated, monkeypatch):
    break_kernel(monkeypatch)
    with pytest.raises(fragc.VerificationError, match="but Z3 gets"):
        generated("relational", 100, domain=10, verify="all")


def test_the_sample_is_spread_over_the_shapes(cli, monkeypatch):
    whole, seen = rereading.first_refuted, Counter()

    def counting(claims):
        seen.update(map(meaning_of, claims))
        return whole(claims)

    def meaning_of(claim):
        text = fragc.format_formula(claim.template)
        return "".join(character for character in text if not character.isdigit())

    monkeypatch.setattr(rereading, "first_refuted", counting)
    split = ("--split", "train=0.9,test=0.1")
    _, out, _ = cli(*COMMAND[:4], 50_000, *split, "--out", "rows.parquet", "--json")
    assert json.loads(out)["rows_verified"] == seen.total() == 2000
    assert len(seen) == len(meanings_of(load_grammar("relational")))
    assert set(seen.values()) == {2000 // len(seen)}
