from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import POSE, in_order, numbers, one_pose, planes_for, steps_for, thread_count, whole
from ._core import Error
from ._json import SceneWriter
from ._shot import Shot

FileName = str | os.PathLike[str]

ACTIONS = ("forward", "left", "right")
"""What the numbers in `Scene.actions` stand for."""

LABELS = ("sky", "floor", "ceiling", "wall", "door", "sprite")
"""What the numbers in the channel "labels" stand for."""

_State = tuple[str, dict[bytes, tuple[bytearray, tuple[int, ...]]]]


def file_name(path: FileName) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise Error(f"found {path!r}; a file's name cannot hold a null character")
    return name


def _frame(frame: int | None) -> int | None:
    return None if frame is None else whole(frame, "frame", 0, 2**31 - 1)


class Scene:
    """A valid scene. It never changes, so any number of threads may use it at once.

    Bad input raises `Error`. A pickle holds the map and the textures, so it needs no file.
    """

    def __init__(self, scene: Mapping[str, object] | str, settings: Mapping[str, object] | None = None, *,
                 folder: FileName = ".") -> None:
        """Takes a dict or JSON text, whose file names count from `folder`. `settings` are as for `load`.

        An array of uint8 may stand for an entry of "textures", for the "sky", or for the "file" or "atlas" in either.
        """
        if isinstance(scene, os.PathLike) or isinstance(scene, str) and scene.endswith(".json"):
            raise Error(f"found {scene!r}; expected a dict or JSON text, because Scene.load reads files")
        writer = SceneWriter()
        self._adopt(_core.Scene.parse(writer.scene(scene), file_name(folder), writer.settings(settings), writer.images))
        self._warn()

    @classmethod
    def load(cls, file: FileName, settings: Mapping[str, object] | None = None) -> Scene:
        """Reads a scene file. `settings` replace dotted keys as `--set` does: `{"player.x": 2.5}`."""
        scene, writer = cls.__new__(cls), SceneWriter()
        scene._adopt(_core.Scene.load(file_name(file), writer.settings(settings), writer.images))
        scene._warn()
        return scene

    def _adopt(self, core: _core.Scene) -> None:
        self._core = core
        self._shape = (core.height(), core.width(), 3)

    def _warn(self) -> None:
        for line in self._core.warnings():
            warnings.warn(os.fsdecode(line), stacklevel=3)

    def __copy__(self) -> Scene:
        return self

    def __deepcopy__(self, memo: object) -> Scene:
        return self

    def __getstate__(self) -> _State:
        return self._core.to_json(), self._core.images()

    def __setstate__(self, state: _State | str) -> None:
        # A stored pickle may only name its files.
        text, images = (state, {}) if isinstance(state, str) else state
        self._adopt(_core.Scene.parse(text, b"", [], images))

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

    @property
    def grid(self) -> NDArray[np.uint8]:
        """A new array of the map's cells as rows x columns, each the index of "floor", "wall" or "door" in `LABELS`."""
        labels, shape = self._core.grid()
        return np.frombuffer(labels, np.uint8).reshape(shape)

    def route(self, start: ArrayLike, goal: ArrayLike) -> NDArray[np.float64] | None:
        """The N x 2 corners of the way that a route would take, with both ends, or None if there is no way.

        Each end is (x, y), or a pose.
        """
        ends = [numbers(end, name, 1, (2, 3, 5), "x and y, or a pose")[:2].tolist()
                for name, end in (("start", start), ("goal", goal))]
        corners = self._core.route(*ends)
        return None if corners is None else np.array(corners)

    def shot(self, frame: int | None = None) -> Shot:
        """A new `Shot` of what `render` shows: the player's view, or a `frame` of the path."""
        return Shot(self, self._core.shot(_frame(frame)))

    def render(self, *, frame: int | None = None, pose: ArrayLike | None = None) -> NDArray[np.uint8]:
        """The player's view as height x width x 3, or a `frame` of the path, or the view from a `pose`.

        A pose is (x, y, heading) or (x, y, heading, z, pitch).
        """
        image = np.empty(self._shape, np.uint8)
        if frame is not None and pose is not None:
            raise Error("found both a frame and a pose; give only one")
        self._core.render(image, _frame(frame), None if pose is None else one_pose(pose))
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
        table = None if poses is None else numbers(poses, "poses", 2, (3, 5), POSE)
        count = len(self.frames) if table is None else len(table)
        if table is None and count == 0:
            raise Error('the scene has no "path", so render_batch needs poses')
        planes = planes_for((count, self.height, self.width), channels, out)
        self._core.render_batch(table, 3 if table is None else table.shape[1], in_order(planes), thread_count(threads))
        return planes

    def move(self, poses: ArrayLike, steps: ArrayLike, radius: float = 0.2) -> NDArray[np.float64]:
        """Returns the poses after one step each. `poses` is N x 3 or N x 5, and `steps` is N x 3.

        A step is ahead and to the right in world units, and then a clockwise turn in degrees.
        The body slides along what is solid, and keeps `radius` from it.
        """
        moved = numbers(poses, "poses", 2, (3, 5), POSE).copy()
        self._core.move(moved, moved.shape[1], steps_for(steps, len(moved), "poses"), float(radius))
        return moved
