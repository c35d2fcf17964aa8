import json
import os
import resource
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from support import ROOM, SANITIZED, limit, png, refused, rendered, run, same, save, scene, spin, write

CLEAN = json.dumps(ROOM, indent=1)
# The sanitizers reserve terabytes of address space.
CAPPED = {} if SANITIZED else {"preexec_fn": limit(resource.RLIMIT_AS, 2 << 30)}


@pytest.mark.parametrize("text", [
    "\ufeff" + CLEAN,
    CLEAN.replace("\n", "\r\n") + "\r\n\r\n",
    "// A room\n" + CLEAN.replace('"player"', '/* here */ "player"'),
    CLEAN.replace("64,", "64.0,"),
    json.dumps({**ROOM, "$schema": "x", "fisheye": "PerPendicular", "floor": "#707070FF"}),
    json.dumps({**ROOM, "map": [row.replace("#", "█") for row in ROOM["map"]], "legend": {"█": 1}}, ensure_ascii=False),
])
def test_scenes_are_read_as_people_save_them(text):
    assert same(rendered(write("mes scènes/pièce 1.json", text)), rendered(scene()))


@pytest.mark.parametrize("start, line_end, end", [
    ("\ufeff", "\n", ""), ("", "\r\n", "\r\n \r\n"), ("// A room\n", "\n", "\n\n"),
])
def test_maps_and_poses_are_read_as_people_save_them(start, line_end, end):
    write("map.txt", start + line_end.join(ROOM["map"]) + end)
    write("poses.jsonl", start + line_end.join(['{"frame": 0.0}', '{"heading": 31} // turn']) + end)
    run("path", scene(minimap=True), "--poses", "poses.jsonl", "--set", "map=map.txt", "-o", "all.npy")
    assert same(np.load("all.npy"), [rendered("room.json"), rendered("room.json", "--set", "player.heading=31")])


@pytest.mark.skipif(not os.path.exists("/usr/share/i18n/locales/de_DE"), reason="this system has no sources of locales")
def test_no_locale_changes_any_output():
    scene(path=spin(3))
    outputs = set()
    for name, point in (("C", "."), ("de_DE", ","), ("tr_TR", ",")):
        # Few machines have these installed, and a missing locale silently means C.
        subprocess.run(["localedef", "-i", name, "-f", "UTF-8", f"./{name}.UTF-8"], check=True)
        env = {**os.environ, "LOCPATH": os.getcwd(), "LC_ALL": f"{name}.UTF-8"}
        assert subprocess.check_output(["locale", "decimal_point"], env=env, text=True).strip() == point
        outputs.add(run("probe", "room.json", "--fov", "70.5", "--fisheye", "COSINE", env=env).stdout
                    + run("path", "room.json", "-o", "f", "--manifest", "-", env=env).stdout)
    assert len(outputs) == 1


@pytest.mark.parametrize("text, words", [
    ('{"fov": 60,\n}', ["line 2, column 1", "trailing comma"]),
    ('{"map": ["#", // last\n]}', ["line 2", "trailing comma"]),
    (CLEAN.encode("utf-16"), ["UTF-16"]),
    (CLEAN.encode("utf-16-be"), ["UTF-16"]),
    ('{"sky": "é"}'.encode("latin-1"), ["column 10", "not UTF-8"]),
    (CLEAN + "\0garbage", ["NUL"]),
    ('{"fov": 66,5}', ["line 1", "decimal comma"]),
    ('{"map": ["#\t#"]}', ["column 12", "tab"]),
    ('{"fov": nan}', ["NaN"]),
    ('{"fov": 1e999}', ["too large"]),
    ("{'fov': 1}", ["quote"]),
    ('{"sky": "a\\sky.png"}', ["backslash"]),
    ('{"player": {"x": 1, "x": 2}}', ["/player/x", "repeated"]),
    ("", ["empty"]),
    ("[]", ["expected a scene"]),
])
def test_slips_are_named(text, words):
    message = refused("check", write("bad.json", text))
    assert all(word in message for word in ["bad.json", *words]), message


