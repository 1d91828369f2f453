"""`kata why` on small programs, mostly in C, which compiles fastest."""

import subprocess

import pytest

from kata.judge.explain.cut_tests import cut_file
from kata.problem import Case
from kata.why.code import Code
from kata.why.observations import without_base_case
from support.sums import HOPELESS, SHORT_LOOP, SUM

ORDERS = """n = int(input())
used = [False] * n
def count(k):
    if k == n:
        return 1
    ways = 0
    for i in range(n):
        if not used[i]:
            used[i] = True
            ways += count(k + 1)
            used[i] = False
    return ways
print(count(0))
"""


def blamed(document):
    return [(idea["kind"], idea["line"]) for idea in document["findings"][0]["ideas"]]


def test_it_gives_the_idea_and_only_with_fix_the_answer(kata, sums):
    source = kata.write("week1/mine.c", SHORT_LOOP)
    plain, fix, chinese = (
        kata("why", sums, "week1/mine.c", "--budget", 400, *more).stdout
        for more in ([], ["--fix"], ["--lang", "zh"])
    )
    assert "\nweek1/mine.c:7\n    for (int i = 1; i < n; i++) sum += a[i];\n" in plain
    assert "With one change here, all 3 cases pass." in plain
    assert "i <= n" not in plain
    assert "\n+    for (int i = 1; i <= n; i++) sum += a[i];\n" in fix
    assert "循环的终止条件 `i < n` 不对" in chinese
    assert source.read_text() == SHORT_LOOP


@pytest.mark.sweep
def test_three_faults_are_mended_together(kata, why, sums):
    text = SHORT_LOOP.replace("Sum:", "Total:").replace("sum);", 'sum);\n    puts("done");')
    document = why(sums, kata.write("mine.c", text))
    assert sorted(blamed(document)) == [("extra_output", 9), ("loop_end", 7), ("output_text", 8)]


def test_a_file_from_windows_gets_the_same_finding(kata, why, sums):
    text = SHORT_LOOP.replace("sum += a[i];", "sum += a[i]; // 逐项求和")
    text = f"// 计算前若干个平方数的和\n{text}".replace("\n", "\r\n")
    document = why(sums, kata.write("mine.c", text.encode("gbk")))
    assert blamed(document) == [("loop_end", 8)]
    assert document["findings"][0]["edits"][0]["after"][0].endswith("// 逐项求和")


@pytest.mark.sweep
def test_a_short_array_is_named_with_what_the_sanitizer_saw(kata, why):
    tests = kata.tests(("3\n", "Sum: 14\n"), ("1500\n", "Sum: 1126125250\n"))
    document = why(tests, kata.write("mine.c", SUM))
    assert [(each["kind"], each["line"]) for each in document["findings"]] == [
        ("short_array", 2),
        ("bad_array_index", 6),
    ]


@pytest.mark.sweep
def test_an_edit_that_passes_only_by_undefined_behaviour_is_not_offered(kata, why):
    text = """#include <stdio.h>
struct { int a[3], beyond; } s = {{4, 5, 6}, 7};
int main() { int n; scanf("%d", &n); printf("%d\\n", s.a[n]); }
"""
    tests = kata.tests(("0\n", "5\n"), ("1\n", "6\n"), ("2\n", "7\n"))
    kata.write("lucky.c", text.replace("a[n]", "a[n + 1]"))
    assert kata.judge(tests, "lucky.c")["verdict"] == "AC"
    assert "a[n + 1]" not in str(why(tests, kata.write("mine.c", text))["findings"])


@pytest.mark.sweep
def test_what_is_mended_may_still_be_too_slow(kata, why):
    text = """#include <stdio.h>
long long ways(int n) { return n < 1 ? 1 : ways(n - 1) + ways(n - 2); }
int main() { int n; scanf("%d", &n); printf("%lld\\n", ways(n)); }
"""
    tests = kata.tests(
        ("4\n", "5\n"), ("9\n", "55\n"), ("24\n", "75025\n"), ("48\n", "7778742049\n")
    )
    best = why(tests, kata.write("mine.c", text), "--time-limit", 0.2)["findings"][0]
    assert (best["line"], best["backing"]["kind"]) == (2, "mends_some")
    assert "3 cases pass, and the next is too slow" in best["backing"]["message"]


