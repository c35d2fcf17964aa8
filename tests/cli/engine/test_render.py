import io
import json
import math
import os

import numpy as np
import pytest
from PIL import Image
from support import (
    ROOM, ROOT, interlaced, pixels, png16, public, refused, rendered, result, run, same, save, scene, write,
)

STRATEGIES = ["none", "cosine", "perpendicular", "calibrated"]
FACING = {"map": ["..#"], "player": {"x": 1.5, "y": 0.5}, "fov": 90}  # The wall just fills a square frame.
TEXELS = np.random.default_rng(1).integers(0, 256, (12, 12, 3), np.uint8)


def probed(*words):
    return [json.loads(line) for line in run("probe", *words).stdout.splitlines()]


def test_the_default_output_is_an_rgb_png_named_for_the_scene():
    run("render", scene("a/room.json"))
    assert Image.open("room.png").mode == "RGB"


def test_a_dash_is_standard_input_or_output():
    piped = run("render", "-", "-o", "-", input=json.dumps(ROOM).encode(), text=False).stdout
    assert same(pixels(io.BytesIO(piped)), rendered(scene()))


def test_the_folders_of_an_output_are_made():
    run("render", scene(), "-o", "new/deep/a.png")
    assert same(pixels("new/deep/a.png"), rendered("room.json"))


def test_a_small_png_has_the_same_pixels_in_fewer_bytes():
    run("render", scene())
    run("render", "room.json", "-o", "small.png", "--png", "small")
    assert same(pixels("small.png"), pixels("room.png"))
    assert os.path.getsize("small.png") < os.path.getsize("room.png")


@pytest.mark.parametrize("ending, kind, error", [("bmp", "BMP", 0), ("TGA", "TGA", 0), ("jpg", "JPEG", 3),
                                                 ("webp", "WEBP", 0)])
def test_format_follows_the_extension(ending, kind, error):
    run("render", scene(), "-o", f"out.{ending}")
    assert Image.open(f"out.{ending}").format == kind
    assert abs(pixels(f"out.{ending}").astype(int) - rendered("room.json")).mean() <= error


def test_every_target_and_thread_count_gives_the_same_file():
    targets = run("--version").stdout.split("targets: ")[1].strip().split(", ")
    assert {"scalar", "reference"} <= set(targets)
    scene(resolution=[1100, 500], floor=3)
    files = {run("render", "room.json", "-o", "-", "--simd", target, "--threads", n + 1, text=False).stdout
             for n, target in enumerate(targets)}
    assert len(files) == 1


@pytest.mark.parametrize("kind", ["png", "bmp", "tga", "16", "interlaced", "palette", "grey", "jpg"])
def test_texture_files_appear_texel_for_texel(kind):
    expected, file = TEXELS, "t.png"
    if kind in ("16", "interlaced"):
        write(file, png16(TEXELS.astype(int) * 257) if kind == "16" else interlaced(TEXELS))
    elif kind in ("palette", "grey"):
        Image.fromarray(TEXELS).convert("P" if kind == "palette" else "L").save(file)
        expected = pixels(file)
    else:
        file = save(f"t.{kind}", TEXELS, quality=100, subsampling=0)
    frame = rendered(scene(**FACING, textures=[file], resolution=[12, 12]))
    assert abs(frame.astype(int) - expected).max() <= (4 if kind == "jpg" else 0)


def test_atlas_tiles_are_numbered_in_reading_order_and_do_not_bleed():
    colors = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [9, 9, 9]]])
    atlas = {"atlas": save("atlas.png", colors.repeat(3, 0).repeat(5, 1)), "tile": [5, 3], "name": "a"}
    for reference, color in [(2, colors[0, 0]), (3, colors[0, 1]), ("a:3", colors[1, 0]), (6, [1, 2, 3])]:
        scene(**FACING, textures=["#ffffff", atlas, "#010203"], legend={"#": reference}, filter="smooth")
        assert (rendered("room.json") == color).all()


