"""Walks two trees in step, to find the calls that one program made and the other spared itself.

Two calls correspond when their parents do, and they stand for the same choice. If each tree has
choices that the other knows nothing of, they are different searches, and nothing is claimed.
"""

from collections import Counter
from itertools import pairwise

from kata.trace.results import Call, Cut, Parting, Trace, Value, Variables, written

Label = tuple[str, ...]


class Labels:
    """Names each branch of one tree in a way that another program's tree can share.

    That is by the caller's loop variables, or else by the arguments at some `places`. One program
    may count from 0 and the other from 1, so numbers are taken less a `base`.
    """

    def __init__(self, trace: Trace, places: list[int], base: int) -> None:
        self._nodes, self._places, self._base = trace.nodes, places, base
        self._choice = _first_choice(trace)
        self.are_telling = bool(places or self._choice)
        # What each choice does to the arguments, as a direction does to a position.
        self._moves: dict[str, set[tuple[int, ...]]] = {}
        for call in trace.nodes if places else ():
            if call.choice and call.parent is not None:
                pairs = zip(
                    self._arguments(trace.nodes[call.parent]), self._arguments(call), strict=False
                )
                move = tuple(b - a for a, b in pairs if isinstance(a, int) and isinstance(b, int))
                self._moves.setdefault(written(call.choice), set()).add(move)

    def children_of(self, call: Call) -> dict[tuple[Label, int], int]:
        """By their label, and by how many with the same came before."""
        children, seen = {}, Counter[Label]()
        for child in (self._nodes[id] for id in call.children):
            label = self._label(
                self._arguments(child) if self._places else [*child.choice.values()]
            )
            seen[label] += 1
            children[label, seen[label]] = child.id
        return children

    def of_cut(self, call: Call, cut: Cut) -> Label | None:
        """That of the call which it prevented, if this can be told."""
        if not self._places:
            return self._label([*cut.choice.values()]) if cut.choice else None
        here, moves = self._arguments(call), self._moves.get(written(cut.choice), set())
        if len(moves) == 1 and len(move := next(iter(moves))) == len(here):
            return self._label(
                [a + b for a, b in zip(here, move, strict=True) if isinstance(a, int)]
            )
        cells = (cell[1:] for cell in cut.decider.cells) if cut.decider else ()
        return next((self._label([*cell]) for cell in cells if len(cell) == len(here) > 1), None)

    def named(self, label: Label) -> str:
        """In this program's own names and numbers."""
        arguments = list(self._nodes[0].arguments)
        names = [arguments[place] for place in self._places] or list(self._choice)
        values = (int(each) + self._base if each.lstrip("-").isdigit() else each for each in label)
        return " ".join(f"{name}={value}" for name, value in zip(names, values, strict=False))

    def _arguments(self, call: Call) -> list[Value]:
        values = list(call.arguments.values())
        return [values[place] for place in self._places if place < len(values)]

    def _label(self, values: list[Value]) -> Label:
        return tuple(written(v - self._base if isinstance(v, int) else v) for v in values)


def labels_for(trace: Trace, model: Trace) -> tuple[Labels, Labels] | None:
    """None if the two do not even start alike."""
    if len(trace.roots) != len(model.roots) or not trace.roots:
        return None
    choices = _first_choice(trace), _first_choice(model)
    places = _telling_places(model)
    # Two programs may list the directions on a grid in any order, but the cells are the same.
    if len(places) < 2 and all(choices):
        bases = [int([*each.values()] == [1]) for each in choices]
        return Labels(trace, [], bases[0]), Labels(model, [], bases[1])
    if not places:  # such as "leave it out, then put it in": the order is all there is
        return None if any(choices) else (Labels(trace, [], 0), Labels(model, [], 0))
    own, theirs = (list(each.nodes[0].arguments.values()) for each in (trace, model))
    for base in (0, 1, -1) if len(own) > places[-1] else ():
        shifted = [each + base if isinstance(each, int) else each for each in theirs]
        if all(own[place] == shifted[place] for place in places):
            return Labels(trace, places, base), Labels(model, places, 0)
    return None


def _first_choice(trace: Trace) -> Variables:
    branches = (each for call in trace.nodes for each in call.branches)
    choices = ((each if isinstance(each, Cut) else trace.nodes[each]).choice for each in branches)
    return next(filter(None, choices), {})


def _telling_places(trace: Trace) -> list[int]:
    """Those of the arguments that differ between two calls of one parent."""
    places = set()
    for call in trace.nodes:
        siblings = (trace.nodes[id].arguments.values() for id in call.children)
        for one, other in pairwise(siblings):
            places |= {n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b}
    return sorted(place for place in places if place < len(trace.nodes[0].arguments))


def partings(first: Trace, second: Trace) -> list[Parting] | None:
    """The largest first, or None if the trees do not correspond."""
    traces = (first, second)
    if (sides := labels_for(first, second)) is None:
        return None
    found: list[Parting] = []
    pending = list(zip(first.roots, second.roots, strict=True))
    shared = 0
    while pending:
        calls = [trace.nodes[id] for trace, id in zip(traces, pending.pop(), strict=True)]
        made = [side.children_of(call) for side, call in zip(sides, calls, strict=True)]
        both = [(child, made[1][key]) for key, child in made[0].items() if key in made[1]]
        pending += both
        shared += len(both)
        for one, other in ((0, 1), (1, 0)):
            for key in made[one].keys() - made[other].keys():
                line = _line_against(sides[other], calls[other], key[0])
                if line or (calls[other].finished and not calls[other].is_partial):
                    found.append(Parting(one, made[one][key], line))
    if not shared or len({each.explorer for each in found if each.line is None}) == 2:
        return None
    return sorted(found, key=lambda each: (-traces[each.explorer].nodes[each.call].size, each.call))


def _line_against(labels: Labels, call: Call, label: Label) -> int | None:
    """The line that kept this call from making that choice."""
    cuts = (branch for branch in call.branches if isinstance(branch, Cut))
    lines = {cut.line for cut in cuts if labels.of_cut(call, cut) in (label, None)}
    return lines.pop() if len(lines) == 1 else call.stopped_at
