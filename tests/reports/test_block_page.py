from xml.sax.saxutils import escape

import pytest

pytestmark = pytest.mark.browser

MARKUP = '</dd><script>document.title="run"</script><img src=x> $\\frac$ &amp;'


def test_the_audit_page(cli, written, generated, row, rendered):
    rows = [*generated("all", 200), row(MARKUP, True, split=MARKUP), row("Ann is a spy", True)]
    assert cli("audit", written("<b>.jsonl", rows), "--report", "audit.html")[0] == 1
    page, tags = rendered("audit.html")
    assert "1 of 202 rows mislabelled" in page
    assert escape(MARKUP) in page
    assert tags.count("svg") == 2
    assert {"script", "img", "b", "link"}.isdisjoint(tags)


def test_the_score_page(cli, written, generated, rendered):
    rows = generated("all", 40)
    rows[0]["fragment"] = "<img src=x> $\\frac$"
    said = [{"id": each["id"], "prediction": MARKUP} for each in rows]
    said += [{"id": each["id"], "prediction": each["label"]} for each in rows]
    paths = written("rows.jsonl", rows), written("said.jsonl", said)
    assert cli("score", paths[0], "--predictions", paths[1], "--report", "score.html")[0] == 0
    page, tags = rendered("score.html")
    assert escape(MARKUP) in page
    assert f">{escape(rows[0]['fragment'])}</text>" in page
    assert "Mean accuracy 50.0%" in page
    assert '<td>pass@2</td><td class="number">100.0%' in page
    assert tags.count("svg") == 6
    assert {"script", "img"}.isdisjoint(tags)
