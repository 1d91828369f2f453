"""Marks every entry on every question, several at a time."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from kata.build.languages import language_by_extension, language_of
from kata.build.tools import CompileError
from kata.exam import causes
from kata.exam.entries import Contestant, Handed, handed_in
from kata.exam.results import CaseMark, Mark, Paper, Question, Ranking, Row
from kata.files.encoding import first_bytes
from kata.files.folder import readable
from kata.judge.explain.failure import explained, explained_build
from kata.judge.explain.file_use import FileSlip, with_files_mended
from kata.judge.results import CaseResult, Result
from kata.judge.solution import SourceError, build_solution, judge_program, not_built, program_notes
from kata.judge.workbench import Workbench
from kata.problem import MIB, Case, Entry, Problem, Solution
from kata.problem.scoring import Verdict
from kata.text.facts import Fact, Facts, KataError, fact, working
from kata.text.findings import CompilerWarning, Fault, Quote

MOST_SOURCE_KIB = 100
MOST_SANITIZED_ENTRIES = 10  # sanitizers take longer than all the rest
# A workbench holds every build open until it closes, so each takes only this many files.
_BATCH = 80
_BUILD_BYTES = 3 * MIB


class _Script(Struct, frozen=True):
    """One contestant's answer to one question."""

    contestant: Contestant
    question: Question
    handed: Handed


def _is_near_miss(result: CaseResult) -> bool:
    is_late = result.verdict is Verdict.TLE
    return is_late and result.findings[0].kind in ("cpu_exceeded", "machine_busy")


def _name_of(problem: Problem, case: Case) -> str:
    return case.id if problem.groups[1:] else case.name


def _without_folder(findings: Facts, folder: Path) -> Facts:
    """A student's page should not show where the teacher keeps the files."""
    prefix = f"{folder}{os.sep}"

    def shortened(finding: Fact) -> Fact:
        if isinstance(finding, Quote) and finding.kind not in ("input", "got"):
            return replace(finding, lines=tuple(line.replace(prefix, "") for line in finding.lines))
        if isinstance(finding, Fault | CompilerWarning):
            return replace(finding, file=finding.file.removeprefix(prefix))
        return finding

    return tuple(map(shortened, findings))


class _Marker(Struct, frozen=True):
    bench: Workbench
    among: tuple[Path, ...] | None  # where everyone's work lies; None for one's own alone
    sanitizes: bool
    asks_why: bool

    def judged(self, script: _Script, earlier: Result | None = None) -> Result | None:
        """None if there is no file. With `earlier`, only its near misses run again."""
        source, problem = script.handed.source, script.question.problem
        if source is None:
            return None
        if earlier and earlier.program:
            settled = {each.case.id: each for each in earlier.cases if not _is_near_miss(each)}
            return judge_program(
                self.bench, problem, earlier.solution, earlier.program, settled=settled
            )
        # An exam allows no headers of one's own, so a build sees nothing but the file.
        entry = None if self.among is None else Entry(source, self.among)
        solution = Solution(script.contestant.name, source, entry=entry)
        language = self.bench.options.language or (None if language_by_extension(source) else "cpp")
        options = replace(self.bench.options, language=language)
        try:
            program = build_solution(self.bench, solution, options, problem)
        except SourceError as error:
            return not_built(solution, error)
        except CompileError as error:
            return explained_build(self.bench, problem, not_built(solution, error), options)
        return judge_program(self.bench, problem, solution, program)

    def _on_its_merits(self, question: Question, result: Result) -> Mark:
        bench, problem, program = self.bench, question.problem, result.program
        scale = question.points / (problem.max_score or 1)
        is_accepted = result.verdict is Verdict.AC
        is_full = is_accepted or result.score == problem.max_score
        score = question.points if is_full else round((result.score or 0) * scale, 6)
        if program is None:
            return Mark(result.verdict, 0, causes.cause_of(result.findings), result.findings)
        cases = tuple(
            CaseMark(
                _name_of(problem, each.case),
                each.verdict,
                each.cpu_ms,
                each.memory_kib,
                causes.cause_of(each.findings) if each.findings else None,
            )
            for each in result.cases
        )
        notes = (*program_notes(problem, program, bench.options), *result.notes)
        notes = tuple(note for note in notes if note.kind != "exam_name")  # here it is a slip
        mark = Mark(result.verdict, score, warnings=notes, cases=cases)
        if is_accepted and self.sanitizes:
            notes += causes.caught_by_sanitizers(bench, problem, program)
        if score >= question.points:
            return replace(mark, warnings=notes)
        findings = explained(bench, problem, result, is_brief=True).findings
        if slips := tuple(each for each in findings if isinstance(each, FileSlip)):
            mended_problem, mended = with_files_mended(bench, problem, program)
            would = judge_program(bench, mended_problem, result.solution, mended).score or 0
            return replace(
                mark, cause=slips[0], findings=slips, would_score=round(would * scale, 6)
            )
        if self.asks_why:
            from kata.why import diagnose

            mark = replace(mark, diagnosis=diagnose(bench, problem, result))
        case = _name_of(problem, result.failure.case) if result.failure else ""
        return replace(mark, cause=causes.cause_of(findings), findings=findings, case=case)

    def mark(self, script: _Script, result: Result | None) -> Mark:
        source, slip, folder = script.handed.source, script.handed.slip, script.contestant.folder
        if source is None or result is None:
            return Mark(None, cause=slip, findings=(slip,) if slip else ())
        mark = self._on_its_merits(script.question, result)
        text = _start_of(source)
        if len(text) > MOST_SOURCE_KIB << 10:
            slip = fact(
                "source_too_long",
                "The file is longer than the limit of {limit} KiB.",
                limit=MOST_SOURCE_KIB,
            )
        mark = replace(
            mark,
            findings=_without_folder(mark.findings, folder),
            warnings=(*mark.warnings, *causes.forbidden_code(text)),
            file=readable(str(source.relative_to(folder))),
            source=text,
        )
        if slip is None:
            return mark
        would = mark.score if mark.would_score is None else mark.would_score
        findings = (slip, *mark.findings)
        return replace(
            mark, verdict=None, score=0, cause=slip, findings=findings, would_score=would
        )

    def marks(self, scripts: Sequence[_Script], on_done: Callable[[_Script], None]) -> list[Mark]:
        def first_pass(script: _Script) -> Mark | Result:
            result = self.judged(script)
            if result and any(map(_is_near_miss, result.cases)):
                return result
            mark = self.mark(script, result)
            on_done(script)
            return mark

        marks = []
        # Programs slow each other down, so a near miss is run again when nothing else is.
        for script, first in zip(
            scripts, list(self.bench.in_parallel(first_pass, scripts)), strict=True
        ):
            if isinstance(first, Result):
                first = self.mark(script, self.judged(script, first))
                on_done(script)
            marks.append(first)
        return marks


