"""A mended search may take far longer than the wrong one did, and too long for a trial."""

import math

import pytest

pytestmark = pytest.mark.sweep

CARS = """#include <algorithm>
#include <cstdio>
int n, most, best, weight[20], load[20];
void seat(int rider, int cars) {
    if (cars >= best) return;
    if (rider == n) { best = cars; return; }
    for (int car = 0; car <= cars; car++) {
        if (load[car] + weight[rider] > most) continue;
        load[car] += weight[rider];
        seat(rider + 1, cars + (car == cars));
        load[car] -= weight[rider];
    }
}
int main() {
    scanf("%d %d", &n, &most);
    for (int i = 0; i < n; i++) scanf("%d", &weight[i]);
    std::sort(weight, weight + n, [](int a, int b) { return a > b; });
    best = n;
    seat(0, 0);
    printf("%d\\n", best);
}
"""
CHOOSE = """#include <stdio.h>
int n, k, ways;
void go(int from, int left) {
    if (left == 0) {
        ways++;
        return;
    }
    for (int i = from; i < n; i++) go(i + 1, left - 1);
}
int main() {
    scanf("%d %d", &n, &k);
    go(0, k);
    printf("%d\\n", ways);
}
"""


def test_a_search_that_was_quick_only_by_its_mistake_is_mended(kata, why):
    source = kata.write("mine.cpp", CARS.replace("    best = n;\n", ""))
    best = why("cable-cars", source)["findings"][0]
    assert (best["kind"], best["line"]) == ("start_value", 3)


@pytest.mark.parametrize(
    ("right", "wrong", "kind"),
    [
        ("ways++;", 'ways++; printf("found\\n");', "extra_output"),
        ("go(i + 1,", "go(from + 1,", "restarts_early"),
    ],
)
def test_the_real_build_decides_where_a_trial_runs_out_of_steps(kata, why, right, wrong, kind):
    sizes = (3, 1), (4, 1), (5, 1), (26, 13)
    tests = kata.tests(*[(f"{n} {k}\n", f"{math.comb(n, k)}\n") for n, k in sizes])
    best = why(tests, kata.write("mine.c", CHOOSE.replace(right, wrong)))["findings"][0]
    assert (best["kind"], best["backing"]["kind"]) == (kind, "mends_all")
