from __future__ import annotations

import json
import operator
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Error

FileName = str | os.PathLike[str]

ACTIONS = ("forward", "left", "right")
"""What the numbers in `Scene.actions` stand for."""

LABELS = ("sky", "floor", "ceiling", "wall", "door", "sprite")
"""What the numbers in the channel "labels" stand for."""

_CHANNELS: dict[str, tuple[type, tuple[int, ...]]] = {
    "color": (np.uint8, (3,)), "depth": (np.float32, ()), "labels": (np.uint8, ()), "ids": (np.int32, ())}
_POSE = "x, y, heading, and optionally z and pitch"
_MOST_THREADS = 1024


def file_name(path: FileName) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise Error(f"found {path!r}; a file's name cannot hold a null character")
    return name


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} is no part of JSON")


def to_json(value: object, what: str) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"{what}: {error}") from None


def _settings(settings: Mapping[str, object] | None) -> list[tuple[str, str]]:
    return [(key, value if isinstance(value, str) else to_json(value, f"settings: {key}"))
            for key, value in (settings or {}).items()]


def _numbers(values: ArrayLike, name: str, dimensions: int, widths: tuple[int, ...],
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


def _whole(value: int, name: str, least: int, most: int) -> int:
    if not hasattr(value, "__index__") or not least <= value <= most:
        raise Error(f"{name}: found {value!r}; expected a whole number from {least} to {most}")
    return operator.index(value)


class Scene:
    """A valid scene. It never changes, so any number of threads may use it at once.

    Bad input raises `Error`. A scene pickles as its JSON, which names its map and texture files by absolute paths.
    """

    def __init__(self, scene: Mapping[str, object] | str, settings: Mapping[str, object] | None = None, *,
                 folder: FileName = ".") -> None:
        """Takes a dict or JSON text, whose file names count from `folder`. `settings` are as for `load`."""
        if isinstance(scene, os.PathLike) or isinstance(scene, str) and scene.endswith(".json"):
            raise Error(f"found {scene!r}; expected a dict or JSON text, because Scene.load reads files")
        text = scene if isinstance(scene, str) else to_json(scene, "scene")
        self._adopt(_core.Scene.parse(text, file_name(folder), _settings(settings)))
        self._warn()

    @classmethod
    def load(cls, file: FileName, settings: Mapping[str, object] | None = None) -> Scene:
        """Reads a scene file. `settings` replace dotted keys as `--set` does: `{"player.x": 2.5}`."""
        scene = cls.__new__(cls)
        scene._adopt(_core.Scene.load(file_name(file), _settings(settings)))
        scene._warn()
        return scene

    def _adopt(self, core: _core.Scene) -> None:
        self._core = core
        self._shape = (core.height(), core.width(), 3)

    def _warn(self) -> None:
        for line in self._core.warnings():
            warnings.warn(os.fsdecode(line), stacklevel=3)

    def __getstate__(self) -> str:
        return self._core.to_json()

    def __setstate__(self, text: str) -> None:
        self._adopt(_core.Scene.parse(text, b"", []))

    def __repr__(self) -> str:
        return f"<gridcast.Scene of {self.width} x {self.height} pixels>"

    @property
    def width(self) -> int:
        """Of a frame, in pixels."""
        return self._shape[1]

    @property
    def height(self) -> int:
        """Of a frame, in pixels."""
        return self._shape[0]

    @property
    def frames(self) -> list[int]:
        """The numbers of the frames of the path; none if there is no path."""
        return self._core.frame_numbers()

    @property
    def pose(self) -> NDArray[np.float64]:
        """Where `render()` looks from: x, y, heading, z and pitch."""
        return np.array(self._core.pose(None))

    @property
    def poses(self) -> NDArray[np.float64]:
        """The same for each frame of the path, as N x 5."""
        return np.array([self._core.pose(frame) for frame in self.frames], np.float64).reshape(-1, 5)

    @property
    def actions(self) -> NDArray[np.uint8]:
        """What a `walk` does from each frame to the next, as N - 1 indices into `ACTIONS`."""
        return np.array(self._core.actions(), np.uint8)

    def render(self, *, frame: int | None = None, pose: ArrayLike | None = None) -> NDArray[np.uint8]:
        """The player's view as height x width x 3, or a `frame` of the path, or the view from a `pose`.

        A pose is (x, y, heading) or (x, y, heading, z, pitch).
        """
        image = np.empty(self._shape, np.uint8)
        if frame is not None:
            if pose is not None:
                raise Error("found both a frame and a pose; give only one")
            frame = _whole(frame, "frame", 0, 2**31 - 1)
        self._core.render(image, frame, None if pose is None else _numbers(pose, "pose", 1, (3, 5), _POSE).tolist())
        return image

    def render_batch(
        self,
        poses: ArrayLike | None = None,
        channels: Sequence[str] | None = None,
        threads: int | None = None,
        out: Mapping[str, NDArray[Any]] | None = None,
    ) -> dict[str, NDArray[Any]]:
        """Renders N x 3 or N x 5 poses, or else every frame of the path, and returns an array for each channel.

        "color" is N x height x width x 3 of uint8. "depth" (float32), "labels" (uint8) and "ids" (int32) are
        N x height x width. Without `channels`, they are those of `out`, or else "color" alone. The arrays in `out`
        are filled in place of new ones. By default there is a thread for each core.
        """
        table = None if poses is None else _numbers(poses, "poses", 2, (3, 5), _POSE)
        count = len(self.frames) if table is None else len(table)
        if table is None and count == 0:
            raise Error('the scene has no "path", so render_batch needs poses')
        out = out or {}
        names = (list(out or ["color"]) if channels is None
                 else [channels] if isinstance(channels, str) else list(channels))
        if unused := [name for name in out if name not in names]:
            raise Error(f"out: found {unused[0]!r}, which is not among the channels")
        arrays = {name: self._plane(name, count, out.get(name)) for name in names}
        workers = 0 if threads is None else _whole(threads, "threads", 1, _MOST_THREADS)
        self._core.render_batch(table, 3 if table is None else table.shape[1],
                                [arrays.get(name) for name in _CHANNELS], workers)
        return arrays

    def _plane(self, name: str, count: int, given: NDArray[Any] | None) -> NDArray[Any]:
        if name not in _CHANNELS:
            raise Error(f"found the channel {name!r}; expected color, depth, labels or ids")
        kind, depth = _CHANNELS[name]
        shape = (count, self.height, self.width, *depth)
        if given is None:
            return np.empty(shape, kind)
        if not isinstance(given, np.ndarray) or given.shape != shape or given.dtype != kind or not given.flags.carray:
            raise Error(
                f"out[{name!r}] must be a writable, C-contiguous array of {np.dtype(kind)} with the shape {shape}")
        return given

    def move(self, poses: ArrayLike, steps: ArrayLike, radius: float = 0.2) -> NDArray[np.float64]:
        """Returns the poses after one step each. `poses` is N x 3 or N x 5, and `steps` is N x 3.

        A step is ahead and to the right in world units, and then a clockwise turn in degrees.
        The body slides along what is solid, and keeps `radius` from it.
        """
        moved = _numbers(poses, "poses", 2, (3, 5), _POSE).copy()
        table = _numbers(steps, "steps", 2, (3,), "ahead, right and turn")
        if len(table) != len(moved):
            raise Error(f"steps: found {len(table)} rows for {len(moved)} poses; expected one for each")
        self._core.move(moved, moved.shape[1], table, float(radius))
        return moved
