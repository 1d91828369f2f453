"""Each slip has its correction among the candidates, under the right idea. Nothing is compiled."""

import re

import pytest

from kata.text.findings import Fault
from kata.text.wording import say
from kata.why import edits
from kata.why.code import Code
from kata.why.edit import applied, explained
from kata.why.edits import sizes, speed
from kata.why.switchboard import Switchboard
from support.harness import ROOT

FRAME = """#include <bits/stdc++.h>
using namespace std;
int n, g, total, a[9], d[9][9]; bool used[9]; vector<int> path; double x;
void go(int k) { %s }
"""


def squeezed(text):
    return b"".join(text.split())


def kinds_that_mend(wrong, right, family):
    code = Code((FRAME % wrong).encode(), is_c=False)
    wanted = squeezed((FRAME % right).encode())
    found = edits.distinct(code, family(code))
    return [each.idea.kind for each in found if squeezed(applied(code, each)) == wanted]


def slip(kind, pattern, *mismatches):
    """`«wrong|right»` marks each difference."""
    wrong, right = (re.sub(r"«(.*?)\|(.*?)»", side, pattern) for side in (r"\1", r"\2"))
    return pytest.param(kind, wrong, right, mismatches, id=kind)


SLIPS = [
    slip("missing_undo", "used[k] = true; a[k] = n; go(k + 1); «|used[k] = false;»"),
    slip("missing_undo", "path.push_back(k); go(k + 1); «|path.pop_back();»"),
    slip("missing_undo", "swap(a[k], a[n]); go(k + 1); «|swap(a[k], a[n]);»"),
    slip("missing_undo", "g += a[k]; used[k] = 1; go(k + 1); «|used[k] = 0; g -= a[k];»"),
    slip(
        "partial_undo", "used[k] = used[n] = true; go(k + 1); «|used[n] = false;» used[k] = false;"
    ),
    slip("missing_undo", "«|int saved = g;» g = max(g, a[k]); go(k + 1); «|g = saved;»"),
    slip("missing_undo", "«|int saved = g;» if (a[k] > g) g = a[k]; go(k + 1); «|g = saved;»"),
    slip("silent_case", 'if (n) { if (g) puts("A"); «|else puts("B");» } else puts("B");'),
    slip("long_shift", "cin >> n; «|n %= 26;» a[k] += n; if (a[k] > 'z') a[k] -= 26;"),
    slip("equal_quotients", "if (n «/ k|* total» == g «/ total|* k») x = 1;"),
    slip("boundary", "if (n + k «<|<=» g || k + g «<|<=» n || n + g «<|<=» k) return;"),
    slip("comparison", "if (n + k «<|>» g && k + g «<|>» n && n + g «<|>» k) return;"),
    slip("fixed_value", "if (g + k == «6|n + 1») return;"),
    slip("quoted_name", 'printf(«"n"|"%d", n»);'),
    slip("quoted_name", "if («'g'|g» >= 65 && «'g'|g» <= 90) return;"),
    slip("lost_argument", "«k = 0;|» if (k < n) go(k + 1);"),
    slip("line_per_item", 'while (g--) printf("%d«\\n| »", a[g]); «|printf("\\n");»'),
    slip(
        "line_per_item", 'while (g--) cout << a[g] << «endl|" "»; «|cout << "\\n";»', ("1", "1 2")
    ),
    slip("below_zero", "cout << «n - k|(n - k < 0 ? 0 : n - k)»;", ("-3", "0")),
    slip("sign", 'printf("%d", «g|abs(g)»);', ("-3", "3")),
    slip("sign", 'printf("%d", «|-»(g + n));', ("3", "-3")),
    slip("wrong_message", 'puts("«10|-1»");'),
    slip("extra_output", 'printf("%d« %d|»\\n", k«, n|»);'),
    slip("compares_in_statement", "for (g «==|=» 0; g < n; g++) total++;"),
    slip("split_modulus", "g = g % «998 % 244 % 353|998244353»;"),
    slip("split_modulus", "g %= «1,000,000,007|1000000007»;"),
    slip("unsorted", "for (int i = 0; i < n; i++) a[i] = read(); «|sort(a, a + n);»"),
    slip("unsorted", "for (int i = 0; i < n; i++) read(a[i]); «|sort(a, a + n);»"),
    slip("wrong_undo", "used[k] = true; go(k + 1); used[«n|k»] = false;"),
    slip(
        "skipped_undo",
        "used[k] = 1; if (k == n) { g++; «|used[k] = 0;» return; } go(k + 1); used[k] = 0;",
    ),
    slip("missing_mark", "«|used[k] = true;» go(k + 1); used[k] = false;"),
    slip(
        "unchecked_mark",
        "while (g--) { «|if (used[g]) continue;» used[g] = 1; go(k + 1); used[g] = 0; }",
    ),
    slip("base_case", "if (k == n «|+ 1») return; go(k + 1);"),
    slip(
        "base_case_order",
        "«if (k == n) return;|» if (!g) { total++; return; } «|if (k == n) return;» go(k + 1);",
    ),
    slip("recursive_argument", "for (int i = 0; i < n; i++) go(«i|k» + 1);"),
    slip("restarts_early", "for (int i = k; i < n; i++) go(«k|i» + 1);"),
    slip("never_read", 'int m; «|scanf("%d", &m);» g = m;'),
    slip("missing_address", 'scanf("%d", «|&»n); g++; scanf("%d", «|&»a[n]);'),
    slip("output_layout", 'printf("«\\n %d|%d\\n»", k);'),
    slip(
        "nested_orders",
        "for (g = 0; g < n; g++) for (k = «0|g + 1»; k < n; k++) "
        "for (int i = «0|k + 1»; i < n; i++) total++;",
    ),
    slip("erases_end", "path.push_back(k); go(k + 1); path.«erase(path.end())|pop_back()»;"),
    slip("missing_undo", "char s[9]; if (s[k] == '*') { s[k] = n; go(k + 1); «|s[k] = '*';» }"),
    slip(
        "skipped_undo",
        "used[k] = 1; go(k + 1); if (g) «|{ used[k] = 0;» return; «|}» used[k] = 0;",
    ),
    slip("partial_fill", "memset(a, 0, «n|sizeof(a)»);"),
    slip("some_uninitialised", "int p«| = 0», q«| = 0»; p += k; q += p;"),
    slip("not_stored", "for (int i = 0; i < n; i +«|=» 2) g++;"),
    slip("one_way_edge", "cin >> n >> g; d[n][g] = 1; «|d[g][n] = 1;»"),
    slip("mixed_bases", 'printf("%d %d", k«| + 1», g«| + 1»);'),
    slip("index_for_item", "a[n] = 1; total = «k|a[k]»;"),
    slip("small_bound", "for (int i = 0; i < «20|40»; i++) g++;"),
    slip("extra_output", 'printf("No«%d|»\\n"«, k|»);'),
    slip("output_digits", 'printf("%«|02»d", k);', ("7", "07")),
    slip("format_type", 'unsigned long long int big = 1; printf("%«i|llu»", big);'),
    slip("changes_argument", "go(«k++|k + 1»);"),
    slip("shared_counter", "for («|int» g = 0; g < n; g++) go(k + 1);"),
    slip("shared_variable", "«|int» g = k + 1; «|int» total = k; go(g); a[g] = total;"),
    slip("late_guard", "«|if (k > n) return;» a[k] = 1; g++; «if (k > n) return;|»"),
    slip(
        "counted_early",
        "«if (g) total++;|» if (k == n) «|{ if (g) total++;» return; «|}» go(k + 1);",
    ),
    slip("mixed_bases", "for (int i = «0; i <|1; i <=» n; i++) cin >> a[i];"),
    slip("mixed_bases", "if (k >= «0|1» && k <«|=» n && g >= «0|1» && g <«|=» n) total++;"),
    slip("mixed_bases", "a[k«|-1»] = a[g«|-1»];"),
    slip("wrong_range", "sort(a«|+1», a + n«|+1»);"),
    slip("unsorted", "for (int i = 1; i <= n; i++) cin >> a[i]; «|sort(a + 1, a + n + 1);»"),
    slip("boundary", "if (k <«|=» n && g > -1) total++;"),
    slip("stale_state", "while (n--) { «|total = 0;» total += k; }"),
    slip("stale_state", "while (n--) { «|memset(used, 0, sizeof used);» used[n] = 1; }"),
    slip("shadowed", "«int n;|» cin >> n;"),
    slip("uninitialised", "int sum «|= 0»; sum += k;"),
    slip("assigns_in_condition", "if (k «=|==» n) g++;"),
    slip("chained_comparison", "if (0 < k «|&& k» < n) g++;"),
    slip("precedence", "if («|(»k & 1«|)» == 0) g++;"),
    slip("integer_division", "x = «|1.0 *» k / n;"),
    slip("arithmetic", "*(a + k «+|-» 1) = 0;"),
    slip("stray_semicolon", "if (k)«;|» g++;"),
    slip("missing_braces", "if (k) «|{» g++; n++; «|}»"),
    slip("belongs_outside", "for (int i = 0; i < n; i++) { g += i; «cout << g; }|} cout << g;»"),
    slip("loop_direction", "for (int i = «1; i < n; i++|n - 1; i >= 1; i--») a[i] = a[i - 1];"),
    slip("missing_address", 'scanf("%d", «|&»n);'),
    slip("format_type", 'scanf("%«f|lf»", &x);'),
    slip("end_of_input", 'while (scanf("%d", &n) «|== 1») g++;'),
    slip("output_text", 'printf("«|Case »%d: %d", k, n);', ("1: 7", "Case 1: 7")),
    slip("output_digits", 'printf("%«|3»d", k);', ("12", "  1  2")),
    slip("output_digits", 'printf("%«|.2»f", x);', ("0.500000", "0.50")),
    slip("output_digits", 'cout << «k << " "|std::setw(3) << k»;', ("1 2 ", "  1  2")),
    slip("output_digits", 'printf("«  %|%3»d", k);', ("  9  10", "  9 10")),
    slip("output_digits", 'printf("%«|.0»f", x);', ("12.000000", "12")),
    slip("extra_output", "«for (int i = 0; i < k; i++) cout << a[i]; cout << endl;|» g++;"),
    slip("i64_format", 'scanf("%«I64|ll»d", &n); printf("%«I64|lld»", n);'),
    slip("missing_format", 'printf(«|"%d", »total);'),
    slip("negative_remainder", "g = «|(»(k - n) % 1000007 «|+ 1000007) % 1000007»;"),
    slip("remainder", "g %= 1000007; cout << «|(»g + k«|) % 1000007»;"),
    slip("small_bound", "if (n <= «10|100») go(k + 1);"),
    slip("index_for_item", "total += a[k]; g = max(g, «k|a[k]»);"),
    slip("one_sign", "if (k - g == n - a[g] «||| k - g == a[g] - n») return;"),
    slip("folded_index", "used[«abs(k - g)|k - g + n»] = true;"),
    slip("small_type", "«int|long long» ways = 0; cout << ways;", ("7", "137846528820")),
    slip("unsorted", "string s; cin >> s; «|sort(s.begin(), s.end());»"),
    slip("item_for_index", "used[«a[k]|k»] = true;"),
    slip("missing_term", "g = k / 3 «|* 3» + n / 3;"),
    slip("accumulation", "map<int, int> ways; ways[k] «|+»= 1;"),
    slip("skipped_end", "while (g < n) { if (used[g]) «|{ g++;» continue; «|}» a[g] = k; g++; }"),
    slip("output_layout", 'cout << k «|<< " "»;'),
]


