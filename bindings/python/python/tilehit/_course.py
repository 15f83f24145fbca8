"""The ways to name what is raced on."""

from os import PathLike

from ._native import Course, Level

AnyLevel = Course | Level | str | PathLike[str]


def course_of(level: AnyLevel) -> Course:
    if isinstance(level, Course):
        return level
    return Course(level if isinstance(level, Level) else Level(level))
