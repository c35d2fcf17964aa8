"""What the tests of each release's stored files share."""

import os
import shutil
import subprocess

GRIDCAST = os.environ["GRIDCAST"]


def enter_project(release, folder, monkeypatch):
    shutil.copytree(release / "project", folder, dirs_exist_ok=True)
    monkeypatch.chdir(folder)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def run(*words, status=0):
    done = subprocess.run([GRIDCAST, *words], capture_output=True, text=True)
    assert done.returncode == status, done.stderr + done.stdout
    return done


def pinned(file):
    return set(file.read_text().splitlines())