@pytest.mark.parametrize("members, words", [
    ({"fov": "66"}, ["/fov", "number in quotes"]),
    ({"FOV": 66}, ["/FOV", "lower case", '"fov"']),
    ({"resolutoin": 1}, ['did you mean "resolution"']),
    ({"fisheye": "cos"}, ['found "cos"', "none, cosine, perpendicular or calibrated"]),
    ({"fov": 180}, ["below 180", "angular"]),
    ({"resolution": [0, 48]}, ["/resolution/0", "found 0"]),
    ({"resolution": [64.5, 48]}, ["whole number"]),
    ({"resolution": [True, 48]}, ["found true"]),
    ({"cell_size": 0}, ["/cell_size"]),
    ({"rays": 65}, ["/rays", "64"]),
    ({"version": 2, "new_key": 1}, ["/version", "up to version 1"]),
    ({"map": []}, ["/map"]),
    ({"map": ["###", "#.?"]}, ["/map/1", "(2, 1)", '"?"']),
    ({"map": ["###", "#.\t"]}, ["/map/1", "tab"]),
    ({"map": "gone.txt"}, ["/map", "gone.txt", "No such file"]),
    ({"textures": ["#ff0000"]}, ["texture 2", "1 texture"]),
    ({"textures": ["gone.png"]}, ["/textures/0", "gone.png"]),
    ({"textures": {"a": "#ff0000"}}, ["no numbers"]),
    ({"textures": [{"color": "#ff0000", "pattern": "brick"}]}, ["only one of"]),
    ({"textures": [{"color": "#ff0000", "text": "é"}]}, ["ASCII"]),
    ({"floor": "#12345"}, ["/floor", "#rrggbb"]),
    ({"legend": {"ab": 1}}, ["one character"]),
    ({"player": None}, ["/player", "a camera"]),
    ({"player": {"x": 0.5, "y": 0.5}}, ["/player", "inside the wall", "(0, 0)"]),
    ({"player": {"x": 5, "y": 1.5}}, ["off the map"]),
    ({"player": {"x": 1.5, "y": 1.5, "z": 1}}, ["ceiling"]),
    ({"player": {"x": 1.5, "y": 1.5, "heading": 0, "bearing": 0}}, ["both"]),
    ({"player": {"x": 1.5, "y": 1.5, "look_at": [2, 5, 3]}}, ["decimal comma"]),
    ({"fog": {"start": 2, "end": 2}}, ["/fog/end", "above 2"]),
    ({"path": {"keyframes": [{"time": 1}, {"time": 1}]}}, ["/path/keyframes/1/time", "later"]),
    ({"path": {"poses": [{"doors": {"1,1": 1}}]}}, ["no door"]),
    ({"test": {"variants": {"../../x": {}}}}, ["file name"]),
    ({"test": {"variants": {"wide": {"fov": 400}}}}, ["/test/variants/wide/fov"]),
    ({"test": {"frames": [3]}}, ["/test/frames"]),
])
def test_bad_values_are_named(members, words):
    message = refused("check", scene("bad.json", **members))
    assert all(word in message for word in ["bad.json", *words]), message


def test_an_error_blames_the_file_or_option_that_holds_it():
    scene("_base.json", fov=-1)
    write("child.json", {"extends": "_base.json"})
    assert "_base.json: /fov" in refused("render", "child.json")
    assert "--set: /fov" in refused("render", "child.json", "--set", "fov=wide")


def test_keys_that_clash_only_after_merging_name_both_places():
    scene("_base.json", textures={"a": {"pattern": "brick"}})
    write("child.json", {"extends": "_base.json", "textures": {"a": {"file": "a.png"}}})
    message = refused("render", "child.json")
    assert all(words in message
               for words in ("_base.json: /textures/a/pattern", '"file" comes from child.json', "null"))
    assert "comes from" not in refused("render", scene(textures={"a": {"pattern": "brick", "file": "a.png"}}))


@pytest.mark.parametrize("words", [
    [], ["paint"], ["render"], ["render", "room.json", "--fov", "nan"], ["render", "room.json", "--threads", "-1"],
    ["render", "room.json", "--output=", "x.png"], ["render", "room.json", "-o", "x.gif"],
    ["render", "room.json", "--simd", "mmx"], ["render", "room.json", "--size", "0x0"],
    ["render", "room.json", "--set", "resolution.7=1"], ["render", "."], ["probe", "room.json", "--column", "64"],
    ["path", "room.json", "-o", "frames"], ["test", "--prune"],
])
def test_bad_usage_writes_nothing(words):
    scene()
    refused(*words)
    assert os.listdir() == ["room.json"]


def huge_png(name, side):
    return str(write(name, png(side, side, zlib.compress(b"\0"))))


