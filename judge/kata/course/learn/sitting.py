"""A sitting of `kata learn`: one kata is open, and each request changes what is on the `Desk`."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from kata.build.tools import CompileError
from kata.course import lessons
from kata.course.learn.background import Background, Bell, open_in_browser
from kata.course.learn.desk import (
    Contents,
    Desk,
    LastRound,
    Pending,
    PracticeEvent,
    Reading,
    Refused,
    SpoilerWarning,
    ToolView,
    TraceView,
    View,
    WhyView,
)
from kata.course.lessons import Hints, ModelAnswer
from kata.course.placement import place
from kata.course.progress import KataProgress, Overview, overview
from kata.files.atomic import publish
from kata.judge import attempts
from kata.judge.assignments import assignments
from kata.judge.target import open_kata
from kata.judge.watch import Judged, Noted, Started, Waiting, Watch
from kata.judge.workbench import Workbench
from kata.problem.katas import Kata
from kata.problem.overrides import Overrides
from kata.problem.scoring import Verdict
from kata.text.facts import KataError, fact, fact_of, refusal
from kata.text.language import Language
from kata.text.shell import path_argument
from kata.trace import trace_page, trace_source
from kata.why import DEFAULT_BUDGET, diagnose, judge_and_diagnose

_MORE = 4  # times the seconds of `why`, or the lines of a tree


def _first_place(course: Overview, name: str | None) -> int:
    """Of the kata that is named, or was open last, or is next."""
    problems = [each.problem for each in course.standings]
    if name is not None:
        folders, folder = [each.folder for each in problems], open_kata(name).folder
        if folder not in folders:
            raise refusal("other_course", "{name} is not in the course; see `kata list`", name=name)
        return folders.index(folder)
    with suppress(attempts.AttemptsError):  # the overview has a note on that
        names, last = [attempts.stored_name(each) for each in problems], attempts.bookmark()
        if last is not None and last in names:
            return names.index(last)
    return course.standings.index(course.next) if course.next else 0


def _source(standing: KataProgress, language: Language) -> Path:
    """A file that is not named after the kata may hold another kata's solution by now."""
    path = lessons.practice_file(standing.problem)
    if standing.source and standing.source.stem == path.stem:
        return Path(path_argument(standing.source))
    lessons.write_starter(standing.problem, language)
    return path


def _after_attempt(bench: Workbench, judged: Judged) -> Iterator[PracticeEvent]:
    if not judged.is_practice:
        return
    (result,) = judged.entry.results
    yield Noted(attempts.record(judged.entry))
    if result.verdict is Verdict.AC:
        yield place(bench, judged.entry)
        # Undefined behaviour can pass by luck.
        if (diagnosis := diagnose(bench, judged.entry.problem, result)).findings:
            yield diagnosis