@pytest.mark.parametrize(("kind", "wrong", "right", "mismatches"), SLIPS)
def test_a_slip_has_its_correction(kind, wrong, right, mismatches):
    assert kinds_that_mend(wrong, right, lambda code: edits.candidates(code, mismatches)) == [kind]


def test_a_report_of_overflow_widens_the_variable_and_its_format():
    def family(code):
        return sizes.against_overflow(code, Fault("integer_overflow", "", line=4))

    wrong, right = (
        'int f = k; f *= k; printf("%d", f);',
        'long long f = k; f *= k; printf("%lld", f);',
    )
    assert kinds_that_mend(wrong, right, family) == ["small_type"]


def test_a_negative_index_is_shifted_wherever_it_is_used():
    def family(code):
        return sizes.against_bad_index(code, Fault("bad_array_index", "", "-1", "bool [9]", line=4))

    wrong, right = (f"if (!used[k - g{more}]) used[k - g{more}] = 1;" for more in ("", " + n"))
    assert kinds_that_mend(wrong, right, family) == ["negative_index"]


@pytest.mark.parametrize(
    ("line", "pattern"),
    [
        (2, "#define N «100|1005»\nint a[N]; int f(int i) { return a[i]; }"),
        (
            1,
            "bool c[N], d[«|2 * »N], e[«|2 * »N]; f(int i) { c[i] = d[i + n] + e[n - i]; }",
        ),
        (
            1,
            "void f(int n) { char s[n«| + 1»], *t = malloc(«n|(n + 1)» * sizeof(char)); gets(s); }",
        ),
        (0, 'int main() { char s[«100|1005»]; int a[5];\nscanf("%s", s); return a[0]; }'),
    ],
)
def test_an_array_is_lengthened_as_a_teacher_would(line, pattern):
    wrong, right = (re.sub(r"«(.*?)\|(.*?)»", side, pattern).encode() for side in (r"\1", r"\2"))
    code = Code(wrong, is_c=True)
    found = sizes.against_bad_index(code, Fault("bad_stack_index", "", line=line))
    assert right in [applied(code, each) for each in edits.distinct(code, found)]


