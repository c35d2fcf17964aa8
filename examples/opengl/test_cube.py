"""The same golden tests in pytest. They load the library that CMake has built into the folder `build`."""

import ctypes
from pathlib import Path

import numpy as np
import pytest
from gridcast.pytest_plugin import GoldenImage

CUBE = ctypes.CDLL(str(Path(__file__).parent / "build/libcube.so"))
CUBE.drawCube.restype = ctypes.c_bool


@pytest.mark.parametrize("degrees", range(0, 90, 15))
def test_turned(golden_image: GoldenImage, degrees: int) -> None:
    picture = np.empty((120, 160, 4), np.uint8)
    assert CUBE.drawCube(degrees, 160, 120, ctypes.c_void_p(picture.ctypes.data))
    golden_image(picture)
