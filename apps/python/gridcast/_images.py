from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Error
from ._scene import FileName, file_name


@dataclass(frozen=True)
class Difference:
    """What `compare` found. It has no truth value, so that `assert compare(a, b)` cannot pass by mistake."""

    same: bool
    """Whether the pictures are the same within the limits."""
    pixels: int
    max_delta: int
    summary: str

    def __bool__(self) -> bool:
        raise TypeError("a Difference is neither true nor false; use its .same")


def _image(image: ArrayLike) -> NDArray[np.uint8]:
    array = np.ascontiguousarray(image)
    if array.dtype != np.uint8 or array.ndim != 3 or array.shape[2] not in (3, 4):
        raise Error(f"found an array of {array.dtype} with the shape {array.shape}; "
                    "an image is height x width x 3 or 4 of uint8")
    return array


def read_image(file: FileName) -> NDArray[np.uint8]:
    """Reads a still image as height x width x 3, or x 4 if it has alpha."""
    samples, shape = _core.read_image(file_name(file))
    return np.frombuffer(samples, np.uint8).reshape(shape)


def write_image(file: FileName, image: ArrayLike) -> None:
    """Writes PNG, JPEG, BMP or TGA, by the file's extension, whole or not at all."""
    array = _image(image)
    _core.write_image(file_name(file), array, array.shape)


def _limits_for(
    image: NDArray[np.uint8],
    tolerance: int = 0,
    max_pixels: int = 0,
    ignore: Sequence[Sequence[int]] = (),
    shift: int = 0,
    perceptual: float | None = None,
) -> _core.Limits:
    """Warns the caller's caller if no picture of this size could fail under them."""
    if isinstance(perceptual, bool | np.bool_):
        raise Error(f"perceptual: found {perceptual}; expected a distance from 0 to 1, such as 0.1")
    try:
        limits = _core.Limits(tolerance, max_pixels, ignore, shift, perceptual)
    except TypeError:
        raise Error("tolerance, max_pixels and shift are whole numbers, perceptual is a number, "
                    "and ignore lists (x, y, width, height)") from None
    if blindness := limits.blindness(image.shape[1], image.shape[0]):
        warnings.warn(blindness, stacklevel=3)
    return limits


def compare(
    a: ArrayLike,
    b: ArrayLike,
    tolerance: int = 0,
    *,
    max_pixels: int = 0,
    ignore: Sequence[Sequence[int]] = (),
    shift: int = 0,
    perceptual: float | None = None,
) -> Difference:
    """Compares two images as `gridcast diff` does.

    `ignore` lists rectangles as (x, y, width, height). The defaults demand identical pixels.
    """
    first, second = _image(a), _image(b)
    limits = _limits_for(first, tolerance, max_pixels, ignore, shift, perceptual)
    return Difference(*_core.compare(first, first.shape, second, second.shape, limits))


def assert_matches_golden(image: ArrayLike, golden: FileName, **limits: Any) -> None:
    """Raises AssertionError unless the image is the same as the golden, within the limits that `compare` takes.

    On failure the image is saved under gridcast-results/. With GRIDCAST_UPDATE=1 in the environment, a golden that is
    missing or has other pixels is written instead.
    """
    __tracebackhide__ = True  # pytest then points at the caller.
    array = _image(image)
    if failure := _core.check_golden(array, array.shape, file_name(golden), _limits_for(array, **limits)):
        raise AssertionError(os.fsdecode(failure))
