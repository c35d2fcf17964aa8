"""Options that change a scene for one run."""

from pathlib import Path

import pytest
from support import pixels, refused, rendered, run, same, scene, spin, suite


@pytest.mark.parametrize("key, typed, number", [("side_shade", ".5", 0.5), ("fov", "+80.", 80), ("seed", "007", 7)])
def test_set_takes_numbers_as_people_type_them(key, typed, number):
    expected = rendered(scene("set.json", **{key: number}))
    assert same(rendered(scene(), "--set", f"{key}={typed}"), expected)
    assert not same(rendered("room.json"), expected)


def test_such_a_number_is_text_in_a_label():
    expected = rendered(scene("set.json", textures=[{"color": "#204080", "text": "007"}] * 2))
    labels = [word for i in (0, 1) for word in ("--set", f"textures.{i}.text=007")]
    assert same(rendered(scene(textures=[{"color": "#204080"}] * 2), *labels), expected)


def test_set_names_a_decimal_comma_and_no_quotes():
    message = refused("check", scene(), "--set", "side_shade=0,5")
    assert "decimal comma" in message
    assert "quotes" not in message


VARIANTS = {"variants": {"wide": {"fov": 100}, "dark": {"side_shade": 0}}}


def test_render_and_path_draw_a_variant_as_test_does():
    suite("room", test=VARIANTS)
    run("render", "scenes/room.json", "--variant", "wide")
    assert same(pixels("room.wide.png"), pixels("golden/room.wide.png"))
    run("path", scene(test=VARIANTS, path=spin(2)), "--variant", "dark", "-o", "frames")
    assert same(pixels("frames/frame_00000.png"), pixels("golden/room.dark.png"))


def test_other_options_come_after_the_variant():
    assert same(rendered(scene(test=VARIANTS), "--set", "fov=66", "--variant", "wide"), rendered("room.json"))


def test_an_unknown_variant_is_refused_with_those_there_are():
    assert 'room.json: --variant: found "x"; expected dark or wide' in refused(
        "render", scene(test=VARIANTS), "--variant", "x")
    assert "no test variants" in refused("render", scene(), "--variant", "x")
    assert not list(Path().glob("*.png"))
