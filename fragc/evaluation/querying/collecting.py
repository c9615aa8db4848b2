"""Asks for the replies that a run still lacks, and stores each as it arrives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from tqdm import tqdm

from .dispatch import ChatRequest, Dispatcher
from .responses import RequestFailure, ServedReply
from .stored_runs import StoredRun


def collect_replies(
    run: StoredRun, prompts: Mapping[str, str], samples: int, dispatcher: Dispatcher
) -> RequestFailure | None:
    """Returns the last failure, if there was any."""
    lacking = _lacking(run, prompts, samples)
    requests = (ChatRequest(row_id, sample, prompts[row_id]) for row_id, sample in lacking)
    total, failed, last_failure = len(prompts) * samples, 0, None
    stored = total - len(lacking)
    with tqdm(total=total, initial=stored, unit=" requests", disable=None, leave=False) as bar:
        for request, outcome in dispatcher.outcomes(requests):
            place = {"id": request.id, "sample": request.sample}
            if isinstance(outcome, ServedReply):
                run.replies.append(place | outcome._asdict())
            else:
                run.failures.append(place | {"error": outcome.cause})
                failed, last_failure = failed + 1, outcome
                bar.set_postfix(failed=failed, refresh=False)
            bar.update()
    return last_failure


def _lacking(run: StoredRun, prompts: Mapping[str, str], samples: int) -> list[tuple[str, int]]:
    """Every row's first sample comes before any second one, so a partial run covers the rows.

    Requests that have failed go last, so that a few which always fail cannot hold up the rest.
    """
    stored = {(each["id"], each["sample"]) for each in run.replies}
    failures = Counter((each["id"], each["sample"]) for each in run.failures)
    wanted = ((row_id, sample) for sample in range(samples) for row_id in prompts)
    return sorted((each for each in wanted if each not in stored), key=failures.__getitem__)
