import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from support import GRIDCAST, contents, limit, pixels, refused, run, scene, spin, status_after, wait_until, write

# A limit on file size fails a write part of the way through, as a full disk does.
FULL_DISK = {"preexec_fn": limit(resource.RLIMIT_FSIZE, 300)}


def stop_when(ready, how, *words, **options):
    process = subprocess.Popen([GRIDCAST, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    while not ready():
        assert process.poll() is None
        time.sleep(0.001)
    process.send_signal(how)
    assert process.wait() == status_after(how)  # Only then does a shell leave its loop.


@pytest.mark.parametrize("words", [
    ["render", "scenes/a.json", "-o", "f/frame_00000.png"], ["path", "scenes/a.json", "-o", "f"],
    ["path", "scenes/a.json", "-o", "f/all.npy"], ["test", "--update", "--golden", "f"],
])
@pytest.mark.linux_only("limits")
def test_a_full_disk_leaves_every_earlier_file_whole(words):
    scene("scenes/a.json", path=spin(4))
    run(*words)
    before = contents("f")
    assert "cannot write" in run(*words, "--fov", "50", status=2, **FULL_DISK).stderr
    assert contents("f") == before


@pytest.mark.parametrize("words", [
    ["render", "room.json", "-o", "-"], ["probe", "room.json"], ["path", "room.json", "-o", "-"],
])
def test_a_closed_pipe_or_full_device_is_status_2(words):
    scene(path=spin(4))
    reader, writer = os.pipe()
    os.close(reader)
    for output in (writer, os.open("/dev/full", os.O_WRONLY)):
        done = subprocess.run([GRIDCAST, *words], stdout=output, stderr=subprocess.PIPE, text=True)
        assert done.returncode == 2
        assert "standard output: cannot write" in done.stderr


@pytest.mark.linux_only("modes")
def test_a_read_only_folder_is_named_and_keeps_its_files():
    # Root may write anywhere, so another user runs a copy of the program in a folder open to all.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chdir(folder)
        scene("scenes/a.json", path=spin(2))
        run("test", "--update")
        before = contents("golden")
        program = shutil.copy(GRIDCAST, folder)
        os.chmod(folder, 0o755)
        os.chmod("golden", 0o555)
        for words in (["test", "--update", "--fov", "50"], ["path", "scenes/a.json", "-o", "golden"]):
            done = subprocess.run([program, *words], capture_output=True, text=True,
                                  user=65534 if os.geteuid() == 0 else None)
            assert done.returncode == 2
            assert "Permission denied" in done.stderr
        assert contents("golden") == before


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_stopped_halfway_and_resumed_equals_an_unbroken_one(how):
    words = "path", str(scene(path=spin(100), resolution=[320, 240], floor=3, supersample=3)), "--threads", "2", "-o"
    run(*words, "whole")
    whole = contents("whole")
    stop_when(Path("f/frame_00020.png").exists, how, *words, "f", "--simd", "reference")
    frames = {name: data for name, data in contents("f").items() if how != signal.SIGKILL or not name.endswith(".part")}
    assert 20 < len(frames) < 100
    assert frames.items() <= whole.items()
    assert f"kept {len(frames)}" in run(*words, "f", "--resume").stderr
    assert contents("f") == whole


@pytest.mark.parametrize("name", ["all.npy", "a.mp4"])
def test_an_interrupt_leaves_no_half_of_a_single_file(name):
    scene(path=spin(100_000))
    stop_when(Path(f".{name}.part").exists, signal.SIGINT, "path", "room.json", "-o", name)
    assert os.listdir() == ["room.json"]


def test_an_interrupt_leaves_no_half_of_a_large_frame():
    scene(resolution=[8000, 8000], floor=3)
    stop_when(Path(".room.png.part").exists, signal.SIGINT, "render", "room.json", "--simd", "reference")
    assert os.listdir() == ["room.json"]


def test_a_kill_during_update_leaves_each_golden_old_or_new():
    scene("scenes/a.json", path=spin(100), resolution=[320, 240], supersample=4, test={"frames": list(range(100))})
    run("test", "--update")
    run("test", "--update", "--fov", "50", "--golden", "new")
    old, new, first = contents("golden"), contents("new"), Path("golden/a.00010.png")
    stop_when(lambda: first.read_bytes() != old[first.name], signal.SIGKILL, "test", "--update", "--fov", "50",
              "--threads", "2", "--simd", "reference")
    now = contents("golden")
    assert all(now[name] in (old[name], new[name]) for name in old)
    assert now["a.00099.png"] == old["a.00099.png"]
    run("test", "--update", "--fov", "50")
    assert contents("golden") == new


def test_writers_of_one_file_do_not_mix():
    scene(resolution=[800, 600], floor=3)
    writers = [subprocess.Popen([GRIDCAST, "render", "room.json", "--fov", str(40 + n)]) for n in range(8)]
    assert [writer.wait() for writer in writers] == [0] * 8
    assert pixels("room.png").shape == (600, 800, 3)
    assert sorted(os.listdir()) == ["room.json", "room.png"]


@pytest.mark.parametrize("name", ["a.y4m", "a.webm"])  # ffmpeg writes the second.
def test_a_second_writer_waits_for_the_first_and_takes_over_when_that_is_killed(name):
    scene("short.json", path=spin(2))
    run("path", "short.json", "-o", f"alone/{name}")
    scene(path=spin(100_000), floor=3, supersample=4)
    first = subprocess.Popen([GRIDCAST, "path", "room.json", "-o", f"f/{name}", "--simd", "reference", "--threads=1"])
    try:
        wait_until(Path(f"f/.{name}.part").exists)
        assert first.poll() is None
        second = subprocess.Popen([GRIDCAST, "path", "short.json", "-o", f"f/{name}"])
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(1.5)
    finally:
        first.kill()
        first.wait()
    assert second.wait(60) == 0
    assert contents("f") == contents("alone")


@pytest.mark.linux_only("programs")
def test_an_ffmpeg_that_outlives_a_kill_does_not_write_into_the_next_video():
    write("bin/ffmpeg", """#!/bin/sh
        for last; do :; done; exec >>"${last#file:}"
        touch started; cat >/dev/null; sleep "$DELAY"; echo "$DELAY"; touch "ended-$DELAY" """).chmod(0o755)
    env = {**os.environ, "PATH": f"bin:{os.environ['PATH']}"}
    stop_when(Path("started").exists, signal.SIGKILL, "path", scene(path=spin(100_000)), "-o", "a.mp4",
              env={**env, "DELAY": "1"})
    run("path", scene(path=spin(2)), "-o", "a.mp4", env={**env, "DELAY": "0"})
    wait_until(Path("ended-1").exists)
    assert Path("a.mp4").read_text() == "0\n"


def test_a_file_in_place_of_a_folder_is_named():
    assert "Not a directory" in refused("render", scene(), "-o", "room.json/a.png")


@pytest.mark.linux_only("devices")
def test_a_log_behind_dev_stdout_is_appended_to():
    Path("log").write_text("earlier\n")
    with open("log", "a") as log:
        subprocess.run([GRIDCAST, "path", scene(path=spin(2)), "-o", "f", "--manifest", "/dev/stdout"],
                       stdout=log, check=True)
    assert Path("log").read_text().startswith('earlier\n{"frame": 0')


@pytest.mark.linux_only("modes")
def test_a_replaced_file_keeps_its_mode():
    run("path", scene(path=spin(2)), "-o", "f")
    os.chmod("f/frame_00000.png", 0o600)
    run("path", "room.json", "-o", "f")
    assert os.stat("f/frame_00000.png").st_mode & 0o777 == 0o600


def test_no_file_takes_the_place_of_a_closed_standard_output():
    run("path", scene(path=spin(2)), "-o", "all.npy", "--manifest", "-", status=2, preexec_fn=lambda: os.close(1))
    assert os.listdir() == ["room.json"]


@pytest.mark.linux_only("wine")
def test_temporary_files_go_to_tmpdir():
    scene("scenes/a.json")
    os.mkdir("mine")
    message = refused("test", "--", "sh", "-c", "echo $0; false", "{out}", env={**os.environ, "TMPDIR": "mine"})
    assert f"{os.getcwd()}/mine/gridcast-" in message
    assert os.listdir("mine") == []
