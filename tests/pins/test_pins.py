"""Holds this build to what the release made. A failure here is a broken promise, not a stale pin."""

import json
import os
from pathlib import Path

import corpus
import interface
import numpy as np
import pytest
from corpus import RELEASE
from PIL import Image
from stored import GRIDCAST, enter_project, pinned, run


@pytest.fixture
def project(tmp_path, monkeypatch):
    enter_project(RELEASE, tmp_path, monkeypatch)


def test_every_scene_of_the_corpus_keeps_its_pixels():
    assert corpus.differences([GRIDCAST]) == []


@pytest.mark.skipif("-fsanitize" in os.environ.get("GRIDCAST_CXX_FLAGS", ""),
                    reason="the plain build does it in a tenth of the time")
def test_it_does_so_on_every_target():
    for turn, target in enumerate(run("--version").stdout.split("targets: ")[1].strip().split(", ")[1:]):
        assert corpus.differences([GRIDCAST], ["--simd", target, "--threads", "127"[turn % 3]]) == [], target


def test_the_corpus_uses_every_released_key_and_name():
    text = (RELEASE / "scenes.jsonl").read_text("utf-8")
    assert [word for word in pinned(RELEASE / "words.txt") if f'"{word}"' not in text] == []


def test_the_corpora_use_every_key_of_the_schema():
    schema = json.loads((RELEASE.parents[2] / "share/scene.schema.json").read_text())
    text = "".join((folder / "scenes.jsonl").read_text("utf-8") for folder in corpus.CORPORA)
    kinds = [schema, *(kind for name, kind in schema["$defs"].items() if name != "test")]
    assert {key for kind in kinds for key in kind.get("properties", []) if f'"{key}"' not in text} == set()


def test_stored_goldens_pass_and_are_not_rewritten(project):
    before = {file: file.read_bytes() for file in Path("golden").iterdir()}
    assert "3 passed, 0 failed" in run("test", "--update", "--prune").stdout
    assert {file: file.read_bytes() for file in Path("golden").iterdir()} == before


def test_a_stored_manifest_replays(project):
    run("path", "scenes/walk.json", "--set", "path=null", "--poses", "whole/manifest.jsonl", "-o", "again.npy")
    assert np.array_equal(np.load("again.npy"), np.load("whole/colour.npy"))


@pytest.mark.parametrize("name, outputs", [
    ("frames/frame_{:05}.png", ["-o", "frames", "--depth", "frames/depth_%d.npy"]),
    ("frames/{}.tga", ["-o", "frames/%d.tga"]),
])
def test_a_half_finished_folder_resumes(project, name, outputs):
    summary = run("path", "scenes/walk.json", "--resume", *outputs).stderr
    assert "rendered 3 frames" in summary
    assert "kept 3" in summary
    assert np.array_equal([np.asarray(Image.open(name.format(n))) for n in range(6)], np.load("whole/colour.npy"))


def test_json_output_keeps_its_keys_and_commands_their_statuses(tmp_path):
    assert sorted(pinned(RELEASE / "json_keys.txt") - interface.json_shapes(GRIDCAST, tmp_path)) == []


@pytest.mark.linux_only("library")
def test_the_library_keeps_its_symbols():
    assert sorted(pinned(RELEASE / "symbols.txt") - interface.public_symbols(os.environ["GRIDCAST_LIBRARY"])) == []
