"""Edits to the heart of backtracking: mark, recurse, unmark."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from kata.syntax.nodes import (
    FUNCTIONS,
    JUMPS,
    LOOPS,
    ancestors,
    arguments_of,
    bare,
    callee_of,
    children,
    enclosing,
    infix_of,
    operator_of,
    part,
    root_name,
    squeezed,
    statement_around,
    text_of,
    walk,
)
from kata.why.code import Code, Type
from kata.why.edit import TELLING, Edit, after, as_one, before, edit, put, tight
from kata.why.results import Idea

PARTIAL_UNDO = Idea(
    "partial_undo",
    "Only some of what is changed before this call is put back after it. `{state}`, from line "
    "{change_line}, stays changed.",
)
MISSING_UNDO = Idea(
    "missing_undo",
    "`{state}` is changed on line {change_line}, before this call, and is still changed after it. "
    "The next choice must start from the state that this one found.",
)
MISSING_MARK = Idea(
    "missing_mark",
    "`{state}` is put back on line {undo_line}, but nothing marks it before this call.",
)
WRONG_UNDO = Idea(
    "wrong_undo",
    "This should undo what line {change_line} does to `{state}`, but it is not the exact opposite.",
)
SKIPPED_UNDO = Idea(
    "skipped_undo",
    "This leaves while `{state}`, from line {change_line}, is still changed, so the undo further "
    "down never runs.",
)
UNCHECKED_MARK = Idea(
    "unchecked_mark", "`{code}` is marked here without a look at whether it was taken already."
)
UNMARKED_START = Idea(
    "unmarked_start", "The search starts with `{state}` unmarked, so it can come back there."
)
ERASES_END = Idea(
    "erases_end", "In `{code}`, `end()` is one past the last item, and not that item."
)
CHANGES_ARGUMENT = Idea(
    "changes_argument",
    "`{code}` changes this call's own variable, which it still needs. The next call only has to "
    "be given a different value.",
)

_FLIPPED = {"true": "false", "false": "true", "1": "0", "0": "1", "-1": "1"}
_INVERSES = {"+=": "-=", "-=": "+=", "*=": "/=", "^=": "^=", "|=": "^=", "++": "--", "--": "++"}
_REMOVALS = {"push_back": "pop_back", "emplace_back": "pop_back", "push": "pop", "emplace": "pop"}


class _Change(NamedTuple):
    target: Node
    inverse: str  # a statement; empty if none is known
    is_guess: bool = False  # `a[i] = x` may need no undoing, and its old value is not known


def _blank(code: Code, cell: Node, mark: Node) -> str:
    """What a free cell holds. On a board of characters, the program tests for it."""
    if code.type_of(cell) != Type("char"):
        return "0"
    board = re.escape(text_of(root_name(cell)))
    tested = re.findall(rf"\b{board}\[[^=!;]*[=!]=\s*('.')", code.source)
    return next((each for each in tested if each != text_of(mark)), "'.'")


def _assigned(code: Code, node: Node) -> Iterator[_Change]:
    target, value, operator = part(node, "left"), part(node, "right"), operator_of(node)
    name = text_of(target)
    if code.type_of(target) == Type("char", 1) and operator == "+=":
        yield _Change(target, f"{name}.pop_back();")
    elif operator in _INVERSES:
        yield _Change(target, f"{name} {_INVERSES[operator]} {text_of(value)};")
    elif infix_of(value) in ("+", "-") and squeezed(part(value, "left")) == squeezed(target):
        inverse = _INVERSES[f"{operator_of(value)}="]
        yield _Change(target, f"{name} {inverse} {text_of(part(value, 'right'))};")
    else:
        while value.type == "assignment_expression":
            value = part(value, "right")
        old = _FLIPPED.get(text_of(value))
        inverse = f"{name} = {old or _blank(code, target, value)};"
        yield _Change(target, inverse, is_guess=old is None)


def _called(code: Code, call: Node) -> Iterator[_Change]:
    name, arguments = callee_of(call), arguments_of(call)
    owner = part(call, "function").child_by_field_name("argument")
    if name == "swap":
        yield _Change(call, f"{text_of(call)};")
    elif owner and name in _REMOVALS:
        yield _Change(owner, f"{text_of(owner)}.{_REMOVALS[name]}();")
    elif owner and name == "insert" and len(arguments) == 1:
        yield _Change(owner, f"{text_of(owner)}.erase({text_of(arguments[0])});")
    elif owner and name in ("erase", *_REMOVALS.values()):
        yield _Change(owner, "")
    elif code.calls.targets(call) and call not in code.recursive_calls and arguments:
        # place(row, column, true)
        *rest, last = map(text_of, arguments)
        for flipped in (_FLIPPED[last], "-1") if last == "1" else (_FLIPPED.get(last),):
            if flipped:
                inverse = f"{name}({', '.join([*rest, flipped])});"
                yield _Change(part(call, "function"), inverse)


def _changes(code: Code, statements: Sequence[Node]) -> list[_Change]:
    found: list[_Change] = []
    for statement in statements:
        for node in walk(statement) if statement.type == "expression_statement" else ():
            if node.type == "assignment_expression":
                found += _assigned(code, node)
            elif node.type == "update_expression":
                target = part(node, "argument")
                found.append(_Change(target, f"{tight(target)}{_INVERSES[operator_of(node)]};"))
            elif node.type == "call_expression":
                found += _called(code, node)
    return found


def _unmatched(changes: list[_Change], others: list[_Change]) -> list[_Change]:
    matched = {squeezed(each.target) for each in others}
    return [each for each in changes if each.inverse and squeezed(each.target) not in matched]


def _choices(changes: list[_Change]) -> Iterator[tuple[list[_Change], float]]:
    """Each alone, those that are certain, and all: the fewer, the cheaper."""
    certain = [each for each in changes if not each.is_guess]
    for chosen in (*([each] for each in changes), certain, changes):
        if chosen:
            yield chosen, TELLING + (len(chosen) - 1) / 10 + sum(each.is_guess for each in chosen)


def _names(changes: list[_Change]) -> str:
    return ", ".join(dict.fromkeys(text_of(each.target) for each in changes))


def _around(code: Code, call: Node, statement: Node, siblings: list[Node]) -> Iterator[Edit]:
    position = siblings.index(statement)
    marks, undos = _changes(code, siblings[:position]), _changes(code, siblings[position + 1 :])
    is_partial = any(not each.is_guess for each in marks if not _unmatched([each], undos))
    idea = PARTIAL_UNDO if is_partial else MISSING_UNDO
    for chosen, cost in _choices(_unmatched(marks, undos)):
        inverses = [each.inverse for each in reversed(chosen)]
        # After the call, or after everything that follows it.
        for extra, place in enumerate(dict.fromkeys((statement, siblings[-1]))):
            added = (before if place.type in JUMPS else after)(code, place, *inverses)
            yield edit(
                idea, cost + extra, call, added, state=_names(chosen), change_line=chosen[0].target
            )
    for chosen, cost in _choices(_unmatched(undos, marks)):
        added = before(code, statement, *(each.inverse for each in chosen))
        undo = chosen[0].target
        yield edit(MISSING_MARK, cost + 1, call, added, state=_names(chosen), undo_line=undo)
    for mark in marks:
        for undo_statement in siblings[position + 1 :]:
            if len(found := _changes(code, [undo_statement])) == 1 and not mark.is_guess:
                if squeezed(undo_statement) == "".join(mark.inverse.split()):
                    continue
                new, target = put(undo_statement, mark.inverse), mark.target
                cost = 1.9 if _unmatched([mark], undos) else 1.5
                yield edit(WRONG_UNDO, cost, found[0].target, new, state=target, change_line=target)
    yield from _skipped(code, siblings, position)
    yield from _unsaved(code, call, statement, siblings)
    yield from _unmarked_starts(code, call, marks)
    if (around := enclosing(statement, (*LOOPS, *FUNCTIONS))) and around.type in LOOPS:
        yield from _unchecked(code, siblings, marks)


def _unsaved(code: Code, call: Node, statement: Node, siblings: list[Node]) -> Iterator[Edit]:
    """A value such as the largest so far cannot be worked back, and has to be kept."""
    position = siblings.index(statement)
    undos = _changes(code, siblings[position + 1 :])
    for holder in siblings[:position] if statement.type == "expression_statement" else ():
        inside = [each for each in walk(holder) if each.type == "expression_statement"]
        for mark in _unmatched(_changes(code, inside), undos):
            name, variable = text_of(mark.target), code.resolve(root_name(mark.target))
            is_running = text_of(holder).count(name) > 1 and code.type_of(mark.target).is_number
            if mark.is_guess and is_running and variable and code.can_move(holder, statement):
                kind = variable.type if code.type_named(variable.type).is_number else "auto"
                kept = before(code, holder, f"{kind} saved = {name};")
                both = as_one(
                    code, holder.parent or holder, kept, after(code, statement, f"{name} = saved;")
                )
                yield edit(MISSING_UNDO, 1, call, both, state=name, change_line=mark.target)


def _skipped(code: Code, siblings: list[Node], call: int) -> Iterator[Edit]:
    """A jump that leaves between a mark and its undoing."""
    for position, statement in enumerate(siblings):
        marks = _changes(code, siblings[: min(position, call)])
        undos = _changes(code, siblings[max(position, call) + 1 :])
        due = [each for each in marks if each.inverse and not _unmatched([each], undos)]
        for jump in walk(statement, skip=FUNCTIONS) if due else ():
            if jump.type in JUMPS:
                added = before(code, jump, *(each.inverse for each in reversed(due)))
                yield edit(
                    SKIPPED_UNDO, 1.2, jump, added, state=_names(due), change_line=due[0].target
                )


def _unchecked(code: Code, siblings: list[Node], marks: list[_Change]) -> Iterator[Edit]:
    """A mark that is set, but never looked at before a choice."""
    first = next((each for each in siblings if each.type == "expression_statement"), None)
    for mark in marks:
        if first and re.search(r"= (false|0);$", mark.inverse) and not mark.is_guess:
            added = before(code, first, f"if ({text_of(mark.target)}) continue;")
            yield edit(UNCHECKED_MARK, 2.4, mark.target, added)


def _unmarked_starts(code: Code, call: Node, marks: list[_Change]) -> Iterator[Edit]:
    """A search that marks each place as it steps there never steps to where it starts."""
    for start in code.search_starts:
        if code.calls.targets(start) == code.calls.targets(call):
            pairs = zip(arguments_of(call), arguments_of(start), strict=False)
            given = {squeezed(inner): text_of(outer) for inner, outer in pairs}
            for mark in marks:
                array, *indices = squeezed(mark.target).replace("]", "").split("[")
                unset = re.search(r"= (false|0);$", mark.inverse)
                if unset and indices and not mark.is_guess and given.keys() >= {*indices}:
                    cell = array + "".join(f"[{given[each]}]" for each in indices)
                    marked = f"{cell} = {_FLIPPED[unset[1]]};"
                    added = before(code, statement_around(start), marked)
                    yield edit(UNMARKED_START, 1, start, added, state=cell)


def _changed_arguments(call: Node) -> Iterator[Edit]:
    """`f(k++)` passes the old value, and `f(++k)` changes the caller's own."""
    for argument in map(bare, arguments_of(call)):
        operator = operator_of(argument)
        if argument.type == "update_expression":
            new = f"{text_of(part(argument, 'argument'))} {operator[0]} 1"
        elif argument.type == "assignment_expression" and len(operator) == 2:
            new = (
                f"{text_of(part(argument, 'left'))} {operator[0]} {tight(part(argument, 'right'))}"
            )
        else:
            continue
        yield edit(CHANGES_ARGUMENT, 0.7, argument, put(argument, new))


def _erased_ends(code: Code) -> Iterator[Edit]:
    for call in code.calls_of("erase"):
        if found := re.fullmatch(r"(.+)\.erase\(\1\.end\(\)\)", squeezed(call)):
            yield edit(ERASES_END, TELLING, call, put(call, f"{found[1]}.pop_back()"))


def edits(code: Code) -> Iterator[Edit]:
    yield from _erased_ends(code)
    for call in code.recursive_calls:
        yield from _changed_arguments(call)
        for statement in ancestors(call):
            block = statement.parent
            if block is None or statement.type in FUNCTIONS:
                break
            if block.type == "compound_statement" and not block.has_error:
                yield from _around(code, call, statement, children(block))
