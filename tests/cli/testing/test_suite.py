import os
import pty
import shlex
import shutil
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest
from support import (
    GRIDCAST,
    REPORT_NAMES,
    contents,
    linux_only,
    pixels,
    refused,
    rendered,
    result,
    run,
    same,
    save,
    scene,
    spin,
    statuses,
    suite,
    touch_pixel,
    write,
)

ODD_NAME = "a#1+<b>'|%,[x]"


def test_init_gives_a_passing_suite_and_overwrites_nothing():
    run("init", "suite")
    assert "1 passed" in run("test", cwd="suite").stdout
    write("suite/scenes/room.json", "mine")
    assert "exists" in refused("init", "suite")
    assert Path("suite/scenes/room.json").read_text() == "mine"


def test_a_missing_golden_fails_and_is_not_written():
    scene("scenes/a/b.json")
    assert statuses(status=1) == {"a/b": "missing"}
    assert same(pixels("gridcast-results/a/b.actual.png"), rendered("scenes/a/b.json"))
    assert not Path("golden").exists()


def test_one_level_in_one_pixel_fails():
    suite("a")
    touch_pixel("golden/a.png", 32, 24)
    (case,) = result("test", status=1)["cases"]
    assert (case["status"], case["pixels"], case["nature"]) == ("fail", 1, "colour")
    assert case["changes"] == [{"kind": "wall", "cell": [3, 2], "face": "west", "pixels": 1, "moved": 0}]
    assert "wall (3, 2), west face: 1 pixel" in run("test", status=1).stdout


def test_variants_and_frames_combine():
    variants = {"wide": {"fov": 90}, "clear": {"fog": None, "test": {"frames": [1]}}}
    scene("scenes/_parts/base.json", path=spin(13), fog={"end": 2}, test={"variants": variants, "frames": [0, 12]})
    write("scenes/a.json", {"extends": "_parts/base.json"})
    assert list(statuses("--update")) == ["a.clear.00001", "a.wide.00000", "a.wide.00012"]
    assert same(pixels("golden/a.wide.00012.png"), rendered("scenes/a.json", "--fov", 90, "--frame", 12))
    assert same(pixels("golden/a.clear.00001.png"), rendered("scenes/a.json", "--set", "fog=null", "--frame", 1))


def test_update_writes_only_goldens_whose_pixels_changed():
    suite("a", "b", test={"tolerance": 5})
    save("golden/a.png", pixels("golden/a.png"), compress_level=0)
    touch_pixel("golden/b.png")
    before = contents("golden")
    assert statuses("--update") == {"a": "pass", "b": "updated"}
    assert contents("golden")["a.png"] == before["a.png"]
    assert contents("golden")["b.png"] != before["b.png"]


def test_orphans_are_reported_and_only_pruned_on_request():
    suite("a", "b", "old")
    os.rename("scenes/old.json", "scenes/new.json")
    write("golden/notes.txt", "mine")
    assert result("test", "--update", "--filter", "a")["orphans"] == ["old.png"]
    assert result("test", "--shard", "9/9")["orphans"] == ["old.png"]
    scene("scenes/b.json", fov=-1)
    assert "nothing was pruned" in refused("test", "--update", "--prune", "--filter", "a")
    assert "old.png" in contents("golden")
    scene("scenes/b.json")
    run("test", "--update", "--prune", "--filter", "a")
    assert sorted(contents("golden")) == ["a.png", "b.png", "notes.txt"]


def test_prune_spares_a_golden_that_became_a_texture():
    suite("wall", "old")  # Both have the mark, without which no file is pruned.
    shutil.rmtree("scenes")
    scene("scenes/a.json", textures=["../golden/wall.png"] * 2)
    run("test", "--update", "--prune")
    assert sorted(contents("golden")) == ["a.png", "wall.png"]


@pytest.mark.linux_only("links")
def test_prune_follows_no_link_out_of_the_golden_folder():
    suite("a", "link/mine")  # It has the mark for the name that the link gives it.
    shutil.rmtree("scenes/link")
    os.rename("golden/link", "elsewhere")
    os.symlink("../elsewhere", "golden/link")
    run("test", "--update", "--prune")
    assert Path("elsewhere/mine.png").exists()


def test_a_broken_scene_is_only_its_own_error():
    suite("a", "b", "c", test={"variants": {"v": {}}})
    write("scenes/b.json", "{")
    found = result("test", status=2)
    cases = [(case["name"], case["status"]) for case in found["cases"]]
    assert cases == [("a.v", "pass"), ("b", "error"), ("c.v", "pass")]
    assert found["orphans"] == []


def test_a_damaged_golden_is_an_error_that_update_mends():
    suite("a")
    write("golden/a.png", "version https://git-lfs.github.com/spec/v1\n")
    assert "git lfs pull" in refused("test")
    assert statuses("--update") == {"a": "updated"}


