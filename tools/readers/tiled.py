"""Reads Tiled maps, and compares a saved one with the level and with its last version."""

import base64
import json
import math
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

import zstandard

from save import Json, PlacedTile, Save, Sidecar, is_near, layer_problems

LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
# These change when a map is resized, or gets a layer or an object.
MAY_CHANGE = {"width", "height", "nextlayerid", "nextobjectid", "startx", "starty"}
# Undoing all edits brings back the faults that a map came with.
FAULTY_FROM_THE_START: set[Path] = set()


@dataclass
class Map:
    """A map in the terms of Tiled's JSON, whichever syntax it has."""

    head: Json
    # Each layer comes without its tiles, objects and layers, and with the offset of all its groups.
    tile_layers: list[tuple[Json, list[PlacedTile]]] = field(default_factory=list)
    objects: list[tuple[Json, float, float]] = field(default_factory=list)
    other_layers: list[Json] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def as_json(element: ElementTree.Element) -> Json:
    """An element as a dictionary. What has no place in the JSON form stays as XML text."""
    result: Json = dict(element.attrib)
    if element.tag in LAYER_TAGS:
        result["type"] = "tilelayer" if element.tag == "layer" else element.tag
    for child in element:
        if child.tag in LAYER_TAGS:
            result.setdefault("layers", []).append(as_json(child))
        elif child.tag in ("object", "chunk"):
            result.setdefault(child.tag + "s", []).append(as_json(child))
        elif child.tag == "data":
            result.update(as_json(child))
        elif child.tag == "properties":
            result["properties"] = [as_json(item) for item in child]
        elif child.tag in ("polygon", "polyline"):
            pairs = [pair.split(",") for pair in child.attrib["points"].split()]
            result[child.tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
        elif child.tag == "tile" and element.tag in ("data", "chunk"):
            result.setdefault("data", []).append(int(child.get("gid", 0)))
        else:
            text = ElementTree.tostring(child, encoding="unicode")
            result[child.tag] = result.get(child.tag, "") + " ".join(text.split())
    if element.tag in ("data", "chunk") and "data" not in result and (element.text or "").strip():
        result["data"] = element.text
    if element.tag == "property" and "value" not in result and "properties" not in result:
        result["value"] = element.text or ""
    return result


def ids_of(data: Json, layer: Json) -> list[int]:
    if isinstance(data, list):
        return data
    if layer.get("encoding") != "base64":
        return [int(word) for word in data.replace(",", " ").split()]
    packed = base64.b64decode(data)
    if layer.get("compression") == "zstd":
        packed = zstandard.ZstdDecompressor().decompressobj().decompress(packed)
    elif layer.get("compression"):
        packed = zlib.decompress(packed, wbits=47)
    return list(struct.unpack(f"<{len(packed) // 4}I", packed))


def read(path: Path) -> Map:
    content = path.read_bytes()
    is_xml = content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
    head = as_json(ElementTree.fromstring(content)) if is_xml else json.loads(content)
    result = Map(head)
    add_layers(result, head.pop("layers", []), 0, 0)
    return result


def add_layers(result: Map, layers: Json, left: float, top: float) -> None:
    for layer in layers:
        x, y = left + float(layer.get("offsetx", 0)), top + float(layer.get("offsety", 0))
        if layer["type"] == "tilelayer":
            result.tile_layers.append((layer, list(tiles_of(result, layer, x, y))))
        else:
            result.objects += [(it, x, y) for it in layer.pop("objects", [])]
            add_layers(result, layer.pop("layers", []), x, y)
            result.other_layers.append(layer)


def tiles_of(result: Map, layer: Json, left: float, top: float) -> Iterator[PlacedTile]:
    width, height = int(result.head["tilewidth"]), int(result.head["tileheight"])
    chunks = layer.pop("chunks", [])
    if str(result.head.get("infinite", 0)) not in ("1", "True"):
        size = {key: layer.get(key, result.head[key]) for key in ("width", "height")}
        chunks = [{"x": 0, "y": 0, "data": layer.pop("data", [])} | size]
        if any(int(size[key]) != int(result.head[key]) for key in size):
            result.problems.append(f"layer {layer.get('name')} has another size than the map")
    for chunk in chunks:
        x, y, columns, rows = (int(chunk[key]) for key in ("x", "y", "width", "height"))
        ids = ids_of(chunk["data"], layer)
        if len(ids) != columns * rows:
            result.problems.append(f"layer {layer.get('name')} has too many or too few cells")
        if "startx" in layer and not (
            layer["startx"] <= x <= layer["startx"] + layer["width"] - columns
            and layer["starty"] <= y <= layer["starty"] + layer["height"] - rows
        ):
            result.problems.append(f"a chunk of layer {layer['name']} is out of its bounds")
        x, y = x + int(layer.get("x", 0)), y + int(layer.get("y", 0))
        for index, gid in enumerate(ids):
            if gid & 0x0FFFFFFF:
                flips = (gid >> 31 & 1) + 2 * (gid >> 30 & 1) + 4 * (gid >> 29 & 1)
                column, row = x + index % columns, y + index // columns
                yield left + column * width, top + row * height, gid & 0x0FFFFFFF, flips


def without(part: Json, keys: set[str]) -> str:
    return json.dumps({key: part[key] for key in part if key not in keys}, sort_keys=True)


def structure_problems(before: Map, saved: Map, was_faulty: bool) -> list[str]:
    """What is wrong with a saved map by itself, or has changed in it that no edit changes."""
    problems = [] if was_faulty else saved.problems
    if without(before.head, MAY_CHANGE) != without(saved.head, MAY_CHANGE):
        problems.append("the map's tilesets, properties or attributes have changed")
    ignored = MAY_CHANGE | {"offsetx", "offsety"}
    old, new = ([it for it, _ in m.tile_layers] + m.other_layers for m in (before, saved))
    old_by_name = {(it.get("id"), it.get("name")): it for it in old}
    for layer in new:
        known = old_by_name.get((layer.get("id"), layer.get("name")))
        is_unique = "id" in layer or sum(it.get("name") == layer.get("name") for it in new) == 1
        if known and is_unique and without(known, ignored) != without(layer, ignored):
            problems.append(f"the attributes of layer {layer.get('name')} have changed")
    old_styles, styles = (
        {(it.get("encoding"), it.get("compression")) for it, _ in m.tile_layers}
        for m in (before, saved)
    )
    if old_styles and not styles <= old_styles:
        problems.append("a layer has a new encoding")
    for key, parts, old_parts in [
        ("nextlayerid", new, old),
        ("nextobjectid", [it for it, _, _ in saved.objects], [it for it, _, _ in before.objects]),
    ]:
        ids, old_ids = (Counter(int(it.get("id", 0)) for it in p) for p in (parts, old_parts))
        for number in (ids - old_ids).keys() - {0}:
            if ids[number] > 1 or number >= int(saved.head.get(key, 0)):
                problems.append(f"the id {number} is used twice, or is not below {key}")
    return problems


def box_of(thing: Json, left: float, top: float) -> list[float] | None:
    """An object's centre and size. None if those depend on a template or on a tileset."""
    if "template" in thing or "gid" in thing or "ellipse" in thing:
        return None
    width, height = float(thing.get("width", 0)), float(thing.get("height", 0))
    line = thing.get("polygon") or thing.get("polyline")
    points = [(it["x"], it["y"]) for it in line or []]
    points = points or [(0, 0), (width, 0), (0, height), (width, height)]
    angle = math.radians(float(thing.get("rotation", 0)))
    xs = [x * math.cos(angle) - y * math.sin(angle) for x, y in points]
    ys = [x * math.sin(angle) + y * math.cos(angle) for x, y in points]
    x, y = left + float(thing.get("x", 0)), top + float(thing.get("y", 0))
    center = [x + (min(xs) + max(xs)) / 2, y + (min(ys) + max(ys)) / 2]
    return [*center, max(xs) - min(xs), max(ys) - min(ys)]


def entity_problems(entity: Json, placed: tuple[Json, float, float], sidecar: Sidecar) -> list[str]:
    thing, box = placed[0], box_of(*placed)
    problems = []
    if box and not sidecar.has_part(entity, "position", "size"):
        if not is_near(box, entity["center"] + entity["size"]):
            problems.append(f"object {entity['id']} lies at {box}")
    if thing.get("name") and thing["name"] != entity["name"]:
        problems.append(f"object {entity['id']} has the name {thing['name']}")
    properties = thing.get("properties") or []
    if isinstance(properties, dict):
        properties = [{"name": name, "value": value} for name, value in properties.items()]
    values = {it["name"]: it.get("value") for it in reversed(properties)}
    for name, value in entity["properties"].items():
        is_inherited = name not in values and ("template" in thing or "gid" in thing)
        if not (is_inherited or sidecar.has_part(entity, name) or means(values.get(name), value)):
            problems.append(f"object {entity['id']} has {name} = {values.get(name)}")
    return problems


def means(stored: Json, value: Json) -> bool:
    if isinstance(value, bool):
        return str(stored).lower() == str(value).lower()
    if isinstance(value, int | float):
        return stored is not None and float(stored) == value
    return bool(stored == value)


def entities_in_old_sidecar(save: Save) -> int:
    """Release 2 kept whole entities in the rules file, which a save now moves into the map."""
    paths = [Path(file["before"]) for file in save["files"] if file["saved"].endswith(".toml")]
    return sum(path.read_text().count("[[entity]]") for path in paths if path.exists())


def object_problems(save: Save, before: Map, saved: Map, sidecar: Sidecar) -> list[str]:
    migrated = entities_in_old_sidecar(save)
    problems = []
    by_id: dict[str, list[tuple[Json, float, float]]] = {}
    for placed in saved.objects:
        by_id.setdefault(str(placed[0].get("id", "")), []).append(placed)
    for entity in save["entities"]:
        found = by_id.get(entity["id"], [])
        if entity["id"] and len(found) == 1:
            problems += entity_problems(entity, found[0], sidecar)
        elif entity["id"] and not found and not sidecar.has_entity(entity):
            problems.append(f"entity {entity['id']} {entity['name']} is not in the map")
    ids = [entity["id"] for entity in save["entities"]]
    problems += [
        f"object {it} is still there" for it in set(save["old_ids"]) - {*ids, ""} if it in by_id
    ]
    growth = len(saved.objects) - len(before.objects)
    if abs(growth - (len(ids) - len(save["old_ids"]))) > migrated:
        problems.append("the map has too many or too few objects")

    # An object is only moved along with the whole map, unless its entity was edited or removed.
    def described(thing: Json, shift: list[float]) -> str:
        # The nudge keeps a number that ends in 5 from being rounded one way here and another there.
        moved = [float(thing.get(key, 0)) + by for key, by in zip("xy", shift, strict=True)]
        place = [round(number + 1e-7, 3) for number in moved]
        return f"{place} {without(thing, {'id', 'x', 'y'})}"

    old = Counter(described(it, save["shift"]) for it, _, _ in before.objects)
    new = Counter(described(it, [0, 0]) for it, _, _ in saved.objects)
    edited = sum(not entity["is_unchanged"] for entity in save["entities"])
    if (new - old).total() > edited + migrated:
        problems.append(f"objects that nobody edited have changed: {list(new - old)}")

    def looks(thing: Json) -> str:
        return json.dumps([thing.get(key) for key in ("gid", "template", "text", "ellipse")])

    old_looks = {str(it.get("id")): looks(it) for it, _, _ in before.objects}
    for number, found in by_id.items():
        if len(found) == 1 and old_looks.get(number, looks(found[0][0])) != looks(found[0][0]):
            problems.append(f"object {number} has another tile, template or text")
    return problems


def problems_of(save: Save) -> list[str]:
    problems = []
    for file in save["files"]:
        path = Path(file["saved"])
        if path.suffix in (".toml", ".world"):
            continue
        before, saved = read(Path(file["before"])), read(path)
        if before.problems:
            FAULTY_FROM_THE_START.add(path)
        problems += structure_problems(before, saved, path in FAULTY_FROM_THE_START)
        if save["is_world"]:
            continue
        for expected, (_, tiles) in zip(save["layers"], saved.tile_layers, strict=True):
            problems += layer_problems(expected, tiles)
        problems += object_problems(save, before, saved, Sidecar(path))
    return problems