@pytest.mark.sweep
def test_repeated_calls_explain_a_time_out(kata, why):
    text = "def f(n):\n    return 1 if n < 2 else f(n - 1) + f(n - 2)\nprint(f(int(input())))\n"
    document = why(
        kata.tests(("40\n", "165580141\n")), kata.write("mine.py", text), "--time-limit", 0.3
    )
    assert blamed(document) == [("repeated_calls", 1)]


@pytest.mark.sweep
def test_an_accepted_program_is_told_of_undefined_behaviour_alone(kata, why, sums):
    assert why(sums, kata.write("right.c", SUM))["ok"]
    lucky = SUM.replace("int a[20];", "struct { int a[9], room[9]; } s;\n#define a s.a")
    document = why(
        sums,
        kata.write("lucky.c", lucky.replace("i * i;", "i * i; volatile int far = n; a[far] += 0;")),
    )
    assert (document["verdict"], document["status"]) == ("AC", 1)
    assert blamed(document) == [("bad_array_index", 7)]


@pytest.mark.sweep
def test_a_variable_read_unset_is_named_though_nothing_mends_the_program(kata, why, sums):
    text = HOPELESS.replace("int n;", "int n, unset;").replace(", n); }", ", n + unset); }")
    document = why(sums, kata.write("mine.c", text))
    assert blamed(document) == [("read_unset", 2)]
    assert "`unset`" in document["findings"][0]["message"]


def test_a_warning_is_given_when_no_run_shows_more(kata, why, sums):
    document = why(sums, kata.write("mine.c", HOPELESS.replace("printf", "n == 1; printf")))
    assert blamed(document) == [("compiler_warning", 2)]


def test_with_nothing_found_it_says_so_and_what_to_do(kata, sums):
    kata.write("mine.c", HOPELESS)
    done = kata("why", sums, "mine.c", "--budget", 400)
    assert done.returncode == 1
    assert "Found nothing to blame" in done.stdout
    assert "smallest failing input that was found is tests/1:" in done.stdout
    assert "judge tests mine.c --case tests/1" in done.stdout


@pytest.mark.parametrize(
    ("right", "wrong", "finding"),
    [
        ("            used[i] = False\n", "", ("left_marked", 10)),
        ("[False] * n", "[False] * (n - 1)", ("python_index", 8)),
        ("    return ways\n", "", ("python_none", 10)),
    ],
)
def test_python_is_explained_by_its_errors_and_its_trace(kata, why, right, wrong, finding):
    document = why(kata.tests(("3\n", "6\n")), kata.write("mine.py", ORDERS.replace(right, wrong)))
    assert blamed(document) == [finding]


def test_a_list_of_choices_that_only_grows_is_named(kata, why):
    text = """path = []
def go(k):
    if k == 2:
        print(*path)
        return
    for i in range(2):
        path.append(i)
        go(k + 1)
go(0)
"""
    document = why(kata.tests(("", "0 0\n0 1\n1 0\n1 1\n")), kata.write("mine.py", text))
    assert blamed(document) == [("left_longer", 8)]


def test_a_flood_fill_is_not_told_to_unmark(kata, why):
    text = """seen = [False] * 4
def visit(v):
    seen[v] = True
    for w in range(4):
        if not seen[w]:
            visit(w)
visit(0)
print(sum(seen))
"""
    assert why(kata.tests(("", "3\n")), kata.write("mine.py", text))["findings"] == []


def test_a_compile_error_is_passed_on(kata, why, sums):
    document = why(sums, kata.write("mine.c", "int main() { return nothing; }\n"))
    assert (document["verdict"], document["status"], document["findings"]) == ("CE", 1, [])
    assert "nothing" in document["message"]


def test_it_takes_one_source(kata, sums):
    assert "one source file" in kata.refusal("why", sums)


@pytest.mark.sweep
def test_a_second_edit_keeps_its_line_when_the_first_has_added_one(kata, why):
    text = """#include <stdio.h>
int main() {
    int n, sum = 0;
    while (scanf("%d", &n) == 1) {
        for (int i = 1; i <= n; i++) sum += i;
        printf("%d\\n", sum);
    }
    puts("That is al");
}
"""
    answers = ("6\n10\n15\n21\nThat is all\n", "3\n1\n45\n28\nThat is all\n")
    tests = kata.tests(*zip(("3 4 5 6\n", "2 1 9 7\n"), answers, strict=True))
    assert blamed(why(tests, kata.write("mine.c", text))) == [
        ("stale_state", 4),
        ("output_text", 8),
    ]


