"""Pictures as other programs save them give their pixels, or a message that names the cause."""

import zlib
from pathlib import Path

import numpy as np
import pytest
from support import png, png16, refused, run, save, write

NOISE = np.random.default_rng(5).integers(0, 256, (4, 6, 3), np.uint8)


@pytest.mark.parametrize("most", [1, 15, 255, 1023, 65535])
@pytest.mark.parametrize("magic", ["P2", "P3", "P5", "P6"])
def test_pnm_samples_are_shares_of_the_largest(magic, most):
    samples = np.random.default_rng(most).integers(0, most + 1, (4, 6, 3 if magic in "P3 P6" else 1))
    body = (" ".join(map(str, samples.flat)).encode() if magic in "P2 P3"
            else samples.astype(">u2" if most > 255 else "u1").tobytes())
    write("a.pnm", f"{magic}\n# made by hand\n6 4\n{most}\n".encode() + body)
    full = np.floor(np.broadcast_to(samples, (4, 6, 3)) * (65535 if most > 255 else 255) / most + 0.5)
    run("diff", "a.pnm", write("a.png", png16(full)) if most > 255 else save("a.png", full))
    assert "truncated" in refused("diff", write("b.pnm", Path("a.pnm").read_bytes()[:-6]), "a.png")


@pytest.mark.parametrize("data, words", [(b"P6 1 1 15 \1\2\x10", "the largest is 15"), (b"P6 1 1 0 abc", "1 to 65535")])
def test_a_pnm_sample_beyond_the_largest_is_refused(data, words):
    assert words in refused("diff", write("a.ppm", data), "a.ppm")


def test_a_pnm_header_may_end_its_lines_in_crlf():
    run("diff", write("a.ppm", b"P6\r\n1 1\r\n255\r\n\1\2\3"), save("a.png", [[[1, 2, 3]]]))
    run("diff", write("b.ppm", b"P6\r1 1\r255\r\n\2\3"), save("b.png", [[[10, 2, 3]]]))
    assert "truncated" in refused("diff", write("c.ppm", b"P6\r\n1 1\r\n255\r\n\2\3"), "b.png")


def test_pnm_samples_that_were_written_in_text_mode_are_refused():
    assert "CRLF" in refused("diff", write("a.ppm", b"P6\n1 1\n255\n\1\n\3".replace(b"\n", b"\r\n")), "a.ppm")


@pytest.mark.parametrize("color_type, picture", [(2, NOISE), (0, NOISE[..., 0])])
def test_surplus_image_data_in_a_png_is_passed_over_but_checked(color_type, picture):
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in picture))
    run("diff", write("a.png", png(6, 3, rows, color_type=color_type)), save("b.png", picture[:3]))
    damaged = rows[:-1] + bytes([rows[-1] ^ 1])
    assert "Adler" in refused("diff", write("c.png", png(6, 3, damaged, color_type=color_type)), "b.png")
