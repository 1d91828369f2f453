"""What a kata knows: the mistakes that its wrong solutions make, and its hints."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tree_sitter import Node

from kata.files.encoding import read_text
from kata.formats.catalogue import split_hints
from kata.problem import Landmark, Solution
from kata.problem.katas import Kata
from kata.problem.scoring import Verdict
from kata.syntax.nodes import (
    LOOPS,
    ancestors_in_function,
    children,
    line_of,
    part,
    squeezed,
    statement_around,
    text_of,
)
from kata.text.facts import KataError, fact
from kata.why.code import Code
from kata.why.lab import Lab, Sample, Sampler, SampleRun
from kata.why.results import Bilingual, Finding, Idea

KNOWN_MISTAKE = Idea(
    "known_mistake", "It goes wrong just as a known mistake does, likely about here: {account}"
)
UNPLACED_MISTAKE = Idea("unplaced_mistake", "It goes wrong just as a known mistake does: {account}")

_MOST_PAGE_BYTES = 256 << 10
_TELLING_BYTES = 6  # of wrong output in all: less could be alike by chance
_MANY_BYTES = 30
_MOST_UNLIKE = 16
_WRONG_OUTPUT = (Verdict.WA, Verdict.PE)


def _pages(kata: Kata, name: str) -> tuple[str, str]:
    paths = (kata.folder / f"{name}{language}.md" for language in ("", ".zh"))
    english, chinese = (
        read_text(path, _MOST_PAGE_BYTES) if path.is_file() else "" for path in paths
    )
    return english, chinese


def _plain(markdown: str) -> str:
    """On one line. A break between Chinese characters is no blank."""
    text = re.sub(r"(?<=[^\0-\u2e7f])\n\s*(?=[^\0-\u2e7f])", "", markdown.replace("**", ""))
    return " ".join(re.sub(r"(?m)^```.*", "", text).split())


def hints(kata: Kata) -> tuple[Bilingual, ...]:
    english, chinese = map(split_hints, _pages(kata, "hints"))
    pairs = itertools.zip_longest(english, chinese[: len(english)], fillvalue="")
    return tuple(Bilingual(*map(_plain, pair)) for pair in pairs)


def account_of(kata: Kata, wrong: Solution) -> Bilingual:
    """The editorial's list item or table row that starts with its name."""
    name = rf"\**`(?:wrong/)?{re.escape(wrong.source.stem)}`"

    def passage(page: str) -> str:
        if row := re.search(rf"(?m)^\| *({name}\**) *\|([^|]*)\|", page):
            return _plain(f"{row[1]}: {row[2]}")
        item = re.search(rf"(?m)^(?:[-*] |\n)({name}.*(?:\n(?![-*] |#).+)*)", page)
        return _plain(item[1]) if item else ""

    english, chinese = map(passage, _pages(kata, "editorial"))
    return Bilingual(english or f"`{wrong.name}` {wrong.summary}".strip(), chinese)


def _loops_around(node: Node) -> list[Node]:
    return [each for each in ancestors_in_function(node) if each.type in LOOPS]


def _tests_before(call: Node) -> Iterator[Node]:
    """Those that decide whether a choice is made: around the call, or before it in its loop."""
    for above in (call, *ancestors_in_function(call)):
        if above.type in LOOPS:
            return
        if above.type == "if_statement":
            yield above
        elif above.parent and above.parent.type == "compound_statement":
            earlier = children(above.parent)[: children(above.parent).index(above)]
            yield from (each for each in earlier if each.type == "if_statement")


def _landmarks(code: Code, place: Landmark | None) -> list[Node]:
    calls = code.recursive_calls
    reading = (loop for loop in code.loops() if re.search(r"\b(cin|scanf)\b", text_of(loop)))
    around_search = (loop for call in code.search_starts for loop in _loops_around(call)[-1:])
    tests = [test for call in calls for test in _tests_before(call)]
    parts: dict[Landmark | None, list[Node]] = {
        "base_case": [*sorted(code.base_cases, key=_only_gives_up), *tests],
        "recursive_call": calls,
        "choice_loop": [loop for call in calls for loop in _loops_around(call)],
        "choice_test": tests,
        "search_start": code.search_starts,
        "input_loop": [*around_search, *reading],
        "output": sorted(code.prints, key=lambda each: not _loops_around(each)),
    }
    return parts.get(place, [])


