"""A headless grid raycaster that gives the same pixels on every machine.

    scene = gridcast.Scene({"map": ["###", "#.#", "###"], "player": {"x": 1.5, "y": 1.5}})
    image = scene.render()  # uint8, height x width x 3
"""

from ._core import Error
from ._core import version as __version__
from ._goldens import assert_matches_golden
from ._images import Difference, compare, read_image, write_image
from ._scene import ACTIONS, LABELS, Scene
from ._shot import Shot, move_shots, render_shots

__all__ = ["ACTIONS", "LABELS", "Difference", "Error", "Scene", "Shot", "__version__", "assert_matches_golden",
           "compare", "move_shots", "read_image", "render_shots", "write_image"]
