"""The tree as rows of text, folded so that it fits a screen."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import groupby

from click import style

from kata.terminal.styling import dim, width
from kata.text.language import _
from kata.text.safe import clip, visible
from kata.trace.report import words
from kata.trace.results import Call, Cut, Misstep, Trace, written

_MOST_CHANGES = 5

# One branch on the screen: a call, a run of cuts by one line, or a remark.
_Item = Call | list[Cut] | str
_Part = tuple[str, str | None]  # text and its colour; "" is dim


class Outline:
    def __init__(self, trace: Trace, columns: int, missteps: Sequence[Misstep] = ()) -> None:
        self._trace = trace
        self._columns = columns
        self._wrong = [each.call for each in missteps]
        self._top: Call | None = None  # set where the rows start below the root
        self._opened: set[int] = set()
        self._most_branches = len(trace.steps)
        self._shows_choices = not all(map(_tells_choice, trace.nodes))
        self.is_folded = False

    def to_depth(self, depth: int) -> list[str]:
        self._opened = {call.id for call in self._trace.nodes if call.depth < depth}
        return list(self._rows())

    def to_height(self, height: int) -> list[str]:
        """Opens first the way to where the search goes wrong, ends, or finds its first result."""
        self._most_branches = max(height - 1, 3)
        nodes, way = self._trace.nodes, self._way()
        if self._wrong:
            self._top = self._highest_above(nodes[self._wrong[0]], height)
        used = self._height(None)
        tops = [self._top.id] if self._top else self._trace.roots[: self._most_branches]
        queue = [(False, False, 1, top) for top in tops]
        while queue and used < height:
            call = nodes[heapq.heappop(queue)[-1]]
            if used + (rows := self._height(call)) <= height or call.id == tops[0]:
                used += rows
                self._opened.add(call.id)
                for child in (item for item in self._items(call) if isinstance(item, Call)):
                    rank = (child.id not in way, not child.fruitful, child.depth, child.id)
                    heapq.heappush(queue, rank)
        return list(self._rows())

    def _highest_above(self, call: Call, height: int) -> Call | None:
        """The call from which the way down to this one fits, unless that is a root."""
        used = self._height(call) + 3
        while call.parent is not None:
            parent = self._trace.nodes[call.parent]
            if (used := used + self._height(parent)) > height:
                return call
            call = parent
        return None if call.id in self._trace.roots[: max(height - used, 1)] else call

    def _way(self) -> set[int]:
        nodes = self._trace.nodes
        way = {call.id for call in nodes if not call.finished}
        for id in self._wrong[:1]:
            way.add(id)
            while (parent := nodes[id].parent) is not None:
                way.add(id := parent)
        branches = [] if way else self._trace.roots
        while fruitful := [id for id in branches if nodes[id].fruitful]:
            way.add(fruitful[0])
            branches = nodes[fruitful[0]].children
        return way

    def _height(self, call: Call | None) -> int:
        levels = call.depth - (self._top.depth - 1 if self._top else 0) if call else 0
        indent = self._indent("  " * levels)
        return sum(len(self._text(item, len(indent))) for item in self._items(call))

    def _items(self, call: Call | None) -> list[_Item]:
        trace = self._trace
        if self._top and not call:
            above = _("… the tree from depth {depth:,}, where it goes wrong").format(
                depth=self._top.depth
            )
            self.is_folded = True
            return [above, self._top]
        items: list[_Item] = []
        branches = call.branches if call else trace.roots
        for line, run in groupby(branches, lambda each: isinstance(each, Cut) and each.line):
            same = list(run)
            cuts = [each for each in same if isinstance(each, Cut)]
            items += (
                _by_decider(cuts)
                if line
                else [trace.nodes[id] for id in same if isinstance(id, int)]
            )
        if len(items) > self._most_branches:
            items, self.is_folded = items[: self._most_branches - 1], True
        elif call and not call.is_partial:
            return items
        shown = sum(item.size for item in items if isinstance(item, Call))
        if rest := (call.size - 1 if call else trace.calls) - shown:
            return [*items, _("… and {calls} more").format(calls=words.calls(rest))]
        return [*items, "…"] if call else items

    def _indent(self, lines: str) -> str:
        """Past the middle of the screen, the outer lines give way."""
        most = self._columns // 4 * 2
        return lines if len(lines) <= most else "… " + lines[2 - most :]

    def _rows(self) -> Iterator[str]:
        pending = [(item, "", "") for item in reversed(self._items(None))]
        while pending:
            item, own, below = pending.pop()
            is_open = isinstance(item, Call) and item.id in self._opened
            items = self._items(item) if isinstance(item, Call) and is_open else []
            self.is_folded |= isinstance(item, Call) and bool(item.branches) and not is_open
            first, *rest = self._text(item, len(self._indent(own)))
            yield dim(self._indent(own)) + first
            yield from (dim(self._indent(below) + ("│ " if items else "  ")) + row for row in rest)
            for place, branch in enumerate(reversed(items)):
                corner, side = ("├ ", "│ ") if place else ("└ ", "  ")
                pending.append((branch, below + corner, below + side))

    def _text(self, item: _Item, indent: int) -> list[str]:
        room = self._columns - indent
        if isinstance(item, str):
            return [dim(item)]
        if isinstance(item, list):
            line = words.line_number(item[0].line)
            room -= width(line) + 2
            choices = clip(
                _cuts(item), max(room // 2, room - width(words.because(item[0].decider)) - 2)
            )
            tests = ", ".join(dict.fromkeys(words.because(cut.decider) for cut in item))
            parts = (
                style(choices, fg="red"),
                clip(tests, room - width(choices) - 2),
                dim(line),
            )
            return ["  ".join(filter(None, parts))]
        is_folded = item.size > 1 and item.id not in self._opened
        # The room for this is kept in any case, so that opening a call does not change its height.
        fold = f"+{item.size - 1:,}" if item.size > 1 else ""
        layouts = (_parts(item, self._shows_choices, brevity) for brevity in range(3))
        mark: list[_Part] = [("▶", "red")] * (item.id in self._wrong)
        rows = min((_flowed(mark + parts, room - len(fold) - 1) for parts in layouts), key=len)
        return [*rows[:-1], f"{rows[-1]} {dim(fold)}"] if is_folded else rows


def _by_decider(cuts: list[Cut]) -> list[list[Cut]]:
    groups: dict[int | None, list[Cut]] = {}
    for cut in cuts:
        groups.setdefault(cut.decider.part if cut.decider else None, []).append(cut)
    return list(groups.values())


def _cuts(cuts: list[Cut]) -> str:
    names = list(cuts[0].choice)
    if len(names) == 1:
        values = [value for cut in cuts for value in cut.choice.values()]
        first, last = values[0], values[-1]
        if isinstance(first, int) and values[4:] and values == [*range(first, first + len(values))]:
            return f"✗ {visible(names[0])}={first}..{last}"
        return visible(f"✗ {names[0]}={','.join(map(written, values))}")
    return "✗ " + "; ".join(words.choice(cut.choice) or _("cut") for cut in cuts)


def _tells_choice(call: Call) -> bool:
    """Whether its choice can be read from its arguments, or from what it changed."""
    told = [*call.arguments.values()]
    told += [part for each in call.changes for part in (*each.path, each.after)]
    return all(value in told for value in call.choice.values())


def _parts(call: Call, with_choice: bool, brevity: int) -> list[_Part]:
    """To save a row, first what earlier calls left is dropped, and then what this one leaves."""
    parts: list[_Part] = [(words.signature(call), "green" if call.fruitful else None)]
    if with_choice:
        parts.insert(0, (words.choice(call.choice) + ":" * bool(call.choice), ""))
    shown = [each for each in call.changes[:_MOST_CHANGES] if not (brevity and each.inherited)]
    parts += [(words.change_text(each), "" if each.inherited else "cyan") for each in shown]
    parts.append(("…" * (len(shown) < len(call.changes)), ""))
    if call.printed:
        text = clip(visible(call.printed[:99].removesuffix("\n").rstrip(" ")), 30)
        parts.append((_('prints "{text}"').format(text=text), "green"))
    if call.returned is not None:
        parts.append((f"→ {clip(visible(written(call.returned)), 24)}", None))
    if call.stopped_at and not call.fruitful:
        parts += [(words.because(call.decider), ""), (words.line_number(call.stopped_at), "")]
    if call.not_undone:
        parts.append(("≠" + ",".join(words.names_not_undone(call)) * (brevity < 2), "yellow"))
    if call.repeats is not None:
        parts.append((_("(again)"), "magenta"))
    return [part for part in parts if part[0]]


def _flowed(parts: list[_Part], room: int) -> list[str]:
    rows: list[str] = []
    for text, colour in parts:
        painted = style(clip(text, room - 2), fg=colour or None, dim=colour == "")
        if rows and width(rows[-1]) + 1 + width(painted) <= room - 2 * (len(rows) > 1):
            rows[-1] += f" {painted}"
        else:
            rows.append(painted)
    return rows
