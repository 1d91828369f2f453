"""Gathers the evidence on one judged program, and puts the best first."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress

from kata.build.tools import CompileError
from kata.files.encoding import encoding_of
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.text.facts import Fact, fact, progress
from kata.why import known, observations, tracebacks
from kata.why.builds import meanwhile
from kata.why.call_tree import CallTrees
from kata.why.clue import clue, narration
from kata.why.code import Code
from kata.why.confirm import Caught, sanitize, spread
from kata.why.edits import state
from kata.why.lab import BRIEF_SECONDS, Lab
from kata.why.results import Clue, Diagnosis, Finding, Idea
from kata.why.search import Search
from kata.why.switchboard import Switchboard
from kata.why.trials import Trials

_MOST_SOURCE_BYTES = 50_000
_MOST_FINDINGS = 4
# A variable that is read unset comes before the crash that it causes.
_SUREST_FIRST = (
    "mends_all", "mends_some", "acts_as_wrong_solution", "seen_in_source", "seen_in_two_runs",
    "seen_in_traceback", "seen_by_sanitizers", "may_mend", "seen_in_trace", "seen_in_counts",
    "seen_by_compiler",
)  # fmt: skip
# Sanitizers take more memory themselves, so these prove nothing against a case that passes.
_OF_SIZE = ("stack_overflow", "huge_allocation")


class Inquiry:
    """Its steps are the same in every run. Whenever it is cut short, `diagnosis` is what is known.

    `tell` gets that too, after each step that can find something for good.
    """

    def __init__(self, lab: Lab, tell: Callable[[Diagnosis], None]) -> None:
        self._lab = lab
        self._tell = tell
        self._search = Search(lab)
        self._found: list[Finding] = []
        self._notes: list[Fact] = []
        self._sanitized = 0
        self._clue: Clue | None = None

    def diagnosis(self) -> Diagnosis:
        lab, repair = self._lab, self._search.repair
        found = [*self._found, *filter(None, [repair])]
        found.sort(key=lambda each: _SUREST_FIRST.index(each.backing.kind))
        if lab.verdict is Verdict.AC:  # the cases passed before it, so they hardly back a change
            found.sort(key=lambda each: each is repair)
        return Diagnosis(
            lab.result,
            tuple(found[:_MOST_FINDINGS]),
            self._search.tried,
            tuple(self._notes),
            self._sanitized,
            self._clue,
            known.hints(lab.problem) if self._clue and isinstance(lab.problem, Kata) else (),
            encoding_of(lab.text),
        )

    def _record(self, findings: Iterator[Finding]) -> None:
        self._found += findings

    def run(self) -> None:
        lab = self._lab
        if lab.family not in ("gcc", "python"):
            self._notes.append(
                fact("other_language", "only C, C++ and Python programs can be looked into")
            )
        elif lab.verdict is Verdict.AC:
            if lab.family == "gcc":
                self._check_accepted()
        elif lab.family == "gcc":
            self._mend_or_observe()
        else:
            self._record(tracebacks.exception(lab))
            self._recognise(Code(b"", is_c=False))
            trees = CallTrees(lab)
            self._record(trees.findings())
            self._clue = clue(lab, None, trees)

    def _code(self) -> Code:
        """Empty for a source that is too long or too deeply nested to work on."""
        if len(self._lab.text) <= _MOST_SOURCE_BYTES:
            with suppress(RecursionError):
                return Code(self._lab.text, self._lab.is_c)
        return Code(b"", self._lab.is_c)

    def _sanitize(self) -> None:
        lab = self._lab
        if lab.verdict is Verdict.AC:
            samples = [*spread(lab.samples), *lab.samples]
            patient = dict.fromkeys(samples, math.inf)
        else:
            samples = [*lab.failing[:1], *spread(lab.samples)]
            patient = {
                sample: seconds
                for sample, seconds in lab.cpu_seconds.items()
                if seconds < BRIEF_SECONDS
                or (sample == lab.failure and lab.verdict is not Verdict.TLE)
            }
        try:
            seen = sanitize(lab, lab.text, samples, patient)
        except CompileError:
            return
        if not isinstance(seen, Caught):
            self._sanitized = len(seen.finished)
        elif seen.fault.kind not in _OF_SIZE or seen.sample in lab.failing:
            self._search.caught = seen
            backing = fact(
                "seen_by_sanitizers", "Sanitizers caught it on {case}.", case=seen.sample.case.id
            )
            self._found.append(Finding((seen.fault,), backing))
            self._tell(self.diagnosis())

    def _check_accepted(self) -> None:
        self._sanitize()
        with suppress(CompileError, RecursionError):
            self._search.try_remedies()
            code = self._code()
            if zeroings := [*filter(state.is_zeroing, state.initialisations(code))]:
                with Trials(self._lab, Switchboard(code, zeroings)) as trials:
                    self._record(observations.unset_reads(self._lab, trials, self._search.caught))

    def _trials(self, code: Code) -> Trials | None:
        if len(self._lab.text) > _MOST_SOURCE_BYTES:
            self._notes.append(
                fact(
                    "too_long_to_search",
                    "no edits were tried, as the source is longer than {limit:byte}",
                    limit=_MOST_SOURCE_BYTES,
                )
            )
            return None
        self._lab.notify(progress("preparing edits"))
        with suppress(CompileError, RecursionError):
            if code.text:
                edits = [*narration(code), *self._search.candidates(code)]
                return Trials(self._lab, Switchboard(code, edits))
        self._notes.append(
            fact(
                "no_search_built",
                "no edits were tried, as this source could not be rewritten to hold them",
            )
        )
        return None

    def _recognise(self, code: Code) -> bool:
        """Whether it makes one of the kata's known mistakes."""
        repair = self._search.repair
        line = repair.ideas[0].line if repair and not repair.is_guess else 0
        if found := known.known_mistake(self._lab, code, line):
            self._found.append(found)
        self._tell(self.diagnosis())
        return found is not None

    def _mend_or_observe(self) -> None:
        lab, search, code = self._lab, self._search, self._code()
        if lab.verdict not in (Verdict.WA, Verdict.PE):
            self._record(observations.without_base_case(code))
        with ExitStack() as stack:
            is_settled = bool(self._found)
            with meanwhile(lab.bench, self._sanitize):
                if trials := None if is_settled else self._trials(code):
                    stack.enter_context(trials)
            if trials:
                search.try_quicker(code)
                search.try_single(trials)
                self._tell(self.diagnosis())
            if not self._recognise(code):
                search.try_several()
            if not search.repair or search.repair.is_guess:
                self._observe(code, trials)

    def _observe(self, code: Code, trials: Trials | None) -> None:
        """A sure repair says all that this weaker evidence would."""
        lab, trees = self._lab, None
        if trials:
            self._record(observations.unset_reads(lab, trials, self._search.caught))
            self._record(observations.hot_lines(lab, trials))
        explained = {
            each.ideas[0].line
            for each in self.diagnosis().findings
            if isinstance(each.ideas[0], Idea)
        }
        self._record(
            each for each in observations.warnings(lab) if each.ideas[0].line not in explained
        )
        self._clue = clue(lab, trials, None)
        # A trace costs a build, and has little to say of a search that only counts wrongly.
        run = (node for each in code.calls.recursive for node in code.run_by(each.body))
        has_use = lab.verdict is not Verdict.WA or isinstance(lab.problem, Kata)
        if code.calls.recursive and (has_use or not set(code.prints).isdisjoint(run)):
            trees = CallTrees(lab)
            self._record(trees.findings())
            self._clue = clue(lab, trials, trees)
