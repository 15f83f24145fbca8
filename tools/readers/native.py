"""Reads Aseprite files and Teeworlds or DDNet maps with none of tilehit's code, to judge its saves.

`python3 native.py FILE...` prints the problems of each file, and fails if there are any.
"""

from __future__ import annotations

import hashlib
import struct
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]


class Damaged(Exception):
    """The file can't be read any further."""


class Cursor:
    """Reads little-endian fields, one after the other."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.place = 0

    def take(self, count: int) -> bytes:
        if count < 0 or self.place + count > len(self.data):
            raise Damaged(f"{count} bytes are needed at {self.place}, of {len(self.data)}")
        self.place += count
        return self.data[self.place - count : self.place]

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def number(self, layout: str) -> int:
        return int(self.fields(layout)[0])

    def text(self) -> str:
        return self.take(self.number("H")).decode(errors="replace")

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.place)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def inflate(data: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(data)
    except zlib.error as error:
        raise Damaged(f"compressed data is damaged: {error}") from error


# Aseprite

LAYER, CEL, CEL_EXTRA, EXTERNAL_FILES = 0x2004, 0x2005, 0x2006, 0x2008
USER_DATA, SLICE, TILESET = 0x2020, 0x2022, 0x2023
LAYER_KINDS = {0: "image", 1: "group", 2: "tilemap"}
# The layouts of the types of property that have a fixed length, from type 0 on.
PROPERTY_LAYOUTS = dict(enumerate(["", "?", "b", "B", "h", "H", "i", "I", "q", "Q", "i", "f", "d"]))
PROPERTY_LAYOUTS |= {0x0E: "2i", 0x0F: "2i", 0x10: "4i", 0x13: "16B"}


def read_property(cursor: Cursor, kind: int) -> tuple[int, Any]:
    """A property as its type and its value."""
    if kind in PROPERTY_LAYOUTS:
        numbers = cursor.fields(PROPERTY_LAYOUTS[kind])
        if kind == 0x0A:
            return kind, numbers[0] / 65536
        return kind, numbers[0] if len(numbers) == 1 else numbers
    if kind == 0x0D:
        return kind, cursor.text()
    if kind == 0x11:
        count, shared = cursor.fields("IH")
        return kind, [read_property(cursor, shared or cursor.number("H")) for _ in range(count)]
    if kind == 0x12:
        return kind, read_properties(cursor)
    raise Damaged(f"there is no type of property {kind}")


def read_properties(cursor: Cursor) -> Record:
    properties = {}
    for _ in range(cursor.number("I")):
        name = cursor.text()
        properties[name] = read_property(cursor, cursor.number("H"))
    return properties


def read_user_data(cursor: Cursor) -> Record:
    flags = cursor.number("I")
    text = cursor.text() if flags & 1 else ""
    color = cursor.fields("4B") if flags & 2 else None
    maps = {}
    if flags & 4:
        start = cursor.place
        size, count = cursor.fields("II")
        for _ in range(count):
            key = cursor.number("I")
            maps[key] = read_properties(cursor)
        if cursor.place - start != size:
            raise Damaged(f"properties claim {size} bytes, and have {cursor.place - start}")
    return {"text": text, "color": color, "properties": maps}


class SpriteReader:
    """Gathers the chunks of a sprite as Aseprite does."""

    def __init__(self, data: bytes) -> None:
        file = Cursor(data)
        size, magic, frames, width, height, depth, flags = Cursor(file.take(128)).fields("I5HI")
        if magic != 0xA5E0 or depth not in (8, 16, 32) or 0 in (width, height):
            raise Damaged("the header is wrong")
        self.size = (width, height)
        self.frames: int = frames
        self.bytes_a_pixel: int = depth // 8
        self.has_uuids = bool(flags & 4)
        self.layers: list[Record] = []
        self.slices: list[Record] = []
        self.tilesets: dict[int, Record] = {}
        self.external_files: set[int] = set()
        self.others: list[tuple[int, int, str]] = []
        self.problems: list[str] = []
        # What the next user data or cel extra belongs to, if that is a layer, a cel or a slice.
        self.owner: Record | None = None
        if size != len(data):
            self.problems.append(f"the header claims {size} bytes, of {len(data)}")
        for frame in range(frames):
            self.read_frame(Cursor(file.take(file.number("I") - 4)), frame)

    def read_frame(self, cursor: Cursor, frame: int) -> None:
        magic, old_count, _duration, count = cursor.fields("HHH2xI")
        if magic != 0xF1FA:
            raise Damaged(f"frame {frame} has the wrong magic number")
        for _ in range(count or old_count):
            length, kind = cursor.fields("IH")
            self.read_chunk(kind, Cursor(cursor.take(length - 6)), frame)
        if cursor.rest():
            self.problems.append(f"frame {frame} has bytes after its last chunk")

    def read_chunk(self, kind: int, chunk: Cursor, frame: int) -> None:
        if kind == LAYER:
            self.owner = self.read_layer(chunk)
        elif kind == CEL:
            self.owner = self.read_cel(chunk, frame)
        elif kind == SLICE:
            self.owner = self.read_slice(chunk)
        elif kind == CEL_EXTRA and self.owner is not None:
            flags, *bounds = chunk.fields("I4i")
            if flags & 1:
                self.owner["precise_bounds"] = tuple(part / 65536 for part in bounds)
        elif kind == USER_DATA and self.owner is not None:
            self.owner["user_data"] = read_user_data(chunk)
            for key in self.owner["user_data"]["properties"]:
                if key != 0 and key not in self.external_files:
                    self.problems.append(f"user data names extension {key}, which isn't listed")
        else:
            self.owner = None
            self.others.append((frame, kind, digest(chunk.data)))
            if kind == TILESET:
                number, flags, count, width, height = chunk.fields("IIIHH")
                self.tilesets[number] = {"flags": flags, "count": count, "size": (width, height)}
            elif kind == EXTERNAL_FILES:
                for _ in range(chunk.number("I8x")):
                    self.external_files.add(chunk.number("I8x"))
                    chunk.text()

    def read_layer(self, chunk: Cursor) -> Record:
        flags, kind, depth, blend, opacity = chunk.fields("HHH4xHB3x")
        name = chunk.text()
        tileset = chunk.number("I") if kind == 2 else None
        uuid = chunk.take(16).hex() if self.has_uuids else None
        if kind not in LAYER_KINDS or (tileset is not None and tileset not in self.tilesets):
            raise Damaged(f"layer {name!r} is of no known kind, or comes before its tileset")
        # The layer before this one gives the groups that are open.
        open_groups: list[str] = []
        if self.layers:
            last = self.layers[-1]
            open_groups = last["groups"] + ([last["name"]] if last["kind"] == "group" else [])
        if depth > len(open_groups):
            self.problems.append(f"layer {name!r} is inside a layer that is no group")
        if flags & 8 and self.layers:
            self.problems.append(f"the background {name!r} is not the lowest layer")
        if uuid and int(uuid, 16) and any(layer["uuid"] == uuid for layer in self.layers):
            self.problems.append(f"layer {name!r} has the UUID of another")
        layer = {
            "name": name,
            "kind": LAYER_KINDS[kind],
            "groups": open_groups[:depth],
            "uuid": uuid,
            "flags": flags,
            "blend": blend,
            "opacity": opacity,
            "tileset": tileset,
            "user_data": None,
            "cels": {},
        }
        self.layers.append(layer)
        return layer

    def read_cel(self, chunk: Cursor, frame: int) -> Record:
        number, x, y, opacity, kind, z_index = chunk.fields("HhhBHh5x")
        if number >= len(self.layers) or self.layers[number]["kind"] == "group":
            raise Damaged(f"a cel of frame {frame} is in layer {number}, which can't have one")
        layer = self.layers[number]
        where = f"the cel of {layer['name']!r} in frame {frame}"
        cel: Record = {"position": (x, y), "opacity": opacity, "z_index": z_index, "link": None}
        if kind == 1:
            cel["link"] = chunk.number("H")
            named = layer["cels"].get(cel["link"])
            if named is None:
                self.problems.append(f"{where} is linked to no cel")
                return cel
            if (named["position"], named["opacity"]) != ((x, y), opacity):
                self.problems.append(f"{where} differs from the cel that it is linked to")
            cel |= {key: named[key] for key in ("size", "pixels", "stored_tiles")}
        else:
            if (kind == 3) != (layer["kind"] == "tilemap"):
                raise Damaged(f"{where} is of the wrong kind for its layer")
            cel |= {"size": chunk.fields("HH"), "pixels": None, "stored_tiles": {}}
            if kind == 3:
                cel["stored_tiles"] = self.read_tiles(chunk, cel["size"], layer, where)
            else:
                pixels = chunk.rest() if kind == 0 else inflate(chunk.rest())
                if len(pixels) < cel["size"][0] * cel["size"][1] * self.bytes_a_pixel:
                    self.problems.append(f"{where} has too few pixels")
                cel["pixels"] = digest(pixels)
        is_background = layer["flags"] & 8 and layer["kind"] == "image"
        if is_background and (cel["position"], cel["size"]) != ((0, 0), self.size):
            self.problems.append(f"{where} is a background, and is not just the canvas")
        if frame in layer["cels"]:
            self.problems.append(f"{where} is there twice")
        layer["cels"][frame] = cel
        return cel

    def read_tiles(
        self, chunk: Cursor, size: tuple[int, int], layer: Record, where: str
    ) -> dict[tuple[int, int], tuple[int, int]]:
        bits, id_mask, *flip_masks = chunk.fields("H4I10x")
        if bits != 32:
            self.problems.append(f"{where} has {bits} bits a tile, and Aseprite reads only 32")
            return {}
        tileset = self.tilesets[layer["tileset"]]
        tiles = {}
        words = Cursor(inflate(chunk.rest())).fields(f"{size[0] * size[1]}I")
        for index, word in enumerate(words):
            if word == 0xFFFFFFFF or (tileset["flags"] & 4 and word & id_mask == 0):
                continue
            flips = sum(1 << bit for bit, mask in enumerate(flip_masks) if word & mask)
            tiles[index % size[0], index // size[0]] = (word & id_mask, flips)
        if any(tile >= tileset["count"] for tile, _ in tiles.values()):
            self.problems.append(f"{where} has a tile that its tileset lacks")
        return tiles

    def read_slice(self, chunk: Cursor) -> Record:
        count, flags = chunk.fields("II4x")
        name = chunk.text()
        keys = {}
        for _ in range(count):
            frame = chunk.number("I")
            keys[frame] = {
                "bounds": chunk.fields("iiII"),
                "center": chunk.fields("iiII") if flags & 1 else None,
                "pivot": chunk.fields("ii") if flags & 2 else None,
            }
        self.slices.append({"name": name, "keys": keys, "user_data": None})
        return self.slices[-1]

    def tiles_of(self, layer: Record, frame: int) -> dict[tuple[int, int], tuple[int, int]]:
        cel = layer["cels"].get(frame)
        if cel is None or layer["kind"] != "tilemap":
            return {}
        width, height = self.tilesets[layer["tileset"]]["size"]
        left, top = cel["position"][0] // max(width, 1), cel["position"][1] // max(height, 1)
        return {(left + x, top + y): tile for (x, y), tile in cel["stored_tiles"].items()}

    def slices_in(self, frame: int) -> list[Record]:
        shown = []
        for one in self.slices:
            begun = [first for first in one["keys"] if first <= frame]
            if begun and 0 not in one["keys"][max(begun)]["bounds"][2:]:
                key = one["keys"][max(begun)]
                shown.append({"name": one["name"], "user_data": one["user_data"], **key})
        return shown

    def drawing_order(self, frame: int) -> list[int]:
        def rank(number: int) -> tuple[int, int]:
            z_index = self.layers[number]["cels"].get(frame, {}).get("z_index", 0)
            return number + z_index, z_index

        return sorted(range(len(self.layers)), key=rank)


def read_aseprite(path: str | Path, frame: int = 0) -> Record:
    """One frame of a sprite.

    - `size` is the canvas in pixels, and `frames` is how many frames there are.
    - `layers` are in the file's order, with their `name`, `kind`, `groups`, `uuid` and `cels`.
      Their `tiles` map each painted (column, row) to (id, flips), where the flips 1, 2 and 4
      are horizontal, vertical and diagonal. `order` has the layers' indices as they are drawn.
    - `slices` are those that the frame shows, with `name`, `bounds`, `center`, `pivot`,
      `user_data`.
    - `others` has (frame, type, digest) for each other chunk.
    """
    sprite = SpriteReader(Path(path).read_bytes())
    return {
        "size": sprite.size,
        "frames": sprite.frames,
        "layers": [{**layer, "tiles": sprite.tiles_of(layer, frame)} for layer in sprite.layers],
        "order": sprite.drawing_order(frame),
        "slices": sprite.slices_in(frame),
        "others": sprite.others,
        "problems": sprite.problems,
    }


# Teeworlds and DDNet

VERSION, INFO, IMAGE, GROUP, MAP_LAYER, SOUND, TYPE_NAME = 0, 1, 2, 4, 5, 7, 0xFFFF
AUTOMAPPER_UUID = bytes.fromhex("3e1b2716178c39789bd9b11ae0410dd8")
# The words of other items that name blocks.
BLOCK_WORDS = {INFO: (1, 2, 3, 4, 5), IMAGE: (4, 5), SOUND: (2, 3)}
# By a layer's role: its kind, the word that names its block, and the bytes of each tile.
ROLES = {
    0: ("tiles", 14, 4),
    1: ("game", 14, 4),
    2: ("tele", 18, 2),
    4: ("speedup", 19, 6),
    8: ("front", 20, 4),
    16: ("switch", 21, 4),
    32: ("tune", 22, 2),
}
# By a layer's type: its kind, the words of each record, and how many points a record starts with.
POINT_LAYERS = {3: ("quads", 38, 5), 9: ("sounds", 9, 1), 10: ("sounds", 13, 1)}


@dataclass
class Item:
    type: int
    id: int
    words: tuple[int, ...]


def as_bytes(words: tuple[int, ...]) -> bytes:
    return struct.pack(f">{len(words)}i", *words)


def name_in(words: tuple[int, ...]) -> str:
    letters = bytes(byte ^ 128 for byte in as_bytes(words)[:-1])
    return letters.split(b"\0")[0].decode(errors="replace")


class MapReader:
    """Gathers the groups and layers of a map as DDNet does."""

    def __init__(self, data: bytes) -> None:
        self.items: list[Item] = []
        self.blocks: list[bytes] = []
        self.groups: list[Record] = []
        self.layers: list[Record] = []
        self.problems: list[str] = []
        self.tile_blocks: set[int] = set()
        self.read_container(Cursor(data))
        if [item.words[:1] for item in self.of_type(VERSION)] != [(1,)]:
            self.problems.append("the map's version is not 1")
        for group in self.of_type(GROUP):
            self.read_group(group.words)
        self.read_automappers()
        games = [layer for layer in self.layers if layer["kind"] == "game"]
        if not games:
            raise Damaged("there is no game layer")
        self.size: tuple[int, int] = games[-1]["size"]
        self.check_physics(games[-1])

    def read_container(self, file: Cursor) -> None:
        magic, version, _, _, types, items, blocks, item_bytes, block_bytes = file.fields("4s8i")
        if (
            magic not in (b"DATA", b"ATAD")
            or version not in (3, 4)
            or min(types, items, blocks) < 0
        ):
            raise Damaged("the header is wrong")
        table = [file.fields("3i") for _ in range(types)]
        item_starts, block_starts = file.fields(f"{items}i"), file.fields(f"{blocks}i")
        sizes = file.fields(f"{blocks}i") if version == 4 else ()
        item_area, block_area = file.take(item_bytes), file.take(block_bytes)
        for start in item_starts:
            head = Cursor(item_area)
            head.take(start)
            number, kind, length = head.fields("HHI")
            self.items.append(Item(kind, number, head.fields(f"{length // 4}i")))
        listed = [
            (first + n, kind) for kind, first, count in table for n in range(min(count, items))
        ]
        if listed != [(index, item.type) for index, item in enumerate(self.items)]:
            self.problems.append("the table of types doesn't agree with the items")
        for index, start in enumerate(block_starts):
            end = block_starts[index + 1] if index + 1 < blocks else block_bytes
            block = inflate(block_area[start:end]) if version == 4 else block_area[start:end]
            if version == 4 and len(block) != sizes[index]:
                self.problems.append(f"block {index} is not of the size that it claims")
            self.blocks.append(block)

    def of_type(self, kind: int) -> list[Item]:
        return [item for item in self.items if item.type == kind]

    def block(self, number: int) -> bytes:
        if not 0 <= number < len(self.blocks):
            raise Damaged(f"there is no block {number}")
        return self.blocks[number]

    def read_group(self, words: tuple[int, ...]) -> None:
        items = self.of_type(MAP_LAYER)
        if len(words) < 7 or min(words[5:7]) < 0 or words[5] + words[6] > len(items):
            raise Damaged(f"group {len(self.groups)} has layers that the map lacks")
        for number in range(words[5], words[5] + words[6]):
            if any(layer["number"] == number for layer in self.layers):
                self.problems.append(f"layer {number} is in two groups")
            layer = self.read_layer(items[number].words, f"layer {number}")
            place = number - words[5]
            self.layers.append(
                {**layer, "number": number, "group": len(self.groups), "place": place}
            )
        self.groups.append(
            {
                "name": name_in(words[12:15]),
                "offset": words[1:3],
                "parallax": words[3:5],
                "clips": any(words[7:8]),
                "clip": words[8:12],
            }
        )

    def read_layer(self, words: tuple[int, ...], where: str) -> Record:
        if len(words) < 7:
            raise Damaged(f"{where} is too short")
        layer: Record = {
            "name": "",
            "kind": "unknown",
            "tiles": {},
            "points": [],
            "automapper": None,
        }
        if words[1] == 2:
            return layer | self.read_tile_layer(words, where)
        if words[1] not in POINT_LAYERS:
            return layer | {"rest": digest(as_bytes(words))}
        kind, length, points = POINT_LAYERS[words[1]]
        records = Cursor(self.block(words[5]) if words[4] > 0 else b"")
        rest = words[:5] + words[6:]
        for _ in range(words[4]):
            record = records.fields(f"{length}i")
            layer["points"] += [
                (record[2 * n] / 1024, record[2 * n + 1] / 1024) for n in range(points)
            ]
            rest += record[2 * points :]
        return layer | {"name": name_in(words[7:10]), "kind": kind, "rest": digest(as_bytes(rest))}

    def read_tile_layer(self, words: tuple[int, ...], where: str) -> Record:
        version, width, height, role = words[3:7]
        if role & 63 not in ROLES or not 2 <= version <= 4:
            raise Damaged(f"{where} has several roles, or an unknown version")
        kind, block_word, length = ROLES[role & 63]
        if version == 2 and block_word > 14:
            block_word -= 3
        if len(words) <= block_word:
            raise Damaged(f"{where} is too short")
        if min(width, height) < 2:
            self.problems.append(f"{where} has only {width} x {height} tiles")
        if words[block_word] in self.tile_blocks:
            self.problems.append(f"{where} shares its tiles with another layer")
        self.tile_blocks.add(words[block_word])
        data = self.block(words[block_word])
        if version == 4:
            runs = struct.iter_unpack("2sBB", data[: len(data) // 4 * 4])
            data = b"".join((tile + bytes([0, spare])) * (more + 1) for tile, more, spare in runs)
            if len(data) != 4 * width * height or kind not in ("tiles", "game"):
                self.problems.append(f"{where} has runs that DDNet can't unpack")
        if len(data) < length * width * height:
            raise Damaged(f"{where} has too few tiles")
        data = data[: length * width * height]

        is_plain = kind in ("tiles", "game", "front")
        if is_plain and (any(data[2::4]) or any(data[3::4])):
            self.problems.append(f"{where} has a tile whose spare bytes are not zero")
        # A plain tile starts with its id, and the others have it in their second or third byte.
        ids = data[0 if is_plain else 2 if kind == "speedup" else 1 :: length]
        tiles = {}
        for index, tile_id in enumerate(ids):
            if tile_id:
                record = data[index * length : index * length + (2 if is_plain else length)]
                tiles[index % width, index // width] = tuple(record)
        name = name_in(words[15:18]) if version >= 3 else ""
        rest = digest(as_bytes(words[:4] + words[6:14]))
        return {"name": name, "kind": kind, "size": (width, height), "tiles": tiles, "rest": rest}

    def automapper_type(self) -> int:
        names = self.of_type(TYPE_NAME)
        return next((item.id for item in names if as_bytes(item.words[:4]) == AUTOMAPPER_UUID), -1)

    def read_automappers(self) -> None:
        by_place: dict[tuple[int, ...], Record] = {
            (layer["group"], layer["place"]): layer for layer in self.layers
        }
        for item in self.of_type(self.automapper_type()):
            layer = by_place.get(item.words[1:3])
            if layer is not None and layer["kind"] == "tiles":
                layer["automapper"] = item.words[3:]
            elif item.words[3:4] != (-1,):
                self.problems.append(f"automapper rules {item.id} lead to no layer of art")

    def check_physics(self, game: Record) -> None:
        for layer in self.layers:
            is_physics = layer["kind"] in ("tele", "speedup", "front", "switch", "tune")
            if is_physics and layer["size"] != self.size:
                self.problems.append(f"the {layer['kind']} layer has not the game layer's size")
        group = self.groups[game["group"]]
        if (
            any(group["offset"] + group["clip"])
            or group["clips"]
            or group["parallax"] != (100, 100)
        ):
            self.problems.append("the game group has an offset, a parallax or a clip")

    def others(self) -> list[tuple[int, int, str]]:
        digests = []
        for item in self.items:
            if item.type in (GROUP, MAP_LAYER, self.automapper_type()):
                continue
            parts = []
            for place, word in enumerate(item.words):
                is_block = place in BLOCK_WORDS.get(item.type, ()) and 0 <= word < len(self.blocks)
                parts.append(self.blocks[word] if is_block else as_bytes((word,)))
            digests.append((item.type, item.id, digest(b"".join(parts))))
        return digests


def read_map(path: str | Path) -> Record:
    """A map.

    - `size` is the game layer's, in tiles.
    - `groups` have a `name`, an `offset`, a `parallax`, whether each `clips`, and its `clip`.
    - `layers` have a `name`, a `kind`, a `group`, their `automapper` rules and a digest of the
      `rest`. Their `tiles` map each painted (column, row) to the tile's bytes, which are (id,
      flags) for art and in the game and front layers. The `points` of quads and sounds are in
      pixels. Where a group doesn't scroll, both are in the world, after the group's offset;
      cells are rounded down.
    - `others` has (type, id, digest) for each other item, with the blocks that it names.
    """
    reader = MapReader(Path(path).read_bytes())
    for layer in reader.layers:
        group = reader.groups[layer["group"]]
        left, top = (-part for part in group["offset"])
        if group["parallax"] == (100, 100) and (left, top) != (0, 0):
            tiles = layer["tiles"].items()
            layer["tiles"] = {(x + left // 32, y + top // 32): tile for (x, y), tile in tiles}
            layer["points"] = [(x + left, y + top) for x, y in layer["points"]]
    return {
        "size": reader.size,
        "groups": reader.groups,
        "layers": reader.layers,
        "slices": [],
        "others": reader.others(),
        "problems": reader.problems,
    }


def problems_of(path: str | Path) -> list[str]:
    """What Aseprite's or DDNet's loader would refuse or misplace in a file."""
    read = read_map if Path(path).suffix == ".map" else read_aseprite
    try:
        return list(read(path)["problems"])
    except Damaged as error:
        return [str(error)]


def main() -> int:
    lines = [f"{path}: {problem}" for path in sys.argv[1:] for problem in problems_of(path)]
    for line in lines:
        print(line)
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())