@pytest.mark.parametrize("lengths", ["[50]", "[10001]", "[2000000]", "[101][101]"])
def test_the_most_generous_length_comes_last_since_it_is_tried_first(lengths):
    code = Code(f"int a{lengths}; void f(int i) {{ g(a[i]); }}".encode(), is_c=True)
    fault = Fault("bad_array_index", "", line=1, detail=f"int {lengths}")
    found = edits.distinct(code, sizes.against_bad_index(code, fault))
    grown = [int(each.splices[0].text) for each in found]
    assert len(grown) > 1
    assert grown == sorted(grown)


@pytest.mark.parametrize(
    "pattern",
    [
        "int best«| = 1000000000»; void f(int k) { if (k >= best) return; g(); best = k; }",
        "int steps[] = {0, «1, -1|-1, 1»}; void f(int k) { g(steps[k]); }",
    ],
)
def test_a_global_gets_another_first_value(pattern):
    wrong, right = (re.sub(r"«(.*?)\|(.*?)»", side, pattern).encode() for side in (r"\1", r"\2"))
    code = Code(wrong, is_c=True)
    assert right in [applied(code, each) for each in edits.candidates(code, ())]


def test_a_value_that_nothing_uses_is_preferred_and_none_is_left_unused():
    code = Code(b"int f(int idle, int once, int twice) { return once * twice * twice; }", True)
    found = edits.distinct(code, edits.candidates(code, ()))
    products = [re.search(rb"return (.*);", applied(code, each)) for each in found]
    order = [each[1] for each in products if each]
    likeliest_first = b"once * idle * twice", b"once * once * twice", b"twice * twice * twice"
    assert sorted(likeliest_first, key=order.index) == [*likeliest_first]


