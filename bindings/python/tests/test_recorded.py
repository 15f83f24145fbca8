"""The recorded answers, to the bit."""

import numpy as np
import pytest
import tilehit


def cases(path, kind):
    lines = [line for line in path.read_text().splitlines() if line.startswith(kind + " ")]
    assert lines, f"{path.name} has no case of the kind {kind}"
    for line in lines:
        question, answer = line.removeprefix(kind).split("=>")
        yield np.array(question.split(), np.float32), np.array(answer.split(), np.float32)


def bits(*parts):
    return np.hstack(parts).astype(np.float32).tobytes()


@pytest.mark.parametrize("rules", ["0.6", "0.7"])
@pytest.mark.parametrize("name", ["arena", "noise", "open", "wide"])
def test_classic_queries(root, name, rules):
    path = root / f"conformance/classic/{name}-{rules}.cases"
    walls = tilehit.Classic(tilehit.Level(path.with_name(f"{name}.txt")).grid, rules)
    lines, hits = zip(*cases(path, "line"), strict=True)
    assert walls.intersect_lines(np.array(lines)).tobytes() == bits(*hits)
    for line, hit in zip(lines, hits, strict=True):
        assert bits(*walls.intersect_line(line[:2], line[2:]) or (0, line[2:], line[2:])) == bits(
            hit
        )
    for move, end in cases(path, "move-box"):
        moved = walls.move_box(move[:2], move[4:6], move[2:4], move[6])
        assert bits(*moved)[: end.nbytes] == bits(end)
        assert walls.move_boxes(move[None, :4], move[4:6], move[6]).tobytes() == bits(end[:4])


@pytest.mark.parametrize("name", ["arena", "noise", "open", "wide"])
def test_classic_queries_that_all_rules_share(root, name):
    path = root / f"conformance/classic/{name}-0.6.cases"
    walls = tilehit.Classic(tilehit.Level(path.with_name(f"{name}.txt")).grid)
    for move, end in cases(path, "move-point"):
        assert bits(*walls.move_point(move[:2], move[2:4], move[4])) == bits(end)
    for point, flags in cases(path, "point"):
        assert walls.collision_at(point) == flags[0]
    for box, is_blocked in cases(path, "box"):
        assert walls.test_box(box[:2], box[2:]) == is_blocked[0]


@pytest.mark.parametrize(
    ("level", "run"),
    [("classic/arena.txt", "classic/arena-1"), ("ddnet/46-everything.map", "ddnet/46-everything")],
)
def test_replays(root, level, run):
    folder = root / "conformance"
    rows = tilehit.Replay.open(folder / f"{run}.replay").play(tilehit.Level(folder / level))
    lines = [line.split() for line in (folder / f"{run}.trace").read_text().splitlines()]
    recorded = np.array(
        [words[:4] for words in lines if words[1].isdigit() and len(words) > 6], float
    )
    assert len(recorded) > 100
    assert np.array_equal(np.floor(rows[:, :4] + 0.5), recorded)


def test_a_world_of_tees_by_hand(root):
    folder = root / "conformance/classic"
    grid, world = tilehit.Level(folder / "arena.txt").grid, tilehit.TeeWorld()
    lines = [line.split() for line in (folder / "arena-1.replay").read_text().splitlines()]
    inputs = {int(words[1]): list(map(int, words[3:])) for words in lines if words[0] == "input"}
    tee = world.add((80, 400))
    for tick, _, x, y, dx, dy, hook_state, *_ in np.loadtxt(folder / "arena-1.trace", int):
        if tick in inputs:
            direction, jump, hook, *aim = inputs[tick]
            world.set_input(tee, direction, bool(jump), bool(hook), aim)
        world.tick(grid)
        now = world.tee(tee)
        assert (now.position, now.velocity, now.hook_state) == (
            (x, y),
            (dx / 256, dy / 256),
            hook_state,
        )
