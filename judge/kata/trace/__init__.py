"""Records the search tree of a program, by running a rewritten copy of it."""

from kata.trace.report.page import trace_page
from kata.trace.report.terminal import trace_lines
from kata.trace.results import Trace, TraceReport, cell_name
from kata.trace.tracer import Tracer
from kata.trace.tracing import trace_source

__all__ = [
    "Trace",
    "TraceReport",
    "Tracer",
    "cell_name",
    "trace_lines",
    "trace_page",
    "trace_source",
]
