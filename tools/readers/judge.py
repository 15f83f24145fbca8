#!/usr/bin/env python3
"""Judges the saves of the editor's tests with readers that share no code with tilehit.

It reads a line of JSON for each save, as crates/editor/tests/support/other_reader.rs writes it, and
answers with a line that lists what is wrong.
"""

import json
import sys
from pathlib import Path

import binary
import ldtk
import tiled
from save import Save


def problems_of(save: Save) -> list[str]:
    path = Path(save["path"])
    if path.suffix == ".ldtk":
        return ldtk.problems_of(save)
    if path.suffix in (".tmx", ".tmj", ".json", ".world"):
        return tiled.problems_of(save)
    if path.suffix in (".ase", ".aseprite", ".map"):
        return binary.problems_of(save)
    return []


for line in sys.stdin:
    try:
        problems = problems_of(json.loads(line))
    except Exception as error:  # A file that a reader can't read is a finding like any other.
        problems = [f"it can't be read: {error!r}"]
    print(json.dumps(problems[:5]), flush=True)
