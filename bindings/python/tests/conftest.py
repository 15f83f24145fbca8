import json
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
    # With --workspace, cargo uses what `cargo test --workspace` has built already.
    build = ["cargo", "build", "--workspace", "--example", "generate", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(build, cwd=root).splitlines())
    (generate,) = (message["executable"] for message in messages if message.get("executable"))
    subprocess.run([generate, path, "6"], check=True)
    return path