def test_c_that_leans_on_the_optimiser_and_on_trust_can_be_searched(kata, why, sums):
    text = SHORT_LOOP.replace("int a[20];", "int a[20]; inline int square(int i) { return i * i; }")
    text = text.replace("a[i] = i * i", "a[i] = square(i)").replace(
        "int i = 1", "int i = n - n + 1"
    )
    assert blamed(why(sums, kata.write("mine.c", text))) == [("loop_end", 7)]


@pytest.mark.sweep
def test_a_recursion_that_tests_nothing_is_told_of_its_base_case(kata):
    source = "int f(volatile int n) { return f(n - 1) + f(n); }\nint main() { return f(3); }"
    document = kata.json("why", kata.tests(("", "")), kata.write("f.c", source))
    assert blamed(document) == [("no_base_case", 1)]


def test_two_to_a_power_is_not_written_with_a_caret(kata):
    source = HOPELESS.replace('\\n", n)', '\\n", (int)(2 ^ n))')
    tests = kata.tests(*[(f"{n}\n", f"{2**n}\n") for n in (3, 5, 9)])
    assert blamed(kata.json("why", tests, kata.write("f.c", source))) == [("not_a_power", 2)]


@pytest.mark.sweep
def test_an_overflow_is_mended_along_with_another_slip(kata):
    source = SHORT_LOOP.replace("i * i", "i * 100000000")
    tests = kata.tests(*[(f"{n}\n", f"Sum: {n * (n + 1) // 2 * 10**8}\n") for n in (2, 3, 4, 15)])
    document = kata.json("why", tests, kata.write("f.c", source), "--budget", "120")
    assert {kind for kind, _ in blamed(document)} == {"loop_end", "small_type"}


@pytest.mark.sampled
@pytest.mark.parametrize(
    "saved",
    [
        SHORT_LOOP.replace("    ", "\t").replace("\n", " // 平方和\r\n").encode("gbk"),
        b"\xef\xbb\xbf" + SHORT_LOOP.replace(";\n}\n", "; }").encode(),
    ],
    ids=["tabs-crlf-gbk", "mark-and-no-last-newline"],
)
def test_the_fix_applies_with_patch(kata, sums, saved):
    source = kata.write("my sum.c", saved)
    with kata.start("why", sums, "my sum.c", "--fix", "--budget", 400) as process:
        report = process.stdout.buffer.read()
    subprocess.run(["patch", "-s", "-F0", "-p0"], input=report, cwd=kata.folder, check=True)
    assert source.read_bytes() == saved.replace(b"i < n", b"i <= n")


@pytest.mark.parametrize(
    ("source", "has_none"),
    [
        ("int f(int n) { return f(n - 1) + f(n); }", True),
        ('void say() { puts("x"); }\nvoid f(int n) { say(); f(n + 1); }', True),
        ("#define rep(i, n) for (int i = 0; i < n; i++)\nvoid f(int n) { rep(i, n) f(i); }", False),
        ("void f(int n) { REP_OF_A_HEADER(i, n) f(i); }", False),
        ("void f(int n) { STOP_AT_ZERO; f(n - 1); }", False),
        ("void end(int n) { if (!n) exit(0); }\nvoid f(int n) { end(n); f(n - 1); }", False),
        ("void f(int n) { return; f(n); }", False),
    ],
)
def test_only_a_recursion_that_cannot_end_is_told_of_its_base_case(source, has_none):
    code = Code(f"{source}\nint main() {{ f(3); }}".encode(), is_c=False)
    assert bool(list(without_base_case(code))) == has_none


def test_undefined_behaviour_in_the_users_header_is_named_there(kata, why, sums):
    kata.write("own.h", "int few[3];\nint at(int i) { volatile int x = few[i]; return 0 * x; }\n")
    text = '#include "own.h"\n' + SUM.replace("sum);", "sum + at(n));")
    (found,) = why(sums, kata.write("mine.c", text))["findings"]
    assert (found["kind"], found["file"][-5:], found["line"]) == ("bad_array_index", "own.h", 2)


