"""What a release exported is still there, and takes the same arguments.

Run as a program, this prints today's list, to be frozen as `release-N.txt`.
"""

import importlib
import inspect
from pathlib import Path

import pytest

MODULES = ["tilehit", "tilehit.envs", "tilehit.parallel"]
RELEASES = sorted(Path(__file__).parent.glob("release-*.txt"))


def calling(name, function):
    """A line for the arguments it needs, and one for each other, so that those may grow."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # A class that only the library makes.
        parameters = []
    named = [it for it in parameters if it.name != "self" and it.kind != it.VAR_KEYWORD]
    yield f"{name}({', '.join(it.name for it in named if it.default is it.empty)})"
    for place, it in enumerate(named):
        if it.default is not it.empty:
            how = "by keyword" if it.kind == it.KEYWORD_ONLY else f"in place {place}"
            yield f"{name} takes {it.name}={it.default!r} {how}"


def facts_of(name, item):
    yield name
    if inspect.isclass(item) and issubclass(item, dict):  # A TypedDict of keywords.
        yield from (f"{name}[{key}]" for key in item.__annotations__)
        return
    if callable(item):
        yield from calling(name, item)
    if inspect.isclass(item):
        for member in vars(item):
            if not member.startswith("_"):
                yield from facts_of(f"{name}.{member}", getattr(item, member))


def todays_facts():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield from facts_of(f"{module.__name__}.{name}", getattr(module, name))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_release_is_all_there(release):
    released = set(release.read_text().splitlines())
    assert len(released) > 100
    assert released - set(todays_facts()) == set()


if __name__ == "__main__":
    print(*sorted(todays_facts()), sep="\n")
