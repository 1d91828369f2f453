"""Candidates share a process, and nothing that one of them does may cost another its turn."""

import pytest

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
