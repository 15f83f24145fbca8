"""Runs every Python example in the README and the docs."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples_on(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def test_the_examples_are_found():
    assert examples_on(ROOT / "README.md") and examples_on(ROOT / "docs/python.md")


@pytest.mark.parametrize("page", list(filter(examples_on, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run_one_after_the_other(page, race, tmp_path, monkeypatch):
    shutil.copy(race, tmp_path / "race.map")
    monkeypatch.chdir(tmp_path)
    exec("".join(examples_on(page)), {})  # noqa: S102 (they are our own)
