"""Frames that release 1.1 stored: those in `changed` show a fault, and those in `kept` come close to one."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from stored import run

CORRECTED = Path(__file__).resolve().parent / "corrected"


def cases(kind):
    return pytest.mark.parametrize("case", sorted((CORRECTED / kind).iterdir()), ids=lambda folder: folder.name)


def resume(case, folder):
    """The summary of a run in a copy of the case."""
    if not folder.exists():
        shutil.copytree(case, folder)
    depth = ["--depth", folder / "frames/depth_%d.npy"] if (case / "frames/depth_0.npy").exists() else []
    return run("path", folder / "scene.json", "-o", folder / "frames", "--resume", *depth).stderr


def values(folder):
    return [(np.load(file) if file.suffix == ".npy" else np.asarray(Image.open(file))).tobytes()
            for file in sorted((folder / "frames").iterdir())]


@cases("changed")
def test_a_frame_with_a_fault_is_drawn_again_and_only_once(case, tmp_path):
    resume(case, tmp_path / "copy")
    assert values(tmp_path / "copy") != values(case)
    assert "rendered 0 frames" in resume(case, tmp_path / "copy")


@cases("kept")
def test_a_frame_without_one_stays_current_and_right(case, tmp_path):
    assert "rendered 0 frames" in resume(case, tmp_path / "copy")
    (tmp_path / "copy/frames/frame_00000.png").unlink()
    resume(case, tmp_path / "copy")
    assert values(tmp_path / "copy") == values(case)
