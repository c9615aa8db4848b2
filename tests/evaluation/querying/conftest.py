import json
import re
from pathlib import Path

import pytest

from tests.loopback_server import serving

NAMES = "Al Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lu".split()


def right_answer(request):
    passage = re.findall(r"Passage: (.*)", request.prompt)[-1]
    return f"Answer: {'Zed is a judge' in passage}"


@pytest.fixture
def rows(written):
    """Twelve pairs, six at each of two levels. The name in a passage tells its pair."""
    rows = [
        {
            "id": f"{name}-{label}",
            "pair_id": name,
            "structure": f"{name} is a judge. Zed is a {'judge' if label else 'spy'}.",
            "sentence": "Zed is a judge",
            "label": label,
            "level": 1 + number % 2,
        }
        for number, name in enumerate(NAMES)
        for label in (True, False)
    ]
    written("rows.jsonl", rows)
    return rows


@pytest.fixture
def server(monkeypatch):
    """It answers rightly until a test says otherwise. `right` gives that answer."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setattr("fragc.evaluation.querying.dispatch.FIRST_WAIT_SECONDS", 0.001)
    with serving(right_answer) as server:
        server.right = right_answer
        yield server


@pytest.fixture
def arguments(server, rows):
    return ["eval", "rows.jsonl", "--model", "m", "--base-url", server.url, "--out", "run"]


@pytest.fixture
def evaluate(cli, arguments, monkeypatch):
    """Gives the status, the summary if there is one, and stderr. It draws no plots, for speed."""
    monkeypatch.setattr("fragc.reports.block_page.plot_svg", lambda plot: "")

    def run(*more):
        status, out, err = cli(*arguments, "--json", *more)
        return status, json.loads(out) if out else None, err

    return run


@pytest.fixture
def stored(tmp_path):
    def entries(name="replies"):
        path = Path(tmp_path, "run", f"{name}.jsonl")
        return list(map(json.loads, path.read_bytes().splitlines())) if path.exists() else []

    return entries
