"""The server of `view`. tests/browser has its page."""

import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from served import Served, made_by
from support import ROOM, ROOT, contents, refused, rendered, run, same, save, scene, write

HALL = {
    "map": ["#########", "#...#...#", "#...D.s.#", "#...#...#", "#########"],
    "legend": {"D": {"door": 2}, "s": {"floor_height": 0.2}},
    "player": {"x": 2.5, "y": 2.5},
}


def camera(reply):
    return [reply["place"]["pose"][key] for key in ("x", "y", "z")]


def after(server, reply, **request):
    return server.frame(place=reply["place"], **request)


@pytest.mark.parametrize("name", [
    "examples/crypt.json", "examples/courtyard.json", "scenes/paths/events.json", "scenes/paths/keyframes.json",
    "scenes/solids/push.json", "scenes/walls/cell-size.json", "scenes/lens/minimap.json", "scenes/lens/quality.json",
])
def test_the_command_makes_the_picture_wherever_the_camera_goes(name):
    chance = random.Random(name)
    with Served("view", ROOT / name, "--size", "96x60") as server:
        reply = server.frame()
        assert same(reply["picture"], rendered(ROOT / name, "--size", "96x60"))
        for gait, channel, switches in [
            ("walking", "color", {}),
            ("flying", "depth", {"fisheye": "cosine", "rays": 24, "filter": "crisp"}),
            ("flying", "color", {"fisheye": "none", "projection": "angular", "fov": 300.5}),
        ]:
            if reply["path"] and gait == "flying":
                reply = server.frame(frame=chance.randrange(reply["path"]["frames"]), switches=switches)
                assert same(made_by(reply["command"]), reply["picture"])
            for _ in range(8):
                motion = {key: chance.uniform(-1, 1) * most
                          for key, most in dict(ahead=2, right=1, up=0.3, turn=90, tilt=10).items()}
                del reply["place"]["pose"]["fov"]
                reply = after(server, reply, motion=motion, gait=gait, channel=channel, switches=switches)
            assert same(made_by(reply["command"]), reply["picture"]), reply["command"]


@pytest.mark.linux_only("names")
def test_the_command_carries_the_options_and_an_odd_name():
    name = "-it's a $(scene)\n.json"
    scene(name, path={"keyframes": [{"time": 0, "fov": 40}, {"time": 1, "x": 2, "fov": 100}]})
    with Served("view", f"./{name}", "--set", "floor=#123456", "--fov", "80", "--fisheye", "none") as server:
        for request in [{}, {"frame": 20}, {"frame": 20, "switches": {"fov": 50}}, {"channel": "labels"}]:
            reply = server.frame(**request)
            assert same(made_by(reply["command"]), reply["picture"]), reply["command"]


def test_both_packings_hold_the_same_pixels():
    with Served("view", scene()) as server:
        assert same(server.frame(packing="png")["picture"], server.frame(packing="rgb")["picture"])


def test_it_walks_as_an_agent():
    with Served("view", scene(**HALL)) as server:
        at_door = server.frame(motion={"ahead": 5}, seeks_door=True)
        assert camera(at_door) == [4.3, 2.5, 0.5]
        assert at_door["door"] == {"cell": "4,2", "open": 0}
        at_door["place"]["pose"]["doors"] = {"4,2": 1}
        on_step = after(server, at_door, motion={"ahead": 2.2})
        assert camera(on_step) == [6.5, 2.5, 0.7]
        assert same(made_by(on_step["command"]), on_step["picture"])
        assert camera(after(server, on_step, motion={"ahead": 3, "right": 0.9})) == [7.8, 3.4, 0.5]
        assert "no door" in after(server, on_step, seeks_door=True)["note"]


def test_it_flies_through_walls_and_lands():
    with Served("view", scene(**HALL), "--pose", "3.5,1.5,0") as server:
        beyond = server.frame(gait="flying", motion={"ahead": 0.6, "up": 0.3})
        assert 5 <= camera(beyond)[0] < 5.1
        assert camera(after(server, beyond, gait="flying", motion={"up": 1, "right": -1})) == camera(beyond)
        assert camera(after(server, beyond, lands=True))[2] == 0.5