def test_a_sign_is_not_taken_for_an_operator_with_two_sides():
    body = "g = -g; total = +k; if (-k == -n) go(-k); a[-k] = abs(-n) + -g;"
    code, fault = Code((FRAME % body).encode(), is_c=False), Fault("bad_array_index", "", line=4)
    found = [*edits.candidates(code, ()), *sizes.against_bad_index(code, fault)]
    kinds = {each.idea.kind for each in found}
    assert {"sign", "short_array"} <= kinds
    assert "one_sign" not in kinds


def test_a_conversion_that_fits_is_not_blamed():
    code = Code(b'int n; void f() { scanf("%i", &n); printf("%i", n); }', is_c=True)
    assert "format_type" not in {each.idea.kind for each in edits.candidates(code, ())}


def test_only_an_array_of_the_reported_length_is_blamed():
    code = Code(b"int a[5], b[7];\nint f(int i) { return a[i] + b[i]; }", is_c=True)
    found = sizes.against_bad_index(code, Fault("bad_array_index", "", "7", "int [7]", line=2))
    assert {explained(code, each).fields["name"] for each in found} == {"b"}


def test_a_member_is_reset_where_its_search_starts():
    text = b"struct S { int total; void go(int k) { total++; go(k); } void run() { go(0); } };"
    code = Code(text, is_c=False)
    (found,) = (each for each in edits.candidates(code, []) if each.idea.kind == "stale_search")
    assert b"{ total = 0; go(0); }" in applied(code, found)


