"""Small Tiled maps for the tests of import."""

import base64
import gzip
import struct
import zlib

import numpy as np
from support import imported, rendered, save, write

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
    data = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw), "zstd": zstd}[compression]
    return base64.b64encode(data).decode()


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
    write("sets/t.tsx",
          '<tileset tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="sheet.png"/></tileset>')
    return write("level.tmx", f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" infinite="{infinite}">
 <tileset firstgid="1" source="sets/t.tsx"/>
 <group name="all"><layer name="WALLS" width="4" height="3">{data}</layer></group>
 <objectgroup><object name="player" x="20" y="12"><point/></object>
  <object name="path" x="12" y="12"><polyline points="0,0 8,0"/></object></objectgroup>
</map>""")


def seen(level):
    imported(level)
    return rendered("out/scene.json", *FILLING)


def cell(scene, x, y):
    return scene.get("legend", {}).get(scene["map"][y][x], {})


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def with_tiles(*tiles, **members):
    return [{"firstgid": 1, **TILESET, "tiles": tiles, **members}]


FULL = [3] * 12
