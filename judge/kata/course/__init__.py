"""The course: its lessons, the learner's progress, and `kata learn`."""

from kata.course.placement import place
from kata.course.report.placement import placement_lines

__all__ = ["place", "placement_lines"]