def texts_of(source, kind, is_c=False):
    code = Code(source.encode(), is_c)
    found = edits.distinct(code, edits.candidates(code, []))
    return [applied(code, each).decode() for each in found if each.idea.kind == kind]


MACROS = """#define int long long
#define FOR(i, a, b) for (int i = (a); i < (b); i++)
#define rep(i, n) FOR(i, 0, n)
int n, i; bool used[9];
void go(int k) {
\trep(c, n - 1) { // each choice
\t\tused[c] = 1;
\t\tgo(k + 1);
\t}
}
"""


def test_an_edit_under_a_macro_is_made_in_the_text_as_it_was_written():
    assert MACROS.replace("n - 1", "n") in texts_of(MACROS, "loop_end")
    undone = MACROS.replace("1);", "1);\n\t\tused[c] = 0;")
    assert undone in texts_of(MACROS, "missing_undo")
    written_out = MACROS.replace("rep(c, n - 1)", "for (long long c = (1); c < (n - 1); c++)")
    assert written_out in texts_of(MACROS, "loop_start")


def test_an_argument_that_a_macro_uses_twice_is_changed_once():
    source = "#define max(a, b) ((a) > (b) ? (a) : (b))\nint f(int n) { return max(n, 41 - n); }"
    texts = [each for each in texts_of(source, "constant") if "40" in each]
    assert texts == [source.replace("41", "40")]


def test_an_idea_quotes_the_macro_and_not_its_body():
    code = Code(MACROS.encode(), is_c=False)
    ends = (each for each in edits.candidates(code, []) if each.idea.kind == "loop_end")
    assert {explained(code, each).fields["code"] for each in ends} == {"rep(c, n - 1)"}


def test_a_function_of_c_may_leave_out_its_type():
    source = "int n;\nmain() { if (n < 2) n++; }\n"
    assert texts_of(source, "boundary", is_c=True) == [source.replace("<", "<=")]


def test_a_search_that_chooses_in_every_order_gets_a_start():
    source = "void go(int k{}) {{ for (int i = {}; i < 9; i++) go(k + 1{}); }}"
    source += "int main() {{ go(0{}); }}"
    wanted = source.format(", int start", "start", ", i + 1", ", 0")
    assert texts_of(source.format("", 0, "", ""), "counts_orders") == [wanted]


def test_a_search_that_must_take_something_may_skip():
    source = "void go(int row, int taken) {{ for (;;) {{ go(row + 1, taken + 1); }}{} }}"
    assert source.format(" go(row + 1, taken);") in texts_of(source.format(""), "never_skips")


def test_a_search_that_marks_as_it_steps_has_its_start_marked():
    source = "bool on[9]; void go(int x) {{ int y = x + 2; on[y] = 1; go(y); on[y] = 0; }}"
    source += "int main() {{ {}go(3); }}"
    assert texts_of(source.format(""), "unmarked_start") == [source.format("on[3] = 1; ")]


def test_a_search_that_starts_with_an_item_takes_its_value_in():
    text = "int a[9], i; void go(int k, int sum) { go(i, sum + a[i]); } int main() { go(1, %s); }"
    code = Code((text % "0").encode(), is_c=True)
    (found,) = (each for each in edits.candidates(code, ()) if each.idea.kind == "first_left_out")
    assert applied(code, found) == (text % "a[1]").encode()


