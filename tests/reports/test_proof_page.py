import subprocess
import sys
from html.parser import HTMLParser

import pytest

from fragc.proving.claims import Claim
from fragc.proving.tableaux.steps import Step
from fragc.proving.verdicts import ExampleWorld, Refutation, Verdict
from fragc.reports.proof_page import proof_page

MARKUP = '"><script>alert(1)</script>'


class StepDepths(HTMLParser):
    """Records how many splits enclose each step."""

    def __init__(self, page):
        super().__init__()
        self.open_divs, self.depths = [], {}
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "div":
            self.open_divs.append(attributes["class"])
        if attributes.get("class") == "step":
            self.depths[int(attributes["id"].rpartition("-")[2])] = self.open_divs.count("split")

    def handle_endtag(self, tag):
        if tag == "div":
            self.open_divs.pop()


def page_of(*reasons):
    return proof_page([(None, Verdict("entailment", _reasons=list(reasons)))])


@pytest.mark.parametrize("deep_side", [0, 1])
def test_a_tree_deeper_than_the_recursion_limit_is_nested_rightly(deep_side):
    steps, depths, parent = [Step(1, None, True, None, "root", "premise")], {1: 0}, 1
    for depth in range(1, sys.getrecursionlimit() + 1):
        pair = [Step(2 * depth + side, parent, True, None, "case", "T∨", [1]) for side in (0, 1)]
        pair[1 - deep_side].closes = [1, parent]
        steps += pair
        depths |= {step.number: depth for step in pair}
        parent = pair[deep_side].number
    steps[parent - 1].closes = [1]
    parsed = StepDepths(page_of(Refutation("it rains", [], steps)))
    assert (parsed.depths, parsed.open_divs) == (depths, [])


def test_every_kind_of_reason_keeps_markup_as_text():
    step = Step(1, None, True, MARKUP, MARKUP, MARKUP, closes=[1])
    page = page_of(
        Refutation(MARKUP, [], [step]),
        Refutation(MARKUP, [Claim(MARKUP, None, MARKUP + "\udc80")], None),
        ExampleWorld(MARKUP, MARKUP),
    ).decode()
    assert "<script" not in page
    assert page.count("&lt;script&gt;") == 9
    assert "ran out of budget" in page


@pytest.mark.parametrize(("options", "loaded"), [([], []), (["--report", "p.html"], ["jinja2"])])
def test_page_libraries_are_imported_only_when_needed(tmp_path, options, loaded):
    command = [sys.executable, "-X", "importtime", "-m", "fragc", "sat", "Al is a spy", *options]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert [name for name in ("jinja2", "matplotlib") if name in imports.stderr] == loaded
