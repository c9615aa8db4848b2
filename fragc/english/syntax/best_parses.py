"""The cheapest trees of a chart. A tree costs what its words, rules and attachments cost."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from operator import itemgetter
from typing import NamedTuple

from fragc import limits
from fragc.english.words.tagging import TaggedWord

from .chart_parser import TOO_MANY_WAYS, Column, State, TooManyParses
from .declarations import phrase_of
from .trees import Leaf, Parts, Phrase

# What a phrase costs beyond its parts.
Penalty = Callable[[Phrase], float]
# A finished symbol, or the first parts of a rule, between two positions.
_Node = tuple[str | State, int, int]
# Penalties look at whole phrases, so the search keeps several near the best of each span.
_BEAM, _KEPT, _KEPT_FOR_SENTENCE = 7.0, 6, 16
# With more nodes than this, it keeps fewer, so that a long sentence is still read quickly.
_LARGE_CHART, _NARROW_BEAM = 12_000, 4.0


class _Edge(NamedTuple):
    """One way to build a node. `cost` is the least that it can have before penalties."""

    cost: float
    left: _Node | None
    right: _Node | Leaf


class WeightedTree(NamedTuple):
    cost: float
    tree: Phrase


def best_trees(
    chart: list[Column], words: Sequence[TaggedWord], costs: Mapping[str, float], penalty: Penalty
) -> list[WeightedTree]:
    """The cheapest comes first. `costs` has the cost of each symbol's rules."""
    search = _Search(chart, words, costs, penalty)
    root = "start", 0, len(words)
    search.least_cost(root)
    search.mark_beam(root)
    found = search.candidates(root)
    return [WeightedTree(cost, tree) for cost, (tree,) in found if isinstance(tree, Phrase)]


class _Search:
    def __init__(
        self,
        chart: list[Column],
        words: Sequence[TaggedWord],
        costs: Mapping[str, float],
        penalty: Penalty,
    ) -> None:
        self._chart, self._words, self._costs, self._penalty = chart, words, costs, penalty
        self._steps, self._beam = 0, _BEAM
        self._least: dict[_Node, float] = {}
        self._edges: dict[_Node, list[_Edge]] = {}
        # How much more than the cheapest tree the cheapest one through each node costs.
        self._excess: dict[_Node, float] = {}
        self._candidates: dict[_Node, list[tuple[float, Parts]]] = {}

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.PROSE_SEARCH_STEPS:
            raise TooManyParses(len(self._words) - 1, TOO_MANY_WAYS)

    def least_cost(self, node: _Node) -> float:
        least = self._least
        if node in least:
            return least[node]
        least[node] = math.inf  # A rule that only leads back to itself adds nothing.
        label, start, end = node
        column, edges = self._chart[end], []
        if isinstance(label, str):
            for state in column.finished[label, start]:
                item = state, start, end
                edges.append(_Edge(self.least_cost(item) + self._costs[label], None, item))
        else:
            for split in column.items[label, start]:
                right: _Node | Leaf
                if (label.last, split) in column.finished:
                    cost = self.least_cost(right := (label.last, split, end))
                else:
                    right, cost = Leaf(label.last, split), self._words[split].tags[label.last].cost
                left = (label.before, start, split) if label.before and split > start else None
                edges.append(_Edge(cost + (self.least_cost(left) if left else 0), left, right))
        self._edges[node] = edges
        self._spend(len(edges) // 4)
        least[node] = min(edges, key=itemgetter(0)).cost
        return least[node]

    def mark_beam(self, root: _Node) -> None:
        """Finds the nodes of the trees that are near the cheapest, as Dijkstra's algorithm does."""
        if len(self._edges) > _LARGE_CHART:
            self._beam = _NARROW_BEAM
        order = count()
        pending = [(0.0, next(order), root)]
        while pending:
            excess, _, node = heapq.heappop(pending)
            if node in self._excess:
                continue
            self._excess[node] = excess
            for cost, left, right in self._edges[node]:
                if (own := excess + cost - self._least[node]) <= self._beam:
                    for child in (left, right):
                        if child in self._edges and child not in self._excess:
                            heapq.heappush(pending, (own, next(order), child))

    def candidates(self, node: _Node) -> list[tuple[float, Parts]]:
        if node in self._candidates:
            return self._candidates[node]
        self._candidates[node] = []
        most = self._least[node] + self._beam - self._excess[node]
        found: list[tuple[float, Parts]] = []
        for cost, left, right in self._edges[node]:
            if cost <= most - 1e-9:
                found += self._built(node[0], left, right)
        self._spend(len(found))
        found.sort(key=itemgetter(0))
        kept: dict[Parts, float] = {}
        for cost, parts in found:
            if cost > found[0][0] + self._beam or len(kept) == self._room(node):
                break
            kept.setdefault(parts, cost)
        self._candidates[node] = [(cost, parts) for parts, cost in kept.items()]
        return self._candidates[node]

    def _room(self, node: _Node) -> int:
        is_whole = node[1] == 0 and node[2] == len(self._words)
        return _KEPT_FOR_SENTENCE if is_whole else _KEPT if self._beam == _BEAM else _KEPT // 2

    def _built(
        self, label: str | State, left: _Node | None, right: _Node | Leaf
    ) -> list[tuple[float, Parts]]:
        rights: list[tuple[float, Parts]]
        if isinstance(right, Leaf):
            rights = [(self._words[right.position].tags[right.terminal].cost, (right,))]
        else:
            rights = self.candidates(right)
        if isinstance(label, str):
            assert isinstance(right[0], State)
            return self._phrases(right[0], rights)
        if left is None:
            return list(rights)
        return [(a + b, one + other) for a, one in self.candidates(left) for b, other in rights]

    def _phrases(self, state: State, ways: list[tuple[float, Parts]]) -> list[tuple[float, Parts]]:
        own = self._costs[state.symbol]
        if state.is_inlined:
            return [(cost + own, parts) for cost, parts in ways]
        found: list[tuple[float, Parts]] = []
        for name in state.constructions:
            for cost, parts in ways:
                phrase = phrase_of(name, parts)
                penalty = 0 if phrase is parts[0] else self._penalty(phrase)
                if penalty < math.inf:
                    found.append((cost + own + penalty, (phrase,)))
        return found
