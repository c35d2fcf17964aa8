"""The crisp filter and a texture's offset, against arithmetic.

The camera looks east from (1, 1.5).
A point d ahead, s to the right and at height h is at (32 + 32 s / d, 32 - 32 (h - 0.5) / d).
"""

import numpy as np
import pytest
from support import refused, rendered, result, run, same, save, write

LEVELS = np.array([0, 200, 40, 240, 120])


def hall(name="hall.json", **members):
    """The east wall is 2 ahead. Texture 1 has five upright stripes, and texture 2 five level ones."""
    folder = "scenes/" if name.startswith("scenes/") else ""
    save(folder + "stripes.png", np.repeat(LEVELS[None, :, None], 3, axis=2))
    return write(name, {
        "map": ["####", "#..#", "####"], "player": {"x": 1, "y": 1.5}, "fov": 90, "resolution": [64, 64],
        "textures": ["stripes.png", {"file": "stripes.png", "flip": ["diagonal"]}], "side_shade": 1,
        "filter": "crisp", **members})


def covered(first, last):
    """The mean of the repeating stripes between two places in their texture."""
    places = np.linspace(first, last, 2001, axis=-1)
    return LEVELS[np.floor(places * len(LEVELS)).astype(int) % len(LEVELS)].mean(axis=-1)


@pytest.mark.parametrize("members", [{}, {"legend": {"#": "#000000"}, "sprites": [{"texture": 1, "x": 3, "y": 1.5}]}],
                         ids=["wall", "sprite"])
def test_a_crisp_pixel_on_an_upright_is_the_mean_of_what_it_covers(members):
    left = np.arange(16) / 16
    assert rendered(hall(**members))[30, 24:40, 0] == pytest.approx(covered(left, left + 1 / 16 - 1e-9), abs=1)


@pytest.mark.parametrize("level, row", [("floor", 56), ("ceiling", 7)])
def test_a_crisp_pixel_on_a_level_is_the_mean_of_what_it_covers(level, row):
    picture = rendered(hall(map=["...."] * 3, player={"x": 1, "y": 1.404}, **{level: 2}))
    left = 0.404 + 16 / 24.5 * (np.arange(26, 38) - 32) / 32
    assert picture[row, 26:38, 0] == pytest.approx(covered(left, left + 16 / 24.5 / 32), abs=2)


def test_a_crisp_edge_is_one_pixel_wide_where_it_runs_steeply_up_the_screen():
    save("halves.png", [[[0] * 3], [[0] * 3], [[0] * 3], [[255] * 3]])
    scene = hall(textures=["halves.png"], player={"x": 1, "y": 1.0625}, resolution=[512, 512])
    # On the north wall, the edge at a height of 1/4 falls four rows with each column to the left.
    rows, columns = np.mgrid[480:512, 188:204] + 0.5 - 256
    inside = (4 * columns + rows) / np.hypot(4, 1)
    assert rendered(scene)[480:512, 188:204, 0] == pytest.approx(255 * np.clip(inside + 0.5, 0, 1), abs=2)


def test_crisp_is_anisotropic_where_texels_are_smaller_than_pixels():
    scene = hall(textures=[{"pattern": "stone", "size": 200}], floor=1, ceiling=1,
                 player={"x": 1.1, "y": 1.4, "heading": 15}, sprites=[{"texture": 1, "x": 2.5, "y": 1.5}])
    assert same(rendered(scene), rendered(scene, "--set", "filter=anisotropic"))


def test_crisp_is_far_nearer_than_other_filters_to_the_mean_of_many_samples_of_pixel_art():
    scene = hall(map=["#" * 12, *["#" + "." * 10 + "#"] * 3, "#" * 12], floor=2, ceiling=1, resolution=[200, 130],
                 textures=[{"pattern": "stone", "size": 12}, {"pattern": "checker", "size": 6, "count": 6}],
                 player={"x": 1.3, "y": 1.2, "heading": 17})
    truth = rendered(scene, "--set", "filter=nearest", "--set", "supersample=12").astype(float)
    error = {name: np.abs(rendered(scene, "--set", f"filter={name}") - truth).mean()
             for name in ("nearest", "anisotropic", "crisp")}
    assert error.pop("crisp") < min(error.values()) / 3


def texels(texture):
    """A wall that fills the frame shows a texture of 8 x 8, or the second tile of an atlas."""
    wall = 2 if "atlas" in texture else 1
    return rendered(hall(textures=[texture], legend={"#": wall}, filter="nearest", resolution=[8, 8],
                         player={"x": 2.5, "y": 1.5}))


@pytest.mark.parametrize("offset", [[0, 0], [3, 0], [0, 1], [-1, -10], [8, 16], [-2**31, 2**31 - 1]])
@pytest.mark.parametrize("texture", [
    {"file": "noise.png", "crop": [2, 0, 8, 8], "flip": ["horizontal", "diagonal"]},
    {"atlas": "noise.png", "tile": [8, 8]}, {"pattern": "stone", "size": 8, "text": "F"}])
def test_an_offset_rolls_the_finished_texture(texture, offset):
    save("noise.png", np.random.default_rng(1).integers(0, 256, (8, 16, 3)))
    assert same(texels({**texture, "offset": offset}), np.roll(texels(texture), offset, axis=(1, 0)))


@pytest.mark.parametrize("texture, place", [
    ({"file": "stripes.png", "offset": 2}, "/textures/0/offset"),
    ({"file": "stripes.png", "offset": [1]}, "/textures/0/offset"),
    ({"file": "stripes.png", "offset": [1, 0.5]}, "/textures/0/offset/1"),
    ({"frames": ["#000000"], "fps": 1, "offset": [1, 1]}, "/textures/0/offset")])
def test_a_bad_offset_is_refused_with_its_place(texture, place):
    assert f"hall.json: {place}: " in refused("check", hall(textures=[texture]))


CHANGES = ["filter=anisotropic", "textures.1.offset=[0,2]"]


@pytest.mark.parametrize("change", CHANGES)
def test_resume_notices_a_change(change):
    run("path", hall(floor=2, path={"poses": [{}]}), "-o", "frames")
    assert "rendered 0 frames" in run("path", "hall.json", "-o", "frames", "--resume").stderr
    assert "rendered 1 frame" in run("path", "hall.json", "-o", "frames", "--resume", "--set", change).stderr


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_named_as_the_cause(change):
    hall("scenes/hall.json", floor=2)
    run("test", "--update")
    (case,) = result("test", "--set", change, status=1)["cases"]
    assert [cause["key"] for cause in case["causes"]] == [change.split("=")[0]]
