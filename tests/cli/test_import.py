import base64
import gzip
import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from support import contents, public, refused, rendered, run, same, save, write

TILES = np.random.default_rng(3).integers(0, 256, (4, 8, 8, 3), np.uint8)
WALLS = [1, 1, 1, 1, 1, 0, 0, 2, 1, 1, 1, 1]  # 4 x 3
TILESET = {"name": "t", "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 2, "columns": 2}
PLAYER = {"name": "Player", "x": 20, "y": 12, "point": True}  # Half a cell from the wall with tile 2.
FILLING = "--fov", 90, "--size", "8x8"


def sheet(folder="."):
    array = np.zeros((20, 20, 3))
    for n, tile in enumerate(TILES):
        array[1 + n // 2 * 10:, 1 + n % 2 * 10:][:8, :8] = tile
    save(f"{folder}/sheet.png", array)


def packed(gids, compression):
    raw = struct.pack(f"<{len(gids)}I", *gids)
    # A Zstandard frame of one raw block.
    zstd = b"\x28\xb5\x2f\xfd\x00\x00" + (len(raw) << 3 | 1).to_bytes(3, "little") + raw
    return base64.b64encode({"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": zstd}[compression]).decode()


def layer(name="walls", data=WALLS, **members):
    return {"type": "tilelayer", "name": name, "width": 4, "height": 3, "data": data, **members}


def objects(*items, **members):
    return {"type": "objectgroup", "name": "things", "objects": items, **members}


def tmj(*layers, **members):
    sheet()
    return write("level.tmj", {"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 8, "tileheight": 8,
                               "tilesets": [{"firstgid": 1, **TILESET}], "layers": layers, **members})


def tmx(data, infinite=0):
    sheet("sets")
    write("sets/t.tsx", '<tileset tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="sheet.png"/></tileset>')
    return write("level.tmx", f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" infinite="{infinite}">
 <tileset firstgid="1" source="sets/t.tsx"/>
 <group name="all"><layer name="WALLS" width="4" height="3">{data}</layer></group>
 <objectgroup><object name="player" x="20" y="12"><point/></object>
  <object name="path" x="12" y="12"><polyline points="0,0 8,0"/></object></objectgroup>
</map>""")


def imported(level):
    notes = run("import", level, "-o", "out/scene.json", "--force").stderr
    return json.loads(Path("out/scene.json").read_text()), notes


def seen(level):
    imported(level)
    return rendered("out/scene.json", *FILLING)


@pytest.mark.parametrize("compression", ["", "zlib", "gzip", "zstd"])
def test_base64_in_both_formats(compression):
    data = packed(WALLS, compression)
    assert same(seen(tmj(layer(data=data, encoding="base64", compression=compression), objects(PLAYER))), TILES[1])
    assert same(seen(tmx(f'<data encoding="base64" compression="{compression}">\n  {data}\n</data>')), TILES[1])


@pytest.mark.parametrize("data", [
    '<data encoding="csv">\r\n1,1,1,1,\r\n1,0,0,2,\r\n1,1,1,1\r\n</data>',
    "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in WALLS) + "</data>",
])
def test_csv_and_tile_elements(data):
    assert same(seen(tmx(data)), TILES[1])
    text = Path("out/scene.json").read_text()
    assert '\n    "#..A",\n' in text and json.loads(text)["path"]["route"]["via"] == [[1.5, 1.5], [2.5, 1.5]]
    run("render", Path("out/scene.json").resolve(), "-o", Path("far.png").resolve(), cwd="/")


@pytest.mark.parametrize("flags", range(8))
def test_flip_bits(flags):
    expected = TILES[3].swapaxes(0, 1) if flags & 1 else TILES[3]
    expected = expected[:: -1 if flags & 2 else 1, :: -1 if flags & 4 else 1]
    assert same(seen(tmj(layer(data=WALLS[:7] + [4 | flags << 29] + WALLS[8:]), objects(PLAYER))), expected)


def test_an_image_collection_in_an_external_json_tileset():
    save("sets/own.png", TILES[2])
    write("sets/c.tsj", {"tilewidth": 8, "tileheight": 8, "columns": 0, "tiles": [{"id": 5, "image": "own.png"}]})
    tilesets = [{"firstgid": 1, **TILESET}, {"firstgid": 5, "source": "sets/c.tsj"}]
    assert same(seen(tmj(layer(data=WALLS[:7] + [10] + WALLS[8:]), objects(PLAYER), tilesets=tilesets)), TILES[2])


def test_negative_chunks():
    chunks = '<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="2" y="0" width="2" height="2">0,0,0,2</chunk>'
    scene, notes = imported(tmx(f'<data encoding="csv">{chunks}</data>', infinite=1))
    assert scene["map"] == ["#.....", "......", ".....A"] and "(-2, -1)" in notes
    assert (scene["player"]["x"], scene["player"]["y"]) == (4.5, 2.5)


def test_floors_ceilings_sprites_and_what_is_left_out():
    things = objects({**PLAYER, "x": 12, "rotation": -90}, {"gid": 3, "name": "lamp", "x": 2, "y": 16, "width": 4, "height": 8}, {"x": 1, "y": 1})
    group = {"type": "group", "offsetx": 8, "layers": [things]}
    scene, notes = imported(tmj(layer("Floor", [3] * 12), layer("level"), layer("ceiling", [4] * 12), layer("decals"), group))
    assert scene["legend"][scene["map"][1][1]] == {"floor": "tile3", "ceiling": "tile4"}
    assert scene["player"] == {"x": 2.5, "y": 1.5, "heading": 270}
    assert scene["sprites"] == [{"texture": "tile3", "x": 1.5, "y": 1.5, "width": 0.5, "height": 1, "name": "lamp"}]
    assert '"decals"' in notes and "1 object" in notes and '"level" is the walls' in notes


def test_no_player_and_no_open_cell():
    assert imported(tmj(layer()))[0]["player"]["y"] == 1.5
    run("render", "out/scene.json")
    scene, notes = imported(tmj(layer(data=[1] * 12)))
    assert "player" not in scene and "no open cell" in notes


def test_a_route_into_a_wall_is_left_out():
    scene, notes = imported(tmj(layer(), objects({"name": "path", "x": 12, "y": 12, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 0}]})))
    assert "path" not in scene and "left out the polyline" in notes


@pytest.mark.parametrize("make, words", [
    (lambda: tmj(layer(), orientation="isometric"), "orthogonal"),
    (lambda: tmj(layer(data=WALLS[1:])), "found 11 tiles"),
    (lambda: tmj(layer(data=[99] * 12)), "outside"),
    (lambda: tmj(layer(), width=4097), "limit of 4096"),
    (lambda: tmj(layer(data=base64.b64encode(zlib.compress(bytes(50 << 20))).decode(), encoding="base64", compression="zlib")), "exactly 12 tiles"),
    (lambda: tmx("<data>"), "line 4"),
    (lambda: write("level.wad", ""), ".cub"),
])
def test_bad_levels(make, words):
    assert words in refused("import", make(), "-o", "scene.json") and not Path("scene.json").exists()


def xpm(name, color):
    write(name, f'/* XPM */\nstatic char *t[] = {{\n/* "w h" */\n"2 1 2 2",\n"   s left c {color}",\n".. c gray50",\n"  .."}};\n')


CUB = "C 1, 2,3\n\n  EA  ./t/e.xpm \nNO t/n.xpm\nF 255,0,7\nSO t/s.xpm\nWE t/w.png\n\n 111\n11W1\n 111\n\n"


def cub(text=CUB):
    xpm("maps/t/n.xpm", "#F00")
    xpm("t/n.xpm", "black")
    xpm("t/e.xpm", "#0000ffff0000")
    xpm("t/s.xpm", "Dark Slate Grey")
    save("t/w.png", [[[9, 9, 9], [127, 127, 127]]])
    return write("maps/level.cub", text)


@pytest.mark.parametrize("text", [CUB, "\ufeff" + CUB.replace("\n", "\r\n")])
def test_cub(text):
    scene, _ = imported(cub(text))
    assert (scene["map"], scene["floor"], scene["ceiling"]) == ([" ###", "##.#", " ###"], "#ff0007", "#010203")
    assert scene["player"] == {"x": 2.5, "y": 1.5, "heading": 180}
    # Looking south shows north faces.
    for heading, color in [(90, [255, 0, 0]), (180, [0, 255, 0]), (270, [47, 79, 79]), (0, [9, 9, 9])]:
        assert rendered("out/scene.json", "--size", "2x1", "--pose", f"2.5,1.5,{heading}").tolist() == [[color, [127] * 3]]


@pytest.mark.parametrize("old, new, words", [
    ("F 255", "F 256", "line 5"), ("W1", "01", "start"), ("W1", "WN", "second start"), ("NO t/n", "NO t/gone", "line 4"),
    ("C 1, 2,3", "", "no C line"), ("11W", "1\tW", "tab"), ("F ", "C ", "second C"),
])
def test_bad_cub(old, new, words):
    assert words in refused("import", cub(CUB.replace(old, new)), "-o", "out/scene.json") and not Path("out").exists()


def test_nothing_is_overwritten_without_force():
    write("out/scene_textures/south.png", "mine")
    assert "--force" in refused("import", cub(), "-o", "out/scene.json")
    assert contents("out") == {"scene_textures/south.png": b"mine"}
    assert "also an input" in refused("import", tmj(layer()), "-o", "level.tmj", "--force")


@pytest.mark.public
def test_public_cub_maps():
    levels = sorted(public("cub/maps").glob("*.cub"))
    assert len(levels) == 22
    for level in levels:
        run("import", level, "-o", Path(f"{level.stem}.json").resolve(), cwd=public("cub"))
        assert len(np.unique(rendered(f"{level.stem}.json", "--size", "160x120"))) > 10


@pytest.mark.public
def test_public_tiled_maps():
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
