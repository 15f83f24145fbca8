"""Tile collision for 2D games, and the physics of Teeworlds and DDNet to the bit."""

from importlib.metadata import version
from importlib.util import find_spec

from ._native import (
    Bodies,
    Classic,
    Contact,
    Course,
    DdnetTee,
    DdnetWorld,
    Entity,
    Grid,
    Level,
    Moved,
    Platformer,
    Replay,
    Report,
    Tee,
    TeeWorld,
    Walker,
)
from ._search import SearchResult, search

__all__ = [
    "Bodies",
    "Classic",
    "Contact",
    "Course",
    "DdnetTee",
    "DdnetWorld",
    "Entity",
    "Grid",
    "Level",
    "Moved",
    "Platformer",
    "Replay",
    "Report",
    "SearchResult",
    "Tee",
    "TeeWorld",
    "Walker",
    "search",
]
__version__ = version("tilehit")

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "tilehit/Race-v0",
        entry_point="tilehit.envs:RaceEnv",
        vector_entry_point="tilehit.envs:RaceVectorEnv",
    )
