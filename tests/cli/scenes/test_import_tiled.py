import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from support import imported, public, refused, rendered, run, same, save, write
from tiled_maps import (
    FILLING, FULL, PLAYER, TILES, TILESET, WALLS, cell, layer, objects, packed, properties, seen, tmj, tmx, with_tiles,
)


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_base64_is_read_in_both_formats(compression):
    data = packed(WALLS, compression)
    assert same(seen(tmj(layer(data=data, encoding="base64", compression=compression), objects(PLAYER))), TILES[1])
    assert same(seen(tmx(f'<data encoding="base64" compression="{compression}">\n  {data}\n</data>')), TILES[1])


@pytest.mark.parametrize("data", [
    '<data encoding="csv">\r\n1,1,1,1,\r\n1,0,0,2,\r\n1,1,1,1\r\n</data>',
    "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in WALLS) + "</data>",
])
def test_csv_and_tile_elements_are_read(data):
    assert same(seen(tmx(data)), TILES[1])
    text = Path("out/scene.json").read_text()
    assert '\n    "#..A",\n' in text
    assert json.loads(text)["path"]["route"]["via"] == [[1.5, 1.5], [2.5, 1.5]]
    run("render", Path("out/scene.json").resolve(), "-o", Path("far.png").resolve(), cwd="/")


@pytest.mark.parametrize("flags", range(8))
def test_flip_bits_turn_a_tile_over(flags):
    expected = TILES[3].swapaxes(0, 1) if flags & 1 else TILES[3]
    expected = expected[:: -1 if flags & 2 else 1, :: -1 if flags & 4 else 1]
    assert same(seen(tmj(layer(data=WALLS[:7] + [4 | flags << 29] + WALLS[8:]), objects(PLAYER))), expected)


def test_an_external_json_tileset_may_be_a_collection_of_images():
    save("sets/own.png", TILES[2])
    write("sets/c.tsj", {"tilewidth": 8, "tileheight": 8, "columns": 0, "tiles": [{"id": 5, "image": "own.png"}]})
    tilesets = [{"firstgid": 1, **TILESET}, {"firstgid": 5, "source": "sets/c.tsj"}]
    assert same(seen(tmj(layer(data=WALLS[:7] + [10] + WALLS[8:]), objects(PLAYER), tilesets=tilesets)), TILES[2])


def test_negative_chunks_move_the_origin():
    chunks = ('<chunk x="-2" y="-1" width="2" height="1">1,0</chunk>'
              '<chunk x="2" y="0" width="2" height="2">0,0,0,2</chunk>')
    scene, notes = imported(tmx(f'<data encoding="csv">{chunks}</data>', infinite=1))
    assert scene["map"] == ["#.....", "......", ".....A"]
    assert "(-2, -1)" in notes
    assert (scene["player"]["x"], scene["player"]["y"]) == (4.5, 2.5)


def test_floors_ceilings_and_sprites_are_taken_and_the_rest_is_named():
    things = objects({**PLAYER, "x": 12, "rotation": -90},
                     {"gid": 3, "name": "lamp", "x": 2, "y": 16, "width": 4, "height": 8}, {"x": 1, "y": 1})
    group = {"type": "group", "offsetx": 8, "layers": [things]}
    scene, notes = imported(tmj(layer("Floor", [3] * 12), layer("level"), layer("ceiling", [4] * 12),
                                layer("decals"), group))
    assert scene["legend"][scene["map"][1][1]] == {"floor": "tile3", "ceiling": "tile4"}
    assert scene["player"] == {"x": 2.5, "y": 1.5, "heading": 270}
    assert scene["sprites"] == [{"texture": "tile3", "x": 1.5, "y": 1.5, "width": 0.5, "height": 1, "name": "lamp"}]
    assert '"decals"' in notes
    assert "1 object" in notes
    assert '"level" is the walls' in notes


def test_a_level_without_a_player_starts_in_an_open_cell():
    assert imported(tmj(layer()))[0]["player"]["y"] == 1.5
    run("render", "out/scene.json")


def test_a_level_without_an_open_cell_gets_no_player():
    scene, notes = imported(tmj(layer(data=[1] * 12)))
    assert "player" not in scene
    assert "no open cell" in notes


def test_a_route_into_a_wall_is_left_out():
    scene, notes = imported(
        tmj(layer(), objects({"name": "path", "x": 12, "y": 12, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 0}]})))
    assert "path" not in scene
    assert "left out the polyline" in notes


