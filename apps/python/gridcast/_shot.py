from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import in_order, one_pose, planes_for, steps_for, thread_count, whole
from ._core import Error
from ._json import simplify

if TYPE_CHECKING:
    from ._scene import Scene

_LONGEST_SIDE = 16384


class Shot:
    """One moment in a scene: the camera, the time, and the doors, pushed walls, sprites and lights.

    `Scene.shot` makes one. It is cheap to change and to copy, and it pickles with its scene.
    """

    __slots__ = ("_core", "_scene", "__weakref__")

    def __init__(self, scene: Scene, core: _core.Shot) -> None:
        self._scene, self._core = scene, core

    def copy(self) -> Shot:
        """A shot of the same scene that changes on its own."""
        return Shot(self._scene, self._core.copy())

    def __copy__(self) -> Shot:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Shot:
        return self.copy()

    def __getstate__(self) -> tuple[Scene, dict[str, Any]]:
        return self._scene, self.to_dict()

    def __setstate__(self, state: tuple[Scene, dict[str, Any]]) -> None:
        self._scene, line = state
        self._core = self._scene.shot()._core
        self.update(line)

    def __repr__(self) -> str:
        x, y, heading, *_ = self._core.pose()
        return f"<gridcast.Shot from ({x:g}, {y:g}), heading {heading:g}>"

    @property
    def scene(self) -> Scene:
        return self._scene

    @property
    def pose(self) -> NDArray[np.float64]:
        """A new array of x, y, heading, z and pitch. If only three are set, the camera stands on whatever is there."""
        return np.array(self._core.pose())

    @pose.setter
    def pose(self, pose: ArrayLike) -> None:
        self._core.set_pose(one_pose(pose))

    @property
    def intrinsics(self) -> dict[str, float] | None:
        """The pinhole camera's fx, fy, cx and cy as a manifest has them, or None if the lens is no pinhole."""
        values = self._core.intrinsics()
        return None if values is None else dict(zip(("fx", "fy", "cx", "cy"), values))

    def update(self, changes: Mapping[str, object]) -> None:
        """Takes the keys of an entry of a path's `poses`. A bad value raises `Error` and changes nothing."""
        self._core.update(changes, simplify)

    def to_dict(self) -> dict[str, Any]:
        """A line for `--poses` or `update` that gives exactly this shot, whatever came before it."""
        line: dict[str, Any] = json.loads(self._core.to_json())
        return line

    def render(self) -> NDArray[np.uint8]:
        """The view, as height x width x 3."""
        image = np.empty((self._scene.height, self._scene.width, 3), np.uint8)
        self._core.render(image)
        return image

    def render_map(self, size: int | Sequence[int] | None = None) -> NDArray[np.uint8]:
        """The picture of `gridcast map`, as large as fits into `size`, which is one side or (width, height)."""
        most = None
        if size is not None:
            sides: list[Any] = list(size) if isinstance(size, Sequence | np.ndarray) else [size, size]
            if len(sides) != 2:
                raise Error(f"size: found {size!r}; expected one side, or (width, height)")
            most = whole(sides[0], "size", 1, _LONGEST_SIDE), whole(sides[1], "size", 1, _LONGEST_SIDE)
        samples, shape = self._core.render_map(most)
        return np.frombuffer(samples, np.uint8).reshape(shape)


def _listed(shots: Iterable[Shot]) -> list[Shot]:
    if not isinstance(shots, Iterable):
        raise Error(f"shots: found {type(shots).__name__}; expected a list of shots")
    listed = list(shots)
    for row, shot in enumerate(listed):
        if not isinstance(shot, Shot):
            raise Error(f"shots: row {row}: found {type(shot).__name__}; expected a Shot")
    return listed


def render_shots(
    shots: Iterable[Shot],
    channels: Sequence[str] | None = None,
    threads: int | None = None,
    out: Mapping[str, NDArray[Any]] | None = None,
) -> dict[str, NDArray[Any]]:
    """As `Scene.render_batch`. The shots may belong to different scenes of one resolution."""
    shots = _listed(shots)
    height, width = (shots[0].scene.height, shots[0].scene.width) if shots else (0, 0)
    planes = planes_for((len(shots), height, width), channels, out)
    _core.render_shots([shot._core for shot in shots], in_order(planes), thread_count(threads))
    return planes


def move_shots(shots: Iterable[Shot], steps: ArrayLike, radius: float = 0.2) -> dict[str, NDArray[Any]]:
    """Takes a step with each shot, in place and in its own state of the world. `steps` is as for `Scene.move`.

    It returns the "labels" and "ids" of what each ran into first, or 0 and -1. After an `Error`, no shot has moved.
    """
    cores = [shot._core for shot in _listed(shots)]
    labels, ids = np.empty(len(cores), np.uint8), np.empty(len(cores), np.int32)
    _core.move_shots(cores, steps_for(steps, len(cores), "shots"), float(radius), labels, ids)
    return {"labels": labels, "ids": ids}
