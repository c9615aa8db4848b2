"""Predictions from the logs of Inspect and lm-evaluation-harness."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from fragc.errors import FragcError
from fragc.io.json_rows import has_keys
from fragc.io.records import Record
from fragc.io.text_lines import open_text

LM_EVAL_FIELDS = frozenset({"doc", "filtered_resps"})
_CUT = ("max_tokens", "model_length")


def is_inspect_log(path: Path, start: bytes) -> bool:
    """`start` is the first bytes of the file."""
    if path.suffix.lower() == ".eval":
        return True
    return b'"eval"' in start and has_keys(path, {"eval", "status", "version"})


def inspect_records(path: Path, notes: list[str]) -> list[Record]:
    """One record for each sample and epoch, with `id` and `prediction`."""
    log = _eval_log(path) if path.suffix.lower() == ".eval" else _json_log(path)
    samples = log.get("samples")
    if not (samples and isinstance(samples, list)):
        raise FragcError(
            "this Inspect log has no samples; its run failed early, or had --no-log-samples"
        )
    if log["status"] != "success":
        notes.append(f'the Inspect run did not finish: its status is "{log["status"]}"')
    try:
        cut = sum(each.get("stop_reason") in _CUT for each in _choices(samples))
        records = [
            Record(f"sample {number}", {"id": sample.get("id"), "prediction": _replies(sample)})
            for number, sample in enumerate(samples, 1)
        ]
    except (AttributeError, KeyError, TypeError):
        raise FragcError("this Inspect log is damaged: a sample has no output") from None
    if cut:
        notes.append(f"{cut:,} of the replies stopped at the limit on tokens")
    if failed := sum(bool(sample.get("error")) for sample in samples):
        notes.append(f"{failed:,} of the samples ended in an error")
    return records


def _choices(samples: list[Any]) -> Iterator[Any]:
    return (choice for sample in samples for choice in sample["output"].get("choices", ()))


def _replies(sample: Any) -> list[object]:
    """A sample that failed has an empty reply, so that it counts against the model's mean."""
    texts: list[object] = [_visible(each["message"]["content"]) for each in _choices([sample])]
    return texts or [sample["output"].get("completion", "")]


def _visible(content: Any) -> str:
    """A reasoning model's thoughts are parts of another type than "text"."""
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content if part["type"] == "text")


def _json_log(path: Path) -> Any:
    # Inspect writes NaN for a metric that has no value, which the streaming parser refuses.
    with open_text(str(path)) as stream:
        try:
            return json.load(stream)
        except (ValueError, RecursionError) as error:
            raise FragcError(f"this Inspect log is not valid JSON: {error}") from None


def _eval_log(path: Path) -> Any:
    """The layout and compression of a .eval file are Inspect's own, so Inspect reads it."""
    try:
        logs = import_module("inspect_ai.log")
    except ImportError:
        raise FragcError(
            'a .eval log needs Inspect: run "pip install inspect-ai", or convert the log with'
            ' "inspect log convert --to json"'
        ) from None
    try:
        log = logs.read_eval_log(path.resolve(), format="eval")
    except Exception as error:  # A damaged archive raises errors of many libraries.
        raise FragcError(f"Inspect cannot read this log: {error}") from None
    return log.model_dump(
        include={"status": True, "samples": {"__all__": {"id", "output", "error"}}}
    )


def lm_eval_prediction(record: Record) -> Record:
    """A line of a samples file, as a record with `id` and `prediction`."""
    doc, filtered = record.fields.get("doc"), record.fields.get("filtered_resps")
    if not (isinstance(doc, Mapping) and isinstance(filtered, list) and filtered):
        return Record(record.place, {}, record.fault or "it is no sample of lm-eval")
    replies = filtered[0]
    match record.fields.get("resps"):
        case [[list(), *_], *_]:
            return Record(record.place, {}, "it holds log-likelihoods, and no reply")
        # Of the replies that `repeats` asks for, the default filter keeps only the first.
        case [[_, _, *_] as repeated] if record.fields.get("filter") == "none":
            replies = repeated
    return Record(record.place, {"id": doc.get("id"), "prediction": replies})
