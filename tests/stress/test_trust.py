"""`kata stress` never reassures falsely, and leaves no test that fails a right program."""

from pathlib import Path

import pytest

from support.harness import ECHO

BEST_RUN = r"""#include <cstdio>
int main() {
    int n = 0, x = 0, best = START, run = 0;
    for (scanf("%d", &n); n-- && scanf("%d", &x) == 1;) {
        run = run > 0 ? run + x : x;
        if (run > best) best = run;
    }
    printf("%d\n", best);
}
"""
WRONG, RIGHT = BEST_RUN.replace("START", "0"), BEST_RUN.replace("START", "-99")
FOUR_NUMBERS = r"""#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#ifdef __cplusplus
#include <chrono>
#include <ctime>
#endif
int main(int argc, char** argv) {
    struct timeval now;
    gettimeofday(&now, 0);
    srand(SEED);
    puts("4");
    for (int i = 0; i < 4; ++i) printf("%d ", rand() % 20 - 10);
}
"""
IN_PYTHON = """import datetime, random, time
random.seed(SEED)
if __name__ == "__main__":
    print(4)
    print(*(random.randint(-10, 9) for _ in range(4)))
"""
# The longest path in each of several trees.
TREES = r"""#include <cstdio>
#include <vector>
std::vector<int> next[99];
int best, n, a, b, t, number;
int down(int u, int parent) {
    int height = 0;
    for (int v : next[u]) {
        int depth = v == parent ? 0 : down(v, u) + 1;
        if (height + depth > best) best = height + depth;
        if (depth > height) height = depth;
    }
    return height;
}
int main() {
    LOOP {
        for (auto& each : next) each.clear();
        while (--n > 0 && scanf("%d%d", &a, &b) == 2) next[a].push_back(b), next[b].push_back(a);
        best = 0;
        down(1, 0);
        printf("Case #%d: %d\n", ++number, best);
    }
}
"""
TREE_MAKER = r"""#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
    srand(atoi(argv[1]));
    printf("%s", HEAD);
    for (int t = 0; t < 30; ++t) {
        int n = rand() % 9 + 2;
        printf("%d\n", n);
        for (int v = 2; v <= n; ++v) printf("%d %d\n", rand() % (v - 1) + 1, v);
    }
    printf("%s", TAIL);
}
"""


@pytest.fixture
def kata(kata):
    kata.write("a.cpp", WRONG)
    kata.write("right.cpp", RIGHT)
    kata.write("gen.c", FOUR_NUMBERS.replace("SEED", "atoi(argv[1])"))
    return kata


def stress(kata, *more, generator="gen.c", source="a.cpp"):
    helpers = ("--reference", "right.cpp", "--generator", generator)
    return kata.json("stress", source, *helpers, "--seed", "1", *more)


@pytest.mark.sampled("time(NULL)", "g.py")
@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("g.c", "time(NULL)"),
        ("g.c", "clock()"),
        ("g.c", "now.tv_usec"),
        ("g.cpp", "std::time(nullptr)"),
        ("g.cpp", "std::chrono::steady_clock::now().time_since_epoch().count()"),
        ("g.cpp", "std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())"),
        ("g.py", "int(time.time())"),
    ],
)
def test_a_generator_seeded_by_the_clock_follows_the_seed(kata, name, seed):
    kata.write(name, (IN_PYTHON if name == "g.py" else FOUR_NUMBERS).replace("SEED", seed))
    kata.write("a.cpp", RIGHT + "\n")
    passed = stress(kata, "--rounds", "8", generator=name)
    assert (passed["different_inputs"], passed["doubts"]) == (8, [])
    kata.write("a.cpp", ECHO)
    first, again = (stress(kata, "--no-shrink", generator=name) for _ in range(2))
    assert (first["verdict"], first["input"]) == ("WA", again["input"])


