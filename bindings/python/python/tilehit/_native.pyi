"""Positions are in pixels, y points down, and a box is its centre and its whole size."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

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
    "Races",
    "Replay",
    "Report",
    "Search",
    "Tee",
    "TeeWorld",
    "Walker",
]

_Pair: TypeAlias = tuple[float, float]
_Vector: TypeAlias = Sequence[float] | NDArray[Any]
_Cell: TypeAlias = Sequence[int]
_Path: TypeAlias = str | PathLike[str]
_Floats: TypeAlias = NDArray[np.float32]
_Truths: TypeAlias = NDArray[np.bool_]
_Response: TypeAlias = Literal["slide", "stop", "bounce", "pass"]
_Rules: TypeAlias = Literal["0.6", "0.7"]

@final
class Contact:
    """Where a box or a ray met something."""

    def __eq__(self, other: object, /) -> bool: ...
    @property
    def time(self) -> float:
        """From 0 to 1."""
    @property
    def position(self) -> _Pair:
        """The centre of the box then."""
    @property
    def point(self) -> _Pair: ...
    @property
    def normal(self) -> _Pair: ...
    @property
    def cell(self) -> tuple[int, int]: ...
    @property
    def tile(self) -> str: ...
    @property
    def outline(self) -> int | None: ...
    @property
    def body(self) -> int | None: ...
    @property
    def started_inside(self) -> bool: ...

@final
class Moved:
    """The outcome of a swept move."""

    def __eq__(self, other: object, /) -> bool: ...
    @property
    def position(self) -> _Pair: ...
    @property
    def velocity(self) -> _Pair:
        """The motion as the contacts left it."""
    @property
    def on_floor(self) -> bool: ...
    @property
    def on_wall(self) -> bool: ...
    @property
    def on_ceiling(self) -> bool: ...
    @property
    def started_inside(self) -> bool: ...
    @property
    def contacts(self) -> list[Contact]: ...
    @property
    def sensors(self) -> list[str]:
        """The deadly or tagged tiles that it passed through."""

@final
class Report:
    """What happened to a character in a step."""

    def __eq__(self, other: object, /) -> bool: ...
    @property
    def events(self) -> list[str]:
        """Such as "landed" and "touched-death"."""
    @property
    def contacts(self) -> list[Contact]: ...
    @property
    def ground(self) -> Contact | None: ...
    @property
    def tags(self) -> int:
        """The tags that it passed through, a bit each."""

@final
class Entity:
    """An object in a level's file."""

    @property
    def kind(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def class_name(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def layer(self) -> str: ...
    @property
    def position(self) -> _Pair: ...
    @property
    def size(self) -> _Pair: ...
    @property
    def path(self) -> list[_Pair]: ...
    @property
    def properties(self) -> dict[str, Any]: ...

@final
class Tee:
    """A tee of Teeworlds, as it was when it was asked for."""

    def __eq__(self, other: object, /) -> bool: ...
    @property
    def position(self) -> _Pair: ...
    @property
    def velocity(self) -> _Pair: ...
    @property
    def hook_state(self) -> int:
        """-1 retracted, 0 idle, 1 to 3 retracting, 4 flying, 5 grabbed."""
    @property
    def hook_tip(self) -> _Pair: ...
    @property
    def hooked_tee(self) -> int | None: ...
    @property
    def air_jump_used(self) -> bool: ...
    @property
    def events(self) -> list[str]:
        """Those of the last tick, such as "jumped"."""

@final
class DdnetTee:
    """A tee of DDNet, as it was when it was asked for."""

    def __eq__(self, other: object, /) -> bool: ...
    @property
    def position(self) -> _Pair: ...
    @property
    def velocity(self) -> _Pair: ...
    @property
    def hook_state(self) -> int:
        """-1 retracted, 0 idle, 1 to 3 retracting, 4 flying, 5 grabbed."""
    @property
    def hook_tip(self) -> _Pair: ...
    @property
    def hooked_tee(self) -> int | None: ...
    @property
    def air_jump_used(self) -> bool: ...
    @property
    def events(self) -> list[str]:
        """Those of the last tick, such as "jumped"."""
    @property
    def freeze(self) -> int:
        """The ticks until it thaws."""
    @property
    def weapon(self) -> str: ...
    @property
    def abilities(self) -> list[str]: ...
    @property
    def race_ticks(self) -> int | None:
        """The time of its race so far, or at the finish."""
    @property
    def has_finished(self) -> bool: ...

@final
class Grid:
    """Tiles and outlines, and the swept queries on them."""

    def __new__(cls, solid: _Truths, tile_size: _Vector = ..., origin: _Vector = ...) -> Self:
        """From an array of rows. Tiles are 32 px by default, from (0, 0)."""
    @property
    def size(self) -> tuple[int, int]:
        """Its columns and rows."""
    @property
    def tile_size(self) -> _Pair: ...
    @property
    def origin(self) -> _Pair: ...
    def flags(self) -> NDArray[np.uint8]:
        """Rows of tiles: 1 for solid, plus 2 for death, plus 4 for no-hook."""
    def __getitem__(self, cell: _Cell, /) -> str:
        """The kind at a column and a row, such as "solid" or "one-way+tag0"."""
    def __setitem__(self, cell: _Cell, kind: str, /) -> None: ...
    def add_outline(
        self, corners: Sequence[_Vector], *, closed: bool = True, kind: str = "solid"
    ) -> int: ...
    def remove_outline(self, id: int) -> None: ...
    def overlaps(self, center: _Vector, size: _Vector) -> bool: ...
    def cast_ray(self, origin: _Vector, delta: _Vector) -> Contact | None: ...
    def cast_box(self, center: _Vector, size: _Vector, delta: _Vector) -> Contact | None: ...
    def move(
        self,
        center: _Vector,
        size: _Vector,
        delta: _Vector,
        response: _Response = "slide",
        elasticity: float = 0.0,
    ) -> Moved: ...
    def push_out(self, center: _Vector, size: _Vector, max_distance: float) -> _Pair | None:
        """The shortest push that makes a box clear."""
    def slide_boxes(self, boxes: _Floats, size: _Vector) -> _Floats:
        """From rows of x, y, dx and dy to the same after the move."""
    def cast_rays(self, rays: _Floats) -> _Floats:
        """From rows of x, y, dx and dy to the time and the normal. A miss takes infinite time."""

@final
class Classic:
    """Teeworlds' CCollision, on a grid with 32 px tiles from (0, 0)."""

    def __new__(cls, grid: Grid, rules: _Rules = "0.6") -> Self: ...
    def collision_at(self, position: _Vector) -> int: ...
    def test_box(self, center: _Vector, size: _Vector) -> bool: ...
    def intersect_line(self, start: _Vector, end: _Vector) -> tuple[int, _Pair, _Pair] | None:
        """The flags, the first blocked sample, and the one before it."""
    def move_point(
        self, position: _Vector, velocity: _Vector, elasticity: float = 0.0
    ) -> tuple[_Pair, _Pair, int]:
        """The new position and velocity, and the bounces."""
    def move_box(
        self, center: _Vector, size: _Vector, velocity: _Vector, elasticity: float = 0.0
    ) -> tuple[_Pair, _Pair, bool]:
        """The new centre and velocity, and under 0.7 whether it met death."""
    def move_boxes(self, boxes: _Floats, size: _Vector, elasticity: float = 0.0) -> _Floats:
        """From rows of x, y, dx and dy to the same after the move."""
    def intersect_lines(self, lines: _Floats) -> _Floats:
        """From rows of two points to the flags, the blocked sample and the one before it.

        A miss has 0, and the line's end twice.
        """

@final
class Level:
    """A level of any format."""

    def __new__(cls, path: _Path, **options: object) -> Self:
        """The options are level, stitch, layer, rules (a file), solid (a list of tile ids),
        shapes_from_pixels, tile_size (a number or a pair), outside and allow_no_collision.
        """
    @classmethod
    def from_bytes(cls, data: bytes) -> Self: ...
    @property
    def grid(self) -> Grid:
        """Changes to it are changes to the level."""
    @property
    def spawns(self) -> list[_Pair]: ...
    @property
    def entities(self) -> list[Entity]: ...
    @property
    def warnings(self) -> list[str]: ...
    def save(self, path: _Path) -> list[str]:
        """As .thit, .txt or .map. Returns what the format has lost."""
    def picture(
        self, *, scale: float | None = None, region: _Vector | None = None, art: bool = True
    ) -> NDArray[np.uint8]:
        """Rows of RGBA pixels, with the collision. A region is its left, top, right and bottom."""

@final
class Bodies:
    """Boxes that collide with a grid and with each other."""

    def __new__(cls, *, top_down: bool = False) -> Self: ...
    def add(
        self,
        role: Literal["fixed", "actor", "pushable", "trigger"],
        center: _Vector,
        size: _Vector,
        *,
        kind: str | None = None,
        groups: int = 1,
        ignoring: int = 0,
        response: _Response = "slide",
        elasticity: float = 0.0,
    ) -> int:
        """Returns its id. `groups` and `ignoring` have a bit for each group."""
    def remove(self, id: int) -> None: ...
    def __len__(self) -> int: ...
    def center(self, id: int) -> _Pair: ...
    def place(self, id: int, center: _Vector) -> None: ...
    def move(self, grid: Grid, id: int, delta: _Vector) -> Moved: ...
    def walk(self, grid: Grid, id: int, delta: _Vector) -> _Pair:
        """Moves it, and lets it push crates. Returns its new centre."""
    def drive(self, grid: Grid, moves: Sequence[tuple[int, _Vector]]) -> list[tuple[int, int]]:
        """Moves fixed bodies, which carry and push. Returns who was crushed, and by which."""
    def overlapping(self, center: _Vector, size: _Vector) -> list[int]: ...
    def cast_ray(
        self, grid: Grid, origin: _Vector, delta: _Vector, *, without: int | None = None
    ) -> Contact | None: ...
    def trigger_events(self) -> list[tuple[int, int, bool]]:
        """Since the last call: the trigger, the body, and whether it entered or left."""

@final
class Platformer:
    """A character that runs, jumps, climbs and swims."""

    def __new__(cls, position: _Vector, tile_size: _Vector, **settings: float) -> Self: ...
    def set(self, name: str, value: float) -> None:
        """Changes a setting, such as "jump_speed" or "width"."""
    @property
    def position(self) -> _Pair: ...
    @property
    def velocity(self) -> _Pair: ...
    @property
    def size(self) -> _Pair: ...
    @property
    def is_grounded(self) -> bool: ...
    def teleport(self, position: _Vector) -> None: ...
    def launch(self, velocity: _Vector) -> None: ...
    def step(
        self,
        grid: Grid,
        direction: float = 0.0,
        jump: bool = False,
        vertical: float = 0.0,
        *,
        among: tuple[Bodies, int] | None = None,
    ) -> Report:
        """One tick. `among` is a set of bodies, and its own actor there."""

@final
class Walker:
    """A character that is seen from above."""

    def __new__(cls, center: _Vector, size: _Vector, corner_rounding: float = 0.0) -> Self: ...
    @property
    def position(self) -> _Pair: ...
    def step(
        self, grid: Grid, delta: _Vector, *, among: tuple[Bodies, int] | None = None
    ) -> Report: ...

@final
class TeeWorld:
    """Up to 64 tees of Teeworlds."""

    def __new__(cls, rules: _Rules = "0.6") -> Self: ...
    def add(self, position: _Vector) -> int: ...
    def remove(self, id: int) -> None: ...
    def tune(self, name: str, value: float) -> None: ...
    def set_input(
        self, id: int, direction: int = 0, jump: bool = False, hook: bool = False, aim: _Cell = ...
    ) -> None:
        """The keys that it holds from now on."""
    def push(self, id: int, force: _Vector) -> None: ...
    def tick(self, grid: Grid, ticks: int = 1) -> None: ...
    def tee(self, id: int) -> Tee: ...
    def __copy__(self) -> Self: ...

@final
class DdnetWorld:
    """Up to 128 players under DDNet's physics, on a level as it is now, with 32 px tiles."""

    def __new__(cls, level: Level, seed: Sequence[int] | None = None) -> Self:
        """The seed's two numbers choose among a teleporter's exits."""
    @property
    def now(self) -> int: ...
    @property
    def living(self) -> list[int]:
        """The players who have a tee."""
    def join(self) -> int:
        """Adds a player, who spawns in the next tick and after each death, if there is a spawn."""
    def spawn(self, id: int, position: _Vector) -> None: ...
    def kill(self, id: int) -> None: ...
    def set_input(
        self,
        id: int,
        direction: int = 0,
        jump: bool = False,
        hook: bool = False,
        aim: _Cell = ...,
        fire: bool = False,
    ) -> None: ...
    def give(self, id: int, weapon: str) -> None: ...
    def select(self, id: int, weapon: str) -> None: ...
    def tick(self, ticks: int = 1) -> None: ...
    def tee(self, id: int) -> DdnetTee: ...
    def __copy__(self) -> Self:
        """It shares the map, and so is cheap."""

@final
class Replay:
    """A recorded run. `str` gives its text."""

    def __new__(cls, text: str) -> Self: ...
    @staticmethod
    def open(path: _Path) -> Replay: ...
    def save(self, path: _Path) -> None: ...
    @property
    def ticks(self) -> int: ...
    def play(self, level: Level) -> NDArray[np.float64]:
        """A row for each character after each tick: the tick, its id, x, y, dx and dy."""

@final
class Course:
    """A level to race on, with the way to its finish worked out."""

    def __new__(cls, level: Level, start: _Cell | None = None, goal: _Cell | None = None) -> Self:
        """The cells take the place of the level's spawns and finish."""
    @property
    def length(self) -> float:
        """The pixels from the start to the finish, with freeze counted six times."""
    def _explore(self, task: bytes) -> bytes: ...

@final
class Search:
    """Not API: use `tilehit.search`."""

    def __new__(cls, course: Course, seed: int) -> Self: ...
    def task(self) -> bytes: ...
    def absorb(self, findings: bytes) -> None: ...
    def progress(self) -> tuple[bool, float, int]: ...
    def replay(self) -> Replay: ...

@final
class Races:
    """Not API: use the environments."""

    def __new__(
        cls,
        course: Course,
        count: int,
        players: int,
        *,
        ticks_per_step: int = 3,
        max_steps: int = 2000,
        weapons: bool = False,
        rays: int = 16,
        hook_probes: bool = False,
        crop: int = 0,
    ) -> Self: ...
    @property
    def observation_size(self) -> int: ...
    @property
    def choices(self) -> list[int]: ...
    def reset(self, seed: int | None) -> _Floats: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[_Floats, _Floats, _Truths, _Truths, _Truths]: ...
    def positions(self) -> _Floats: ...
    def is_like(self, other: Races) -> bool: ...
    def __copy__(self) -> Self: ...