@pytest.mark.sweep
def test_an_accepted_program_is_checked_to_the_end_of_a_long_case(kata, why):
    text = """#include <stdio.h>
int a[4];
int main() {
    int n;
    scanf("%d", &n);
    for (volatile int i = 0; i < n; i++) {}
    volatile int far = a[n > 1 ? 4 : 0];
    puts("done");
}
"""
    document = why(kata.tests(("1", "done"), ("60000000", "done")), kata.write("mine.c", text))
    assert ("bad_array_index", 7) in [(each["kind"], each["line"]) for each in document["findings"]]


@pytest.mark.sweep
def test_with_no_repair_it_names_the_statement_and_call_that_printed_wrongly(kata, why):
    text = """#include <stdio.h>
void count(int k) {
    if (k == 3) return;
    printf("%d:", k);
    printf(" %d\\n", k);
    count(k + 1);
}
int main() { count(0); }
"""
    clue = why(kata.tests(("", "0: 0\n1: 1\n2: 8191\n")), kata.write("mine.c", text))["clue"]
    assert (clue["case"], clue["line"], clue["call"]) == ("tests/1", 5, "count(k=2)")


def cut_short(text):
    """As a submission's page on Codeforces shows it."""
    return text.replace("\n", "\r\n")[:511].replace("\r\n", "\n") + "..."


def test_a_test_that_codeforces_cut_short_is_left_out_and_named(kata, why, sums):
    kata.write(f"{sums}/4.in", cut_short("9\n" + "1 2\n" * 200))
    kata.write(f"{sums}/4.out", "Sum: 77\n")
    document = why(sums, kata.write("mine.c", SHORT_LOOP))
    assert blamed(document) == [("loop_end", 7)]
    assert "left out 1 case ending in `...`" in document["notes"][0]
    assert "4.in ends in `...`" in kata("judge", sums, kata.write("right.c", SUM)).stdout


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [
        (cut_short("12 34\n" * 200), True),
        (cut_short("12 34\n" * 200).replace("\n", "\r\n") + "\r\n", True),
        (cut_short("123456\n" * 200), True),
        ("x" * 255 + "...", True),
        ("x" * 300 + "...", False),
        ("#..." * 63 + "###...", False),
    ],
    ids=range(6),
)
def test_only_dots_at_the_very_length_make_a_test_cut_short(kata, text, is_cut):
    path = kata.write("1.in", text.encode())
    assert cut_file(Case("1", path, None)) == (path if is_cut else None)


def test_a_case_that_is_only_slowish_is_no_time_out(kata, why):
    text = """#include <stdio.h>
#include <time.h>
int main() { while (clock() < CLOCKS_PER_SEC * 0.3) {} puts("right"); }
"""
    document = why(kata.tests(("", "right\n")), kata.write("mine.c", text))
    assert (document["verdict"], document["ok"]) == ("AC", True)


def test_an_accepted_program_with_a_short_array_is_given_a_longer_one(kata, why):
    text = SUM.replace("a[20]", "a[9]")
    document = why(kata.tests(("2\n", "Sum: 5\n"), ("9\n", "Sum: 285\n")), kata.write("a.c", text))
    seen, change = document["findings"]
    assert (document["verdict"], seen["backing"]["kind"]) == ("AC", "seen_by_sanitizers")
    assert (change["kind"], change["line"]) == ("short_array", 2)


@pytest.mark.sweep
def test_wrong_wording_is_mended_beside_a_fault_that_it_has_no_part_in(kata, why, sums):
    text = SUM.replace("Sum:", "Total:").replace("i * i;", "i * i; volatile int far = 1 << n * 4;")
    findings = why(sums, kata.write("mine.c", text))["findings"]
    assert [(each["backing"]["kind"], each["line"]) for each in findings] == [
        ("mends_all", 8),
        ("seen_by_sanitizers", 6),
    ]
    assert "Sanitizers" not in findings[0]["backing"]["message"]


@pytest.mark.sweep
def test_an_unset_variable_is_mended_though_nonsense_in_it_would_pass(kata, why):
    text = """#include <stdio.h>
__attribute__((noinline)) void litter() { volatile int a[64]; for (int i = 64; i--;) a[i] = 99; }
__attribute__((noinline)) int larger(int n) {
    volatile int best;
    return n > best ? n : best;
}
int main() { int n; scanf("%d", &n); litter(); printf("%d\\n", larger(n)); }
"""
    tests = kata.tests(("3\n", "3\n"), ("8\n", "8\n"))
    document = why(tests, kata.write("mine.c", text))
    assert blamed(document) == [("uninitialised", 4)]
