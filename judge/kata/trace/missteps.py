"""Finds where the search of a program that fails its case first goes wrong."""

from collections.abc import Iterator, Mapping

from kata.text.facts import Fact, fact
from kata.text.findings import Mismatch
from kata.trace.comparison import Label, Labels, labels_for
from kata.trace.results import CUT_SHORT, Call, Cut, Misstep, Trace


def wrong_print(trace: Trace, mismatch: Mismatch) -> Misstep | None:
    """The call that prints the first thing that the answer does not have there."""
    line, column = 1, 1
    for index, step in enumerate(trace.steps if mismatch.got else ()):
        *ended, rest = step.printed.removesuffix(CUT_SHORT).split("\n")
        line, column = line + len(ended), len(rest) + (1 if ended else column)
        if (line, column) > (mismatch.line, mismatch.column):
            said = fact(
                "prints_wrong_line",
                "It prints line {line:,} of the output, the first that is wrong.",
                line=mismatch.line,
            )
            is_own = step.kind == "print" and step.call is not None
            return Misstep(index, step.call or 0, said) if is_own else None
        if step.printed.endswith(CUT_SHORT):
            break
    return None


def first_parting(trace: Trace, models: Mapping[str, Trace]) -> Misstep | None:
    """Against the right program that is most like it. None if any finds the same results.

    Two right searches may prune differently, so only branches that lead to a result count. If each
    has results that the other lacks, they may well be searching in different ways.
    """
    ranked = []
    for name, model in models.items():
        if (labels := labels_for(trace, model)) and labels[0].are_telling:
            walk = _Walk(trace, model, name, labels)
            if walk.shared_results and not (walk.missing or walk.extra):
                return None
            if bool(walk.missing) != bool(walk.extra):
                earliest = min(walk.missing + walk.extra, key=lambda each: each.step)
                ranked.append((walk.shared_results, walk.likeness, earliest))
    return max(ranked, key=lambda each: each[:2])[2] if ranked else None


class _Walk:
    def __init__(
        self, trace: Trace, model: Trace, name: str, labels: tuple[Labels, Labels]
    ) -> None:
        self._trace, self._model, self._name = trace, model, name
        self._own, self._theirs = labels
        self._steps = {
            id(step.cut) if step.cut else (step.kind, step.call): index
            for index, step in enumerate(trace.steps)
        }
        self.missing: list[Misstep] = []
        self.extra: list[Misstep] = []
        self.shared_results = 0
        shared = 0
        pending = list(zip(trace.roots, model.roots, strict=True))
        while pending:
            own, theirs = pending.pop()
            pending += self._compare(trace.nodes[own], model.nodes[theirs])
            shared += 1
        self.likeness = shared / max(len(trace.nodes), len(model.nodes))

    def _compare(self, call: Call, twin: Call) -> Iterator[tuple[int, int]]:
        if not (twin.children or twin.is_partial) and twin.fruitful and call.fruitful:
            self.shared_results += 1
            return
        own, theirs = self._own.children_of(call), self._theirs.children_of(twin)
        yield from ((own[key], theirs[key]) for key in own if key in theirs)
        if call.is_partial or twin.is_partial:
            return
        for key, child in theirs.items():
            if key not in own and self._model.nodes[child].fruitful and call.finished:
                self.missing.append(self._not_taken(call, key[0]))
        for key, child in own.items():
            if key not in theirs and self._trace.nodes[child].fruitful:
                said = fact(
                    "extra_branch",
                    "This call leads to a result, but `{model}` does not make it.",
                    model=self._name,
                )
                self.extra.append(Misstep(self._steps["enter", child], child, said))
        if not own and call.finished and call.fruitful and not twin.fruitful:
            said = fact(
                "extra_result",
                "It finds a result here, where `{model}` finds none.",
                model=self._name,
            )
            self.extra.append(self._at_end(call, said))
        elif not (own or theirs) and call.finished and twin.fruitful:
            said = fact(
                "missing_result",
                "It finds no result here, where `{model}` finds one.",
                model=self._name,
            )
            self.missing.append(self._at_end(call, said))

    def _at_end(self, call: Call, said: Fact) -> Misstep:
        return Misstep(self._steps["leave", call.id], call.id, said)

    def _not_taken(self, call: Call, label: Label) -> Misstep:
        branch = self._own.named(label)
        cuts = [each for each in call.branches if isinstance(each, Cut)]
        labels = [self._own.of_cut(call, cut) for cut in cuts]
        if label in labels:
            cut = cuts[labels.index(label)]
            said = fact(
                "branch_cut",
                "Line {line} cuts `{choice}` because `{test}`, but in `{model}` that branch leads "
                "to a result.",
                line=cut.line,
                choice=branch,
                test=cut.decider.text if cut.decider else "?",
                model=self._name,
            )
            return Misstep(self._steps[id(cut)], call.id, said)
        if call.stopped_at:
            said = fact(
                "stops_early",
                "It stops at line {line}, but `{model}` goes on to `{branch}`, which leads to a "
                "result.",
                line=call.stopped_at,
                branch=branch,
                model=self._name,
            )
        elif None in labels:
            said = fact(
                "branch_missing",
                "It does not go on to `{branch}`, which leads to a result in `{model}`.",
                branch=branch,
                model=self._name,
            )
        else:
            said = fact(
                "branch_untried",
                "It never tries `{branch}`, which leads to a result in `{model}`.",
                branch=branch,
                model=self._name,
            )
        return self._at_end(call, said)
