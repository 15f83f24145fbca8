"""What the tests say of a save, and what the judges of all formats share."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = Any
Save = dict[str, Json]
# A tile's left and top edge in pixels, its id, and its flips: 1 across, 2 down, 4 diagonal.
PlacedTile = tuple[float, float, int, int]

MODULUS = (1 << 61) - 1
ROUNDING = 0.02


def layer_problems(expected: Json, tiles: Iterable[PlacedTile]) -> list[str]:
    """Compares a file's tiles with a layer on the screen. Markers only follow in the file."""
    if expected["role"] == "collision":
        return []
    count = total = 0
    for x, y, tile, flips in tiles:
        place = int((x + 0.5) // 1) * 1_000_003 + int((y + 0.5) // 1)
        total += (place * 1_000_033 + tile * 8 + flips) ** 2
        count += 1
    if (count, total % MODULUS) == (expected["count"], expected["sum"]):
        return []
    return [f"layer {expected['name']} has other tiles: {count} for {expected['count']}"]


def is_near(first: Iterable[float], second: Iterable[float]) -> bool:
    return all(abs(a - b) <= ROUNDING for a, b in zip(first, second, strict=True))


class Sidecar:
    """What a level's rules file holds of its entities, and the level's own file so need not."""

    def __init__(self, level: Path) -> None:
        path = level.with_name(level.name + ".tilehit.toml")
        tables = tomllib.loads(path.read_text()) if path.exists() else {}
        self.whole = {(it.get("id", ""), it["name"]) for it in tables.get("entity", [])}
        overrides = tables.get("override", [])
        self.parts = {(it.get("id", ""), it.get("part") or it["property"]) for it in overrides}

    def has_entity(self, entity: Json) -> bool:
        return (entity["id"], entity["name"]) in self.whole

    def has_part(self, entity: Json, *names: str) -> bool:
        return any((entity["id"], name) in self.parts for name in names)
