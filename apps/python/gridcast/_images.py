from __future__ import annotations

import io
import os
import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Error
from ._json import to_json
from ._scene import FileName, file_name

Picture = ArrayLike | FileName
"""An array, a Pillow image, or the name of an image file."""

NativePicture = tuple[NDArray[np.uint8], tuple[int, ...]] | bytearray | bytes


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


def _is_of_pillow(image: object) -> bool:
    pillow = sys.modules.get("PIL.Image")
    return pillow is not None and isinstance(image, pillow.Image)


def _has_wide_samples(image: Any) -> bool:
    return _is_of_pillow(image) and image.mode[0] in "IF"


def _png_of_wide_samples(image: Any) -> bytearray:
    """With 16 bits, since Pillow's conversion to 8 clips them, and different pictures would pass."""
    most, scale = (255, 257) if image.mode == "F" else (65535, 1)
    samples = np.asarray(image)
    if not ((samples >= 0) & (samples <= most)).all():
        raise Error(f"an image of the mode {image.mode} needs values from 0 to {most}; scale it first")
    file = io.BytesIO()
    sys.modules["PIL.Image"].fromarray(np.rint(samples * float(scale)).astype(np.uint16)).save(file, "png")
    return bytearray(file.getbuffer())


def _colours_of_pillow(image: Any) -> Any:
    if image.mode == "LAB":  # Pillow converts it only with a colour profile.
        return np.asarray(image)
    if image.mode == "La":
        image = image.convert("LA")
    palette = image.palette.mode if image.mode == "P" and image.palette else ""
    has_alpha = image.mode[-1] in "Aa" or palette == "RGBA" or "transparency" in image.info
    mode = "RGBA" if has_alpha else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _samples(image: ArrayLike) -> NDArray[np.uint8]:
    if _has_wide_samples(image):
        raise Error("this image has more than 8 bits a sample; save it with Pillow")
    array = np.asarray(_colours_of_pillow(image) if _is_of_pillow(image) else image)
    if array.dtype != np.uint8 or array.ndim not in (2, 3) or array.shape[2:] not in ((), (1,), (2,), (3,), (4,)):
        raise Error(f"found an array of {array.dtype} with the shape {array.shape}; "
                    "an image is height x width of uint8, with 3 or 4 channels, or grey with 1 or 2")
    array = np.atleast_3d(array)
    if array.shape[2] < 3:
        array = array[..., [0, 0, 0, 1][:array.shape[2] + 2]]
    return np.ascontiguousarray(array)


def native_picture(picture: Picture) -> NativePicture:
    if isinstance(picture, str | os.PathLike):
        return file_name(picture)
    if _has_wide_samples(picture):
        return _png_of_wide_samples(picture)
    array = _samples(picture)
    return array, array.shape


def native_limits(limits: Mapping[str, object]) -> str:
    return to_json(limits, "limits")


def warn_of(messages: Iterable[bytes], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(os.fsdecode(message), stacklevel=stacklevel + 1)


def read_image(file: FileName) -> NDArray[np.uint8]:
    """Reads a still image as height x width x 3, or x 4 if it has alpha."""
    samples, shape = _core.read_image(file_name(file))
    return np.frombuffer(samples, np.uint8).reshape(shape)


def write_image(file: FileName, image: ArrayLike) -> None:
    """Writes PNG, JPEG, BMP or TGA, by the file's extension, whole or not at all."""
    array = _samples(image)
    _core.write_image(file_name(file), array, array.shape)


def compare(a: Picture, b: Picture, tolerance: int | None = None, **limits: object) -> Difference:
    """Compares two pictures as `gridcast diff` does. Without limits, their pixels must be identical.

    The limits are `tolerance`, `max_pixels` (a number, or a share such as "0.5%"), `ignore` (a list of
    (x, y, width, height)), `shift`, `perceptual`, `ignore_antialiasing` and `ssim`.
    """
    same, pixels, max_delta, summary, messages = _core.compare(
        native_picture(a), native_picture(b), native_limits({"tolerance": tolerance, **limits}))
    warn_of(messages, stacklevel=2)
    return Difference(same, pixels, max_delta, summary)
