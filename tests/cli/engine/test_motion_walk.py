import math
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, generated_walls, manifest, refused, run, same, write


def level(walk, kind="maze", size=(11, 11), **members):
    return write("walk.json",
                 {"map": {"generate": kind, "size": size}, "resolution": [16, 12], "path": {"walk": walk}, **members})


def cells_of(lines):
    return {(int(line["x"]), int(line["y"])) for line in lines}


def gap_to(walls, x, y):
    rows, columns = np.nonzero(walls)
    return np.hypot(x - np.clip(x, columns, columns + 1), y - np.clip(y, rows, rows + 1)).min()


@pytest.mark.parametrize("kind", ["maze", "rooms"])
@pytest.mark.parametrize("step, turn", [(0.25, 15), (1, 90), (0.1, 7), (0.4, 45), (0.3, 120)])
def test_each_action_does_what_it_says_and_no_wall_is_touched(kind, step, turn):
    for seed in range(3):
        lines = manifest(level({"frames": 300, "step": step, "turn": turn}, kind, seed=seed))
        walls = generated_walls(kind, (11, 11), seed)
        assert len(lines) == 300
        assert lines[-1]["action"] is None
        assert len(cells_of(lines)) >= 8
        for now, then in zip(lines, lines[1:]):
            ahead, angle = step * (now["action"] == "forward"), math.radians(now["heading"])
            heading = now["heading"] + {"forward": 0, "left": -turn, "right": turn}[now["action"]]
            assert (then["x"], then["y"], then["heading"]) == pytest.approx(
                (now["x"] + ahead * math.cos(angle), now["y"] + ahead * math.sin(angle), heading % 360))
            assert gap_to(walls, then["x"], then["y"]) > 0.2 - 1e-6


@pytest.mark.parametrize("kind", ["maze", "rooms"])
def test_exploring_comes_by_nearly_every_cell(kind):
    cells, walls = cells_of(manifest(level({"frames": 1500}, kind))), generated_walls(kind, (11, 11), 0)
    assert all(any(abs(x - a) + abs(y - b) <= 1 for a, b in cells) for y, x in zip(*np.nonzero(~walls)))


def test_the_seed_chooses_start_and_way_and_more_frames_only_add():
    fixed = write("fixed.json", {"map": ["." * 9] * 9, "path": {"walk": {"frames": 60}}})
    walks = [manifest(fixed, "--set", f"seed={seed}") for seed in range(8)]
    assert len({(lines[0]["x"], lines[0]["y"]) for lines in walks}) > 5
    assert manifest(fixed, "--set", "seed=7", "--set", "path.walk.frames=200")[:59] == walks[7][:59]
    placed = [manifest(fixed, "--set", f"seed={seed}", "--set", 'player={"x": 4.5, "y": 4.5, "heading": 20}')
              for seed in range(8)]
    assert {(lines[0]["x"], lines[0]["heading"]) for lines in placed} == {(4.5, 20)}
    assert len({(lines[-1]["x"], lines[-1]["y"]) for lines in placed}) > 3


def test_a_start_is_never_in_a_pocket():
    pockets = write("pockets.json", {"map": ["#########", "#.#.....#", "###.....#", "#.#.....#", "#########"],
                                     "path": {"walk": {"frames": 1}}})
    assert all(manifest(pockets, "--set", f"seed={seed}")[0]["x"] > 3 for seed in range(25))


def test_a_goal_straight_ahead_takes_no_turn():
    lines = manifest(write("hall.json", {"map": ["#######", "#.....#", "#######"], "player": {"x": 1.5, "y": 1.5},
                                         "path": {"walk": {"frames": 99, "goal": [5.5, 1.5]}}}))
    assert [line["action"] for line in lines] == ["forward"] * 16 + [None]
    assert lines[-1]["x"] == 5.5


@pytest.mark.parametrize("kind", ["maze", "rooms"])
@pytest.mark.parametrize("gait", [{}, {"step": 1, "turn": 90}, {"step": 0.37, "turn": 50}], ids=str)
def test_a_goal_is_reached_or_the_frames_run_out(kind, gait):
    for seed in range(3):
        last = manifest(level({"goal": [19.5, 19.5], **gait}, kind, (21, 21), seed=seed))[-1]
        assert math.hypot(last["x"] - 19.5, last["y"] - 19.5) <= 0.75 * gait.get("step", 0.25)
    short = level({"goal": [19.5, 19.5], "frames": 5, **gait}, kind, (21, 21), player={"x": 1.5, "y": 1.5})
    assert len(manifest(short)) == 5
    assert "before it reaches its goal" in run("check", short).stderr


def test_a_walk_goes_round_solids_and_up_steps():
    legend = {"o": {"solids": [{"circle": [0.5, 0.5, 0.45]}]},
              "s": {"sprite": {"texture": 1, "solid": True, "width": 0.8}}, "u": {"floor_height": 0.25}}
    lines = manifest(write("yard.json", {"map": ["#########", "#.......#", "#.o.s.uu#", "#.......#", "#########"],
                                         "legend": legend, "player": {"x": 1.3, "y": 2.5},
                                         "path": {"walk": {"goal": [7.5, 2.5]}}}))
    assert min(math.hypot(line["x"] - 2.5, line["y"] - 2.5) for line in lines) > 0.649
    assert min(math.hypot(line["x"] - 4.5, line["y"] - 2.5) for line in lines) > 0.599
    assert (lines[0]["z"], lines[-1]["z"]) == (0.5, 0.75)


def test_doors_stay_as_they_are():
    door = write("door.json", {"map": ["#####", "#.D.#", "#####"], "legend": {"D": {"door": 2}},
                               "player": {"x": 1.5, "y": 1.5}, "path": {"walk": {"goal": [3.5, 1.5]}}})
    assert "opens no doors" in refused("check", door)
    assert manifest(door, "--set", "legend.D.open=1")[-1]["x"] == 3.5
    assert max(line["x"] for line in manifest(door, "--set", 'path.walk={"frames": 100}')) < 2.5


@pytest.mark.parametrize("example", ["courtyard", "crypt", "dungeon", "maze", "temple"])
def test_the_examples_can_be_explored(example):
    assert len(cells_of(manifest(ROOT / f"examples/{example}.json", "--set", 'path={"walk": {"frames": 400}}'))) >= 6


def test_a_manifest_with_actions_replays():
    walk = level({"frames": 30})
    run("path", walk, "-o", "a.npy", "--manifest", "frames.jsonl")
    run("path", walk, "-o", "b.npy", "--poses", "frames.jsonl")
    assert same(np.load("a.npy"), np.load("b.npy"))
    assert '"action": "' in Path("frames.jsonl").read_text()


@pytest.mark.parametrize("walk, members, words", [
    ({}, {}, "/walk/frames"), ({"frames": 0}, {}, "/walk/frames"), ({"frames": 5, "turn": 0}, {}, "/walk/turn"),
    ({"frames": 5, "step": 0}, {}, "/walk/step"), ({"goal": [0.5, 0.5]}, {}, "inside the wall"),
    ({"goal": [50, 1]}, {}, "off the map"), ({"frames": 5}, {"map": ["##"]}, "no open cell"),
    ({"goal": [2.5, 0.5]}, {"map": [".#."], "player": {"x": 0.5, "y": 0.5}}, "found no way"),
])
def test_a_bad_walk_is_refused_with_its_cause(walk, members, words):
    assert words in refused("check", level(walk, **members))
