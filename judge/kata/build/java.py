"""Java ties file names to class names; a contestant's file may be called anything."""

import re
from pathlib import Path

from kata.build.family import Family
from kata.build.tools import CompileError, Values
from kata.text.facts import fact

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
_BRACE_OR_PUBLIC_TYPE = (
    r"[{}]|\bpublic\s+(?:[\w-]+\s+){0,3}?(?:class|interface|enum|record)\s+([\w$]+)"
)
# Two entries in the constant pool of every class that has a main method.
_MAIN_MARKS = (b"\x01\x00\x04main", b"([Ljava/lang/String;)V")


class Java(Family):
    def copy_name(self) -> str:
        """The name that javac demands: that of the public top-level type."""
        depth, code = 0, _NOT_CODE.sub(" ", self.source_text().decode())
        for found in re.finditer(_BRACE_OR_PUBLIC_TYPE, code):
            if found[1] and depth == 0:
                return f"{found[1]}.java"
            depth += (found[0] == "{") - (found[0] == "}")
        return "Main.java"

    def run_values(self, folder: Path) -> Values:
        classes = [
            path.relative_to(folder).with_suffix("")
            for path in sorted(folder.rglob("*.class"))
            if all(mark in path.read_bytes() for mark in _MAIN_MARKS)
        ]
        if not classes:
            missing = fact(
                "no_main_class", "No class has a `public static void main(String[] args)`."
            )
            raise CompileError((), (missing,))
        # A class that only calls a main method has the marks too, as an inner one often does.
        public = Path(self.name).stem
        main = min(classes, key=lambda path: (path.name != public, "$" in path.name))
        return {**super().run_values(folder), "main": ".".join(main.parts)}
