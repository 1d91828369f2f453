"""Candidates share a process, and nothing that one of them does may cost another its turn."""

import pytest

from kata.judge.workbench import Workbench
from kata.problem.scoring import Verdict
from kata.why.code import Code
from kata.why.edit import edit, put
from kata.why.lab import Lab, Oracle, Ration
from kata.why.results import Idea
from kata.why.switchboard import Switchboard
from kata.why.trials import Trials

SUM = """#include <stdio.h>
%s
int main() {
    int n, sum = 0;
    %s
    scanf("%%d", &n);
    for (int i = 1; i < n; i++) sum += i * i;
    printf("%%d\\n", sum);
    return 0;
}
"""
FILES = 'freopen("sum.in", "r", stdin); freopen("sum.out", "w", stdout);'


@pytest.mark.parametrize(
    ("outside", "inside", "options"),
    [
        pytest.param("", FILES, ("--file-io", "sum"), id="named files"),
        pytest.param("", 'fprintf(stderr, "%9000d", 1);', (), id="much on stderr"),
        pytest.param("int fork;", "", (), id="a variable named as a system call"),
        pytest.param("int pread(void) { return 0; }", "", (), id="a function named so"),
    ],
)
def test_the_repair_is_found_among_its_neighbours(kata, why, outside, inside, options):
    tests = kata.tests(("3", "14"), ("10", "385"), ("100", "338350"))
    best = why(tests, kata.write("mine.c", SUM % (outside, inside)), *options)["findings"][0]
    assert (best["backing"]["kind"], best["line"]) == ("mends_all", 7)
    assert "i <= n" in best["edits"][0]["after"][0]


SLIP = Idea("slip", "")
# Each takes the place of the program's `sum += i * i;`. The loop that counts no steps is bounded.
FATES = {
    "sum += i;": Verdict.WA,
    "*(volatile int*)0 = i;": Verdict.RE,
    "for (volatile long k = 0; k < 4000000000; k++) {}": Verdict.TLE,
    "i = 0;": Verdict.TLE,
    "return 3;": Verdict.RE,
    "sum += i * i + n * (i == 1) * n;": Verdict.AC,
    "sum -= i;": Verdict.WA,
}


def test_a_trial_ends_in_a_batch_as_it_does_alone(kata, judged):
    text = SUM % ("", "")
    code, start = Code(text.encode(), is_c=True), text.index("sum += i * i;")
    node = code.root.descendant_for_byte_range(start, start + len("sum += i * i;"))
    board = Switchboard(code, [edit(SLIP, 1, node, put(node, each)) for each in FATES])
    with Workbench() as bench:
        tests = kata.tests(("3", "14"), ("10", "385"))
        lab = Lab(bench, *judged(bench, tests, kata.write("mine.c", text)), Ration(400), Oracle())
        with Trials(lab, board) as trials:
            unanswered = next(each for each in lab.varied_samples if trials.run(each).steps > 9)
            for sample in (unanswered, lab.samples[0]):
                alone = [trials.run(sample, each, 10_000) for each in board.edits]
                trials.run_ahead(sample, [(each, 10_000) for each in board.edits])
                assert [trials.run(sample, each, 10_000) for each in board.edits] == alone
    assert [each.verdict for each in alone] == [*FATES.values()]
