"""One source that holds every candidate edit, each switched on at run time.

A site is a statement or an expression that can be swapped for another. Each edit adds a changed
copy of the smallest site around it: `if (!KATA_AT(3)) original else if (kata_edit == 17) copy`.
So a candidate costs a run, and not a build. Every copy has a file name of its own, by `#line`,
and so one failed compile names all those that must go.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tree_sitter import Node

from kata.build.headers import worth_precompiling
from kata.syntax.edits import spliced
from kata.syntax.nodes import LOOPS, ancestors, bare, is_statement, walk
from kata.why.code import Code
from kata.why.edit import Edit, put

_PROBE = Path(__file__).with_name("probe.h")
_MOST_COST_APART = 3  # of an edit that is worth a build of its own
_ERROR = re.compile(rb"^kata-(edit|site)-(\d+):\d+(?::\d+)?: +(?:error|required|in )", re.MULTILINE)

# What goes before the original, before each copy, and at the end.
_FORMS = {
    "statement": (b"{if (!KATA_AT(%d)) {", b"} else if (kata_edit == %d) {", b"}}"),
    # As a chain of `?:`, the copies of a long condition can take GCC minutes to fold.
    "test": (
        b"({char kata_holds = 0; if (!KATA_AT(%d)) {if (",
        b") kata_holds = 1;} else if (kata_edit == %d) {if (",
        b") kata_holds = 1;} kata_holds;})",
    ),
    "effect": (b"(!KATA_AT(%d) ? (void)(", b") : kata_edit == %d ? (void)(", b") : (void)0)"),
    "value": (b"(!KATA_AT(%d) ? (", b") : kata_edit == %d ? (", b") : 0)"),
}
_SETTER = (
    b"__attribute__((constructor(102))) static void kata_set%d(void) {"
    b"void* kata_to = &%b; if (!KATA_AT(%d)) return;"
)
_SET = b"if (kata_edit == %d) { %b %b; __builtin_memcpy(kata_to, &%b, sizeof %b); }"


def _sites(code: Code) -> Iterator[tuple[Node, str]]:
    for node in dict.fromkeys(node for each in code.functions for node in walk(each.body)):
        holder = node.parent
        if node.has_error or holder is None or holder.type == "ERROR":
            continue
        is_fixed = node.type in ("case_statement", "labeled_statement") or (
            holder.type in ("switch_statement", "try_statement", "catch_clause", "init_statement")
        )
        if is_statement(node) and not is_fixed:
            yield node, "statement"
        if node.type in ("if_statement", *LOOPS):
            test = node.child_by_field_name("condition")
            if (
                test
                and bare(test).type != "condition_clause"
                and "declaration" not in bare(test).type
            ):
                yield bare(test), "test"
            for field in ("initializer", "update") if node.type == "for_statement" else ():
                effect = node.child_by_field_name(field)
                if effect and effect.type.endswith("_expression"):
                    yield effect, "effect"
    for variable in code.variables:
        value = variable.value
        if value and variable.storage == "local" and not (variable.is_static or variable.shape):
            names = (code.resolve(node) for node in walk(value) if node.type == "identifier")
            varies = not variable.is_const or any(each and not each.is_const for each in names)
            is_plain = not (value.type.endswith("_list") or value.has_error)
            if varies and is_plain and code.type_declared(variable).is_scalar:
                yield value, "test" if code.type_declared(variable).base == "bool" else "value"
        elif code.is_settable(variable):
            yield variable.declarator, "global"


class Switchboard:
    """Edits are known by their numbers, from 1. Likely ones with no site are `unplaced`."""

    def __init__(self, code: Code, edits: list[Edit]) -> None:
        self.code = code
        self._forms = dict(_sites(code))
        self.sites = sorted(self._forms, key=lambda node: (node.start_byte, -node.end_byte))
        self._numbers = {node: number for number, node in enumerate(self.sites)}
        self._site_around = cache(self._find_site)
        self.edits: dict[int, Edit] = {}
        self.sites_of: dict[int, set[int]] = {}
        self.unplaced: list[Edit] = []
        self.refused: list[Edit] = []  # by the compiler
        for number, each in enumerate(edits, 1):
            sites = {self._site_around(splice.start, splice.end) for splice in each.splices}
            if -1 not in sites:
                self.edits[number], self.sites_of[number] = each, sites
            elif each.cost <= _MOST_COST_APART:
                self.unplaced.append(each)

    def _find_site(self, start: int, end: int) -> int:
        node = self.code.root.descendant_for_byte_range(start, end)
        around = (node, *ancestors(node)) if node else ()
        return next((self._numbers[each] for each in around if each in self._numbers), -1)

    def trial(self, edit: int, steps: int) -> str:
        """What makes a run use this edit, or none if it is 0."""
        return " ".join(map(str, (steps, edit, *self.sites_of.get(edit, ()))))

    def drop_refused(self, compiler_output: bytes, widely: bool = False) -> bool:
        """Whether there was anything to drop. `widely` gives up each site that has a bad copy."""
        named = {(kind, int(number)) for kind, number in _ERROR.findall(compiler_output)}
        edits = {number for kind, number in named if kind == b"edit"} & self.edits.keys()
        # A copy that is wrong can make its original seem so.
        sites = {number for kind, number in named if kind == b"site" and (widely or not edits)}
        spoilt = sites.union(*(self.sites_of[each] for each in edits if widely))
        self.refused += map(self.edits.__getitem__, edits)
        refused = [each for each in self.edits if each in edits or self.sites_of[each] & spoilt]
        for number in refused:
            del self.edits[number]
        bad_sites = [self.sites[site] for site in sites if self.sites[site] in self._forms]
        for node in bad_sites:
            del self._forms[node]
        return bool(refused or bad_sites)

    def source(self) -> bytes:
        copies: defaultdict[int, list[int]] = defaultdict(list)
        for number in self.edits:
            for site in self.sites_of[number]:
                copies[site].append(number)
        # Of two at one place, the inner site opens last and closes first.
        marks: list[tuple[int, int, int, bytes]] = []
        for site, node in enumerate(self.sites):
            if self._forms.get(node) == "global":
                marks.append((len(self.code.text), 2, site, self._setting(site, copies[site])))
            elif node in self._forms:
                opening, closing = self._wrapping(site, copies[site])
                marks += [(node.start_byte, 1, site, opening), (node.end_byte, 0, -site, closing)]
        probe = f"\n#define KATA_SITES {len(self.sites) + 1}\n".encode() + _PROBE.read_bytes()
        # A precompiled header serves only if the probe comes after it.
        marks.append((worth_precompiling(self.code.text)[1], -1, 0, probe))
        pieces, done, source = [], 0, self._without_const_tables()
        for offset, _, _, text in sorted(marks):
            pieces += [source[done:offset], text]
            done = offset
        return b"".join([*pieces, source[done:]])

    def _without_const_tables(self) -> bytes:
        tables = (node.parent for node, form in self._forms.items() if form == "global")
        words = {word for each in tables if each for word in each.children if word.text == b"const"}
        return spliced(self.code.text, (put(word, " " * len("const")) for word in words))

    def _setting(self, site: int, numbers: list[int]) -> bytes:
        """Each copy declares a namesake of the global, and writes it over that."""
        node = self.sites[site]
        variable = next(each for each in self.code.variables if each.declarator == node)
        name, declared = variable.name.encode(), variable.type.encode()
        pieces = [_named("site", site), _SETTER % (site, name, site)]
        for number in numbers:
            copy = spliced(self.code.text, self.edits[number].splices, *node.byte_range)
            pieces += [_named("edit", number), _SET % (number, declared, copy, name, name)]
        return b"".join([*pieces, b"}"]) if numbers else b""

    def _wrapping(self, site: int, numbers: list[int]) -> tuple[bytes, bytes]:
        node = self.sites[site]
        opening, between, closing = _FORMS[self._forms[node]]
        pieces = []
        for number in numbers:
            splices = self.edits[number].splices
            copy = spliced(self.code.text, splices, node.start_byte, node.end_byte)
            # What follows a copy is under its name too, as that is where a stray brace shows.
            pieces += [between % number, _named("edit", number), copy, b"\n"]
        outer = next((self._numbers[each] for each in ancestors(node) if each in self._forms), site)
        pieces += [closing, _named("site", outer)]
        return _named("site", site) + opening % site, b"".join(pieces)


def _named(kind: str, number: int) -> bytes:
    return f'\n#line 1 "kata-{kind}-{number}"\n'.encode()
