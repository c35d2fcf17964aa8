"""Scenes, settings and changes of a shot on their way to the library, which takes JSON and images."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Error


def simplify(value: object, keys: Sequence[str]) -> object:
    """A substitute for a value of a type that JSON lacks, or else the value."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return dict(value) if isinstance(value, Mapping) else value


def to_json(value: object, name: str) -> str:
    return _core.to_json(value, name, simplify)


def _texels(array: NDArray[Any], place: str) -> NDArray[np.uint8]:
    if array.dtype != np.uint8 or array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or array.size == 0:
        raise Error(f"{place}: found an array of {array.dtype} with the shape {array.shape}; "
                    "a texture is height x width of uint8, grey or with 3 or 4 channels")
    return np.dstack([array] * 3) if array.ndim == 2 else array


class SceneWriter:
    """Makes the JSON of a scene and of its settings. Each array that is a texture becomes a named image."""

    def __init__(self) -> None:
        self.images: dict[bytes, tuple[NDArray[np.uint8], tuple[int, ...]]] = {}

    def scene(self, scene: object) -> str:
        return scene if isinstance(scene, str) else self._text(scene, "scene", [])

    def settings(self, settings: Mapping[str, object] | None) -> list[tuple[str, str]]:
        return [(key, value if isinstance(value, str) else self._text(value, f"settings: {key}", key.split(".")))
                for key, value in (settings or {}).items()]

    def _text(self, root: object, name: str, root_keys: list[str]) -> str:
        def substitute(value: object, keys: Sequence[str]) -> object:
            if isinstance(value, np.ndarray) and value.dtype.kind not in "UO":
                place = f"{name}: /{'/'.join(keys)}" if keys else name
                match [*root_keys, *keys]:
                    case ["textures"]:
                        return list(np.atleast_1d(value))
                    case ["textures", _] | ["sky"]:
                        return {"file": self._add(value, place)}
                    case ["textures", _, "file" | "atlas"] | ["sky", "file" | "atlas"]:
                        return self._add(value, place)
            return simplify(value, keys)

        return _core.to_json(root, name, substitute)

    def _add(self, array: NDArray[Any], place: str) -> str:
        name, texels = f"<array {len(self.images) + 1}>", np.ascontiguousarray(_texels(array, place))
        self.images[name.encode()] = texels, texels.shape
        return name
