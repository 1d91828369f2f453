"""Looks for up to three small edits that make a program pass.

Edits are tried from the likeliest on, first on the smallest failing case, and the first that is
confirmed wins. If none is, those that came closest are kept, and the search goes on from them.
"""

import difflib
import heapq
import itertools
import math
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext, suppress
from typing import NamedTuple

from msgspec.structs import replace

from kata.build.tools import CompileError
from kata.problem.scoring import Verdict
from kata.syntax.edits import spliced
from kata.text.facts import progress
from kata.text.findings import Fault
from kata.why import edits, trust
from kata.why.builds import Builds
from kata.why.code import Code
from kata.why.confirm import (
    Caught,
    Clean,
    Refuted,
    confirm,
    faults_past_overflows,
    sanitize_one,
    verdict_of,
)
from kata.why.edit import Edit, applied, explained
from kata.why.edits import counting, output, sizes, speed, state, statements
from kata.why.lab import Lab, Sample
from kata.why.results import MOST_PLACES, Finding, Idea, Mended
from kata.why.scan import LIKELY, Outputs, Scan, is_telling, worth
from kata.why.switchboard import Switchboard
from kata.why.trials import BATCH, Trials, mismatches

_MOST_CONFIRMATIONS = 8
_MOST_APART = 4  # edits that need a build of their own, for each draft
_MOST_DRAFTS_OF_C, _MOST_DRAFTS_OF_CPP = 5, 2  # each costs a build and a scan
# Several unlikely edits together can be made to fit almost any tests.
_MOST_COST = (7.0, 7.0, 8.0)
_MOST_COST_OF_CPP = 4.9  # of one edit: the rest are slow to build, and could hardly be backed
_CALLED_FOR_COST = 0.5  # of an edit that a sanitizer asks for
_NEARLY_RIGHT = 0.8
_GIST_BYTES = 20
_AHEAD = 4 * BATCH  # runs that are started before their turn
_GUESS_COST = 2.1  # beyond what the cases can back
# These are mistakes whatever fault sanitizers saw before, and that is told by itself.
_APART_FROM_FAULTS = (*output.OF_WORDING, counting.RESTARTS_EARLY.kind, counting.COUNTED_EARLY.kind)


class Draft(NamedTuple):
    """The user's program with some edits made."""

    text: bytes
    ideas: tuple[Idea, ...] = ()  # with the lines of the user's own text
    cost: float = 0
    places: int = 0
    risk: trust.Risk | None = None  # that they pass by luck


def _own_line(original: bytes, text: bytes, line: int) -> int:
    matcher = difflib.SequenceMatcher(None, text.split(b"\n"), original.split(b"\n"), False)
    for _, start, end, own_start, own_end in matcher.get_opcodes():
        if start < line <= end:
            return max(min(own_start + line - start, own_end), 1)
    return line


def _gist(code: Code, edit: Edit) -> tuple[bytes, ...]:
    """What an edit is known by in another draft, where its offsets have moved."""
    return tuple(
        spliced(code.text, [each], max(each.start - _GIST_BYTES, 0), each.end + _GIST_BYTES)
        for each in edit.splices
    )


def _remedies(fault: Fault) -> Callable[[Code, Fault], Iterable[Edit]] | None:
    if fault.kind == "integer_overflow":
        return sizes.against_overflow
    if fault.kind == "no_return":
        return statements.last_returns
    is_overrun = "index" in fault.kind or fault.kind == "reported"
    return sizes.against_bad_index if is_overrun else None


def _may_help(edit: Edit, scan: Scan) -> bool:
    """To choose in one order only can shorten an output or lower a count, and nothing else."""
    if edit.idea is not counting.COUNTS_ORDERS or scan.target is None:
        return True
    run, answer = scan.before[scan.target], scan.target.answer.strip()
    printed = run.output.strip()
    return run.verdict is Verdict.TLE or (len(printed), printed) > (len(answer), answer)


