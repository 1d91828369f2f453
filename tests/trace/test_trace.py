"""`kata trace`, through the real command."""

import signal

import pytest

from kata.text.safe import columns

PRUNED = ("trace", "n-queens", "pruned")
BOTH = ("trace", "n-queens", "naive", "pruned", "--case", "small/04")
FORGETS_TO_UNMARK = """\
n, used = int(input()), [False] * 9
def fill(chosen):
    if len(chosen) == n:
        print(chosen)
    for number in range(1, n + 1):
        if not used[number]:
            used[number] = True
            fill(chosen + str(number))
fill("")
"""


def cells(changes):
    return {(each["name"], *each["path"]): each["after"] for each in changes}


def counts(document):
    return {function["name"]: function["calls"] for function in document["functions"]}


@pytest.mark.parametrize(("source", "first"), [("queens.c", 1), ("queens.py", 0)])
def test_each_language_gives_the_same_tree(kata, source, first):
    traced = kata.json("trace", source, input="4\n")
    assert (traced["calls"], traced["depth"], traced["complete"]) == (17, 5, True)
    assert traced["calls_by_depth"] == [1, 4, 6, 4, 2]
    assert {line["kind"]: line["count"] for line in traced["lines"]} == {"stop": 2, "cut": 44}
    assert not traced["output_differs"]
    printers = [node for node in traced["nodes"] if node["printed"]]
    assert [node["printed"] for node in printers] == [f"{first + 1}\n", f"{first + 2}\n"]
    assert [node["depth"] for node in printers] == [5, 5]
    node = traced["nodes"][1]
    assert cells(node["changes"]) == {("columns", 0): first}
    assert [cut["choice"] for cut in node["cuts"]] == [{"column": first}, {"column": first + 1}]
    assert [traced["nodes"][id]["fruitful"] for id in traced["nodes"][0]["children"]] == [
        0,
        1,
        1,
        0,
    ]


@pytest.mark.sweep
def test_values_of_every_kind_and_recursion_of_every_form(kata):
    traced = kata.json("trace", "values.cpp")
    assert not traced["output_differs"]
    expected = {"change": 2, "is_even": 2, "is_odd": 2, "move": 7, "fibonacci": 15, "say": 2}
    assert counts(traced) == expected
    inner = traced["nodes"][1]
    assert (inner["arguments"], inner["returned"]) == ({"left": 0, "text": '"x"'}, [1, 2])
    assert cells(inner["changes"]) == {
        ("cells", 1): 9,
        ("path", 0): 6,
        ("large", 1): 7,
        ("grid", 1, 2): 7,
        ("word", 0): "'k'",
        ("bits", 1): 1,
        ("names", "3"): '"c"',
        ("seen",): "{(1, 2)}",
        ("pile", 0): 4,
        ("triple",): "(5, 'x', 2.5)",
        ("flags", 1): "true",
        ("角",): "(0, 5)",
    }
    assert traced["clipped"] == ["large", "grid"]
    of = {name: [node for node in traced["nodes"] if node["function"] == name] for name in expected}
    assert [node["printed"] for node in of["say"]] == ["1\n", "0\n"]
    assert cells(of["move"][0]["left_changed"]) == {("moves",): 3}
    assert of["fibonacci"][0]["returned"] == 5
    assert sum(node["repeats"] is not None for node in of["fibonacci"]) == 15 - 6


def test_python_methods_generators_lambdas_and_caches(kata):
    source = """\
import functools
class Tree:
    def grow(self, n):
        self.size += 1
        if n: self.grow(n - 1)
def words(n):
    if n == 0:
        yield ""
        return
    for letter in "ab":
        yield from (letter + rest for rest in words(n - 1))
total = lambda n: n and n + total(n - 1)
@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
if __name__ == "__main__":
    tree = Tree()
    tree.size = 0
    print(tree.grow(1), *words(2), total(3), fibonacci(90))
"""
    traced = kata.json("trace", kata.write("forms.py", source))
    assert counts(traced) == {"grow": 2, "words": 7, "total": 4, "fibonacci": 91}
    assert (traced["complete"], traced["output_differs"]) == (True, False)
    assert cells(traced["nodes"][1]["changes"]) == {("self.size",): 1}


def test_the_terminal_shows_calls_cuts_and_totals(kata):
    done = kata(*PRUNED)
    assert done.returncode == 0
    assert "small/04" in done.stdout  # the smallest tree that is worth seeing
    assert "count_from(row=4) column_of[3]=2 column_used[2]=true → 1" in done.stdout
    assert "✗ column=3  column_used[3]  line " in done.stdout
    assert "≠" not in done.stdout
    assert "17 calls · depth 5 · by depth: 1 4 6 4 2" in done.stdout
    assert "44 cuts" in done.stdout
    shallow = kata(*PRUNED, "--case", "small/08", "--depth", 2).stdout
    assert (shallow.count("count_from(row=1)"), shallow.count("count_from(row=2)")) == (8, 0)