def test_an_overflow_of_the_widest_type_calls_for_no_edit():
    code = Code(b"long long f(long long n) { return n + n; }", is_c=True)
    assert not edits.distinct(
        code, sizes.against_overflow(code, Fault("integer_overflow", "", line=1))
    )


def test_every_endl_goes_at_once():
    wrong, right = (f"cout << k << {end} << n << {end};" for end in ("endl", r"'\n'"))
    assert kinds_that_mend(wrong, right, speed.edits) == ["endl_flushes"]


def test_no_number_is_copied_from_an_answer():
    code = Code((FRAME % 'printf("%d", k); puts("none");').encode(), is_c=False)
    found = edits.candidates(code, [("5", "48213"), ("none", "total 48213")])
    assert found
    assert not [each for each in found if b"48213" in applied(code, each)]


def test_no_edit_only_switches_a_part_off():
    code = Code((FRAME % "if (k < n - 1) g = total / 2;").encode(), is_c=False)
    texts = [applied(code, each) for each in edits.distinct(code, edits.candidates(code, []))]
    assert any(b"if (g < n - 1)" in text for text in texts)
    assert not [text for text in texts if re.search(rb"/ 1;|- 0\)|- 1 \+ 1|\(k < k\)", text)]
    code = Code((FRAME % "for (int i = 0; i < n; i++) if (i & 1) g += i % 2 == 0;").encode(), False)
    texts = [applied(code, each) for each in edits.distinct(code, edits.candidates(code, []))]
    assert not [text for text in texts if re.search(rb"i >=? n; i\+|& 0|% 2 >= 0", text)]


def test_every_sentence_has_its_fields():
    sources = [FRAME % each.values[1] for each in SLIPS]
    said = set()
    for code in (Code(source.encode(), is_c=False) for source in sources):
        by_kind = {each.idea.kind: each for each in edits.candidates(code, [])}
        said |= {kind for kind, each in by_kind.items() if say(explained(code, each))}
    assert len(said) > 45


@pytest.mark.sweep
def test_the_candidates_for_real_programs_all_parse():
    for name in ("n-queens/pruned", "combinations/start-index", "place-rooks/place-or-skip"):
        code = Code((ROOT / f"solutions/{name}.cpp").read_bytes(), is_c=False)
        found = edits.distinct(code, edits.candidates(code, []))
        assert len(Switchboard(code, found).edits) > 300
        assert not [each for each in found[::7] if Code(applied(code, each), False).root.has_error]


@pytest.mark.parametrize(
    ("body", "offered", "refused"),
    [
        ("g = path.size() + path[k];", rb"\+ a\[k\]", rb"\ba\.size"),
        ("string s; s += 'y'; g += k;", rb"g -= k", rb"s [-*]="),
        ("g = a[k]; { int a = 1; n = k; }", rb"g = k;", rb"a = 1; n = a\[k"),
        ("k++; g = k; go(k + 1);", rb"go\(k\)", rb"int &k"),
        (
            "struct T { int v; } t[9]; for (int i = 0; i < n; i++) cin >> t[i].v;"
            "for (int i = 0; i < n; i++) cin >> a[i];",
            rb"sort\(a",
            rb"sort\(t",
        ),
    ],
)
def test_no_edit_uses_a_value_as_its_type_forbids(body, offered, refused):
    code = Code((FRAME % body).encode(), is_c=False)
    texts = b"".join(applied(code, each) for each in edits.candidates(code, []))
    assert re.search(offered, texts)
    assert not re.search(refused, texts)


def test_no_edit_writes_to_a_constant_or_gives_max_two_types():
    body = "const int N = 9; long long w = 0; cin.tie(0); g = max(g, a[k]); a[k] = g; n = n * 2;"
    code = Code((FRAME % f'freopen("in", "r", stdin); {body}').encode(), is_c=False)
    texts = [applied(code, each) for each in edits.candidates(code, [])]
    assert any(b"max(n, a[k])" in text for text in texts)
    refused = rb"max\(w,|tie\([^0]|N = N \*|\[stdin"
    assert not [text for text in texts if re.search(refused, text)]