@pytest.mark.sweep
def test_a_generator_may_wait_for_the_clock_or_take_its_names(kata):
    waits = "#include <time.h>\n#include <stdio.h>\nint main() { long t = time(0);"
    kata.write("waits.c", waits + 'while (time(0) == t || clock() < 200000) {} puts("1 -1"); }')
    kata.write("names.c", 'int puts(const char*), time = 1; int main() { puts("1 -1"); }')
    for name in ("waits.c", "names.c"):
        assert stress(kata, "--no-shrink", generator=name)["verdict"] == "WA"


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("seed", "doubt"),
    [("datetime.datetime.now().second", "follows_clock"), ("7", "few_inputs")],
)
def test_a_run_that_saw_few_inputs_says_that_it_proves_little(kata, seed, doubt):
    kata.write("g.py", IN_PYTHON.replace("SEED", seed))
    kata.write("a.cpp", RIGHT + "\n")
    assert doubt in stress(kata, "--rounds", "16", generator="g.py")["doubts"]


def test_programs_that_agree_for_no_good_reason_prove_little(kata):
    for name in ("a.cpp", "right.cpp"):
        kata.write(name, "int main() {}")
    assert stress(kata, "--rounds", "9")["doubts"] == ["one_answer", "own_reference"]
    said = kata(
        "stress", "a.cpp", "--reference", "right.cpp", "--generator", "gen.c", "--rounds", 9
    )
    assert "proves little" in said.stdout


@pytest.mark.sweep
def test_the_answer_of_a_reference_in_doubt_is_not_saved(kata):
    kata.write("right.cpp", "int main() {}")
    found = stress(kata)
    assert (found["verdict"], "printed nothing" in found["message"]) == ("JE", True)
    kata.write("right.cpp", '#include <cstdio>\nint main() { puts("77"); }')
    found = stress(kata)
    assert (found["saved"], "may not read its input" in found["notes"][-1]) == (None, True)
    kata.write("right.cpp", WRONG)
    kata.write("a.cpp", RIGHT)
    kata.tests(("1\n-5\n", "-5\n"))
    found = kata.json(
        "stress", "tests", "a.cpp", "--reference", "right.cpp", "--generator", "gen.c"
    )
    assert (found["saved"], "itself fails" in found["notes"][-1]) == (None, True)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("head", "tail", "loop"),
    [
        ("30\\n", "", 'for (scanf("%d", &t); t-- && scanf("%d", &n);)'),
        ("", "0\\n", 'while (scanf("%d", &n) == 1 && n)'),
        ("", "", 'while (scanf("%d", &n) == 1)'),
    ],
    ids=["count", "terminator", "end of file"],
)
def test_state_left_over_ends_as_two_whole_trees(kata, head, tail, loop):
    right = TREES.replace("LOOP", loop)
    kata.write("right.cpp", right)
    kata.write("a.cpp", right.replace("best = 0;", ""))
    kata.write("g.cpp", TREE_MAKER.replace("HEAD", f'"{head}"').replace("TAIL", f'"{tail}"'))
    found = stress(kata, generator="g.cpp")
    assert Path(found["saved"]).read_text() == found["input"]
    lines = found["input"].splitlines(keepends=True)
    assert not head or lines.pop(0) == "2\n"
    assert not tail or lines.pop() == "0\n"
    second = int(lines[0])
    assert len(lines) == second + int(lines[second])
    for tree in (lines[:second], lines[second:]):
        assert "".join(tree) in found["generated"]["input"]


def names(result):
    return [(case["group"], case["verdict"]) for case in result["cases"]]


def test_saved_tests_are_set_aside_when_the_file_is_for_another_problem(kata):
    stress(kata)
    kata.write("a.cpp", ECHO)
    assert "kata forget a.cpp" in kata.refusal("judge", "a.cpp")
    kata.tests(("hello\n", "hello\n"))
    result = kata.judge("a.cpp")
    assert (result["verdict"], len(result["cases"])) == ("AC", 1)
    assert "set aside 1 case" in result["notes"][0]
    kata.write("a.cpp", WRONG)
    assert names(kata.judge("a.cpp"))[0] == ("regressions", "WA")


@pytest.mark.sweep
def test_a_long_template_does_not_hide_the_change_of_problem(kata):
    template = "".join(f"int helper{number}() {{ return {number}; }}\n" for number in range(200))
    kata.write("a.cpp", template + WRONG)
    stress(kata)
    kata.write("a.cpp", template + ECHO)
    kata.tests(("5\n", "5\n"))
    assert kata.judge("a.cpp")["verdict"] == "AC"


