"""A TGA is read as its header says."""

import struct
from pathlib import Path

import numpy as np
import pytest
from support import pixels, rendered, run, save, scene, write


def tga(name, kind, *, width=5, alpha_bits=0, right_to_left=False, top_down=True, rle=False):
    """Writes a TGA, and returns its picture as RGBA, with the alpha that the file holds."""
    rng = np.random.default_rng(5)
    palette = rng.integers(0, 256, (3 * width, 4), np.uint8)
    if kind.startswith("grey"):
        palette[:, 1] = palette[:, 2] = palette[:, 0]
    if kind == "16":
        palette = palette // 8 * 255.0 // 31
    if kind in ("16", "24", "grey", "palette"):
        palette[:, 3] = 255
    palette = palette.astype(np.uint8)
    bgra, fives = palette[:, [2, 1, 0, 3]], palette[:, :3].astype(int) // 8
    indices = np.arange(3 * width, dtype=np.uint8)[:, None]
    image_type, table, values = {
        "16": (2, None, (fives @ [1024, 32, 1]).astype("<u2")[:, None].view(np.uint8)),
        "24": (2, None, bgra[:, :3]),
        "32": (2, None, bgra),
        "grey": (3, None, palette[:, :1]),
        "grey and alpha": (3, None, palette[:, 2:]),
        "palette": (1, bgra[:, :3], indices),
        "palette with alpha": (1, bgra, indices),
    }[kind]
    rows = values.reshape(3, width, -1)[::1 if top_down else -1, ::-1 if right_to_left else 1]
    table_header = (0, 0) if table is None else (len(table), 8 * table.shape[1])
    header = struct.pack("<BBBHHBHHHHBB", 0, table is not None, image_type + 8 * rle, 0, *table_header, 0, 0,
                         width, 3, 8 * values.shape[1], alpha_bits + 16 * right_to_left + 32 * top_down)
    # With RLE, a row is a run of one pixel and then a packet of the others.
    data = [b"\x80" + row[0].tobytes() + bytes([width - 2]) + row[1:].tobytes() if rle else row.tobytes()
            for row in rows]
    write(name, header + (b"" if table is None else table.tobytes()) + b"".join(data))
    return palette.reshape(3, width, 4)


TGAS_WITH_ALPHA = ["32", "grey and alpha", "palette with alpha"]


@pytest.mark.parametrize("rle, width", [(False, 5), (True, 40)])
@pytest.mark.parametrize("kind", ["16", "24", "grey", "palette", *TGAS_WITH_ALPHA])
def test_a_tga_runs_in_the_directions_of_its_header(kind, rle, width):
    for right_to_left, top_down in (False, False), (False, True), (True, False), (True, True):
        picture = tga("a.tga", kind, width=width, alpha_bits=8 * (kind in TGAS_WITH_ALPHA),
                      right_to_left=right_to_left, top_down=top_down, rle=rle)
        run("diff", "a.tga", save("a.png", picture))


def test_pillow_reads_the_direction_of_a_tga_alike():
    tga("a.tga", "24", right_to_left=True)
    run("diff", "a.tga", save("a.png", pixels("a.tga")))
    data = Path("a.tga").read_bytes()
    run("diff", "a.tga", write("b.tga", data[:17] + bytes([data[17] ^ 16]) + data[18:]), status=1)


@pytest.mark.parametrize("rle", [False, True])
@pytest.mark.parametrize("kind", TGAS_WITH_ALPHA)
def test_a_tga_that_declares_no_alpha_bits_is_opaque(kind, rle):
    picture = tga("a.tga", kind, rle=rle)
    run("diff", "a.tga", save("opaque.png", picture[..., :3]))
    run("diff", "a.tga", save("translucent.png", picture), status=1)


def test_a_texture_follows_the_header_of_its_tga():
    save("wall.png", tga("wall.tga", "32", right_to_left=True)[..., :3])
    glass = {"#": {"wall": 1, "see_through": True}}
    frames = [rendered(scene(textures=[file, "#808080"], legend=glass)) for file in ("wall.tga", "wall.png")]
    assert np.array_equal(*frames)
