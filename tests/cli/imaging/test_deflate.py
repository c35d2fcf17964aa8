"""Other people's decoders on the frames of our own deflate."""

import subprocess

import numpy as np
import pytest
from PIL import Image
from support import FRAME_KINDS, run


@pytest.mark.parametrize("kind", FRAME_KINDS)
def test_pngcheck_pillow_and_ffmpeg_read_a_frame(kind):
    run("render", *FRAME_KINDS[kind], "-o", "fast.png")
    run("render", *FRAME_KINDS[kind], "-o", "plain.bmp")
    expected = np.asarray(Image.open("plain.bmp").convert("RGB"))
    subprocess.run(["pngcheck", "-q", "fast.png"], check=True)
    with Image.open("fast.png") as picture:
        assert picture.mode == "RGB"
        assert np.array_equal(np.asarray(picture), expected)
    decode = "ffmpeg -v error -xerror -err_detect crccheck+explode -i fast.png -f rawvideo -pix_fmt rgb24 -"
    assert subprocess.run(decode.split(), check=True, capture_output=True).stdout == expected.tobytes()
