"""An NLI model from Hugging Face, asked in batches and never twice about one pair."""

from __future__ import annotations

from collections.abc import Iterable

import torch

from fragc.errors import FragcError, listed, quoted
from fragc.evaluation.rows.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, NO, SENSES, label_text
from fragc.neural import checkpoints

from .closing import Opinion, Pair

_BATCH_PAIRS = 32
_REMEMBERED_PAIRS = 200_000


class Model:
    def __init__(self, name: str) -> None:
        config = checkpoints.load_config(name)
        names = [config.id2label[at] for at in sorted(config.id2label)]
        senses = [SENSES.get(label_text(each), "") for each in names]
        if sorted(senses) not in ([CONTRADICTION, ENTAILMENT, NEUTRAL], [ENTAILMENT, NO]):
            raise FragcError(
                f"{name} is no NLI model: the classes in its config.json (id2label) are"
                f" {listed(map(quoted, names[:5]))}, not entailment, neutral and contradiction"
            )
        self._labels = [NEUTRAL if sense == NO else sense for sense in senses]
        self.knows_contradiction = CONTRADICTION in senses
        self._tokenizer = checkpoints.load_tokenizer(name)
        self._window = checkpoints.window_of(config, self._tokenizer)
        self._device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self._model = checkpoints.load_model(name, config, for_training=False).to(self._device)
        self._known: dict[Pair, Opinion] = {}
        self.calls = 0

    def _tokens_in(self, pair: Pair) -> int:
        return len(self._tokenizer(*pair, verbose=False).input_ids)

    def fits(self, pair: Pair) -> bool:
        return self._tokens_in(pair) <= self._window

    def require_fit(self, pair: Pair) -> None:
        if (tokens := self._tokens_in(pair)) > self._window:
            raise FragcError(
                f"the pair has {tokens:,} tokens, over the model's window of {self._window:,}"
            )

    def __call__(self, pairs: Iterable[Pair]) -> dict[Pair, Opinion]:
        wanted = dict.fromkeys(pairs)
        if len(self._known) > _REMEMBERED_PAIRS:
            self._known.clear()
        new = sorted((p for p in wanted if p not in self._known), key=lambda p: len(p[0] + p[1]))
        for start in range(0, len(new), _BATCH_PAIRS):
            batch = new[start : start + _BATCH_PAIRS]
            self._known.update(zip(batch, self._ask(batch), strict=True))
        self.calls += len(new)
        return {pair: self._known[pair] for pair in wanted}

    def _ask(self, pairs: list[Pair]) -> list[Opinion]:
        sides = map(list, zip(*pairs, strict=True))
        batch = self._tokenizer(*sides, padding=True, return_tensors="pt", verbose=False)
        if batch.input_ids.shape[1] > self._window:
            # A rebuilt sentence can be a word longer than its source. Such a pair closes nothing.
            halves = (self._ask([pair]) for pair in pairs) if len(pairs) > 1 else None
            return [each[0] for each in halves] if halves else [Opinion(NEUTRAL, 0)]
        with torch.inference_mode():
            confidences, classes = self._model(**batch.to(self._device)).logits.softmax(-1).max(-1)
        return list(map(Opinion, (self._labels[at] for at in classes), confidences.tolist()))