def test_gradients_follow_their_formulas():
    ramp = {"colors": ["#000000", "#c80000"], "size": 5}

    def frame(kind):
        return rendered(scene(**FACING, textures=[{"gradient": kind, **ramp}], resolution=[5, 5]))[..., 0]

    assert frame("linear")[:, 0].tolist() == [0, 50, 100, 150, 200]
    assert frame("radial")[2].tolist() == [200, 100, 0, 100, 200]
    assert frame("radial")[1, 1] == round(200 * math.sqrt(0.5))


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_a_label_reads_the_right_way_on_every_face(heading):
    scene(map=["###", "#.#", "###"], textures=[{"color": "#000080", "text": "L"}], side_shade=1, fov=90)
    rows, columns = np.nonzero(rendered("room.json", "--size", "64x64", "--pose", f"1.5,1.5,{heading}")[..., 0] == 255)
    assert columns.mean() < 32 < rows.mean()  # An L is heavy at the bottom left.


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.public
def test_a_public_texture_fills_the_frame_unless_the_fisheye_is_left(strategy):
    file = public("textures/wall2.png")
    scene(**FACING, textures=[str(file)], resolution=[32, 32], fisheye=strategy)
    frame, texture = rendered("room.json"), pixels(file)
    if strategy == "none":
        assert same(frame[:, 15:17], texture[:, 15:17])
        assert (frame[0, 0] == 0x38).all()
    else:
        assert same(frame, texture)


def test_a_file_beats_what_it_extends_and_the_command_line_beats_both():
    save("base/wall.png", TEXELS)
    write("base/_base.json",
          {"map": "map.txt", "textures": {"a": "wall.png"}, "legend": {"#": "a"}, "fov": 30, "fog": {"end": 1}})
    write("base/map.txt", "..#\n")
    run("check", "base/_base.json")
    write("child.json", {"extends": "base/_base.json", "fog": None, "player": {"x": 0.5, "y": 0.5, "bearing": 0}})
    options = "--set", "player.x=1.5", "--set", "player.heading=0", "--fov", 90, "--size", "12x12"
    assert same(rendered("child.json", *options), TEXELS)


def test_set_takes_indices_json_and_strings():
    scene(**FACING, textures=["#000000"])
    options = "--set", "textures.0=#0a0b0c", "--set", "resolution=[3, 2]", "--set", "resolution.1=1"
    assert rendered("room.json", *options).tolist() == [[[10, 11, 12]] * 3]


def test_integer_rows_equal_strings():
    numbers = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 12], [1, 0, 0, 1, 1], [1, 1, 1, 1, 1]]
    assert same(rendered(scene("n.json", map=numbers, legend={"12": 2})), rendered(scene()))


def test_the_fov_option_beats_keyframes():
    scene(path={"fps": 1, "keyframes": [{"time": 0}, {"time": 9, "fov": 20}]})
    assert same(rendered("room.json", "--frame", "0008", "--fov", 66), rendered("room.json"))


def test_the_pose_option_drops_the_path():
    scene(path={"fps": 1, "keyframes": [{"time": 0}, {"time": 9, "fov": 20}]})
    assert "no \"path\"" in refused("render", "room.json", "--pose", "1.5,1.5,0", "--frame", 1)


def test_probe_prints_a_line_a_column():
    scene(projection="angular", fov=100, resolution=[100, 50])
    assert [line["column"] for line in probed("room.json")] == list(range(100))
    (line,) = probed("room.json", "--column", "050")
    assert (line["angle"], line["hit"], line["cell"], line["face"]) == (30, True, [3, 2], "west")
    assert line["height"] == pytest.approx(100 / math.radians(100) / math.sqrt(3))
    assert probed(scene(map=["..", ".."]), "--column", 0)[0]["hit"] is False


def test_probe_knows_doors_glass_and_sprites():
    scene(map=[".gD#"], legend={"g": {"wall": 1, "see_through": True}, "D": {"door": 1}},
          sprites=[{"texture": 1, "x": 2.2, "y": 0.5}, {"texture": 1, "x": 2.7, "y": 0.5}])
    (line,) = probed("room.json", "--pose", "0.5,0.5,0", "--column", 32)
    assert line["see_through"]
    assert [(hit["kind"], hit["depth"]) for hit in line["behind"]] == [("door", 2)]
    assert [sprite["sprite"] for sprite in line["sprites"]] == [0]