@pytest.mark.sampled
@pytest.mark.parametrize(("language", "total"), [("en", "2,057 calls"), ("zh", "2,057 次调用")])
def test_the_default_is_a_screenful(kata, language, total):
    screen = {"COLUMNS": "80", "LINES": "24"}
    text = kata(*PRUNED, "--lang", language, input="8\n", env=screen).stdout
    assert total in text
    assert 15 < len(text.splitlines()) <= 22
    assert max(map(columns, text.splitlines())) <= 80


def test_given_only_a_target_it_takes_the_smallest_failing_case(kata):
    kata.tests(("3\n\n\n", "0\n"), ("1\n", "1\n"), ("2\n\n", "12\n21\n"))
    done = kata("trace", "tests", kata.write("mine.py", FORGETS_TO_UNMARK))
    assert "its smallest failing case (WA) · input: 2" in done.stdout
    assert "≠ used is not undone in 2 calls; later, used[2]=True decides" in done.stdout
    assert "  expected  21\n  got       (end of file)\n" in done.stdout


def test_counts_are_exact_beyond_the_detail_and_the_top_of_the_tree_is_whole(kata):
    traced = kata.json(*PRUNED, "--input", kata.write("twelve", "\ufeff12\r\n"))
    assert (traced["calls"], traced["depth"], traced["complete"]) == (856_189, 13, True)
    # Each call but the 14,200 leaves tries 12 columns, and each try is a call or a cut.
    assert traced["lines"][1]["count"] == (856_189 - 14_200) * 12 - (856_189 - 1)
    nodes = traced["nodes"]
    assert len(nodes) == traced["calls"] - traced["left_out"] <= 6_000
    assert sum(node["left_out"] for node in nodes) == traced["left_out"]
    assert sum(nodes[id]["returned"] for id in nodes[0]["children"]) == 14_200


@pytest.mark.sweep
def test_two_programs_are_walked_in_step(kata):
    text = kata(*BOTH).stdout
    assert "65 against 17" in text
    assert "of pruned spares it 48 calls that naive makes" in text
    assert "spares it at least" in kata(*BOTH[:-1], "small/08").stdout
    traced = kata.json(*BOTH)
    assert (traced["calls"], traced["other"]["calls"]) == (65, 17)
    assert sum(traced["nodes"][each["call"]]["size"] for each in traced["partings"]) == 48


def test_the_language_of_the_users_file_is_not_forced_on_a_variant(kata):
    words = "n-queens", "pruned", "queens.py", "--case", "small/04", "--language", "python"
    assert kata.json("trace", *words)["calls"] == 17


@pytest.mark.sweep
def test_trees_correspond_across_languages_but_not_across_methods(kata):
    assert kata.json("trace", "queens.c", "queens.py", input="5\n")["partings"] == []
    other = kata("trace", "n-queens", "bitmask", "queens.py", "--case", "small/05")
    assert "do not correspond" in other.stdout


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("way", "facts", "says"),
    [
        ("crash", {"signal": signal.SIGSEGV, "status": 1}, "Crashed with SIGSEGV"),
        ("exit", {"complete": True, "status": 0}, "exited inside a call"),
        ("time-out", {"complete": False, "status": 1}, "time limit"),
    ],
)
def test_any_ending_gives_the_tree_and_the_stack(kata, way, facts, says):
    command = ("trace", "endings.cpp", "--time-limit", 0.2)
    traced = kata.json(*command, input=way)
    assert facts.items() <= traced.items()
    assert [frame["arguments"]["depth"] for frame in traced["stack"]] == [1, 2, 3]
    assert [node["size"] for node in traced["nodes"]] == [3, 2, 1]
    assert not traced["output_differs"]
    assert says in kata(*command, input=way).stdout


@pytest.mark.sweep
def test_endless_recursion_gives_both_ends_of_the_stack(kata):
    command = ("trace", "endings.cpp", "--memory-limit", 32)
    traced = kata.json(*command, input="recursion")
    innermost = traced["stack"][-1]
    assert innermost["arguments"]["depth"] == innermost["depth"] > 100_000
    text = kata(*command, "--html", "page.html", input="recursion").stdout
    assert "stack overflowed" in text
    assert len(text.splitlines()) < 80


@pytest.mark.sampled
@pytest.mark.parametrize(("ending", "depth"), [("1 / 0", 3), ("exit()", 3), ("down(n + 1)", 990)])
def test_python_keeps_its_stack_through_an_exception(kata, ending, depth):
    source = f"def down(n):\n    return down(n + 1) if n < 3 else {ending}\ndown(1)\n"
    traced = kata.json("trace", kata.write("down.py", source))
    innermost = traced["stack"][-1]
    assert innermost["arguments"]["n"] == innermost["depth"] >= depth
    assert not traced["output_differs"]


def test_calls_in_other_threads_are_counted(kata):
    traced = kata.json("trace", "endings.cpp", input="parallel")
    assert (traced["calls"], traced["calls_by_depth"], traced["left_out"]) == (5, [2, 2, 1], 3)