def test_filters_and_shards_choose_from_the_cases_in_order():
    names = [f"{folder}/{n}" for folder in "ab" for n in range(5)]
    suite(*names)
    assert list(statuses("--threads", 7)) == names
    assert list(statuses("--filter", "b/*", "--shard", "2/2")) == ["b/1", "b/3"]


def test_a_run_without_a_case_is_refused():
    suite("a")
    assert "no case matches" in refused("test", "--filter", "c*")
    assert "no scenes" in refused("test", "golden")


@pytest.mark.parametrize("first, second", [("Door", "door"), ("a.v", "a")])
def test_two_cases_with_one_golden_are_refused(first, second):
    scene(f"scenes/{first}.json")
    scene(f"scenes/{second}.json", test={"variants": {"v": {}}} if second == "a" else {})
    assert "share one golden" in refused("test", "--update")


def test_no_stale_picture_is_left_and_other_files_are_untouched():
    suite("a", "b")
    write("gridcast-results/mine.diff.png", "mine")
    for name in "ab":
        touch_pixel(f"golden/{name}.png")
    run("test", status=1)
    assert {"a.diff.png", "b.actual.png"} <= set(contents("gridcast-results"))
    os.remove("scenes/b.json")
    run("test", "--update")
    assert sorted(contents("gridcast-results")) == [".gitignore", "mine.diff.png", "orphans.json", *REPORT_NAMES]


def test_the_list_of_pictures_cannot_reach_outside_the_results():
    suite("a")
    run("test", "--fov", 50, status=1)
    shutil.copy("gridcast-results/a.diff.png", "mine.diff.png")
    listed = Path("gridcast-results/.gridcast-pictures")
    listed.write_bytes(listed.read_bytes() + b"../mine\0")
    run("test")
    assert sorted(contents("gridcast-results")) == [".gitignore", *REPORT_NAMES]
    assert Path("mine.diff.png").exists()


def test_a_flag_beats_the_scene_and_the_limits_are_stated():
    suite("a", test={"tolerance": 1, "ignore": [[0, 0, 2, 2]]})
    touch_pixel("golden/a.png")
    assert "(tolerance 1, ignore 0,0,2,2)" in run("test").stdout
    assert "(tolerance 0, ignore 0,0,2,2)" in run("test", "--tolerance", 0, status=1).stdout


@pytest.mark.linux_only("names")
def test_names_stay_text_and_the_command_reproduces_the_case():
    suite(ODD_NAME, "other")
    env = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(write("summary.md", "before\n"))}
    text = run("test", "--junit", "junit.xml", "--fov", 50, "--filter", "a*", status=1, env=env).stdout
    assert "title=a#1+<b>'|%25%2C[x]::" in text
    summary = Path("summary.md").read_text()
    assert summary.startswith("before\n")
    assert "| a&#35;1&#43;&#60;b&#62;&#39;&#124;%,&#91;x&#93; | fail |" in summary
    (junit,) = xml.parse("junit.xml").getroot()
    assert (junit.get("tests"), junit.get("failures"), junit[0].get("name")) == ("1", "1", ODD_NAME)
    assert "<b>" not in Path("gridcast-results/report.html").read_text()
    command = junit[0].find("failure").text.split("reproduce: ")[1]
    assert statuses(*shlex.split(command)[2:], status=1) == {ODD_NAME: "fail"}


def findings_after(**members):
    """What is said when the scene has these members, and the golden was made without."""
    base = {"map": ["######", "#....#", "#....#", "#....#", "######"], "resolution": [320, 240], "fov": 100,
            "player": {"x": 1.5, "y": 2.5},
            "textures": [{"pattern": "stone", "size": 16}, {"pattern": "stone", "size": 16, "flip": ["horizontal"]}]}
    suite("a", **base)
    scene("scenes/a.json", **{**base, **members})
    return result("test", status=1)["cases"][0]


def test_a_mirrored_face_is_named():
    # The same pattern, flipped: just what a backwards u would draw.
    case = findings_after(legend={"#": {"wall": {"north": 1, "east": 1, "south": 1, "west": 2}}})
    assert {change["face"] for change in case["changes"]} == {"west"}
    assert "wall textures on west faces are mirrored left to right (u runs backwards)" in case["findings"]


def test_walls_that_are_a_little_short_are_told_from_a_new_shade():
    case = findings_after(wall_scale=133)
    assert case["nature"] != "colour"
    assert any("shorter than in the golden" in finding for finding in case["findings"])
    case = findings_after(side_shade=0.7)
    assert case["nature"] == "colour"
    assert "darker" in case["findings"][0]
    assert "north or south" in case["findings"][1]