def extends_chain(length):
    scene("0.json")
    for level in range(1, length + 1):
        write(f"{level}.json", {"extends": f"{level - 1}.json"})
    return f"{length}.json"


def sparse_file(size):
    with open("big.json", "wb") as file:
        file.truncate(size)
    return "big.json"


@pytest.mark.parametrize("make, named", [
    (lambda: scene(resolution=[16385, 16385]), "16384"),
    (lambda: scene(resolution=[8193, 8193], supersample=2), "16384"),
    (lambda: scene(map=["." * 4097] * 4), "4096"),
    (lambda: scene(map=[[0] * 4097]), "4096"),
    (lambda: scene(map=str(write("map.txt", ".\n" * 4097))), "4096"),
    (lambda: scene(textures=[huge_png("huge.png", 60000)]), "16384"),
    (lambda: scene(textures=[huge_png(f"{n}.png", 8192) for n in range(20)]), "1 GiB"),
    (lambda: scene(textures=[{"pattern": "stone", "size": 8192}] * 20), "1 GiB"),
    (lambda: scene(path=spin(10_000_001)), "10,000,000"),
    (lambda: write("deep.json", "[" * 1_000_000), "64"),
    (lambda: extends_chain(17), "17 files"),
    (lambda: sparse_file((128 << 20) + 1), "128 MiB"),
    (lambda: "/dev/zero", "128 MiB"),
])
def test_limits_are_named_before_memory_runs_out(make, named):
    message = refused("render", make(), "-o", "out.png", **CAPPED)
    assert "limit" in message, message
    assert named in message, message


def test_a_scene_just_within_the_limits_is_taken():
    run("check", extends_chain(16))
    assert rendered(scene(map=["." * 4096] * 2, resolution=[16384, 1])).shape == (1, 16384, 3)


def test_a_header_cannot_claim_memory_that_its_data_could_not_fill():
    assert "too little image data" in refused("diff", huge_png("a.png", 16384), "a.png", **CAPPED)


def test_a_cycle_of_extends_is_named():
    write("a.json", {"extends": "b.json"})
    write("b.json", {"extends": "./a.json"})
    assert "cycle" in refused("check", "a.json")


@pytest.mark.parametrize("fisheye", ["none", "cosine", "perpendicular", "calibrated"])
@pytest.mark.parametrize("options", [["--fov", "179.999"], ["--pose", "1,1,225"], ["--set", "player.pitch=89.9999"]])
def test_extreme_cameras_paint_every_pixel_alike_on_both_painters(fisheye, options):
    scene(floor=3, filter="smooth", fisheye=fisheye)
    frame = rendered("room.json", *options, "--depth", "d.npy")
    assert same(frame, rendered("room.json", *options, "--simd", "reference"))
    assert not np.isnan(np.load("d.npy")).any()


@pytest.mark.parametrize("words", [
    ["render", "room.json", "-o", "./f/frame_00001.png"], ["map", "room.json", "-o", "f/frame_00001.png"],
    ["path", "room.json", "-o", "f"], ["path", "room.json", "-o", "g", "--manifest", "room.json"],
    ["diff", "f/frame_00001.png", "f/frame_00001.png", "-o", "f/frame_00001.png"],
])
def test_an_output_that_is_an_input_is_refused(words):
    texture = Path(save("f/frame_00001.png", np.zeros((2, 2, 3))))
    inputs = [texture, scene(textures=[str(texture)] * 2, path=spin(3))]
    before = [file.read_bytes() for file in inputs]
    assert "also an input" in refused(*words)
    assert [file.read_bytes() for file in inputs] == before


def test_messages_cannot_steer_a_terminal():
    assert "\x1b" not in refused("check", scene(**{"\x1b[2J\n": 1}))


def test_old_line_ends_are_named():
    assert "CR alone" in refused("check", scene(map=str(write("map.txt", "###\r#.#\r"))))


def test_poses_in_a_list_are_told_to_be_json_lines():
    assert "JSON Lines" in refused("path", scene(), "-o", "f", "--poses", write("poses.json", "[\n{}\n]"))


def test_one_texture_may_take_the_whole_limit():
    # Only the header is there, so getting as far as the data shows that the size was accepted.
    assert "too little image data" in refused("check", scene(textures=["#000000", huge_png("a.png", 16384)]))
    run("check", scene(textures=["#000000", "#000000", {"color": "#000000", "size": 16384}]))
    assert "1 GiB" in refused("check", scene(textures=[{"color": "#000000", "size": 2}, "a.png"]))
