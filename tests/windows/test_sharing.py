"""Files that others have open, and the locks between processes."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import GRIDCAST, PATIENCE, contents, run, scene, status_after, suite, wait_until

SHARE_READ, SHARE_ALL = 1, 7


@contextmanager
def held_open(name, sharing):
    """Whatever happens meanwhile, the holder keeps what it had opened."""
    content = Path(name).read_bytes()
    holder = subprocess.Popen(["neighbour", "hold", name, str(sharing)], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    try:
        assert holder.stdout.readline() == b"open\n"
        yield
    finally:
        kept = holder.communicate(timeout=PATIENCE)[0]
    assert kept == content


@pytest.fixture
def red_run():
    suite("a", "b")
    run("test", "--update", "--fov", 80, "--golden", "new")
    run("test", "--fov", 80, status=1)


WRITERS = pytest.mark.parametrize("words", [["accept", "--all"], ["test", "--update", "--fov", "80"]], ids=" ".join)


@WRITERS
def test_a_golden_that_is_open_is_replaced(red_run, words):
    with held_open("golden/b.png", SHARE_ALL):
        run(*words)
    wait_until(lambda: len(os.listdir("golden")) == 2)
    assert contents("golden") == contents("new")


def test_a_golden_that_its_reader_will_not_share_is_named_and_accept_takes_back_the_others(red_run):
    before = contents(".")
    with held_open("golden/b.png", SHARE_READ):
        message = run("accept", "--all", status=2).stderr
    assert "golden/b.png: cannot write: another program has the file open" in message
    assert contents(".") == before


def test_a_reader_that_soon_lets_go_is_waited_for():
    run("render", scene(), "-o", "a.png")
    before = Path("a.png").read_bytes()
    with held_open("a.png", SHARE_READ):
        writer = subprocess.Popen([GRIDCAST, "render", "room.json", "-o", "a.png", "--fov", "80"])
        wait_until(lambda: os.path.exists(".a.png.part") and os.path.getsize(".a.png.part") > 0)
    assert writer.wait() == 0
    assert Path("a.png").read_bytes() != before
    assert sorted(os.listdir()) == ["a.png", "room.json"]


@contextmanager
def update_under_way():
    """It has the shared lock of the goldens until it is killed."""
    update = subprocess.Popen([GRIDCAST, "test", "--update", "--filter", "a", "--out", "other", "--backend", "gl",
                               "--", "neighbour", "tick", "ticks", "{out}"])
    try:
        wait_until(Path("ticks").exists)
        yield
    finally:
        update.kill()
        update.wait()


def stays_running(*processes):
    time.sleep(3)
    return all(process.poll() is None for process in processes)


def test_accepts_wait_for_an_update_even_a_killed_one_and_then_for_each_other(red_run):
    run("test", "--fov", 90, "--out", "results", status=1)
    before = contents("golden")
    with update_under_way():
        run("test", "--update", "--filter", "b", "--out", "shard")
        both = {fov: subprocess.Popen([GRIDCAST, "accept", folder, "--all", "--golden", golden])
                for fov, folder, golden in [(80, "gridcast-results", "golden"), (90, "results", "GOLDEN")]}
        assert stays_running(*both.values())
        assert contents("golden") == before
    by_status = {process.wait(PATIENCE): fov for fov, process in both.items()}
    assert sorted(by_status) == [0, 2]
    run("test", "--fov", by_status[0])


def test_ctrl_c_ends_a_wait_for_a_lock(red_run):
    before = contents("golden")
    with update_under_way():
        accept = subprocess.Popen([GRIDCAST, "accept", "--all"])
        assert stays_running(accept)
        accept.send_signal(signal.SIGINT)
        assert accept.wait(PATIENCE) == status_after(signal.SIGINT)
    assert contents("golden") == before
