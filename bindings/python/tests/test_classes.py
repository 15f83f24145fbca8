"""What each class does, and what it refuses."""

import copy
import math
import pickle
import signal
import threading
import time

import numpy as np
import pytest
import tilehit


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def test_swept_queries_alone_and_in_batches(corridor):
    grid = again(corridor.grid)
    moved = grid.move((112, 48), (20, 20), (-70, 100))
    assert (moved.position, moved.on_floor, moved.sensors) == ((42, 86), True, ["death"])
    assert grid.slide_boxes(np.float32([[112, 48, -70, 100]]), (20, 20)).tolist() == [
        [42, 86, -70, 0]
    ]
    ledge = grid.add_outline([(100, 64), (200, 64)], closed=False)
    assert grid.cast_ray((150, 48), (0, 64)).outline == ledge
    grid.remove_outline(ledge)
    rays = np.float32([[150, 48, 0, 64], [150, 48, 1, 1]])
    assert grid.cast_rays(rays).tolist() == [[0.75, 0, -1], [math.inf, 0, 0]]
    assert grid.push_out((150, 90), (20, 20), 8) == (0, -4)
    assert grid.cast_rays(np.empty((0, 4), np.float32)).shape == (0, 3)


def test_a_level_keeps_edits_to_its_grid(corridor, tmp_path):
    corridor.grid[5, 1] = "no-hook"
    assert corridor.save(tmp_path / "a.txt") == []
    for level in again(corridor), tilehit.Level(tmp_path / "a.txt"):
        assert (level.grid[5, 1], level.grid.flags()[1, 5]) == ("no-hook", 5)
    picture = corridor.picture(scale=0.5)
    assert picture.shape == (64, 160, 4)
    assert (picture[24, 88] != picture[24, 120]).any()


def test_the_tile_under_an_outline_is_the_true_one_and_not_its_stand_in():
    grid = tilehit.Level.from_bytes(b"; shape H solid rect 0 4 32 28\n.H.x\n####").grid
    grid.add_outline([(64, 0), (128, 0), (128, 32), (64, 32)])
    for each in grid, again(grid):
        assert [each[column, 0] for column in range(4)] == ["empty", "empty", "empty", "death"]
        assert each.flags().tolist() == [[0, 0, 0, 2], [1, 1, 1, 1]]
        assert each.cast_ray((48, -10), (0, 40)).point == (48, 4)


def test_any_byte_that_numpy_takes_for_true_is_solid():
    assert tilehit.Grid(np.uint8([[0, 1, 2, 255]]).view(bool)).flags().tolist() == [[0, 1, 1, 1]]


def test_options_may_be_lists(tmp_path):
    (tmp_path / "a.csv").write_text("1,2,3")
    grid = tilehit.Level(tmp_path / "a.csv", solid=[1, 3], tile_size=(16, 8)).grid
    assert (grid.flags().tolist(), grid.tile_size) == ([[1, 0, 1]], (16, 8))


def test_entities_and_options(root):
    level = tilehit.Level(root / "examples/keep/assets/keep.ldtk", stitch=True, layer=None)
    (lift,) = (entity for entity in level.entities if entity.name == "Lift")
    assert lift.properties == {"speed": 1.0, "route": lift.path}


def test_a_platformer_rides_a_lift_and_pickles(corridor):
    grid, bodies, hero = (
        corridor.grid,
        tilehit.Bodies(),
        tilehit.Platformer((150, 50), (32, 32), height=10),
    )
    lift = bodies.add("fixed", (150, 80), (64, 8))
    own = bodies.add("actor", hero.position, hero.size)
    events = [event for _ in range(30) for event in hero.step(grid, among=(bodies, own)).events]
    bodies, hero = again((bodies, hero))
    assert bodies.drive(grid, [(lift, (5, 0))]) == []
    assert hero.step(grid, among=(bodies, own)).ground.body == lift
    assert (events, hero.position, len(bodies)) == (["landed"], (155, 71), 2)


def test_a_walker_slides(corridor):
    walker = again(tilehit.Walker((150, 50), (20, 20)))
    assert walker.step(corridor.grid, (10, -50)).contacts[0].normal == (0, 1)
    assert walker.position == (160, 42)


def test_copies_of_a_ddnet_world_go_the_same_way(race):
    world = tilehit.DdnetWorld(tilehit.Level(race))
    world.set_input(world.join(), direction=1)
    world.tick(5)
    worlds = [world, copy.copy(world), again(world)]
    for each in worlds:
        each.tick(60)
    assert worlds[0].tee(0) == worlds[1].tee(0) == worlds[2].tee(0)
    assert world.tee(0).freeze > 0 and world.tee(0).race_ticks > 0


ROWS = np.zeros((3, 4), np.float32)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda level: level.grid.cast_rays(ROWS.astype(float)), TypeError, "float32, not float64"),
        (lambda level: level.grid.cast_rays([[1, 2, 3, 4]]), TypeError, "not list"),
        (lambda level: level.grid.cast_rays(ROWS[:, :3]), ValueError, r"\(n, 4\), not \(3, 3\)"),
        (lambda level: level.grid.cast_rays(ROWS[0]), ValueError, "shape"),
        (lambda level: level.grid.cast_rays(np.asfortranarray(ROWS)), ValueError, "contiguous"),
        (
            lambda level: level.grid.cast_rays(ROWS + np.float32([[0], [0], [np.nan]])),
            ValueError,
            "row 2.*NaN",
        ),
        (lambda level: level.grid.move((0, math.nan), (1, 1), (0, 0)), ValueError, "NaN"),
        (lambda level: level.grid.move((0, 0), (-1, 1), (0, 0)), ValueError, "size"),
        (lambda level: level.grid.__setitem__((99, 0), "solid"), ValueError, "99"),
        (lambda level: level.grid.remove_outline(7), KeyError, "outline 7"),
        (lambda level: level.picture(scale=0), ValueError, "scale"),
        (lambda level: level.picture(scale=1, region=(0, 0, 20000, 9)), ValueError, "too large"),
        (lambda level: tilehit.Bodies().move(level.grid, 3, (0, 0)), KeyError, "body 3"),
        (lambda level: tilehit.TeeWorld().tee(3), KeyError, "tee 3"),
        (lambda level: tilehit.DdnetWorld(level).set_input(3), KeyError, "player 3"),
        (lambda level: tilehit.Platformer((0, 0), (8, 8), charm=1), ValueError, "charm"),
        (
            lambda level: tilehit.Classic(tilehit.Grid(np.ones((1, 1), bool), (8, 8))),
            ValueError,
            "32",
        ),
        (lambda level: tilehit.Course(level, goal=(50, 50)), ValueError, "outside"),
        (lambda level: tilehit.Level("nowhere.tmx"), FileNotFoundError, "nowhere.tmx"),
        (lambda level: tilehit.Level(__file__, colour=1), ValueError, "colour"),
        (lambda level: tilehit.Replay("spawn 1"), ValueError, "line 1"),
        (lambda level: tilehit.Grid._load(b"\xff" * 9), ValueError, "damaged"),
    ],
)
def test_bad_input_is_named(corridor, call, error, words):
    with pytest.raises(error, match=words):
        call(corridor)


def test_ctrl_c_from_another_thread_stops_endless_work(corridor):
    world = tilehit.TeeWorld()
    world.add((100, 50))

    def interrupt():
        time.sleep(0.1)
        signal.raise_signal(signal.SIGINT)

    # A shell starts a job in the background with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        world.tick(corridor.grid, 10**15)
