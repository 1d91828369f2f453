"""The user's source with its macros seen through, and a rough idea of its types.

A guess that is wrong only costs a candidate that does not compile.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from kata.syntax.calls import CallGraph
from kata.syntax.declarations import Variable, specifiers
from kata.syntax.macros import Expansion
from kata.syntax.nodes import (
    COMPARISONS,
    LOOPS,
    ancestors,
    arguments_of,
    bare,
    callee_of,
    children,
    condition_of,
    contains,
    is_statement,
    operator_of,
    part,
    root_name,
    text_of,
    walk,
)
from kata.syntax.unit import Unit
from kata.text.safe import decode

_ALIASES = (
    r"typedef\s+(?P<type>[\w\s:<>,]+?)\s+(?P<name>\w+)\s*;",
    r"using\s+(?P<name>\w+)\s*=\s*(?P<type>[^;]+);",
)
_MOST_LISTED = 32
_CHANGES = ("assignment_expression", "update_expression")
_GROWS = ("push_back", "emplace_back", "insert", "emplace", "push")
_PRINTS = re.compile(r"(std::)?(cout|f?printf|f?puts|putchar)\b")
_SEQUENCE = re.compile(r"(?:std::)?(?:vector|array|deque)\s*<\s*(.*?)\s*(?:,[^,<>]*)?>$", re.DOTALL)
_MAP = re.compile(r"(?:std::)?(?:unordered_)?map\s*<.*,\s*([\w ]+?)\s*>$", re.DOTALL)
_BASES = (
    ("real", r"(long )?double|float"),
    ("char", r"((un)?signed )?char"),
    ("bool", r"_?[bB]ool"),
    ("int", r"((un)?signed|long|short|int|\s)+|(std::)?(size_t|u?int\d+_t)|__int128"),
)
_RESULTS = {
    "int": ("size", "length", "strlen", "abs", "getchar", "scanf", "strcmp", "count"),
    "real": ("sqrt", "pow", "fabs", "floor", "ceil"),
}


class Type(NamedTuple):
    base: str  # "int", "real", "char", "bool", a name as written, or "" if it is not known
    rank: int = 0  # how many subscripts it takes

    @property
    def is_number(self) -> bool:
        return not self.rank and self.base in ("int", "real", "char")

    @property
    def is_scalar(self) -> bool:
        return self.is_number or self == Type("bool")


class Code(Unit):
    def __init__(self, written: bytes, is_c: bool) -> None:
        self._resolved: dict[Node, Variable | None] = {}
        self.expansion = Expansion(written, is_c)
        super().__init__(self.expansion.text, is_c)
        self.source = decode(self.text)
        self.calls = CallGraph(self)
        self._aliases = {
            found["name"]: found["type"].strip()
            for pattern in _ALIASES
            for found in re.finditer(pattern, self.source)
        }
        self._nodes: defaultdict[str, list[Node]] = defaultdict(list)
        bodies = (walk(function.body) for function in self.functions)
        for node in dict.fromkeys(node for body in bodies for node in body):
            if not node.has_error:
                self._nodes[node.type].append(node)

    def resolve(self, name: Node) -> Variable | None:
        if name not in self._resolved:  # every family of edits asks about every name
            self._resolved[name] = super().resolve(name)
        return self._resolved[name]

    def nodes(self, *types: str) -> Iterator[Node]:
        """Those inside functions that were parsed without an error."""
        return (node for kind in types for node in self._nodes[kind])

    def loops(self) -> Iterator[Node]:
        return self.nodes(*LOOPS)

    def conditions(self) -> Iterator[Node]:
        holders = self.nodes("if_statement", "conditional_expression", *LOOPS)
        return (found for holder in holders if (found := condition_of(holder)))

    def calls_of(self, *names: str) -> Iterator[Node]:
        return (call for call in self.nodes("call_expression") if callee_of(call) in names)

    @cached_property
    def recursive_calls(self) -> list[Node]:
        return [
            call
            for call in self.nodes("call_expression")
            for target in self.calls.targets(call)[:1]
            if self.function_at(call) in self.calls.reachable(target)
        ]

    def is_recursive(self, node: Node) -> bool:
        return self.function_at(node) in self.calls.recursive

    def run_by(self, node: Node) -> Iterator[Node]:
        """The nodes in this one, and in every function that it may call."""
        own = list(walk(node))
        calls = (each for each in own if each.type == "call_expression")
        called = {target for call in calls for target in self.calls.targets(call)}
        called = called.union(*map(self.calls.reachable, called))
        others = (each for one in self.functions if one in called for each in walk(one.body))
        return (each for each in (*own, *others) if not each.has_error)

    def written_by(self, region: Node) -> list[Variable]:
        """The variables that running `region` may change."""
        targets = []
        for node in self.run_by(region):
            if node.type == "assignment_expression":
                targets.append(part(node, "left"))
            elif node.type == "update_expression":
                targets.append(part(node, "argument"))
            elif callee_of(node) in _GROWS:
                targets.append(part(node, "function"))
        found = (self.resolve(root_name(target)) for target in targets)
        return [variable for variable in dict.fromkeys(found) if variable]

    @cached_property
    def search_starts(self) -> list[Node]:
        """The calls that enter a recursion from outside."""
        return [
            call
            for call in self.nodes("call_expression")
            if not self.is_recursive(call)
            and any(each in self.calls.recursive for each in self.calls.targets(call))
        ]

    @cached_property
    def base_cases(self) -> list[Node]:
        """The tests with which a recursive function ends without calling itself."""
        tests = []
        for function in self.calls.recursive:
            for node in function.body.named_children:
                if node.type == "if_statement" and not node.has_error:
                    inside = list(walk(part(node, "consequence")))
                    ends = node.child_by_field_name("alternative") or any(
                        each.type == "return_statement" for each in inside
                    )
                    if ends and not any(call in inside for call in self.recursive_calls):
                        tests.append(bare(part(node, "condition")))
        return tests

    @cached_property
    def prints(self) -> list[Node]:
        statements = self.nodes("expression_statement")
        return [each for each in statements if _PRINTS.match(text_of(each))]

    @cached_property
    def printed_integers(self) -> list[Node]:
        items: list[Node] = []
        for node in (node for statement in self.prints for node in walk(statement)):
            items += arguments_of(node) if callee_of(node).endswith("printf") else []
            items += [part(node, "right")] if operator_of(node) == "<<" else []
        computed = (each for each in items if each.type != "number_literal")
        return [each for each in computed if self.type_of(each) == Type("int")]

    @cached_property
    def reads(self) -> dict[Variable, list[Node]]:
        """Where the value of each variable is used, other than to work out its next one."""
        found: dict[Variable, list[Node]] = {each: [] for each in self.variables}
        for name in self.nodes("identifier"):
            variable, start = self.resolve(name), name.start_byte
            ahead = b"".join(self.text[max(start - 8, 0) : start].split())
            changes = (each for each in ancestors(name) if each.type in _CHANGES)
            whole = (each for each in changes if each.parent and is_statement(each.parent))
            is_set = any(root_name(children(each)[0]) == name for each in whole)
            is_input = ahead.endswith((b">>", b",&"))
            if variable and name != variable.node and not (is_set or is_input):
                found[variable].append(name)
        return found

    def spelled_out(self, type_name: str) -> str:
        return " ".join(self._aliases.get(type_name, type_name).split())

    def type_named(self, name: str) -> Type:
        name = self.spelled_out(name)
        if inner := _SEQUENCE.match(name):
            base, rank = self.type_named(inner[1]) if len(inner[1]) < len(name) else Type("")
            return Type(base, rank + 1)
        if inner := _MAP.match(name):
            return Type(self.type_named(inner[1]).base, 1)
        if name.removeprefix("std::") == "string":
            return Type("char", 1)
        return Type(next((base for base, form in _BASES if re.fullmatch(form, name)), name))

    def type_declared(self, variable: Variable) -> Type:
        base, rank = self.type_named(variable.type)
        return Type(base, rank + sum(layer != "reference" for layer in variable.shape))

    def type_of(self, node: Node) -> Type:
        node = bare(node)
        match "" if node.has_error else node.type:
            case "number_literal":
                return Type("real" if re.match(r"-?\d*[.eE]", text_of(node)) else "int")
            case "char_literal":
                return Type("char")
            case "true" | "false":
                return Type("bool")
            case "identifier" | "field_identifier":
                return self._type_of_name(node)
            case "field_expression":
                return self._type_of_name(part(node, "field"))
            case "subscript_expression" | "pointer_expression":
                base, rank = self.type_of(part(node, "argument"))
                rank += 1 if operator_of(node) == "&" else -1
                return Type(base, rank) if rank >= 0 else Type("")
            case "update_expression" | "unary_expression":
                is_test = operator_of(node) == "!"
                return Type("bool") if is_test else self.type_of(part(node, "argument"))
            case "cast_expression":
                return self.type_named(text_of(part(node, "type")))
            case "binary_expression":
                return self._type_of_operation(node)
            case "call_expression":
                return self._type_of_call(node)
        return Type("")

    def _type_of_name(self, name: Node) -> Type:
        word = text_of(name)
        if name.type == "identifier" and (variable := self.resolve(name)):
            return self.type_declared(variable)
        if re.search(rf"#\s*define\s+{re.escape(word)}\s+\(?\d", self.source):
            return Type("int")
        members = (each for each in self.variables if each.storage == "member")
        return next((self.type_declared(each) for each in members if each.name == word), Type(""))

    def _type_of_operation(self, node: Node) -> Type:
        if operator_of(node) in (*COMPARISONS, "&&", "||"):
            return Type("bool")
        left = self.type_of(part(node, "left"))
        if not left.is_scalar:
            return left if left.rank else Type("")
        return Type("real" if Type("real") in (left, self.type_of(part(node, "right"))) else "int")

    def _type_of_call(self, call: Node) -> Type:
        for function in self.calls.targets(call):
            return self.type_named(function.result_type)
        if callee_of(call) in ("min", "max") and arguments_of(call):
            return self.type_of(arguments_of(call)[0])
        return Type(next((base for base in _RESULTS if callee_of(call) in _RESULTS[base]), ""))

    def variables_like(self, wanted: Type, place: Node, to_write: bool = False) -> list[str]:
        visible = self.visible_at(place).values()
        usable = (each for each in visible if not (to_write and each.is_const))
        return [
            each.name
            for each in usable
            if self.type_declared(each) == wanted and each.name != "argc"
        ]

    def is_settable(self, variable: Variable) -> bool:
        """A global number, or a listed table of them, that can be set anew before `main` starts."""
        declaration, value = variable.declaration, variable.value
        if declaration.parent != self.root or declaration.has_error:
            return False
        if not variable.shape:
            return self.type_declared(variable).is_scalar and not variable.is_const
        is_table = set(variable.shape) == {"array"} and self.type_named(variable.type).is_number
        is_listed = value is not None and 1 < value.named_child_count <= _MOST_LISTED
        return is_table and is_listed and "constexpr" not in specifiers(declaration)

    def can_move(self, statement: Node, place: Node) -> bool:
        """Whether its names would mean the same there."""
        names = (node for node in walk(statement) if node.type == "identifier")
        used = (each for each in map(self.resolve, names) if each)
        visible = self.visible_at(place).values()
        return statement.type != "declaration" and all(
            each in visible or contains(statement, each.node) for each in used
        )

    def includes(self, header: str) -> bool:
        """C lets a program call what it has not declared."""
        return self.is_c or bool(
            re.search(rf"<(c{header}|{header}\.h|bits/stdc..\.h)>", self.source)
        )