@pytest.mark.parametrize("make, words", [
    (lambda: tmj(layer(), orientation="isometric"), "orthogonal"),
    (lambda: tmj(layer(data=WALLS[1:])), "found 11 tiles"),
    (lambda: tmj(layer(data=[99] * 12)), "outside"),
    (lambda: tmj(layer(), width=4097), "limit of 4096"),
    (lambda: tmj(layer(data=base64.b64encode(zlib.compress(bytes(50 << 20))).decode(), encoding="base64",
                       compression="zlib")), "exactly 12 tiles"),
    (lambda: tmx("<data>"), "line 4"),
    (lambda: write("level.wad", ""), ".cub"),
])
def test_a_bad_level_is_refused_with_its_cause(make, words):
    assert words in refused("import", make(), "-o", "scene.json")
    assert not Path("scene.json").exists()


def test_a_level_is_never_overwritten():
    assert "also an input" in refused("import", tmj(layer()), "-o", "level.tmj", "--force")


@pytest.mark.parametrize("floor, walls", [
    ("floors", "wall"), ("Ground", "Collision"), ("Tile Layer 1", "Tile Layer 2"), ("floorTiles", "solid_blocks"),
    ("walls", "other"), ("base", "ground"),
])
def test_the_walls_are_the_layer_with_a_usual_name_and_never_a_full_one(floor, walls):
    scene, _ = imported(tmj(layer(floor, FULL), layer(walls)))
    assert (cell(scene, 0, 0), cell(scene, 1, 1)) == ("tile1", {"floor": "tile3"})
    assert cell(imported(tmj(layer(walls), layer(floor, FULL)))[0], 0, 0) == "tile1"


@pytest.mark.parametrize("name", ["ceil", "Ceilings", "roof"])
def test_the_ceiling_is_the_layer_with_a_usual_name(name):
    assert cell(imported(tmj(layer(name, FULL), layer("level")))[0], 1, 1) == {"ceiling": "tile3"}


def test_options_choose_layers():
    level = tmj(layer("walls", [4] + [0] * 11), layer("a"), layer("b", [0] * 5 + [4] + [0] * 6), layer("floor", FULL))
    scene, notes = imported(level, "--walls", "a", "--walls", "b", "--ceiling", "floor")
    assert [cell(scene, x, 1) for x in range(3)] == ["tile1", "tile4", {"ceiling": "tile3"}]
    assert 'left out the tile layer "walls"' in notes
    assert "only walls, a, b or floor" in refused("import", level, "--floor", "c", "-o", "scene.json")
    assert "only with a .cub" in refused("import", level, "--symbol", "x=wall", "-o", "scene.json")


def test_one_layer_may_hold_floor_and_walls():
    scene, notes = imported(tmj(layer("Tile Layer 1", [gid or 3 for gid in WALLS])))
    assert [cell(scene, x, 1) for x in range(4)] == ["tile1", {"floor": "tile3"}, {"floor": "tile3"}, "tile2"]
    assert "tile 3 is taken for floor" in notes
    assert "taken for floor" not in imported(tmj(layer()))[1]


def test_offsets_are_taken_from_the_walls():
    inside = {"type": "group", "offsetx": 16, "offsety": 3, "layers": [layer(), objects(PLAYER)]}
    scene, _ = imported(tmj(inside, layer("floor", [0] * 7 + [3] + [0] * 4, offsety=3),
                            objects({"gid": 3, "x": 24, "y": 19, "width": 8, "height": 8})))
    assert (scene["player"]["x"], scene["player"]["y"]) == (2.5, 1.5)
    assert (scene["sprites"][0]["x"], scene["sprites"][0]["y"]) == (1.5, 1.5)
    assert (cell(scene, 1, 1), cell(scene, 2, 1)) == ({"floor": "tile3"}, {})


@pytest.mark.parametrize("columns", [1, 3])
def test_columns_are_counted_from_the_image(columns):
    level = tmj(layer(data=WALLS[:7] + [3] + WALLS[8:]), objects(PLAYER), tilesets=with_tiles(columns=columns))
    assert same(seen(level), TILES[2])


def test_the_format_before_tiled_1_2_is_read():
    save("own.png", TILES[2])
    old = {"firstgid": 1, "tilewidth": 8, "tileheight": 8,
           "tiles": {"0": {"image": "own.png"}, "1": {"image": "own.png"}}, "tileproperties": {"0": {"height": "0.25"}}}
    assert same(seen(tmj(layer(), objects(PLAYER), tilesets=[old])), TILES[2])
    assert cell(imported("level.tmj")[0], 0, 0) == {"wall": "tile1", "height": 0.25}


def test_a_tile_object_without_a_size_has_that_of_its_tile():
    save("tree.png", np.zeros((24, 16, 3)))
    tilesets = with_tiles() + [
        {"firstgid": 9, "tilewidth": 99, "tileheight": 99, "tiles": [{"id": 0, "image": "tree.png"}]}]
    scene, _ = imported(tmj(layer(), objects({"gid": 9, "x": 8, "y": 24}), tilesets=tilesets))
    assert scene["sprites"] == [{"texture": "tile9", "x": 2, "y": 1.5, "width": 2, "height": 3}]