def _only_gives_up(test: Node) -> bool:
    body = squeezed(part(statement_around(test), "consequence"))
    return bool(re.fullmatch(r"\{?return(0|false)?;\}?", body))


def _usual_line(code: Code, wrong: Solution) -> int:
    """0 if the program has no part like that."""
    lines = [re.sub(r"//.*|\s", "", line) for line in code.source.split("\n")]
    holding = (at for scrap in wrong.near for at, line in enumerate(lines, 1) if scrap in line)
    return next(itertools.chain(holding, map(line_of, _landmarks(code, wrong.place))), 0)


def _behaviour(run: SampleRun) -> object:
    """What a run that was stopped has printed depends on its buffers."""
    lines = [line.rstrip() for line in run.output.rstrip().split(b"\n")]
    return run.verdict, lines if run.verdict in _WRONG_OUTPUT else None


def _is_echo(sample: Sample, run: SampleRun) -> bool:
    """A search that finds nothing may print its input, whatever its mistake."""
    long_words = (each for each in sample.case.input.read_bytes().split() if len(each) > 8)
    return run.output.startswith(tuple(long_words))


class _Likeness(NamedTuple):
    alike: int  # inputs that both fail in the same way
    unlike: int


def _likeness(lab: Lab, kata: Kata, wrong: Solution) -> _Likeness | None:
    """None unless they fail alike, and too often for chance."""
    program = lab.bench.build_reference(kata, wrong.source, kata.authoring.include_folders)
    failed, unlike = lab.wrong_runs, 0
    alike: list[tuple[Sample, SampleRun]] = []
    with Sampler(lab, program) as sampler:
        for sample, own in (failed | lab.own_runs).items():
            run = lab.run_as_own(sampler, sample)
            if _behaviour(run) != _behaviour(own):
                unlike += 1
                if run.verdict is Verdict.TLE or (unlike > _MOST_UNLIKE and not alike):
                    break
            elif sample in failed:
                alike.append((sample, own))
    outputs = [
        run.output
        for sample, run in alike
        if run.verdict in _WRONG_OUTPUT and not _is_echo(sample, run)
    ]
    long_outputs = {each for each in outputs if len(each) >= _MANY_BYTES}
    if not unlike:
        is_telling = len(outputs) > 1 or len(b"".join(outputs)) >= _TELLING_BYTES
    elif 2 * len(alike) >= len(failed):
        is_telling = len(set(outputs)) > 3 or bool(long_outputs)
    else:
        is_telling = len(long_outputs) > 2
    return _Likeness(len(alike), unlike) if is_telling else None


def known_mistake(lab: Lab, code: Code, mended_line: int = 0) -> Finding | None:
    """This finds code that is missing, which no edit can."""
    kata = lab.problem
    if not (isinstance(kata, Kata) and lab.wrong_runs):
        return None
    matches = []
    for wrong in (each for each in kata.solutions if each.role == "wrong"):
        with suppress(KataError):
            if likeness := _likeness(lab, kata, wrong):
                matches.append((likeness, wrong))
    if not matches:
        return None
    likeness, wrong = min(matches, key=lambda match: match[0].unlike)
    line = mended_line or _usual_line(code, wrong)
    backing = fact(
        "acts_as_wrong_solution",
        "It fails {inputs:input}, and on {alike:,} of them just as `{name}` does.",
        inputs=len(lab.wrong_runs),
        alike=likeness.alike,
        name=wrong.name,
    )
    idea = KNOWN_MISTAKE if line else UNPLACED_MISTAKE
    return Finding((idea.at(line, account=account_of(kata, wrong)),), backing)
