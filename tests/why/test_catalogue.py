"""Faults seeded into the catalogue's variants are found, and the variants themselves are clean."""

import pytest

from support.harness import ROOT

# The variant, its right text, the fault put in its place, the idea, and the line to be named.
SEEDS = [
    ("permutations/recursive", "used[number] = false;", "", "missing_undo", "fill(position + 1)"),
    ("n-queens/pruned", "(row == n)", "(row == n - 1)", "base_case", "(row == n - 1)"),
    (
        "n-queens/diagonals",
        " = falling_used[falling] = false",
        " = false",
        "partial_undo",
        "row + 1",
    ),
    ("combinations/start-index", "number + 1,", "start + 1,", "restarts_early", "start + 1,"),
]


def with_edits(text, edits):
    lines = text.split("\n")
    for edit in reversed(edits):
        start = edit["line"] - 1
        assert lines[start : start + len(edit["before"])] == edit["before"]
        lines[start : start + len(edit["before"])] = edit["after"]
    return "\n".join(lines)


@pytest.mark.sampled
@pytest.mark.parametrize(("variant", "right", "wrong", "kind", "blamed"), SEEDS)
def test_a_seeded_fault_is_named_and_mended(kata, why, variant, right, wrong, kind, blamed):
    problem, text = variant.split("/")[0], (ROOT / f"solutions/{variant}.cpp").read_text()
    assert text.count(right) == 1
    source = kata.write("mine.cpp", faulty := text.replace(right, wrong))

    document = why(problem, source)

    best = document["findings"][0]
    assert (document["status"], document["ok"], best["kind"]) == (1, False, kind)
    assert blamed in faulty.split("\n")[best["line"] - 1]
    assert source.read_text() == faulty
    mended, case = with_edits(faulty, best["edits"]), document["case"]
    assert kata.judge(problem, kata.write("mended.cpp", mended), "--case", case)["verdict"] == "AC"


@pytest.mark.sampled
@pytest.mark.parametrize("variant", [seed[0] for seed in SEEDS])
def test_a_right_program_gets_no_finding(why, variant):
    document = why(variant.split("/")[0], ROOT / f"solutions/{variant}.cpp", "--time-limit", 20)
    assert (document["status"], document["ok"], document["findings"]) == (0, True, [])


@pytest.mark.sweep
def test_a_slow_search_is_held_against_the_next_variant(why):
    document = why("n-queens", ROOT / "solutions/n-queens/naive.cpp", "--time-limit", 0.3)
    assert document["verdict"] == "TLE"
    assert [each["kind"] for each in document["findings"]] == ["larger_search", "hot_line"]
    assert "`pruned`" in document["findings"][0]["message"]


MAZE = """#include <cstdio>
#define rep(i, n) for (int i = 0; i < n; i++)
int n, m, walls, x, y, fx, fy, paths, nx, ny;
bool closed[15][15];
const int dx[4] = {0, 0, 1, -1}, dy[4] = {1, -1, 0, 0};
void go(int x, int y) {
    if (x == fx && y == fy) { paths++; return; }
    rep(i, 4) {
        int nx = x + dx[i];
        int ny = y + dy[i];
        if (nx >= 1 && nx <= n && ny >= 1 && ny <= m && !closed[nx][ny]) {
            closed[nx][ny] = true;
            go(nx, ny);
            closed[nx][ny] = false;
        }
    }
}
int main() {
    scanf("%d %d %d %d %d %d %d", &n, &m, &walls, &x, &y, &fx, &fy);
    rep(i, walls) { int a, b; scanf("%d %d", &a, &b); closed[a][b] = true; }
    closed[x][y] = true;
    go(x, y);
    printf("%d\\n", paths);
}
"""


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("right", "wrong", "kind", "line"),
    [
        ("    closed[x][y] = true;\n", "", "unmarked_start", 21),
        ("        int n", "        n", "shared_variable", 9),
        ("rep(i, 4)", "rep(i, 3)", "loop_end", 8),
        ("{1, -1, 0, 0}", "{0, -1, 0, 0}", "constant", 5),
    ],
)
def test_a_maze_as_contestants_write_it(kata, why, right, wrong, kind, line):
    faulty = MAZE.replace(right, wrong)
    document = why("maze-paths", kata.write("mine.cpp", faulty))
    best = document["findings"][0]
    assert (best["kind"], best["line"]) == (kind, line)
    assert with_edits(faulty, best["edits"]) == MAZE


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("wrong", "old", "new", "blamed"),
    [
        ("construct-queens/plain-stairs", "", "", "+= 2"),
        # It is right where the wrong solution is not, so the two agree only in part.
        ("prime-ring/open-ring", "place(1);", "if (n % 2 == 0) place(1);", "position == n"),
        ("distinct-permutations/duplicates", "", "", "if (used[i])"),
    ],
)
def test_missing_code_is_known_by_its_output(kata, why, wrong, old, new, blamed):
    problem, name = wrong.split("/")
    text = (ROOT / f"solutions/{problem}/wrong/{name}.cpp").read_text().replace(old, new)
    document = why(problem, kata.write("mine.cpp", text))
    best = document["findings"][0]
    assert document["clue"]["hint"]
    assert (best["kind"], name in best["message"]) == ("known_mistake", True)
    assert blamed in text.split("\n")[best["line"] - 1]
