"""Checks the arrays that go to the library, and makes those that it fills."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error

POSE = "x, y, heading, and optionally z and pitch"

_CHANNELS: dict[str, tuple[type, tuple[int, ...]]] = {
    "color": (np.uint8, (3,)), "depth": (np.float32, ()), "labels": (np.uint8, ()), "ids": (np.int32, ())}
_MOST_THREADS = 1024


def numbers(values: ArrayLike, name: str, dimensions: int, widths: tuple[int, ...],
            meaning: str) -> NDArray[np.float64]:
    """The values as contiguous doubles, which are copied only if they are not that already."""
    try:
        array = np.asarray(values)
    except ValueError:
        rows = enumerate(values if isinstance(values, Sequence) else [])
        first = np.shape(values[0]) if isinstance(values, Sequence) else ()
        row = next((number for number, item in rows if np.shape(item) != first), 0)
        raise Error(f"{name}: row {row} is not as long as the others; expected {meaning}") from None
    if array.dtype.kind not in "biuf":
        raise Error(f"{name}: found values of the type {array.dtype}; expected real numbers: {meaning}")
    if array.ndim != dimensions or array.shape[-1] not in widths:
        shapes = " or ".join("N x " * (dimensions - 1) + str(width) for width in widths)
        raise Error(f"{name}: found the shape {array.shape}; expected {shapes} numbers: {meaning}")
    return np.require(array, np.float64, ["C", "A"])


def whole(value: int, name: str, least: int, most: int) -> int:
    if not hasattr(value, "__index__") or not least <= value <= most:
        raise Error(f"{name}: found {value!r}; expected a whole number from {least} to {most}")
    return operator.index(value)


def one_pose(pose: ArrayLike) -> list[float]:
    values: list[float] = numbers(pose, "pose", 1, (3, 5), POSE).tolist()
    return values


def steps_for(steps: ArrayLike, count: int, movers: str) -> NDArray[np.float64]:
    table = numbers(np.empty((0, 3)) if isinstance(steps, Sequence) and not steps else steps,
                    "steps", 2, (3,), "ahead, right and turn")
    if len(table) != count:
        raise Error(f"steps: found {len(table)} rows for {count} {movers}; expected one for each")
    return table


def thread_count(threads: int | None) -> int:
    return 0 if threads is None else whole(threads, "threads", 1, _MOST_THREADS)


def planes_for(shape: tuple[int, int, int], channels: Sequence[str] | None,
               out: Mapping[str, NDArray[Any]] | None) -> dict[str, NDArray[Any]]:
    """An array for each channel of frames x height x width, which is that of `out` if it has one."""
    out = out or {}
    names = (list(out or ["color"]) if channels is None
             else [channels] if isinstance(channels, str) else list(channels))
    if unused := [name for name in out if name not in names]:
        raise Error(f"out: found {unused[0]!r}, which is not among the channels")
    return {name: _plane(name, shape, out.get(name)) for name in names}


def in_order(planes: Mapping[str, NDArray[Any]]) -> list[NDArray[Any] | None]:
    return [planes.get(name) for name in _CHANNELS]


def _plane(name: str, frames: tuple[int, int, int], given: NDArray[Any] | None) -> NDArray[Any]:
    if name not in _CHANNELS:
        raise Error(f"found the channel {name!r}; expected color, depth, labels or ids")
    kind, depth = _CHANNELS[name]
    shape = (*frames, *depth)
    if given is None:
        return np.empty(shape, kind)
    if not isinstance(given, np.ndarray) or given.shape != shape or given.dtype != kind or not given.flags.carray:
        raise Error(f"out[{name!r}] must be a writable, C-contiguous array of {np.dtype(kind)} with the shape {shape}")
    return given
