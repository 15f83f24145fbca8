"""Compares a saved Aseprite file or `.map` with the level and with its last version."""

from pathlib import Path

import native
from save import Json, Save, Sidecar, is_near, layer_problems

WALLS = (1, 3)


def sprite_problems(save: Save, sprite: Json, sidecar: Sidecar) -> list[str]:
    problems = []
    tilemaps = [layer for layer in sprite["layers"] if layer["kind"] == "tilemap"]
    for expected in save["layers"]:
        namesakes = [layer for layer in tilemaps if layer["name"] == expected["name"]]
        if not namesakes:
            problems.append(f"there is no layer {expected['name']}")
        if len(namesakes) != 1 or expected["origin"] != [0, 0]:
            continue
        width, height = expected["tile_size"]
        tiles = [(x * width, y * height, *tile) for (x, y), tile in namesakes[0]["tiles"].items()]
        right, bottom = sprite["size"]
        on_canvas = [tile for tile in tiles if 0 <= tile[0] < right and 0 <= tile[1] < bottom]
        problems += layer_problems(expected, on_canvas)
    for entity in save["entities"]:
        boxes = [it["bounds"] for it in sprite["slices"] if it["name"] == entity["name"]]
        centers = [[x + width / 2, y + height / 2, width, height] for x, y, width, height in boxes]
        is_in_file = any(is_near(box, entity["center"] + entity["size"]) for box in centers)
        is_overridden = sidecar.has_part(entity, "name", "position", "size")
        if not (is_in_file or is_overridden or sidecar.has_entity(entity)):
            problems.append(f"there is no slice for {entity['name']}")
    return problems


def map_problems(save: Save, saved: Json) -> list[str]:
    problems = []
    game = [layer for layer in saved["layers"] if layer["kind"] == "game"][-1]
    walls = {cell for cell, (number, _) in game["tiles"].items() if number in WALLS}
    if walls != {tuple(cell) for cell in save["walls"]}:
        problems.append("the game layer has other walls")
    in_file = [
        (len(layer["tiles"]), sum(tile[0] for tile in layer["tiles"].values()))
        for layer in saved["layers"]
    ]
    for expected in save["layers"]:
        if (expected["count"], expected["id_sum"]) not in in_file:
            problems.append(f"no layer has the tiles of {expected['name']}")
    return problems


def problems_of(save: Save) -> list[str]:
    problems = []
    for file in save["files"]:
        path, old_path = Path(file["saved"]), Path(file["before"])
        if path.suffix == ".toml":
            continue
        read = native.read_map if path.suffix == ".map" else native.read_aseprite
        before, saved = read(old_path), read(path)
        problems += [it for it in saved["problems"] if it not in before["problems"]]
        if before["size"] == saved["size"] and save["shift"] == [0, 0]:
            if not set(saved["others"]) >= set(before["others"]):
                problems.append("a part that no edit changes has changed")
        if path.suffix == ".map":
            problems += map_problems(save, saved)
        elif saved["frames"] == 1:
            problems += sprite_problems(save, saved, Sidecar(path))
    return problems