@pytest.mark.parametrize("start", [
    {"name": "player", "x": 16, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 1}, {"x": 2, "y": 4}]},
    {"class": "Player", "x": 20, "y": 12}, {"type": "player", "name": "hero", "x": 16, "y": 8, "width": 8, "height": 8},
    {"gid": 4, "x": 16, "y": 16},
])
def test_the_player_is_found_by_name_class_or_tile(start):
    scene, notes = imported(tmj(layer(), objects(start), tilesets=with_tiles({"id": 3, "type": "player"})))
    assert scene["player"] == {"x": 2.5, "y": 1.5, "heading": 0}
    assert "warning" not in notes
    assert "sprites" not in scene


@pytest.mark.parametrize("listed", [True, False])
def test_an_object_takes_from_its_template_what_it_lacks(listed):
    level = Path(tmx('<data encoding="csv">1,1,1,1,1,0,0,2,1,1,1,1</data>'))
    write("sets/other.tsx", Path("sets/t.tsx").read_text())
    write("things/lamp.tx", f"""<template><tileset firstgid="11" source="../sets/{"t" if listed else "other"}.tsx"/>
      <object name="lamp" gid="13" width="4" height="8">
        <properties><property name="glow" type="bool" value="true"/><property name="z" value="0.1"/></properties>
      </object></template>""")
    own = ('<object template="things/lamp.tx" x="10" y="16" height="4">'
           '<properties><property name="z" value="0.5"/></properties></object>')
    level.write_text(level.read_text().replace("</objectgroup>", own + '<object template="gone.tx"/></objectgroup>'))
    scene, notes = imported(level)
    [sprite] = scene["sprites"]
    assert scene["textures"][sprite.pop("texture")]["crop"] == [1, 11, 8, 8]
    assert "gone.tx is missing" in notes
    assert sprite == {"x": 1.5, "y": 1.75, "width": 0.5, "height": 0.5, "name": "lamp", "glow": True, "z": 0.5}


def test_an_empty_file_is_not_taken_for_json():
    message = refused("import", write("empty.tmx", "\n"), "-o", "scene.json")
    assert "empty.tmx: the file is empty; expected XML or JSON" in message


def test_the_transparent_colour_of_a_tileset_is_clear():
    key = "#%02x%02x%02x" % tuple(TILES[2][0, 0])
    sprite = {"gid": 3, "x": 20, "y": 14, "width": 4, "height": 4, "properties": properties(z=0.25)}
    level = tmj(layer(), objects(PLAYER, sprite), tilesets=with_tiles(transparentcolor=key))
    expected = TILES[2].copy()
    expected[0, 0] = TILES[1][0, 0]
    assert same(seen(level), expected)


def test_animations_keep_their_durations():
    frames = [{"tileid": 2, "duration": 200}, {"tileid": 1, "duration": 300}]
    imported(tmj(layer(), objects(PLAYER), tilesets=with_tiles({"id": 1, "animation": frames})))
    for time, tile in [(0, 2), (0.19, 2), (0.21, 1), (0.49, 1), (0.51, 2)]:
        assert same(rendered("out/scene.json", *FILLING, "--set", f"time={time}"), TILES[tile])


def test_rectangles_may_be_walls():
    rectangles = objects({"x": 0, "y": 0, "width": 32, "height": 8}, {"x": 24, "y": 16, "width": 4, "height": 2},
                         {"x": 8, "y": 8, "width": 8, "height": 8, "ellipse": True})
    turned = {"class": "wall", "x": 8, "y": 8, "width": 16, "height": 8, "rotation": 90,
              "properties": properties(wall="#102030")}
    scene, notes = imported(tmj(layer("Tile Layer 1", FULL), {**rectangles, "name": "Collision"}, objects(turned)))
    assert [cell(scene, x, 0) for x in range(4)] == ["brick"] * 4
    assert cell(scene, 0, 1) == cell(scene, 0, 2) == "#102030"
    assert cell(scene, 1, 1) == {"floor": "tile3"}
    assert cell(scene, 3, 2)["solids"] == [{"box": [0, 0, 0.5, 0.25], "wall": "brick"}]
    assert "left out 1 object" in notes


@pytest.mark.public
def test_public_tiled_maps_import_if_they_are_orthogonal():
    files = [file for file in public("tiled").rglob("*") if file.suffix in (".json", ".tmj")]
    levels = [file for file in files if "layers" in json.loads(file.read_text())]
    assert len(levels) == 13
    maps = {}
    for level in levels:
        if level.parent.name == "hexagonal":
            assert "orthogonal" in refused("import", level, "-o", "scene.json")
            continue
        scene, notes = imported(level)
        maps[level.parent.name] = scene["map"]
        assert "no open cell" in notes or rendered("out/scene.json").shape == (480, 640, 3)
    assert all(maps[name] == maps["all_layer_types"] for name in ("b64", "b64_gzip", "b64_zlib", "b64_zstd"))