def test_it_goes_only_where_a_camera_can_be():
    with Served("view", scene(**HALL)) as server:
        assert camera(server.frame(destination=[6.25, 2.5])) == [6.25, 2.5, 0.7]
        for point, words in [([4.5, 1.5], "inside the wall in cell (4, 1)"), ([-1, 1e9], "off the map")]:
            reply = server.frame(destination=point)
            assert camera(reply) == [2.5, 2.5, 0.5]
            assert words in reply["note"]


def test_the_map_of_a_large_scene_follows_the_camera():
    with Served("view", scene(map=["." * 200] * 100)) as server:
        for x, y in [(1.5, 1.5), (120.5, 47.5), (199.5, 99.5)]:
            reply = server.frame(destination=[x, y])
            (left, top), (right, bottom) = reply["map"]["area"]
            assert (right - left, bottom - top) == (48, 48)
            assert reply["plan"][int((y - top) / 48 * 320), int((x - left) / 48 * 320)].min() > 200


def test_a_pixel_is_what_probe_and_the_planes_say():
    crypt = [ROOT / "examples/crypt.json", "--size", "64x40", "--set", "supersample=1"]
    run("render", *crypt, "--labels", "labels.npy", "--ids", "ids.npy")
    labels, ids = np.load("labels.npy"), np.load("ids.npy")
    columns = [json.loads(line) for line in run("probe", *crypt).stdout.splitlines()]
    kinds, textures = set(), set()
    with Served("view", *crypt) as server:
        for x, y in [(x, y) for x in range(1, 64, 6) for y in range(2, 40, 5)]:
            reply = server.frame(probe=[x, y])
            found, width = reply["probe"], reply["map"]["area"][1][0]
            kinds.add(found["kind"])
            assert found["kind"] == ["sky", "floor", "ceiling", "wall", "door", "sprite"][labels[y, x]]
            textures.add(found["texture"])
            if "cell" in found:
                assert found["cell"][1] * width + found["cell"][0] == ids[y, x]
            if found["kind"] != "sky" and "z" not in found:
                hits = [columns[x], *columns[x].get("behind", []), *columns[x].get("sprites", [])]
                keys = ["cell", "face", "sprite", "point", "distance", "u"]
                assert [found.get(key) for key in keys] in [[hit.get(key) for key in keys] for hit in hits]
    assert kinds >= {"floor", "ceiling", "wall"}
    assert len(textures) > 3


def test_a_pixel_of_the_floor_has_its_point():
    with Served("view", scene(**HALL, fov=90, resolution=[65, 65])) as server:
        found = server.frame(probe=[32, 64])["probe"]
    assert found["point"] == pytest.approx([2.5 + 0.5 * 32.5 / 32, 2.5])
    assert [found["cell"], found["texture"]] == [[3, 2], None]


@pytest.mark.parametrize("file", ["room.json", "base.json", "map.txt", "wall.png"])
def test_saving_any_of_its_files_shows_and_breaking_it_does_not(file):
    def save_all(n):
        texts = {"room.json": {"extends": "base.json", "floor": f"#00{n}0ff"},
                 "base.json": {**ROOM, "map": "map.txt", "textures": ["wall.png", "#ff0000"], "fov": 60 + n},
                 "map.txt": f"#####\n#..{'.2'[n]}#\n#...#\n#####\n"}
        for name in [*texts, "wall.png"] if n == 0 else [file]:
            write(name, texts[name]) if name in texts else save(name, np.full((2, 2, 3), 100 * (n + 1)))

    save_all(0)
    with Served("view", "room.json") as server:
        first = server.frame(motion={"ahead": 0.3})
        os.remove(file)
        assert server.json("changes/0")["number"] != 0
        broken = after(server, first)
        assert file in broken["problem"]
        assert "command" not in broken
        assert same(broken["picture"], first["picture"])
        save_all(1)
        mended = after(server, broken)
        assert [mended["problem"], camera(mended)] == ["", camera(first)]
        assert not same(mended["picture"], first["picture"])
        assert same(made_by(mended["command"]), mended["picture"])