def test_changes_know_sprites_doors_and_floors():
    members = {"map": ["...D#"], "legend": {"D": {"door": 2}}, "player": {"x": 0.5, "y": 0.5},
               "sprites": [{"texture": 1, "x": 2, "y": 0.5, "height": 0.2}]}
    suite("a", **members)
    run("render", "scenes/a.json", "--labels", "labels.npy")
    changes = result("test", "--set", "seed=1", "--set", "floor=#000000", status=1)["cases"][0]["changes"]
    counts = np.bincount(np.load("labels.npy").ravel())
    found = [(change["kind"], change["pixels"]) for change in changes]
    assert found == [("floor", counts[1]), ("door", counts[4]), ("sprite", counts[5])]


def test_another_renderer_gets_plain_scenes_and_no_shell():
    save("scenes/_t.png", np.full((1, 1, 3), 99))
    suite("plain $(x)", textures=["_t.png"] * 2)
    suite("rich", textures=["_t.png"] * 2, path=spin(3), test={"variants": {"v": {"fov": 40}}, "frames": [2]})
    program = "--", GRIDCAST, "render", "{scene}", "-o", "{out}"
    assert run("test", *program).stdout.count("pass ") == 2
    run("test", *program, "--set", "player.z=0.51", status=1)
    run("test", "--shift", 1, *program, "--set", "player.z=0.51")


@pytest.mark.parametrize("script, words", [
    ("sleep 60", "timed out"), ("echo oops; exit 4", "status 4: oops"), ("true", "wrote no picture"),
    linux_only("signals", "kill -9 $$", "signal 9"),
])
def test_a_failing_renderer_is_that_cases_error(script, words):
    suite("a")
    assert words in refused("test", "--timeout", 1, "--", "sh", "-c", script, "{out}")


@pytest.mark.parametrize("no_color", ["", "1"])
@pytest.mark.linux_only("devices")
def test_colour_only_on_a_terminal_and_not_under_no_color(no_color):
    suite("a")
    assert "\x1b" not in run("test").stdout
    screen, terminal = pty.openpty()
    subprocess.run([GRIDCAST, "test"], stdout=terminal, check=True,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
    assert (b"\x1b" in os.read(screen, 10000)) == (no_color == "")


def test_junit_has_only_the_attributes_that_the_jenkins_schema_allows():
    totals = {"name", "time", "tests", "failures", "errors"}
    allowed = {"testsuites": totals, "testsuite": totals | {"skipped"}, "testcase": {"name", "classname", "time"},
               "failure": {"type", "message"}, "error": {"type", "message"}}
    suite("passes", "fails")
    touch_pixel("golden/fails.png")
    write("scenes/broken.json", "{")
    report = xml.fromstring(run("test", "--junit", "-", status=2).stdout)
    assert {node.tag: set(node.attrib) for node in report.iter()} == allowed


def test_junit_on_standard_output_stands_alone():
    suite("a")
    assert xml.fromstring(run("test", "--junit", "-").stdout).get("tests") == "1"


def test_linked_folders_of_scenes_are_run_and_loops_are_not():
    suite("a", "more/b")
    os.rename("scenes/more", "elsewhere")
    os.symlink("../elsewhere", "scenes/more")
    os.symlink("../scenes", "elsewhere/loop")
    assert statuses("--update", "--prune") == {"a": "pass", "more/b": "pass"}


def test_one_scene_keeps_its_name_in_the_suite():
    scene("scenes/a.json", fov=50)
    suite("sub/a")
    assert statuses("./scenes/sub/a.json") == {"sub/a": "pass"}


@pytest.mark.linux_only("devices")
def test_a_scene_is_read_once_for_all_its_cases():
    # A pipe can be read only once.
    os.mkfifo("map.txt")
    scene("scenes/a.json", map="../map.txt", path=spin(9), test={"frames": list(range(9))})
    writer = subprocess.Popen(["sh", "-c", "echo '....\n....' > map.txt"])
    assert list(statuses("--threads", 3, status=1).values()) == ["missing"] * 9
    assert writer.wait() == 0


def test_every_target_gives_the_same_files():
    suite("a")
    found = set()
    targets = run("--version").stdout.split("targets: ")[1].strip().split(", ")
    assert {"scalar", "reference"} <= set(targets)
    for target in targets:
        run("test", "--fov", 50, "--simd", target, status=1)
        pictures = [data for name, data in sorted(contents("gridcast-results").items()) if name.endswith(".png")]
        assert len(pictures) == 4
        video = run("path", "scenes/a.json", "--set", "path.poses=[{}]", "-o", "-", "--simd", target, text=False).stdout
        figures = run("diff", "golden/a.png", "gridcast-results/a.actual.png", "--simd", target, status=1).stdout
        found.add((*pictures, video, figures))
    assert len(found) == 1
