import subprocess
from pathlib import Path

import pytest
import tilehit


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def corridor():
    return tilehit.Level.from_bytes(b"##########\n#........#\n#x.S.....#\n##########")


@pytest.fixture(scope="session")
def race(root, tmp_path_factory):
    """A generated map with freeze and a teleporter."""
    path = tmp_path_factory.mktemp("race") / "race.map"
    command = ["cargo", "run", "-q", "-p", "tilehit-race", "--example", "generate", "--", path, "6"]
    subprocess.run(command, cwd=root, check=True)
    return path
