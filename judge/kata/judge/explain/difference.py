"""Finds the first difference between an output and its answer, in context."""

import os
import re

from msgspec.structs import replace

from kata.judge.explain import mistakes
from kata.judge.explain.window import Window
from kata.problem import Comparison
from kata.run.program import Difference
from kata.run.runner import Runner
from kata.text.facts import Facts, fact
from kata.text.findings import Mismatch, Spot
from kata.text.safe import QUOTE_WIDTH, decode, visible

_KEPT = 2 * QUOTE_WIDTH  # characters on each side of the difference


def is_plain(output: int, answer: int, found: Difference) -> bool:
    """False if the way that either was saved could be what makes the difference."""
    start = max(min(found.answer_offset, found.answer_line_start + 4096) - 4, 0)
    places = (0, start, found.answer_offset)
    nearby = b"".join(os.pread(answer, 256, place) for place in places)
    nearby += os.pread(output, 256, found.output_offset).translate(None, bytes(range(0x80)))
    return not re.search(rb"[\x00\r\x1a\x80-\xff]", nearby)


def _spot(window: Window, with_line_end: bool) -> Spot | None:
    if window.is_past_the_end:
        return None
    before, after = window.split_line()
    if not with_line_end:
        after = after.removesuffix("\n").removesuffix("\r")
    return Spot(visible(before[-_KEPT:]), visible(after[:_KEPT]))


def explain(
    runner: Runner, output: int, answer: int, found: Difference, rule: Comparison, assumed: bool
) -> Facts:
    got = Window(output, found.output_offset, found.output_line, found.output_line_start)
    expected = Window(answer, found.answer_offset, found.answer_line, found.answer_line_start)
    for side, other in ((got, expected), (expected, got)):
        if not found.layout_only and not other.tokens_before:
            side.end_last_line()
    line_ends = found.layout_only and (
        rule.mode == "exact" or rule.same_spacing or rule.variant == "strict"
    )
    place = expected if got.is_past_the_end else got
    previous = b"" if got.is_past_the_end else got.previous_line()
    headline = (
        fact("wrong_layout", "Wrong layout at line {line:,}, column {column:,}.")
        if found.layout_only
        else fact("wrong_answer", "Wrong answer at line {line:,}, column {column:,}.")
    )
    mismatch = Mismatch(
        headline.kind,
        headline.sentence,
        place.line,
        place.column,
        visible(decode(previous[: 2 * _KEPT])),
        _spot(expected, line_ends),
        _spot(got, line_ends),
        blanks_matter=found.layout_only or b" " in (got.byte, expected.byte),
    )
    if found.layout_only:
        slip = mistakes.in_layout(got, expected)
        if assumed:
            slip = fact(
                "try_tokens",
                "{cause} If that judge ignores layout, add --compare tokens.",
                cause=slip,
            )
        return mismatch, slip

    def passes(**changes: object) -> bool:
        return runner.compare(output, answer, replace(rule, **changes)) is None

    surveys = runner.survey(output, got.line_start), runner.survey(answer, expected.line_start)
    remark = mistakes.in_content(got, expected, *surveys)
    if remark is None and rule.mode != "exact":
        lowered = got.this_line().lower() == expected.this_line().lower()
        if lowered and passes(ignore_case=True):
            remark = fact("letter_case", "Only the letter case differs.")
        elif (
            assumed
            and "." in got.this_line()
            and passes(absolute_tolerance=1e-6, relative_tolerance=1e-4)
        ):
            remark = fact(
                "close_numbers",
                "The numbers are close. If the problem allows an error, add --float-tolerance.",
            )
    return (mismatch, remark) if remark else (mismatch,)