def test_it_says_when_tracing_changed_the_output(kata):
    assert "did not print or end as" in kata("trace", "endings.cpp", input="differ").stdout


def test_a_program_whose_values_cannot_be_traced_still_gets_its_tree(kata):
    source = """constexpr int twice(int n) { return n ? 2 + twice(n - 1) : 0; }
        int cells[twice(2)];
        int down(int n) { return n ? down(n - 1) : 0; }
        int main() { return down(2); }"""
    text = kata("trace", kata.write("constant.cpp", source)).stdout
    assert "3 calls" in text
    assert "only calls and cuts are shown" in text


def test_a_file_saved_on_windows_gives_the_same_tree(kata):
    source = (kata.folder / "queens.c").read_text().replace("// Its", "// 皇后 Its")
    kata.write("saved.c", source.replace("\n", "\r\n").rstrip().encode("gbk"))
    clean, saved = (kata.json("trace", name, input="4\n") for name in ("queens.c", "saved.c"))
    assert saved["nodes"] == clean["nodes"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["flat.c"], "flat.c has no recursive function"),
        (["flat.py"], "flat.py has no recursive function"),
        (["Main.java"], "C++, C and Python"),
        (["long.py"], "256 KiB"),
        (["n-queens"], "one or two"),
        (["n-queens", "prunde"], "naive, pruned"),
        (["missing.cpp"], "missing.cpp"),
    ],
)
def test_what_cannot_be_traced_gets_one_line(kata, words, says):
    kata.write("flat.c", "int main(void) { return 0; }")
    kata.write("flat.py", "print(1)")
    kata.write("long.py", "pass\n" * 60_000)
    kata.write("Main.java", "class Main {}")
    assert says in kata.refusal("trace", *words)


def test_a_compile_error_is_the_users_own(kata):
    done = kata("trace", kata.write("bad.c", "int f(int n) { return f(m); }"))
    assert done.returncode == 1
    assert "bad.c:1" in done.stderr
    assert "kata_trace" not in done.stderr


def test_compare_counts_calls(kata):
    kata.tests(("4\n", "1\n2\n2\n"))
    kata.write("flat.py", "print(1, 2, 2, sep='\\n')")
    command = ("compare", "tests", "queens.py", "flat.py", "--calls")
    results = kata.json(*command)["results"]
    calls = {each["solution"]: each["timings"][0]["calls"] for each in results}
    assert calls == {"queens": 17, "flat": None}
    assert " 17" in kata(*command).stdout


def test_a_program_that_opens_its_input_by_name_finds_it(kata):
    source = kata.write("a.py", FORGETS_TO_UNMARK.replace("input()", 'open("a.in").read()'))
    assert kata.json("trace", source, "--file-io", "a", input="3")["calls"] == 4
    kata.tests(("1", "1"))
    kata.write("tests/problem.toml", 'input_file = "a.in"')
    assert kata.json("trace", "tests", source, "--input", kata.write("mine", "3"))["calls"] == 4


OPENS_FILES = {
    "a.cpp": """#include <cstdio>
void down(int n) { printf("%d\\n", n); if (n) down(n - 1); }
int main() { int n; freopen("a.in", "r", stdin); freopen("a.out", "w", stdout);
    scanf("%d", &n); down(n); fclose(stdout); }""",
    "a.py": """import sys
sys.stdin, sys.stdout = open("a.in"), open("a.out", "w")
def down(n):
    print(n)
    if n: down(n - 1)
down(int(input()))""",
}


@pytest.mark.parametrize("name", OPENS_FILES)
def test_what_goes_to_a_named_file_is_shown_like_any_output(kata, name):
    kata.write(name, OPENS_FILES[name])
    traced = kata.json("trace", name, input="2")
    assert [node["printed"] for node in traced["nodes"]] == ["2\n", "1\n", "0\n"]
    assert not traced["output_differs"]
    kata.tests(("2\n", "2\n7\n0\n"))
    failed = kata.json("trace", "tests", name, "--file-io", "a")
    assert (failed["verdict"], [each["call"] for each in failed["goes_wrong"]]) == ("WA", [1])


def test_a_failing_case_leads_with_the_verdict_and_the_call_that_goes_wrong(each_user):
    done = each_user("trace", "hanoi", "wrong/swapped-pegs", "--case", "sample/1")
    lines = done.stdout.splitlines()
    assert lines[1].startswith("WA  Wrong answer at line 2")
    assert lines[3:5] == ["  expected  1 2", "  got       1 3"]
    assert lines[6] == "▶ It first goes wrong in move_tower(disks=1, from=1, to=3, spare=2)"
    assert "prints line 2" in lines[7]
    assert sum(line.startswith("├ ▶ move_tower(disks=1") for line in lines) == 1


def test_a_narrow_terminal_gets_the_stack_too(kata):
    kata.write("mine.py", "def f(n):\n    return 1 // n + f(n - 1)\nf(3)")
    assert "The stack at the end" in kata("trace", "mine.py", env={"COLUMNS": "30"}).stdout