class Sitting:
    def __init__(
        self,
        name: str | None,
        language: Language,
        new_bench: Callable[[], Workbench],
        judge_command: Sequence[str],
        bell: Bell,
    ) -> None:
        """It rings the bell when there is something to catch up with."""
        self._bell = bell
        self._language = language
        self._new_bench = new_bench
        self._judge_command = judge_command
        self._watch: Background[PracticeEvent] | None = None
        self._tool: Background[ToolView] | None = None
        course = overview()
        self._open(course, _first_place(course, name))

    @property
    def _problem(self) -> Kata:
        return self.desk.standing.problem

    def _open(self, course: Overview, place: int) -> None:
        """Whatever can fail comes first, so that the kata that is open then stays open."""
        problem = course.standings[place].problem
        source = _source(course.standings[place], self._language)
        is_new = lessons.is_starter(problem, source)
        view = self._statement_of(problem) if is_new else LastRound()
        words = [problem.id, str(source)]
        watch = Watch(self._new_bench, words, Overrides(), self._judge_command, _after_attempt)
        self.close()
        self.desk = Desk(course, place, source, view, judging=not is_new, notes=course.notes)
        self._hints: Hints | None = None
        events = watch.events(waits=lambda: is_new and lessons.is_starter(problem, source))
        self._watch = Background(events, watch.restart, self._bell)
        with suppress(attempts.AttemptsError):
            attempts.set_bookmark(problem)

    def close(self) -> None:
        self._stop_tool()
        if self._watch:
            self._watch.close()

    def _stop_tool(self) -> None:
        if self._tool:
            self._tool.close()
            self._tool = None

    def _show(self, view: View) -> None:
        self._stop_tool()
        self.desk = replace(self.desk, view=view, notes=())

    def catch_up(self) -> None:
        """Takes in what has happened in the background."""
        for event in self._watch.news() if self._watch else ():
            self.request(partial(self._take, event))
        for view in self._tool.news() if self._tool else ():
            self._show(view)

    def _take(self, event: PracticeEvent) -> None:
        if isinstance(event, Started):
            if not self.desk.judging or isinstance(self.desk.view, ToolView):
                self._show(LastRound())
            self.desk = replace(self.desk, judging=True, events=())
        elif isinstance(event, Waiting):
            self.desk = replace(self.desk, judging=False)
        else:
            self.desk = replace(self.desk, events=(*self.desk.events, event))
            if isinstance(event, Noted):  # so the attempt is recorded by now
                self._refresh()

    def _refresh(self) -> None:
        course = overview()
        ids = [each.problem.id for each in course.standings]
        if ids == [each.problem.id for each in self.desk.overview.standings]:
            self.desk = replace(self.desk, overview=course)

    def request(self, action: Callable[[], None]) -> None:
        """Trouble with one request is shown, and the sitting goes on."""
        try:
            action()
        except (KataError, OSError) as error:
            self.desk = replace(self.desk, notes=(fact_of(error),))

    def _statement_of(self, problem: Kata) -> Reading:
        return Reading("statement", lessons.read_page(problem, "statement", self._language))

    def statement(self) -> None:
        self._show(self._statement_of(self._problem))

    def editorial(self) -> None:
        if not self._warned():
            self._show(Reading("editorial", lessons.editorial(self._problem, self._language)))

    def verdict(self) -> None:
        self._show(LastRound())

    def hint(self) -> None:
        """Coming back to the hints gives away no new one."""
        if self._hints is None or isinstance(self.desk.view, Hints):
            last = self._hints
            number = None if not last or last.remembered else max(last.texts) % last.total + 1
            self._hints = lessons.hints(self._problem, self._language, number)
        self._show(self._hints)

    def _warned(self) -> bool:
        """One stray key should not spoil an unsolved kata."""
        view = self.desk.view
        is_editorial = isinstance(view, Reading) and view.name == "editorial"
        if self.desk.solved or is_editorial or isinstance(view, SpoilerWarning | ModelAnswer):
            return False
        self._show(SpoilerWarning())
        return True

    def model_answer(self) -> None:
        """The first variant, and then each later one in turn."""
        if not self._warned():
            view = self.desk.view
            later = view.later.name if isinstance(view, ModelAnswer) and view.later else ""
            self._show(lessons.model_answer(self._problem, self._language, later))

    def changes(self) -> None:
        if isinstance(view := self.desk.view, ModelAnswer):
            name, as_changes = view.variant.name, not view.earlier
            self._show(lessons.model_answer(self._problem, self._language, name, as_changes))

    def _start(self, pending: Pending, work: Callable[[Workbench], ToolView]) -> None:
        def outcome() -> Generator[ToolView, None, None]:
            try:
                with bench:
                    view = work(bench)
            except CompileError as error:
                view = Refused(pending.tool, error.findings)
            except (KataError, OSError) as error:
                view = Refused(pending.tool, (fact_of(error),))
            yield view

        self._show(pending)
        bench = self._new_bench()
        self._tool = Background(outcome(), bench.sandboxes.cancel, self._bell)

    def _ask_why(self, seconds: float) -> None:
        words = [self._problem.id, str(self.desk.source)]

        def diagnosed(bench: Workbench) -> WhyView:
            (work,) = assignments(bench, words, Overrides())
            return WhyView(judge_and_diagnose(bench, work, seconds, self._judge_command), seconds)

        self._start(Pending("why"), diagnosed)

    def why(self) -> None:
        """Asking a second time gives the fix away."""
        if isinstance(view := self.desk.view, WhyView) and view.diagnosis.has_fix:
            self.fix()
        else:
            self._ask_why(DEFAULT_BUDGET)

    def fix(self) -> None:
        if isinstance(view := self.desk.view, WhyView):
            self._show(replace(view, with_fix=True))

    def trace(self) -> None:
        target, source = self._problem.id, self.desk.source
        self._start(Pending("trace"), lambda bench: TraceView(trace_source(bench, target, source)))

    def more(self) -> None:
        view = self.desk.view
        if isinstance(view, WhyView) and view.diagnosis.ran_out:
            self._ask_why(_MORE * view.seconds)
        elif isinstance(view, TraceView):
            self._show(replace(view, lines=_MORE * view.lines))

    def open_page(self) -> None:
        """It goes beside the source, since a sandboxed browser may not read the cache."""
        if isinstance(view := self.desk.view, TraceView):
            page = self.desk.source.with_suffix(".trace.html")
            publish(trace_page(view.report).encode(), page)
            open_in_browser(page)
            note = fact("page_written", "If no browser comes up, open {path} in one.", path=page)
            self.desk = replace(self.desk, notes=(note,))

    def other_script(self) -> None:
        raise refusal(
            "input_method", "Switch your input method to English, and press the key again."
        )

    def contents(self) -> None:
        self._show(Contents(self.desk.place))

    def move_choice(self, step: int) -> None:
        if isinstance(view := self.desk.view, Contents):
            last = len(self.desk.overview.standings) - 1
            self._show(Contents(max(0, min(view.chosen + step, last))))

    def open_choice(self) -> None:
        if isinstance(view := self.desk.view, Contents):
            self._open(self.desk.overview, view.chosen)

    def next(self) -> None:
        if not self.desk.solved:
            raise refusal(
                "not_solved_yet", "This kata is not solved yet. Press k to skip it for now."
            )
        self.skip()

    def skip(self) -> None:
        """On to the next unsolved kata. Those that were skipped come round again after the last."""
        self._refresh()
        course, here = self.desk.overview, self.desk.place
        places = [place for place, each in enumerate(course.standings) if each in course.unsolved]
        onward = [place for place in places if place > here] + [p for p in places if p < here]
        if onward:
            self._open(course, onward[0])
        else:
            self.contents()
