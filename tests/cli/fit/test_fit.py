"""`fit` against a raycaster that shares nothing with gridcast, and the keys that it sets against the same."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import student
from student import FACES, FAULTS, Program
from support import SANITIZED, contents, pixels, refused, rendered, result, run, same, save, scene, write

ROWS = [
    "#########",
    "#.......#",
    "#..#....#",
    "#.......#",
    "#.#...#.#",
    "#.......#",
    "#....#..#",
    "#.......#",
    "#########",
]
POSE = [1.7, 3.5, 14]

# It sees three faces, one of them so near that it is taller than the screen.
CORRECT = Program(6, ROWS, POSE, POSE, [320, 240], 72, False, 260, 0, True, True, [0.5, 1, 0.5, 1], True, "none", None)
CEILING, FLOOR, MAGENTA = (0x78, 0xA0, 0xDC), (0x5A, 0x46, 0x32), (255, 0, 255)
slow = pytest.mark.skipif(SANITIZED, reason="each fit takes ten times as long, and one covers the code")


def fitted(program, *options, status=0, picture=None):
    save("shot.png", program.draw() if picture is None else picture)
    return result("fit", program.save(Path("level")), "shot.png", *options, status=status)


def ids(report):
    return {fault["id"] for fault in report["faults"]}


def test_a_correct_program_gets_its_conventions_and_no_fault():
    report = fitted(CORRECT, "-o", "scenes/fitted.json")
    assert report["explained"]
    assert report["faults"] == []
    assert report["pixels_before"] > 20_000
    assert report["pixels_after"] < 80
    assert (
        report["settings"].items()
        >= {"fov": 72, "wall_scale": 260, "side_shade": 0.5, "face_names": "view", "resolution": [320, 240]}.items()
    )
    assert "player" not in report["settings"]
    assert any("east faces" in note for note in report["unsettled"])
    rendered("scenes/fitted.json")
    assert (
        result("diff", "rendered.png", "shot.png", "--shift", 1, "--max-pixels", 80)["pixels"] == report["pixels_after"]
    )
    assert same(pixels(report["picture"])[-240:, :320], pixels("shot.png"))


@slow
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_named_and_the_fitted_scene_fails_until_it_is_fixed(fault):
    report = fitted(replace(CORRECT, faults=[fault]), "--set", "face_names=view", "-o", "scenes/room.json", status=1)
    assert report["explained"]
    assert ids(report) == {fault}
    assert report["faults"][0]["pixels"] > 200
    assert report["faults"][0]["advice"]
    run("test", "--update")
    command = "--", sys.executable, "-B", student.__file__, "level/level.json", "{out}"
    run("test", *command, fault, status=1)
    run("test", *command)


@slow
@pytest.mark.parametrize("seed, faces", [(6, ["north"]), (7, ["south", "west"])])
def test_only_the_faces_in_view_that_are_mirrored_are_named(seed, faces):
    assert fitted(replace(CORRECT, seed=seed, faults=["mirrored"]), status=1)["faults"][0]["faces"] == faces


@slow
@pytest.mark.parametrize("change, fault", [(np.fliplr, "mirrored"), (np.flipud, "upside-down")])
def test_a_whole_picture_that_is_turned_over_is_said_to_be(change, fault):
    (named,) = fitted(CORRECT, status=1, picture=change(CORRECT.draw()))["faults"]
    assert named["id"] == fault
    assert "faces" not in named
    assert "whole" in named["advice"]


@pytest.mark.sweep
@slow
@pytest.mark.parametrize("seed", sorted({*range(100, 118)} - {104, 112, 116}))
def test_exactly_the_planted_faults_are_named_with_random_conventions(seed):
    program = Program.random(seed, (320, 240)).plant(seed % 3)
    report = fitted(program, status=1 if program.faults else 0)
    assert report["explained"]
    assert ids(report) == set(program.faults)


@pytest.mark.sweep
@slow
@pytest.mark.parametrize("seed", [104, 116])
def test_no_fault_is_invented_where_the_search_finds_no_match(seed):
    report = fitted(Program.random(seed, (320, 240)).plant(2), status=1)
    assert not report["explained"]
    assert report["faults"] == []


@slow
def test_an_integer_distance_that_one_flat_wall_hides_is_said_to_be_unsettled():
    program = Program.random(112, (320, 240)).plant(1)
    assert program.faults == ["integer-distance"]
    assert any("kept in an integer" in note for note in fitted(program)["unsettled"])


@slow
def test_darkening_a_turned_floor_and_a_pose_that_is_off_are_found_together():
    program = replace(
        CORRECT, pose=[1.55, 3.7, 11], darkening="inverse", floor_turns=1, angular=True, whole_heights=False, sample=0.5
    )
    settings = fitted(program)["settings"]
    assert [settings["player"][key] for key in "xy"] == pytest.approx(program.pose[:2], abs=0.01)
    assert settings["player"]["heading"] == pytest.approx(11, abs=72 / 320)  # One column.
    assert (settings["projection"], settings["floor_flip"], settings["fog"]["curve"]) == (
        "angular",
        ["diagonal", "vertical"],
        "inverse",
    )
    assert settings["fog"]["end"] == pytest.approx(1 / 0.15, rel=0.05)
    assert settings["fog"]["floors"] is False


@pytest.mark.sweep
@slow
@pytest.mark.parametrize(
    "other",
    [
        lambda: replace(CORRECT, rows=ROWS[::-1], pose=[6.5, 1.5, 100]).draw(),
        lambda: replace(CORRECT, seed=9).draw(),
        lambda: np.zeros((240, 320, 3)),
        lambda: np.random.default_rng(1).integers(0, 256, (240, 320, 3)),
        lambda: CORRECT.draw()[..., ::-1],
    ],
    ids=["another place", "other textures", "black", "noise", "red and blue exchanged"],
)
def test_a_picture_of_something_else_is_not_explained(other):
    report = fitted(CORRECT, status=1, picture=other())
    assert not report["explained"]
    assert report["faults"] == []
    assert "test" not in report["settings"]
    assert report["areas"] == []


@slow
def test_a_wrong_floor_colour_is_pointed_out_and_one_that_the_scene_leaves_open_is_taken():
    picture = CORRECT.draw()
    picture[(picture == (0x5A, 0x46, 0x32)).all(axis=2)] = (10, 200, 10)
    remarks = " ".join(fitted(CORRECT, status=1, picture=picture)["remarks"])
    assert "of the floor differ" in remarks
    assert "ceiling" not in remarks
    assert "faces" not in remarks
    assert fitted(CORRECT, "--set", "floor=null", picture=picture)["settings"]["floor"] == "#0ac80a"


@slow
def test_a_frame_and_a_minimap_are_left_out_as_advised():
    window = np.full((280, 340, 3), 60)
    window[30:270, 10:330] = CORRECT.draw()
    window[40:100, 20:80] = (255, 0, 255)
    report = fitted(CORRECT, "--crop", "10,30,320,240", status=1, picture=window)
    assert not report["explained"]
    assert report["faults"] == []
    assert report["unsettled"] == []
    advised = advised_options(report)
    assert fitted(CORRECT, "--crop", "10,30,320,240", *advised, picture=window)["pixels_after"] < 80


def painted(picture, *patches):
    for (x, y, width, height), color in patches:
        picture[y : y + height, x : x + width] = color
    return picture


def boxes(report):
    return [area["box"] for area in report["areas"]]


def advised_options(report):
    return report["remarks"][0].split("add ")[1].split()


def hold_to_fitted_scene(picture, status):
    """Runs `test` on a program that draws the picture."""
    run("test", "--update")
    run("test", "--", "cp", Path(save("drawn.png", picture)).resolve(), "{out}", status=status)


PATCHES = {
    "twelve columns of a wall": [((150, 100, 12, 40), CEILING)],
    "one column of a wall": [((150, 100, 1, 40), CEILING)],
    "a small square on a wall": [((150, 110, 4, 4), MAGENTA)],
    "on the floor": [((200, 215, 10, 10), CEILING)],
    "on the ceiling": [((200, 8, 30, 6), FLOOR)],
    "a faint one": [((200, 8, 10, 10), (0x78, 0xA0, 0xE0))],
    "in a corner": [((312, 232, 8, 8), MAGENTA)],
    "part of the first column": [((0, 60, 1, 50), MAGENTA)],
    "part of the last row": [((100, 239, 50, 1), MAGENTA)],
    "three": [((20, 90, 20, 20), MAGENTA), ((200, 220, 12, 12), MAGENTA), ((250, 4, 6, 6), FLOOR)],
}


@slow
@pytest.mark.parametrize("patches", PATCHES.values(), ids=PATCHES)
def test_an_unexplained_area_is_placed_and_fails_until_it_is_fixed_or_ignored(patches):
    picture = painted(CORRECT.draw(), *patches)
    report = fitted(CORRECT, "-o", "scenes/room.json", status=1, picture=picture)
    assert not report["explained"]
    assert report["faults"] == []
    with_margins = [
        (max(x - 2, 0), max(y - 2, 0), min(x + w + 2, 320), min(y + h + 2, 240)) for (x, y, w, h), _ in patches
    ]
    assert [(x, y, x + w, y + h) for x, y, w, h in boxes(report)] == with_margins
    hold_to_fitted_scene(picture, status=1)
    hold_to_fitted_scene(CORRECT.draw(), status=0)
    assert fitted(CORRECT, *advised_options(report), picture=picture)["areas"] == []


@slow
def test_an_area_is_named_in_the_whole_screenshot_and_boxed_in_the_picture():
    window = np.full((280, 340, 3), 60)
    window[30:270, 10:330] = painted(CORRECT.draw(), ((200, 8, 20, 10), MAGENTA))
    words = ["fit", CORRECT.save(Path("level")), save("shot.png", window), "--crop", "10,30,320,240"]
    text = run(*words, status=1).stdout
    assert text.startswith("Not explained in 1 area. ")
    assert "200 pixels within 24 x 14 at (208, 36)\n" in text
    assert "add --ignore 208,36,24,14\n" in text
    is_black = (pixels("shot.fit.png")[-240:, -320:] == 0).all(axis=2)
    outline = painted(np.zeros((240, 320), bool), ((198, 6, 24, 14), True), ((199, 7, 22, 12), False))
    assert same(is_black, outline)
    assert run(*words, "--ignore", "208,36,24,14").stdout.startswith("Explained, with no fault. ")


@slow
def test_an_area_and_a_fault_are_both_named_and_each_fails_the_fitted_scene():
    square = (150, 110, 10, 10), MAGENTA
    bulging = replace(CORRECT, faults=["no-fisheye-fix"])
    report = fitted(bulging, "-o", "scenes/room.json", status=1, picture=painted(bulging.draw(), square))
    assert ids(report) == {"no-fisheye-fix"}
    assert boxes(report) == [[148, 108, 14, 14]]
    hold_to_fitted_scene(bulging.draw(), status=1)
    hold_to_fitted_scene(painted(CORRECT.draw(), square), status=1)
    hold_to_fitted_scene(CORRECT.draw(), status=0)


@slow
def test_a_patch_of_texture_that_has_slipped_by_two_rows_is_an_area():
    picture = CORRECT.draw()
    picture[100:140, 20:70] = picture[98:138, 20:70].copy()
    ((x, y, width, height),) = boxes(fitted(CORRECT, status=1, picture=picture))
    assert 16 <= x < x + width <= 74
    assert 96 <= y < y + height <= 144


@slow
def test_specks_all_over_the_picture_are_not_explained():
    picture = CORRECT.draw()
    picture[5::12, 5::12] = MAGENTA
    report = fitted(CORRECT, "-o", "scenes/room.json", status=1, picture=picture)
    assert report["areas"] == []
    assert report["remarks"][0].startswith("540 pixels are scattered")
    hold_to_fitted_scene(picture, status=1)


@pytest.mark.sweep
@slow
@pytest.mark.parametrize(
    "seed, size",
    [(30000, (320, 240)), (30011, (640, 480)), (30041, (640, 480))],
    ids=["the first column", "beside a corner", "the foot of a wall"],
)
def test_a_line_along_an_edge_is_no_area(seed, size):
    report = fitted(Program.random(seed, size))
    assert report["pixels_after"] > 200
    assert report["areas"] == []


@slow
def test_a_tall_wall_may_end_one_row_early():
    picture = CORRECT.draw()
    assert (picture[-1] != FLOOR).any(axis=1).sum() > 20
    picture[-1] = FLOOR
    assert fitted(CORRECT, picture=picture)["areas"] == []


@slow
def test_a_thin_frame_is_no_unpainted_edge():
    picture = CORRECT.draw()
    picture[[0, -1]] = picture[:, [0, -1]] = 0
    report = fitted(CORRECT, status=1, picture=picture)
    assert report["faults"] == []
    assert "--crop" in report["remarks"][0]
    assert fitted(CORRECT, "--crop", "1,1,318,238", picture=picture)["areas"] == []


@slow
def test_one_flat_wall_is_said_to_settle_little_and_the_answer_is_always_the_same():
    facing = replace(CORRECT, pose=[1.5, 1.5, 180], stated_pose=[1.5, 1.5, 180], fov=66, scale=240)
    reports = [fitted(facing, "--threads", threads) for threads in (1, 3)]
    assert reports[0] == reports[1]
    assert any("one flat wall" in note for note in reports[0]["unsettled"])
    assert any("integer" in note for note in reports[0]["unsettled"])
    assert not any(
        words in note for note in fitted(CORRECT)["unsettled"] for words in ("one flat wall", "not clipped", "integer")
    )


@slow
@pytest.mark.parametrize(
    "seed", [2055, 3444], ids=["two flips undo each other", "a mirrored texture makes up for the pose"]
)
def test_a_correct_program_close_to_a_wall_gets_no_fault(seed):
    assert fitted(Program.random(seed))["faults"] == []


@pytest.mark.sweep
@slow
@pytest.mark.parametrize("seed", [1117, 1169, 3430, 4110, 4593, 4714, 4795, 4842])
def test_a_close_up_neither_invents_a_fault_nor_passes_on_a_near_match(seed):
    program = Program.random(seed).plant(seed % 3)
    report = fitted(program, status=1 if program.faults else (0, 1))
    assert ids(report) <= set(program.faults)
    assert report["explained"] or "further back" in report["unsettled"][-1]


@slow
def test_a_wide_texel_next_to_the_right_one_is_not_forgiven():
    program = Program.random(5477).plant(2)
    report = fitted(program, status=1)
    assert not report["explained"]
    assert report["faults"] == []


def close_up(texels):
    """A level whose view one wall of noise fills, and its picture."""
    save("noise.png", np.random.default_rng(1).integers(0, 256, (texels, texels, 3)))
    player = {"x": 1.5, "y": 1.5, "heading": 0}
    level = scene("close.json", map=["111", "1.1", "111"], textures=["noise.png"], player=player, resolution=[320, 240])
    return level, rendered(level).copy()


@slow
@pytest.mark.parametrize("texels, is_coarse", [(8, True), (256, False)])
def test_a_close_up_with_a_blemish_advises_stepping_back_only_if_it_is_coarse(texels, is_coarse):
    level, picture = close_up(texels)
    picture[100:120, 100:120] = 0
    report = result("fit", level, save("shot.png", picture), status=1)
    assert report["faults"] == []
    assert boxes(report) == [[98, 98, 24, 24]]
    assert any("further back" in note for note in report["unsettled"]) == is_coarse


@slow
def test_a_close_up_with_fine_detail_may_show_the_next_texel():
    level, picture = close_up(256)
    picture[100:140, 100:140] = picture[100:140, 102:142].copy()
    report = result("fit", level, save("shot.png", picture))
    assert report["pixels_after"] > 400
    assert report["areas"] == []


@slow
def test_of_two_faults_that_draw_the_same_close_up_neither_is_named():
    report = fitted(
        replace(CORRECT, pose=[1.3, 1.5, 195], stated_pose=[1.3, 1.5, 195], faults=["unclipped-texture"]), status=1
    )
    assert report["faults"] == []
    assert "unclipped-texture or integer-distance" in report["unsettled"][0]


@pytest.mark.parametrize(
    "options, words",
    [
        (["-o", "level/level.json"], "also an input"),
        (["--picture", "shot.png"], "also an input"),
        (["--picture", "level/north.png"], "also an input"),
        (["--crop", "100,0,320,240"], "320 x 240"),
        (["--crop", "0,0,8,8"], "from 16"),
        (["--ignore", "0,0,320,200"], "less than a quarter"),
        (["--crop", "1,2,3"], "X,Y,WIDTH,HEIGHT"),
    ],
)
def test_bad_requests_change_nothing(options, words):
    save("shot.png", CORRECT.draw())
    level = CORRECT.save(Path("level"))
    before = contents(".")
    assert words in refused("fit", level, "shot.png", *options)
    assert contents(".") == before


@slow
def test_only_an_earlier_fit_is_replaced_without_force():
    mine = Path(scene("fitted.json"))
    before = mine.read_text()
    save("shot.png", CORRECT.draw())
    words = ["fit", CORRECT.save(Path("level")), "shot.png", "-o", mine]
    assert "--force" in refused(*words)
    assert mine.read_text() == before
    run(*words, "--force")
    run(*words, "--ignore", "0,0,8,8")
    assert json.loads(mine.read_text())["test"]["ignore"] == [[0, 0, 8, 8]]
    mine.write_text(mine.read_text().replace("\n}", ',\n  "fog": {"end": 9}\n}'))
    assert "--force" in refused(*words)


def test_the_keys_of_conventions_draw_what_the_other_program_draws():
    program = replace(CORRECT, gains=[0.4, 0.9, 0.7, 0.55], floor_turns=2)
    level = json.loads(program.save(Path(".")).read_text())
    keys = {
        "fov": 72,
        "wall_scale": 260,
        "resolution": program.size,
        "sample_at": [0, 0],
        "wall_heights": "whole",
        "face_names": "view",
        "side_shade": 1,
        "face_gain": dict(zip(FACES, program.gains)),
        "shade_rounding": "down",
        "floor_flip": ["horizontal", "vertical"],
    }

    def share_wrong(members):
        return (rendered(write("keys.json", {**level, **members})) != program.draw()).any(axis=2).mean()

    least = share_wrong(keys)
    run("render", "keys.json", "--labels", "labels.npy")
    is_wall = np.load("labels.npy") == 3
    # `wall_heights` moves the texture, but not the row at which the wall ends.
    on_edge = (is_wall != np.roll(is_wall, 1, 0)) | (is_wall != np.roll(is_wall, -1, 0))
    assert ((pixels("rendered.png") != program.draw()).any(axis=2) & ~on_edge).mean() < 0.001
    assert [key for key in keys if key != "resolution" and share_wrong({**keys, key: None}) < 2 * least] == []


@pytest.mark.parametrize(
    "fog, left",
    [
        ({"curve": "inverse"}, 1 / 3),
        ({"curve": "inverse_square"}, 1 / 5),
        ({"curve": "exponential"}, 1 / 4),
        ({"most": 0.6}, 0.4),
        ({"curve": "inverse", "start": 0.5}, 1 / 4),
    ],
)
def test_each_fog_curve_leaves_its_share_two_ends_away(fog, left):
    picture = rendered(
        scene(textures=["#f0f0f0"] * 2, player={"x": 2, "y": 1.5}, fog={"end": 1, "floors": False, **fog})
    )
    assert picture[24, 32, 0] == pytest.approx(240 * left, abs=1)
    assert picture[47, 32, 0] == 0x70


def test_a_marching_ray_overshoots():
    marching = scene(player={"x": 2, "y": 1.5}, ray_step=0.3, wall_scale=21, projection="angular")
    assert json.loads(run("probe", marching, "--column", 32).stdout)["height"] == pytest.approx(10)


def test_texel_columns_round_by_their_rule():
    save("ramp.png", [[[n, n, n] for n in range(4)]])
    for rule, columns in [("down", "00112233"), ("nearest", "01122333"), ("from_edge", "00113300")]:
        filling = scene(
            textures=["ramp.png"] * 2, player={"x": 3.5, "y": 1.5}, fov=90, resolution=[8, 2], texel_columns=rule
        )
        assert "".join(map(str, rendered(filling)[0, :, 0])) == columns