def test_a_capsule_is_no_rectangle():
    capsule = {"x": 8, "y": 8, "width": 8, "height": 8, "type": "wall", "capsule": True}
    run("import", tmj(layer(), objects(PLAYER)), "-o", "plain.json")
    assert "left out" in run("import", tmj(layer(), objects(PLAYER, capsule)), "-o", "capsule.json").stderr
    assert Path("capsule.json").read_text() == Path("plain.json").read_text()


def test_the_class_of_an_object_wins_over_that_of_its_template():
    write("w.tx", '<template><object class="trigger" width="8" height="8"/></template>')
    scene, _ = imported(tmj(layer(), objects(PLAYER, {"template": "w.tx", "type": "wall", "x": 8, "y": 8})))
    assert cell(scene, 1, 1) == "brick"


LAMP = {"gid": 3, "x": 8, "y": 16, "width": 8, "height": 8}
SHAPE = {"objects": [{"x": 2, "y": 2, "width": 4, "height": 4}]}


@pytest.mark.parametrize("words, of_layer, of_object, of_tileset", [
    ("rotation", {}, {"rotation": 180}, {}), ("opacity of tile objects", {}, {"opacity": 0.3}, {}),
    ("blend mode", {"mode": "multiply"}, {}, {}), ("parallax", {"parallaxy": 0.5}, {}, {}),
    ("collision shapes", {}, {}, {"tiles": [{"id": 1, "objectgroup": SHAPE}]}),
    ("no duration", {}, {}, {"tiles": [{"id": 1, "animation": [{"tileid": 1, "duration": 0}]}]}),
    ("another size", {}, {}, {"tilewidth": 4}),
])
def test_what_a_scene_cannot_show_gets_a_warning(words, of_layer, of_object, of_tileset):
    notes = imported(tmj(layer(**of_layer), objects(PLAYER, {**LAMP, **of_object}),
                         tilesets=with_tiles(**of_tileset)))[1]
    assert words in notes
    assert notes.count("warning") == 1


def test_the_defaults_of_those_settings_get_none():
    level = tmj(layer(mode="normal", parallaxx=1), objects(PLAYER, {**LAMP, "rotation": 360, "opacity": 1}),
                tilesets=with_tiles({"id": 1, "objectgroup": {"objects": []}}, {"id": 2, "objectgroup": SHAPE},
                                    tilewidth=4, tilerendersize="grid"))
    assert "warning" not in imported(level)[1]


def test_a_collision_shape_in_xml_gets_its_warning():
    level = tmx('<data encoding="csv">1,1,1,1,1,0,0,2,1,1,1,1</data>')
    shape = '<tile id="1"><objectgroup><object x="2" y="2" width="4" height="4"/></objectgroup></tile></tileset>'
    write("sets/t.tsx", Path("sets/t.tsx").read_text().replace("</tileset>", shape))
    assert "collision shapes" in imported(level)[1]


def test_a_frame_of_no_duration_is_never_shown():
    frames = [{"tileid": 2, "duration": 0}, {"tileid": 3, "duration": 100}]
    assert same(seen(tmj(layer(), objects(PLAYER), tilesets=with_tiles({"id": 1, "animation": frames}))), TILES[3])


@pytest.mark.parametrize("mode, width", [("preserve-aspect-fit", 0.5), ("stretch", 2)])
def test_a_sprite_keeps_its_aspect_if_its_tileset_says_so(mode, width):
    scene, _ = imported(tmj(layer(), objects({**LAMP, "width": 16, "height": 4}), tilesets=with_tiles(fillmode=mode)))
    assert scene["sprites"] == [{"texture": "tile3", "x": 2, "y": 1.75, "width": width, "height": 0.5}]


def test_an_embedded_image_is_read_in_both_formats():
    level = tmx('<data encoding="csv">1,1,1,1,1,0,0,2,1,1,1,1</data>')
    data = base64.b64encode(Path("sets/sheet.png").read_bytes()).decode()
    embedded = f'<image format="png"><data encoding="base64">\n  {data}\n</data></image>'
    write("sets/t.tsx", Path("sets/t.tsx").read_text().replace('<image source="sheet.png"/>', embedded))
    Path("sets/sheet.png").unlink()
    assert same(seen(level), TILES[1])
    tilesets = with_tiles(image=f"data:image/png;base64,{data}")
    assert same(seen(tmj(layer(), objects(PLAYER), tilesets=tilesets)), TILES[1])
    damaged = tmj(layer(), tilesets=with_tiles(image=f"data:image/png;base64,{data[:400]}"))
    assert "/tilesets/0/image: truncated PNG" in refused("import", damaged, "-o", "scene.json")
