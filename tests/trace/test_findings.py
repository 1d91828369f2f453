"""What is concluded from a tree: leftovers, causes of cuts, repeats, missteps and shapes."""

from pathlib import Path

import pytest

from kata.text.wording import say
from kata.trace.missteps import first_parting
from kata.trace.report.chessboard import chessboard_of
from kata.trace.results import Cut

FIXTURES = Path(__file__).with_name("fixtures")
SEARCHES = (FIXTURES / "searches.py").read_text()
QUEENS = (FIXTURES / "queens.py").read_text()
# It counts from 1, and takes the directions in another order than `paths` of SEARCHES.
MAZE = """\
int wall[6][5], seen[6][5], ways, dy[] = {-1, 0, 1, 0}, dx[] = {0, -1, 0, 1};
bool inside(int y, int x) { if (y >= 1 && y <= 4 && x >= 1 && x <= 3) return true; return false; }
void walk(int y, int x) {
    if (y == 4 && x == 3) { ways++; return; }
    seen[y][x] = 1;
    for (int d = 0; d < 4; d++) {
        int v = y + dy[d], u = x + dx[d];
        if (inside(v, u) == 0 || wall[v][u] || seen[v][u]) continue;
        walk(v, u);
    }
    seen[y][x] = 0;
}
int main() { wall[2][2] = 1; walk(1, 1); }
"""


def not_undone(tree):
    return {each.change.name for call in tree.nodes for each in call.not_undone}


def causes(call):
    return [each.decider.text for each in call.branches if isinstance(each, Cut)]


@pytest.mark.parametrize(
    ("search", "variable"),
    [
        ("paths", "seen"),
        ("orders", "used"),
        ("orders_by_set", "taken"),
        ("words", "path"),
        ("sums", "total"),
        ("fill", "slot"),
    ],
)
def test_a_missing_undo_is_marked_and_nothing_else_is(tree_of, search, variable):
    assert not_undone(tree_of(SEARCHES, f"{search} no")) == {variable}
    assert not_undone(tree_of(SEARCHES, f"{search} yes")) == set()


@pytest.mark.parametrize("search", ["area", "reach", "shortest", "distinct_sums", "subsets"])
def test_what_is_meant_to_stay_is_not_marked(tree_of, search):
    tree = tree_of(SEARCHES, f"{search} no")
    assert tree.nodes[0].left_changed
    assert not_undone(tree) == set()


def test_a_cell_that_is_overwritten_with_its_old_value_is_not_a_leftover(tree_of):
    tree = tree_of((FIXTURES / "cell_queens.cpp").read_text(), "5", ".cpp")
    assert {each.name for each in tree.nodes[0].left_changed} == {"q", "ans"}
    assert not_undone(tree) == set()
    assert causes(tree.nodes[1]) == ["q[0] == q[1]", "abs(q[0] - q[1]) == r - i"]


def test_a_cut_names_the_part_that_decided_it_even_in_a_helper(tree_of):
    assert causes(tree_of(MAZE, "", ".cpp").nodes[1]) == ["seen[1][1]", "x < 1", "wall[2][2]"]
    in_python = causes(tree_of(SEARCHES, "paths yes").nodes[1])
    assert in_python == ["wall[1][1]", "seen[0][0]", "not 0 <= y < 4"]


@pytest.mark.parametrize(
    ("leaf", "repeats"),
    [
        ("1", 4),
        ("int(input())", 0),
        ("len(get())", 0),
        ("print() or 1", 0),
        ("os.urandom(8).hex()", 0),
    ],
)
def test_a_call_is_a_repeat_only_if_the_earlier_result_would_do(tree_of, leaf, repeats):
    source = f"""import os, sys
get = sys.stdin.readline
def f(d): return f(d - 1) + f(d - 1) if d else {leaf}
f(2)"""
    assert tree_of(source, "1\n" * 4).repeats == repeats


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("d < 4", "d < 3", "It does not go on to `y=4 x=2`"),
        ("seen[y][x] = 0;", "", "because `seen["),
        ("wall[2][2] = 1;", "", "This call leads to a result, but `right` does not make it."),
        ("ways++", "ways += 2", None),
    ],
)
def test_a_search_parts_from_a_right_one_at_a_branch_with_a_result(tree_of, old, new, says):
    right = tree_of(SEARCHES, "paths yes")
    found = first_parting(tree_of(MAZE.replace(old, new), "", ".cpp"), {"right": right})
    assert says in say(found.fact) if says else found is None


def test_a_choice_that_the_loop_leaves_out_is_named(tree_of):
    short = tree_of(QUEENS.replace("column in range(n)", "column in range(n - 1)"), "4")
    found = first_parting(short, {"right": tree_of(QUEENS, "4")})
    assert short.nodes[found.call].choice == {"column": 1}
    assert say(found.fact).startswith("It never tries `column=3`")


def test_a_choice_is_named_though_every_branch_is_cut(tree_of):
    orders = """def go(used):
    if len(used) == 2: return print(used)
    for i in range(2):
        if i not in used: go([*used, i])
go([])"""
    stuck = tree_of(orders.replace("not in", "in"))
    found = first_parting(stuck, {"right": tree_of(orders)})
    assert say(found.fact).startswith("Line 4 cuts `i=0` because `i not in used`")


def test_a_chessboard_is_found_only_where_there_is_one(tree_of):
    assert chessboard_of(tree_of(QUEENS, "5"), "a").size == 5
    for search in ("orders", "fill", "paths"):
        assert chessboard_of(tree_of(SEARCHES, f"{search} yes"), "a") is None