def test_a_rewrite_that_keeps_the_fault_still_fails_and_its_own_tests_run(kata):
    stress(kata)
    rewrite = """#include <stdio.h>
    long N, S[9], M, i, j;
    int main() { for (scanf("%ld", &N); i++ < N;) for (scanf("%ld", S + i), S[i] += S[i - 1], j = 0;
        j < i; j++) M = M < S[i] - S[j] ? S[i] - S[j] : M; return !printf("%ld", M); }"""
    kata.write("a.cpp", rewrite)
    kata.tests(("2\n1 2\n", "3\n"))
    assert [verdict for _, verdict in names(kata.judge("a.cpp"))] == ["WA", "AC"]


def test_a_saved_test_keeps_the_rules_that_it_was_found_under(kata):
    decimals = RIGHT.replace('"%d\\n"', '"%d.0001\\n"')
    kata.write("right.cpp", decimals)
    kata.write("a.cpp", WRONG)
    assert stress(kata, "--float-tolerance", "0.01")["verdict"] == "WA"
    kata.write("a.cpp", RIGHT)
    assert kata.judge("a.cpp")["verdict"] == "AC"
    assert kata.judge("a.cpp", "--compare", "exact")["verdict"] == "WA"


def test_a_saved_test_keeps_ignoring_letter_case(kata):
    kata.write("right.cpp", RIGHT.replace('"%d\\n"', '"BEST %d\\n"'))
    kata.write("a.cpp", WRONG.replace('"%d\\n"', '"best %d\\n"'))
    assert stress(kata, "--ignore-case")["saved"]
    kata.write("a.cpp", RIGHT.replace('"%d\\n"', '"best %d\\n"'))
    assert kata.judge("a.cpp")["verdict"] == "AC"


@pytest.mark.sweep
def test_a_saved_test_keeps_its_checker_and_is_left_out_without_it(kata):
    negative = "#include <stdio.h>\nint main() { return getchar() == '-' ? 42 : 43; }"
    checker = kata.write("a check.c", negative)
    kata.write("gen.py", "print(1, -3)")
    assert stress(kata, "--checker", checker, "--no-shrink", generator="gen.py")["saved"]
    kata.write("a.cpp", RIGHT.replace("best);", "best - 1);"))
    assert kata.judge("a.cpp")["verdict"] == "AC"
    checker.unlink()
    assert "left out" in kata.refusal("judge", "a.cpp")


def test_one_command_forgets_the_saved_tests(kata):
    saved = Path(stress(kata)["saved"])
    assert "no tests are saved" in kata("forget", "n-queens").stdout
    assert saved.exists()
    assert "forgot 1 saved test" in kata("forget", "a.cpp").stdout
    assert not any(saved.parent.iterdir())


def test_saved_tests_are_forgotten_under_any_name_of_their_kata(kata):
    assert kata.json("stress", "八皇后", kata.write("zero.py", "print(0)"), "--no-shrink")["saved"]
    assert "forgot 1 saved test" in kata("forget", "八皇后").stdout


LENIENT = r"""#include "testlib.h"
int main(int, char** argv) {
    Files files(argv, std::ios::out);
    int n = 0, heard = 0;
    files.input >> n;
    std::cout << n << std::endl;
    if (!(std::cin >> heard) && STRICT) files.quit(2, "wrong output format");
    files.output << heard;
    files.quit(0, "ok");
}
"""


def test_a_testlib_interactor_that_accepts_every_answer_reassures_nobody(kata):
    testlib = Path(__file__).parents[1] / "fixtures" / "testlib"
    kata.write("talk/gen.py", "import sys\nprint(sys.argv[1])\n")
    words = "stress", kata.write("talk/a.py", "print(0)\n"), "--rounds", 2, "--include", testlib
    deaf = kata.write("deaf.cpp", LENIENT.replace("STRICT", "false"))
    assert "accepts nonsense" in kata.refusal(*words, "--interactor", deaf)
    clerk = kata.write("clerk.cpp", LENIENT.replace("STRICT", "true"))
    assert kata.json(*words, "--interactor", clerk)["doubts"] == ["unread_output"]
    tests = kata.tests(("5\n", "5\n"))
    judged = kata("judge", tests, "talk/a.py", "--include", testlib, "--interactor", clerk)
    assert "only a checker reads" in " ".join(judged.stdout.split())
