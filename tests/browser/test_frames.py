import base64

import numpy as np
import pytest
from PIL import Image
from support import FRAME_KINDS, run

DECODE = """
const [source, done] = arguments;
const image = new Image();
image.onerror = () => done("");
image.onload = () => {
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const samples = context.getImageData(0, 0, image.width, image.height).data;
  done(btoa(Array.from(samples, (sample) => String.fromCharCode(sample)).join("")));
};
image.src = source;
"""


@pytest.mark.parametrize("kind", FRAME_KINDS)
def test_a_browser_reads_a_frame(kind, browser, tmp_path):
    fast, plain = tmp_path / "fast.png", tmp_path / "plain.bmp"
    for file in (fast, plain):
        run("render", *FRAME_KINDS[kind], "-o", file)
    browser.get("about:blank")
    seen = browser.execute_async_script(DECODE, "data:image/png;base64," + base64.b64encode(fast.read_bytes()).decode())
    assert base64.b64decode(seen) == np.asarray(Image.open(plain).convert("RGBA")).tobytes()
