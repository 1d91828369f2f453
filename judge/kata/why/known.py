"""What a kata knows: the mistakes that its wrong solutions make, and its hints."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress

from tree_sitter import Node

from kata.files.encoding import read_text
from kata.formats.catalogue import split_hints
from kata.problem import Kata, Landmark, Solution
from kata.problem.scoring import Verdict
from kata.syntax.nodes import LOOPS, ancestors_in_function, children, line_of, text_of
from kata.text.facts import KataError, fact
from kata.why.code import Code
from kata.why.lab import Lab, Sampler, SampleRun
from kata.why.results import Bilingual, Finding, Idea

KNOWN_MISTAKE = Idea("known_mistake", "It goes wrong just as a known mistake does: {account}")

_MOST_PAGE_BYTES = 256 << 10
_TELLING_BYTES = 6  # of wrong output in all: less could be alike by chance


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


def line_at(code: Code, place: Landmark | None) -> int:
    """Where the program has no such part, the line of its search, or else of `main`."""
    calls = code.recursive_calls
    reading = (loop for loop in code.loops() if re.search(r"\b(cin|scanf)\b", text_of(loop)))
    around_search = (loop for call in code.search_starts for loop in _loops_around(call)[-1:])
    parts: dict[Landmark | None, list[Node]] = {
        "base_case": code.base_cases,
        "recursive_call": calls,
        "choice_loop": [loop for call in calls for loop in _loops_around(call)],
        "choice_test": [test for call in calls for test in _tests_before(call)],
        "search_start": code.search_starts,
        "input_loop": [*around_search, *reading],
        "output": sorted(code.prints, key=lambda each: not _loops_around(each)),
    }
    mains = (each for each in code.functions if each.name == "main")
    found = [*parts.get(place, ()), *(each.node for each in (*code.calls.recursive, *mains))]
    return line_of(found[0]) if found else 0


def _behaviour(run: SampleRun) -> object:
    lines = [line.rstrip() for line in run.output.rstrip().split(b"\n")]
    return run.verdict, None if run.verdict is Verdict.AC else lines


def _likeness(lab: Lab, kata: Kata, wrong: Solution) -> tuple[int, int] | None:
    """How many inputs both ran on and how many both failed, if they behaved alike on all."""
    program = lab.bench.build_reference(kata, wrong.source, kata.authoring.include_folders)
    compared, failed = 0, []
    with Sampler(lab, program) as sampler:
        for sample, own in (lab.wrong_runs | lab.own_runs).items():
            run = sampler.run(sample)
            if _behaviour(run) != _behaviour(own):
                return None
            compared += 1
            failed += [own.output] * (own.verdict in (Verdict.WA, Verdict.PE))
    is_telling = len(failed) > 1 or len(b"".join(failed)) >= _TELLING_BYTES
    return (compared, len(failed)) if is_telling else None


def known_mistake(lab: Lab, code: Code, mended_line: int = 0) -> Iterator[Finding]:
    """This finds code that is missing, which no edit can."""
    kata = lab.problem
    if not (isinstance(kata, Kata) and lab.wrong_runs):
        return
    for wrong in (each for each in kata.solutions if each.role == "wrong"):
        with suppress(KataError):
            if counts := _likeness(lab, kata, wrong):
                line = mended_line or line_at(code, wrong.place)
                backing = fact(
                    "acts_as_wrong_solution",
                    "On {inputs:input}, it prints what `{name}` prints, and both fail {failed:,} "
                    "of them. That mistake is likely to be about here.",
                    inputs=counts[0],
                    failed=counts[1],
                    name=wrong.name,
                )
                yield Finding((KNOWN_MISTAKE.at(line, account=account_of(kata, wrong)),), backing)
                return
