"""Runs a solution against an interactor, and settles which of the two has the last word."""

from kata.judge import checking, verdicts
from kata.judge.checkers import protocols
from kata.judge.checkers.conversation import Transcript, converse
from kata.judge.checkers.protocols import Exhibit, Ruling
from kata.judge.checking import Checked
from kata.judge.explain import endings
from kata.problem import Checker
from kata.problem.checkers import Decision
from kata.problem.scoring import Verdict
from kata.run.program import Execution, Program
from kata.run.runner import Run, Runner
from kata.text.facts import fact

# A testlib interactor may accept any well-formed talk, and write it down for a checker.
UNREAD_OUTPUT = fact(
    "unread_output",
    "The interactor writes to its output file, which only a checker reads. If it leaves the "
    "verdict to one, give --checker FILE and the answers.",
)

_REJECTIONS = (Verdict.WA, Verdict.PE)


def _blaming_solution(fault: Verdict, execution: Execution, run: Run, program: Program) -> Checked:
    findings = endings.explain(fault, execution, run.limits, program)
    if execution.stopped_for == "wall" and endings.may_not_flush(program):
        findings += (
            fact("flush", "Flush the output after each line, or the interactor never sees it."),
        )
    return Checked(Decision(fault), findings)


def _after_the_end(checked: Checked, execution: Execution) -> Checked:
    """For a ruling on a solution that had already ended."""
    if execution.stopped_for == "wall":
        deed = fact("waited", "was stopped while it waited")
    else:
        deed = fact("ended", "ended") if execution.ended_well else endings.ending(execution)
    ended = fact("ended_before", "Before that, the solution {deed}.", deed=deed)
    return checked._replace(findings=(*checked.findings, ended))


def run(
    interactor: Checker,
    runners: tuple[Runner, Runner],
    base: Run,
    exhibit: Exhibit,
    transcript: Transcript | None,
) -> tuple[Execution, Checked]:
    """`runners` are the solution's and the interactor's.

    The first fault in the conversation decides. A rejection of what the solution said stands,
    whatever the solution does next; one that only follows from its crash does not.
    """
    runner, partner = runners

    def talk(transcript: Transcript | None, marks_end: bool = False) -> tuple[Execution, Ruling]:
        with protocols.interactor_run(interactor, exhibit) as run:
            ours, theirs = converse((runner, base), (partner, run), transcript, marks_end)
            return ours, protocols.ruling(interactor, partner.program, run, theirs, exhibit.points)

    def rejects_unprompted() -> bool:
        """Which of the two ends first after a bad query is chance, so it cannot decide."""
        if not ended_first or execution.output_bytes:
            return True
        if execution.stopped_for:  # it was stopped long after its last words
            return False
        again, second = talk(None, marks_end=True)
        return second.verdict in _REJECTIONS and again.output_bytes > 0

    execution, ruling = talk(transcript)
    checked = checking.of_ruling(ruling, "interactor")
    fault = verdicts.of_execution(execution, base.limits, runner.program)
    ended_first = execution.ended_us <= ruling.execution.ended_us
    if fault and ruling.verdict is not Verdict.JE:
        may_stand = ruling.verdict in _REJECTIONS and not interactor.dialect.crash_first
        if may_stand and rejects_unprompted():
            return execution, checked
        return execution, _blaming_solution(fault, execution, base, runner.program)
    if ended_first and ruling.verdict not in (Verdict.AC, Verdict.PC):
        checked = _after_the_end(checked, execution)
    return execution, checked