def _start_of(source: Path) -> bytes:
    try:
        return first_bytes(source, (MOST_SOURCE_KIB << 10) + 1)
    except KataError:  # its mark says so already
        return b""


def _ranked(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Equal scores share a rank."""
    ranks: dict[float, int] = {}
    ordered = enumerate(sorted(rows, key=lambda row: -row.score), 1)
    return tuple(replace(row, rank=ranks.setdefault(row.score, place)) for place, row in ordered)


def mark_exam(
    new_bench: Callable[[], Workbench],
    paper: Paper,
    people: Sequence[Contestant],
    top: Path,
    asks_why: bool,
) -> Ranking:
    """`top` is the folder in which the `people` were found."""
    questions, count = paper.questions, len(paper.questions)
    scripts = [
        _Script(person, question, handed)
        for person in people
        for question, handed in zip(questions, handed_in(person, questions), strict=True)
    ]
    sanitizes = asks_why or len(people) <= MOST_SANITIZED_ENTRIES
    marks: list[Mark] = []
    notes: list[Fact] = []
    done = 0
    for start in range(0, len(scripts), _BATCH):
        with new_bench() as bench:
            # A missing compiler is no fault of any entry.
            first = Path(f"a{questions[0].extensions[0]}")
            bench.builder.tools.find(language_of(first, bench.options.language))
            # The next run should find these builds, as far as the disk has room to spare.
            room = min(len(scripts) * _BUILD_BYTES, shutil.disk_usage(bench.cache.root).free // 4)
            bench.cache.bound_bytes += room if bench.cache.has_default_bound else 0

            def on_done(script: _Script) -> None:
                nonlocal done
                done += 1
                bench.notify(working(script.contestant.name, done, len(scripts)))

            bench.notify(working(people[0].name, done, len(scripts)))
            is_confined = len(people) > 1 or bench.sandboxes.can_confine()
            marker = _Marker(bench, (top,) if is_confined else None, sanitizes, asks_why)
            marks += marker.marks(scripts[start : start + _BATCH], on_done)
            notes += bench.notes
    if not sanitizes:
        notes.append(
            fact(
                "not_sanitized_in_class",
                "passing programs were not run with sanitizers, since there are more than {most} "
                "entries; --why does that too",
                most=MOST_SANITIZED_ENTRIES,
            )
        )
    rows = [Row(p.name, tuple(marks[n * count : (n + 1) * count])) for n, p in enumerate(people)]
    return Ranking(paper, _ranked(rows), tuple(dict.fromkeys(notes)))