def test_it_follows_files_that_a_broken_scene_newly_names():
    with Served("view", scene()) as server:
        scene(extends="later/base.json")
        assert "base.json" in server.frame()["problem"]
        write("later/base.json", {"textures": ["wall.png", "#ff0000"]})
        assert "wall.png" in server.frame()["problem"]
        save("later/wall.png", np.zeros((2, 2, 3)))
        assert server.frame()["problem"] == ""


def test_the_camera_outlasts_edits_under_and_around_it():
    with Served("view", scene(**HALL)) as server:
        reply = server.frame(destination=[6.5, 2.5])
        reply["place"]["pose"]["doors"] = {"4,2": 1}
        scene(**{**HALL, "legend": {"D": 1, "s": {"floor_height": 0.1}}})
        reply = after(server, reply)
        assert camera(reply) == pytest.approx([6.5, 2.5, 0.6])
        scene(**{**HALL, "legend": {"D": 1, "s": 1}})
        reply = after(server, reply)
        assert "inside the wall in cell (6, 2)" in reply["note"]
        assert abs(camera(reply)[0] - 6.5) + abs(camera(reply)[1] - 2.5) == 1


def test_a_lens_that_the_scene_refuses_is_a_problem_of_that_request_alone():
    with Served("view", scene()) as server:
        assert "below 180" in server.frame(switches={"fov": 200})["problem"]
        assert server.frame()["problem"] == ""


def test_a_draft_has_the_frames_of_the_same_path_in_a_scene():
    route = {"ease": True, "route": {"via": [[1.5, 1.5], [6.5, 2.5]]}}
    with Served("view", scene(**HALL)) as server:
        reply = server.frame(draft=route, frame=60)
        assert same(reply["picture"], rendered(scene("pasted.json", **HALL, path=route), "--frame", 60))
        assert same(made_by(reply["command"]), reply["picture"])
        blocked = server.frame(draft={"route": {"via": [[1.5, 1.5], [4.5, 1.5]]}}, frame=3)
        assert blocked["path"] is None
        assert blocked["draft_remarks"][0].startswith("/path/route/via/1")


def test_a_bad_request_gets_400_and_nothing_is_ever_written():
    scene()
    before = contents(".")
    with Served("view", "room.json") as server:
        place = server.frame()["place"]
        for request in [
            {"switches": {"map": "other.txt"}}, {"switches": {"filter": "wall.png"}}, {"switches": {"rays": 0}},
            {"draft": {"poses": "poses.jsonl"}}, {"draft": {"walk": {"frames": 10 ** 7}}},
            {"draft": {"keyframes": [{"time": 0}, {"time": 10 ** 5}]}}, {"draft": {"route": {"speed": 1e-6}}},
            {"motion": {"ahead": 1e300}}, {"probe": [-1, 0]}, {"frame": -1}, {"destination": [1]}, {"channel": 1},
            {"place": {}}, {"place": {**place, "pose": {"x": 0.5}}}, {"place": {**place, "pose": {"pitch": 90}}},
            {"place": {"ground": 0, "pose": {**place["pose"], "doors": {"door": 1}}}},
        ]:
            response = server.ask("frame", request)
            assert (response.status, response.body[:9]) == (400, b"request: "), request
        assert "probe" not in server.frame(probe=[64, 0])
    assert contents(".") == before


def test_it_refuses_what_it_cannot_show():
    assert "missing.json" in refused("view", "missing.json")
    assert "room.json: /fov" in refused("view", scene(fov="wide"))
    assert "needs a scene in a file" in refused("view", "-", input=Path(scene()).read_text())
    assert "give --size" in refused("view", scene(resolution=[16384, 16384]))
