"""Reads LDtk projects, and compares a saved one with the level and with its last version."""

import json
from collections.abc import Iterator
from pathlib import Path

from save import Json, Save, Sidecar, is_near, layer_problems

CONTENT = ("intGridCsv", "intGrid", "gridTiles", "autoLayerTiles", "entityInstances")


def read(path: Path, versions: dict[Path, Path]) -> tuple[Json, list[Json]]:
    """A project without its levels, and those. `versions` has what to read in place of a file."""

    def load(path: Path) -> Json:
        return json.loads(versions.get(path.resolve(), path).read_bytes())

    project = load(path)
    levels = []
    for world in [project, *project.get("worlds", [])]:
        for level in world.pop("levels", []):
            if level.get("layerInstances") is None and level.get("externalRelPath"):
                level = load(path.parent / level["externalRelPath"])
            levels.append(
                level | {"world": world.get("iid" if world is not project else "dummyWorldIid")}
            )
    return project, levels


def instances(levels: list[Json]) -> Iterator[tuple[Json, Json, Json]]:
    for level in levels:
        for layer in level["layerInstances"]:
            for instance in layer.get("entityInstances", []):
                yield level, layer, instance


def items(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [value]


def inconsistencies(project: Json, levels: list[Json]) -> set[str]:
    """What LDtk would change if it opened and saved the project, as far as entities go."""
    found = set()
    places = {}
    for level, layer, instance in instances(levels):
        iid = instance.get("iid")
        if iid and iid in places:
            found.add(f"the iid {iid} is used twice")
        places[iid] = {
            "entityIid": iid,
            "layerIid": layer.get("iid"),
            "levelIid": level.get("iid"),
            "worldIid": level["world"],
        }
    contents = {entry["identifier"]: entry for entry in project.get("toc") or []}
    for level, layer, instance in instances(levels):
        name = f"{instance['__identifier']} {instance.get('iid')}"
        (x, y), side = instance["px"], layer["__gridSize"]
        pivot = instance.get("__pivot", [0, 0])
        cell = [int((x - (pivot[0] == 1)) / side), int((y - (pivot[1] == 1)) / side)]
        if instance.get("__grid", cell) != cell:
            found.add(f"{name} has the wrong __grid")
        in_world = [x + level.get("worldX", 0), y + level.get("worldY", 0)]
        if instance.get("__worldX") is not None:
            if [instance["__worldX"], instance["__worldY"]] != in_world:
                found.add(f"{name} has the wrong place in the world")
        listed = contents.get(instance["__identifier"], {}).get("instancesData")
        if listed is not None:
            entries = [it for it in listed if it["iids"] == places[instance["iid"]]]
            if len(entries) != 1 or entries[0]["widPx"] != instance["width"]:
                found.add(f"{name} is not as the toc has it")
            elif level["worldX"] != -1 and [entries[0]["worldX"], entries[0]["worldY"]] != in_world:
                found.add(f"{name} lies elsewhere in the toc")
        for field in instance.get("fieldInstances", []):
            found |= {f"{name}: {it}" for it in field_problems(field, layer, places)}
    for entry in contents.values():
        for listed in entry.get("instancesData", []):
            if listed["iids"]["entityIid"] not in places:
                found.add(f"the toc has {listed['iids']['entityIid']}, which is gone")
    return found


def field_problems(field: Json, layer: Json, places: dict[str, Json]) -> Iterator[str]:
    name, kind = field["__identifier"], field["__type"].removeprefix("Array<").removesuffix(">")
    for value, stored in zip(
        items(field["__value"]), field.get("realEditorValues", []), strict=False
    ):
        if value is None or stored is None:
            continue
        if kind == "EntityRef":
            place = places.get(value["entityIid"], {})
            if any(value[key] != place.get(key) for key in ("levelIid", "layerIid")):
                yield f"{name} refers to an entity that is not there"
            value = value["entityIid"]
        elif kind == "Point":
            if not (0 <= value["cx"] < layer["__cWid"] and 0 <= value["cy"] < layer["__cHei"]):
                yield f"{name} has a point outside the level"
            value = f"{value['cx']},{value['cy']}"
        elif kind == "Color":
            value = int(value[1:], 16)
        elif kind == "Tile":
            value = ",".join(str(value[key]) for key in "xywh")
        elif kind == "Float" and abs(stored["params"][0] - value) <= 0.0005:
            # LDtk gives games three decimals, and keeps all of them for itself.
            continue
        if stored["params"][0] != value:
            yield f"{name} has two different values"


def level_problems(save: Save, level: Json, sidecar: Sidecar) -> list[str]:
    problems = []
    expected = {layer["name"]: layer for layer in save["layers"]}
    for layer in level["layerInstances"]:
        left, top, name = *offset_of(layer), layer["__identifier"]
        if layer["__type"] == "IntGrid" and "intGridCsv" in layer:
            side, columns = layer["__gridSize"], layer["__cWid"]
            values = [
                (left + index % columns * side, top + index // columns * side, value, 0)
                for index, value in enumerate(layer["intGridCsv"])
                if value
            ]
            problems += layer_problems(expected[name], values)
        name += " (auto)" if layer["__type"] == "IntGrid" else ""
        stored = (layer.get("gridTiles") or []) + (layer.get("autoLayerTiles") or [])
        if name in expected and layer.get("autoLayerTiles", []) is not None:
            if all("t" in tile for tile in stored):
                tiles = [(left + it["px"][0], top + it["px"][1], it["t"], it["f"]) for it in stored]
                problems += layer_problems(expected[name], tiles)

    by_iid = {it.get("iid"): (layer, it) for _, layer, it in instances([level])}
    for entity in save["entities"]:
        if entity["id"] in by_iid:
            problems += entity_problems(entity, *by_iid[entity["id"]], sidecar)
        elif entity["id"] and not sidecar.has_entity(entity):
            problems.append(f"entity {entity['name']} is not in the project")
    in_file = sum(not sidecar.has_entity(entity) for entity in save["entities"])
    if None not in by_iid and len(by_iid) != in_file:
        problems.append("the level has too many or too few entities")
    return problems


def offset_of(layer: Json) -> tuple[float, float]:
    x, y = (layer.get(f"__pxTotalOffset{axis}", layer.get(f"pxOffset{axis}", 0)) for axis in "XY")
    return x, y


def entity_problems(entity: Json, layer: Json, instance: Json, sidecar: Sidecar) -> list[str]:
    problems = []
    size = [instance["width"], instance["height"]]
    parts = zip(offset_of(layer), instance["px"], instance["__pivot"], size, strict=True)
    center = [offset + place + (0.5 - pivot) * side for offset, place, pivot, side in parts]
    if not is_near(center + size, entity["center"] + entity["size"]):
        if not sidecar.has_part(entity, "position", "size"):
            problems.append(f"entity {entity['name']} lies at {center}, with the size {size}")
    values = {field["__identifier"]: field["__value"] for field in instance["fieldInstances"]}
    for name, value in entity["properties"].items():
        if values.get(name) != value and not sidecar.has_part(entity, name):
            problems.append(f"entity {entity['name']} has {name} = {values.get(name)}")
    return problems


def without_references(value: Json) -> Json:
    """References follow their entities in every level, so they are checked apart."""
    if isinstance(value, list):
        return [without_references(item) for item in value]
    if isinstance(value, dict) and "EntityRef" not in str(value.get("__type")):
        return {key: without_references(item) for key, item in value.items()}
    return None if isinstance(value, dict) else value


def problems_of(save: Save) -> list[str]:
    path = Path(save["path"])
    versions = {Path(it["saved"]).resolve(): Path(it["before"]) for it in save["files"]}
    (old_project, old_levels), (project, levels) = read(path, versions), read(path, {})
    problems = sorted(inconsistencies(project, levels) - inconsistencies(old_project, old_levels))
    if old_project | {"toc": None} != project | {"toc": None}:
        problems.append("the project's definitions or settings have changed")

    old_instances = {it.get("iid"): it for _, _, it in instances(old_levels)}
    unchanged = {it["id"] for it in save["entities"] if it["is_unchanged"]}
    for _, _, instance in instances(levels):
        old = old_instances.get(instance.get("iid"), instance)
        if instance.get("iid") in unchanged and old != instance:
            if without_references(old) != without_references(instance):
                problems.append(f"{instance['__identifier']}, which nobody edited, has changed")
    for old, level in zip(old_levels, levels, strict=True):
        is_edited = save["level_id"] in (level.get("iid"), str(level.get("uid")))
        if is_edited and not save["is_world"]:
            problems += level_problems(save, level, Sidecar(path))
        if is_edited or save["is_world"]:
            for layer in old["layerInstances"] + level["layerInstances"]:
                layer.update(dict.fromkeys(CONTENT))
        if old != level and without_references(old) != without_references(level):
            problems.append(f"level {level['identifier']} has changed in what was not edited")
    return problems
