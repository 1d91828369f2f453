"""How much `kata why` claims for a change, and what it does not claim of a program."""

import pytest

DIFFERENCE = """#include <stdio.h>
int main() {
    int a, b;
    scanf("%d %d", &a, &b);
    puts(a - b > 9 ? "YES" : "NO");
}
"""
SUMS_OVER_NINE = [("14 1", "YES"), ("1 2", "NO"), ("5 3", "NO"), ("6 7", "YES")]


def test_a_change_that_one_short_answer_backs_is_a_guess_until_new_inputs_decide(kata, why):
    """The problem asks whether a + b > 9."""
    tests, source = kata.tests(*SUMS_OVER_NINE), kata.write("mine.c", DIFFERENCE)
    (guess,) = why(tests, source)["findings"]
    assert guess["backing"]["kind"] == "may_mend"
    assert guess["message"].startswith("Only a guess")

    kata.write("right.c", DIFFERENCE.replace("a - b", "a + b"))
    kata.write(
        "pairs.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char** v) {"
        'srand(atoi(v[1])); printf("%d %d\\n", rand() % 10, rand() % 10); }',
    )
    (sure,) = why(tests, source, "--reference", "right.c", "--generator", "pairs.c")["findings"]
    assert sure["backing"]["kind"] == "mends_all"
    assert "a + b > 9" in sure["edits"][0]["after"][0]
    assert "go together" in kata.refusal("why", tests, source, "--reference", "right.c")


def test_a_long_run_is_not_taken_for_a_variable_read_unset(kata, why):
    text = """#include <stdio.h>
int main() {
    int n, unused;
    if (scanf("%d", &n) != 1) return 1;
    for (volatile int i = 0; i < 4000000; i++) { if (n < 0) unused = i; }
    printf("%d\\n", n);
}
"""
    document = why(kata.tests(("3", "8191")), kata.write("mine.c", text))
    assert "read_unset" not in [each["kind"] for each in document["findings"]]


def test_a_program_may_define_a_function_of_the_library(kata, why):
    text = """int printf(const char*, ...);
unsigned long strlen(const char* s) { int n = 0; while (s[n]) n++; return n; }
int main() { printf("so far so good\\n"); printf("%d\\n", 6 * 7); }
"""
    best = why(kata.tests(("", "42")), kata.write("mine.c", text))["findings"][0]
    assert (best["kind"], best["line"]) == ("extra_output", 3)


SUBSETS = """#include <stdio.h>
int n, a[99], ways;
void go(int k, int sum) {
    if (sum % 7 == 3) ways++;
    if (k == n) return;
    go(k + 1, sum + a[k]);
    go(k + 1, sum);
}
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    if (n < 30) go(0, 0);
    printf("%d\\n", ways + 1);
}
"""


def subsets_case(n):
    numbers, ways = [i * i + 3 for i in range(n)], [1] + [0] * 6
    for number in numbers:
        ways = [ways[rest] + ways[(rest - number) % 7] for rest in range(7)]
    return f"{n}\n{' '.join(map(str, numbers))}\n", f"{ways[3]}\n"


@pytest.mark.sweep
def test_two_mistakes_in_a_count_are_found_though_neither_edit_passes_a_case(kata, why):
    tests = kata.tests(*map(subsets_case, (4, 6, 9, 14)))
    best = why(tests, kata.write("mine.c", SUBSETS))["findings"][0]
    assert sorted(each["line"] for each in best["ideas"]) == [4, 13]


@pytest.mark.sweep
def test_a_search_that_crashed_may_be_too_slow_once_it_is_mended(kata, why):
    text = SUBSETS.replace("if (n < 30) ", "").replace("ways + 1", "ways").replace("&a[i]", "a[i]")
    text = text.replace("(sum % 7", "(k == n && sum % 7")
    tests = kata.tests(*map(subsets_case, (4, 5, 6, 90)))
    best = why(tests, kata.write("mine.c", text), "--time-limit", 0.2)["findings"][0]
    assert (best["kind"], best["backing"]["kind"]) == ("missing_address", "mends_some")


PRIMES = """#include <stdio.h>
int is_prime(int n) {
    for (int i = 2; i < n; i++)
        if (n % i == 0) return 0;
    return 1;
}
int main() {
    int from, to;
    scanf("%d %d", &from, &to);
    for (int n = from; n <= to; n++)
        if (is_prime(n)) printf("%d ", n);
}
"""


def test_the_case_that_is_missing_is_named_before_a_loop_that_would_hide_it(kata, why):
    tests = kata.tests(("2 8", "2 3 5 7"), ("1 6", "2 3 5"), ("10 20", "11 13 17 19"))
    best = why(tests, kata.write("mine.c", PRIMES))["findings"][0]
    assert (best["kind"], best["line"]) == ("one_as_prime", 3)


SUMS = """#include <stdio.h>
int total(int a[], int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += a[i];
    return sum;
}
int main() {
    int n, a[4];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    printf("%d\\n", total(a, n));
}
"""


@pytest.mark.sweep
def test_an_item_that_is_given_for_its_array_is_named(kata, why):
    source = kata.write("mine.c", SUMS.replace("total(a, n)", "total(a[0], n)"))
    tests = kata.tests(("2\n5 700", "705"), ("3\n1 20 300", "321"))
    best = why(tests, source, "--flags=-Wno-int-conversion")["findings"][0]
    assert (best["kind"], best["line"]) == ("item_for_array", 11)