class Search:
    """`repair` holds what has been confirmed, whenever the work is cut short."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._root = Draft(lab.text)
        self._queue: list[tuple[float, int, Draft, Outputs]] = []
        self._queued: set[bytes] = set()
        self._offered: set[bytes] = set()
        self._refused: set[tuple[bytes, ...]] = set()  # each would cost a failed build again
        self.caught: Caught | None = None  # in the user's own program
        self.repair: Finding | None = None
        self.tried = 0

    def candidates(self, code: Code) -> list[Edit]:
        """For the user's own text."""
        wrong = [(sample, run.output) for sample, run in self._lab.wrong_runs.items()]
        return self._candidates(self._root, code, wrong)

    def _candidates(self, draft: Draft, code: Code, wrong: Outputs) -> list[Edit]:
        pairs = (pair for sample, text in wrong for pair in mismatches(text, sample.answer))
        found = edits.candidates(code, list(dict.fromkeys(pairs))[:4])
        most_cost, room = (
            self._most_cost(len(draft.ideas) + 1) - draft.cost,
            MOST_PLACES - draft.places,
        )
        if not (self._lab.is_c or self._lab.has_oracle):
            most_cost = min(most_cost, _MOST_COST_OF_CPP)
        allowed = (each for each in found if each.places <= room and each.cost <= most_cost)
        kept = edits.distinct(code, allowed)
        return [each for each in kept if _gist(code, each) not in self._refused]

    def _most_cost(self, edits_made: int) -> float:
        return min(_MOST_COST[edits_made - 1], trust.backed_cost(self._lab) + _GUESS_COST)

    def try_quicker(self, code: Code) -> None:
        if self._lab.failure and self._lab.verdict is Verdict.TLE:
            found = edits.distinct(code, speed.edits(code))
            self._try_apart(self._root, code, found, self._lab.failure)

    def try_remedies(self) -> None:
        """For a program that passes in spite of a fault."""
        if self.caught:
            self._chase(self._root, self.caught)

    def try_single(self, trials: Trials) -> None:
        if not self.repair:
            self._expand(self._root, trials)

    def try_several(self) -> None:
        for left in reversed(range(_MOST_DRAFTS_OF_C if self._lab.is_c else _MOST_DRAFTS_OF_CPP)):
            if self.repair or not self._queue:
                break
            self._lab.notify(progress("preparing edits"))
            *_, draft, wrong = heapq.heappop(self._queue)
            board = self._board(draft, wrong)
            with suppress(CompileError), ExitStack() as stack:
                with self._lab.building_ahead(self._build_next) if left else nullcontext():
                    trials = stack.enter_context(Trials(self._lab, board))
                self._expand(draft, trials)

    def _board(self, draft: Draft, wrong: Outputs) -> Switchboard:
        code = Code(draft.text, self._lab.is_c)
        return Switchboard(code, self._candidates(draft, code, wrong))

    def _build_next(self, builds: Builds) -> None:
        for *_, draft, wrong in self._queue[:1]:
            builds.for_trials(self._board(draft, wrong).source(), self._lab.program)

    def _with(self, draft: Draft, code: Code, edit: Edit) -> Draft:
        def own(line: int) -> int:
            return _own_line(self._lab.text, draft.text, line) if draft.ideas else line

        idea = explained(code, edit)
        lines = {key: own(line) for key, line in idea.fields.items() if key.endswith("_line")}
        idea = replace(idea.given(**lines), line=own(idea.line), also=(*map(own, idea.also),))
        text, cost = applied(code, edit), draft.cost + edit.cost
        return Draft(text, (*draft.ideas, idea), cost, draft.places + edit.places, draft.risk)

    def _offer(self, draft: Draft) -> Refuted | None:
        """Confirms a draft. If all that is left is the program's old fault, mends that too."""
        if draft.text in self._offered or len(self._offered) >= _MOST_CONFIRMATIONS:
            return None
        self._offered.add(draft.text)
        self._lab.notify(progress("confirming a change on line {line}", line=draft.ideas[-1].line))
        is_apart = all(each.kind in _APART_FROM_FAULTS for each in draft.ideas)
        result = confirm(self._lab, draft.text, sanitizes=not (self.caught and is_apart))
        if isinstance(result, Mended):
            doubt = trust.doubt(self._lab, draft.risk, self._lab.samples[: result.passed])
            proof = replace(result, places=draft.places, doubt=doubt)
            self.repair = Finding(draft.ideas, proof, draft.text)
        elif isinstance(result, Refuted):
            return result
        elif self._was_there(result):
            self._chase(draft, result)
        return None

    def _was_there(self, left: Caught) -> bool:
        """A fault that only our edits brought in is none of the user's mistakes."""
        own = [self.caught.fault] if self.caught else []
        if own and own[0].kind == "integer_overflow" != left.fault.kind:
            own += faults_past_overflows(self._lab, left.sample)
        return _remedies(left.fault) in map(_remedies, own)

    def _try_apart(self, draft: Draft, code: Code, found: list[Edit], sample: Sample) -> None:
        """For edits that need a build each."""
        for edit in found[:_MOST_APART]:
            if not self.repair:
                self.tried += 1
                new = self._with(draft, code, edit)
                if verdict_of(self._lab, new.text, sample) is Verdict.AC:
                    self._offer(new)

    def _chase(self, draft: Draft, caught: Caught) -> None:
        """Tries the edits that a sanitizer's report calls for, until the fault is gone."""
        fault, remedies = caught.fault, _remedies(caught.fault)
        if not (remedies and self._lab.is_own(fault)) or draft.places >= MOST_PLACES:
            return
        code = Code(draft.text, self._lab.is_c)
        found = edits.distinct(code, remedies(code, fault))

        def outcome(edit: Edit) -> Clean | Caught | None:
            self.tried += 1
            lab, text = self._lab, applied(code, edit)
            with suppress(CompileError), lab.building_ahead(lambda builds: builds.plain(text)):
                return sanitize_one(lab, text, caught.sample)
            return None

        def stays(left: Clean | Caught | None) -> bool:
            return isinstance(left, Caught) and left.fault.line == fault.line

        # Where the most generous change of a size is not enough, none is.
        if found and found[0].idea in sizes.ROOMIER:
            verdict = verdict_of(self._lab, applied(code, found[-1]), caught.sample)
            is_wrong = verdict in (Verdict.WA, Verdict.PE, Verdict.TLE)
            if is_wrong or (verdict not in (Verdict.AC, Verdict.CE) and stays(outcome(found[-1]))):
                return
        for edit in [*found[:-1][:_MOST_APART], *found[-1:]]:
            if self.repair or (left := outcome(edit)) is None or stays(left):
                continue
            new = self._with(draft, code, replace(edit, cost=_CALLED_FOR_COST))
            is_refuted = (isinstance(left, Clean) and left.wrong) or self._offer(new)
            if is_refuted and remedies is statements.last_returns:
                self._enqueue(new, 1, [])  # the crash hid another mistake
                break

    def _enqueue(self, draft: Draft, score: float, wrong: Outputs) -> None:
        has_room = draft.places < MOST_PLACES and draft.cost + 1 <= self._most_cost(
            len(draft.ideas) + 1
        )
        if has_room and draft.text not in self._queued:
            self._queued.add(draft.text)
            entry = -worth(score, draft.cost), len(self._queued), draft, wrong
            heapq.heappush(self._queue, entry)

    def _expand(self, draft: Draft, trials: Trials) -> None:
        scan, code, board = Scan(self._lab, trials), trials.code, trials.board
        self._refused.update(_gist(code, each) for each in board.refused)
        caught = self.caught
        ranked = deque(scan.in_order(caught.fault.line if caught and not draft.ideas else 0))
        apart = [each for each in board.unplaced if _may_help(each, scan)]
        apart = apart[: 1 if draft.ideas else 2]
        failure = self._lab.failure
        if failure in scan.before and scan.before[failure].passed and not draft.ideas:
            # It fails only by what memory holds in the real build, so that build must be tried.
            self._try_apart(draft, code, [*filter(state.is_zeroing, board.edits.values())], failure)
        if scan.target:  # a long scan must not use up the time of what is likeliest of all
            self._try_apart(draft, code, [each for each in apart if each.cost <= 1], scan.target)
        if caught:
            self._settle(draft, scan, ranked, up_to=LIKELY - 0.5)
        if caught and not self.repair:
            self._chase(draft, caught)
        self._settle(draft, scan, ranked)
        self._settle(draft, scan, deque((board.edits[each].cost, each) for each in scan.put_off))
        if scan.target:
            self._try_apart(draft, code, [each for each in apart if each.cost > 1], scan.target)
        has_room = len(draft.ideas) + 2 <= MOST_PLACES and self._most_cost(2) > draft.cost + 2
        for score, edit, wrong in scan.leads() if has_room and not self.repair else ():
            # C++ is slow to build, and most edits that put a short answer right lead nowhere.
            is_certain = is_telling(edit) or edit.idea.kind in output.OF_WORDING
            if self._lab.is_c or self._lab.has_oracle or is_certain or score >= _NEARLY_RIGHT:
                self._enqueue(self._with(draft, code, edit), score, wrong)

    def _settle(
        self, draft: Draft, scan: Scan, ranked: deque[tuple[float, int]], up_to: float = math.inf
    ) -> None:
        """Offers the best edit that survives, once those that are about as likely have been run."""
        margin = 0 if self._lab.has_oracle else trust.RIVAL_MARGIN
        code, edits_of = scan.trials.code, scan.trials.board.edits
        survivors: dict[trust.Survivor, Draft] = {}
        turns = itertools.count()
        while not self.repair:
            while ranked and ranked[0][0] <= (min(survivors).rank + margin if survivors else up_to):
                if next(turns) % (_AHEAD // 2) == 0:
                    scan.expect([number for _, number in itertools.islice(ranked, _AHEAD)])
                rank, number = ranked.popleft()
                self.tried += 1
                self._lab.notify(progress("trying edit {number:,}", number=self.tried))
                if scan.survives(number):
                    new = self._with(draft, code, edits_of[number])
                    survivors[trust.Survivor(rank, number, new.cost, new.ideas[-1])] = new
                has_time = margin and not (self._lab.ration.is_low or scan.is_slow)  # for rivals
                if len(survivors) >= (trust.MOST_RIVALS if has_time else 1):
                    break
            if not survivors:
                return
            best, risk = trust.choice(self._lab, scan, [*survivors])
            if refuted := self._offer(survivors.pop(best)._replace(risk=risk)):
                scan.add(refuted.sample)