def test_map_shows_textures_fan_and_path():
    scene(textures=["#0000ff", "#ffff00"], path={"keyframes": [{"time": 0, "y": 2.5}, {"time": 1, "x": 2.5}]})
    run("map", "room.json", "-o", "map.png", "--set", "player.heading=0", "--set", "fov=40")
    picture = pixels("map.png").astype(int)
    assert picture.shape == (4 * 64, 5 * 64, 3)
    assert picture[32, 32].tolist() == [0, 0, 255]
    assert picture[96, 288].tolist() == [255, 255, 0]
    left, right = picture[96 - 20, 160], picture[96 + 20, 160]
    assert left[0] > 2 * left[1]
    assert right[1] > 2 * right[0]
    assert picture[160, 128].tolist() == [80, 200, 255]


def test_fisheye_measures_each_strategy():
    scene(map=["....#"] * 9, player={"x": 2.5, "y": 4.5}, projection="angular", fov=90,
          resolution=[640, 480], wall_scale=360)
    errors = {entry["fisheye"]: entry for entry in result("fisheye", "room.json", "-o", "sheet.png")["strategies"]}
    angles = np.radians(np.arange(640) * 90 / 640 - 45)
    assert errors["none"]["max_error"] == pytest.approx(240 * (1 - math.sqrt(0.5)))
    assert errors["none"]["mean_error"] == pytest.approx((240 * (1 - np.cos(angles))).mean())
    assert errors["cosine"]["max_error"] < 1e-9 < errors["calibrated"]["max_error"] < 0.05
    assert same(pixels("sheet.png")[-480:, -640:], rendered("room.json", "--fisheye", "calibrated"))


def test_depth_labels_and_ids_say_what_each_pixel_shows():
    scene(map=["....D#"], legend={"D": {"door": 1}}, player={"x": 0.5, "y": 0.5}, fov=90, sky=2, fisheye="none",
          sprites=[{"texture": 1, "x": 2.5, "y": 0.5, "height": 0.25}], resolution=[64, 64])
    run("render", "room.json", "--depth", "d.npy", "--labels", "l.npy", "--ids", "i.npy")
    depth, labels, ids = (np.load(f"{name}.npy") for name in "dli")
    assert (depth.dtype, labels.dtype, ids.dtype, depth.shape) == (np.float32, np.uint8, np.int32, (64, 64))
    rows = [0, 32, 38, 60]
    assert labels[rows, 32].tolist() == [0, 4, 5, 1]
    assert ids[rows, 32].tolist() == [-1, 4, 0, 1]
    assert depth[rows[:3], 32].tolist() == [math.inf, 4, 2]
    run("render", "room.json", "--depth", "d.png", "--labels", "l.png", "--ids", "i.png")
    assert pixels("d.png")[rows[:3], 32, 0].tolist() == [0, 128, 170]
    assert len(np.unique(pixels("l.png").reshape(-1, 3), axis=0)) == len(np.unique(labels))


def test_in_a_panorama_each_column_shows_its_nearest_sprite():
    # The wide sprite's middle is nearer than the small one, but 30 degrees aside it is 2 / cos 30 away.
    sprites = [{"texture": "#ff0000", "x": 6, "y": 4, "width": 3},
               {"texture": "#0000ff", "x": 5.8187, "y": 5.05, "width": 0.3}]
    members = {"map": ["." * 8] * 8, "projection": "angular", "fisheye": "none", "fov": 360, "resolution": [360, 120],
               "player": {"x": 4, "y": 4}}
    for order in (1, -1):
        for simd in ("auto", "reference"):
            level = scene(**members, sprites=sprites[::order])
            image = rendered(level, "--depth", "d.npy", "--ids", "i.npy", "--simd", simd)
            assert image[60, 210].tolist() == [0, 0, 255]
            assert image[60, 180].tolist() == [255, 0, 0]
            assert np.load("d.npy")[60, 210] == pytest.approx(2.1, abs=0.001)
            assert np.load("i.npy")[60, 210] == (order + 1) // 2
        depths = [hit["depth"] for hit in json.loads(run("probe", "room.json", "--column", 210).stdout)["sprites"]]
        assert depths == pytest.approx([2.1, 2.309], abs=0.001)


def test_depth_is_never_nan():
    run("path", ROOT / "tests/cli/engine/huge_and_flat.json", "-o", "c.npy", "--depth", "d.npy")
    assert not np.isnan(np.load("d.npy")).any()
