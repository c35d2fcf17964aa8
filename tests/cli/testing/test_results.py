"""After any run, however it ended, no report on disk tells of an earlier run as if it were this one."""

import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import (
    FLOORS,
    GRIDCAST,
    REPORT_NAMES,
    contents,
    limit,
    pixels,
    refused,
    rendered,
    result,
    run,
    same,
    scene,
    status_after,
    suite,
    touch_pixel,
    unmark,
    write,
)

REPORTS = [Path("j.xml"), *(Path("out", name) for name in REPORT_NAMES)]
WORDS = ["test", "--junit", "j.xml", "--out=out"]


def green():
    suite("a")
    run(*WORDS)
    assert all(report.exists() for report in REPORTS)


@pytest.mark.parametrize("words", [
    ["--filter", "typo"], ["--tolerance", "x"], ["--no-such"], ["--prune"], ["nowhere"], ["--shift"], [],
])
def test_a_run_that_stops_early_leaves_no_green_report(words):
    green()
    if not words:
        scene("scenes/A.json")
    refused(*WORDS, *words)
    assert not any(report.exists() for report in REPORTS)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_is_killed_leaves_no_green_report(how):
    green()
    process = subprocess.Popen([GRIDCAST, *WORDS, "--", "sh", "-c", "touch started; sleep 5", "{out}"],
                               stderr=subprocess.DEVNULL, env={**os.environ, "TMPDIR": "."})
    while not Path("started").exists():
        assert process.poll() is None
        time.sleep(0.001)
    process.send_signal(how)
    assert process.wait() == status_after(how)
    assert not any(report.exists() for report in REPORTS)


def test_help_leaves_the_reports():
    green()
    run(*WORDS, "--help")
    assert all(report.exists() for report in REPORTS)


def test_other_peoples_files_with_the_names_of_reports_stay():
    green()
    for report in REPORTS:
        write(report, "mine")
    assert "left as it is" in refused(*WORDS)
    assert [report.read_text() for report in REPORTS] == ["mine"] * 4


def test_runs_that_share_a_folder_each_give_their_own_verdict():
    suite(*"abcdef")
    runs = [(fov, subprocess.Popen([GRIDCAST, "test", "--fov", str(fov)], stdout=subprocess.DEVNULL))
            for fov in [66, 50, 40] * 6]
    assert [process.wait() for _, process in runs] == [int(fov != 66) for fov, _ in runs]
    failed = '"status": "fail"' in Path("gridcast-results/report.html").read_text()
    assert len(list(Path("gridcast-results").glob("*.png"))) == (24 if failed else 0)


def test_a_long_name_fails_with_its_pictures():
    names = ["n" * 245 + ending for ending in "ab"]
    suite(*names)
    cases = result("test", "--fov", 50, status=1)["cases"]
    files = {file for case in cases for file in case["pictures"].values()}
    assert len(files) == 8
    assert all(pixels(file).size for file in files)
    run("test")
    assert sorted(contents("gridcast-results")) == [".gitignore", *REPORT_NAMES]


def test_a_file_with_a_pictures_name_stays():
    suite("a")
    touch_pixel("golden/a.png")
    write("out/a.diff.png", "mine")
    assert pixels(result("test", "--out", "out", status=1)["cases"][0]["pictures"]["diff"]).shape == (48, 64, 3)
    run("test", "--out", "out", "--update")
    assert sorted(contents("out")) == ["a.diff.png", *REPORT_NAMES]
    assert Path("out/a.diff.png").read_text() == "mine"


@pytest.mark.linux_only("limits")
def test_large_pictures_arrive_the_same_however_few_files_may_be_open():
    write("scenes/deep/walk.json", {"extends": str(FLOORS), "resolution": [400, 300], "test": {"frames": [*range(12)]}})
    run("test", "--update")
    test = ["test", "--fov", 70, "--threads", 2, "--out"]
    run(*test, "many", status=1, umask=0o027)
    run(*test, "few", status=1, preexec_fn=limit(resource.RLIMIT_NOFILE, 24))
    many, few = ({name: data for name, data in contents(out).items() if ".png" in name} for out in ("many", "few"))
    assert many == few
    assert len(many) == 4 * 12
    assert len(many["deep/walk.00011.actual.png"]) > 50_000
    last = rendered("scenes/deep/walk.json", "--frame", 11, "--fov", 70)
    assert same(pixels("many/deep/walk.00011.actual.png"), last)
    assert {file.stat().st_mode & 0o777 for file in Path("many/deep").iterdir()} == {0o640}
    run("accept", "many", "--all")
    run(*test, "many")
    assert sorted(contents("many")) == [".gitignore", *REPORT_NAMES]


def test_a_large_picture_takes_the_place_of_an_empty_file():
    write("scenes/a.json", {"extends": str(FLOORS), "resolution": [400, 300]})
    write("out/a.actual.png", "")
    run("test", "--out", "out", status=1)
    assert same(pixels("out/a.actual.png"), rendered("scenes/a.json"))


def test_pictures_that_the_results_list_are_cleared_without_their_marks():
    suite("a")
    run("test", "--fov", 50, status=1)
    os.remove("gridcast-results/.gridcast-pictures")  # As upload-artifact leaves it out.
    unmark("gridcast-results/a.diff.png")
    run("test")
    assert sorted(contents("gridcast-results")) == [".gitignore", *REPORT_NAMES]


def test_only_a_filter_that_matches_nothing_gets_a_warning():
    suite("room")
    assert run("test", "--filter", "room", "--filter", "r*").stderr == ""
    assert 'warning: --filter: no case matches "typo*"' in run("test", "--filter", "room", "--filter", "typo*").stderr


def test_annotations_count_from_the_workspace():
    scene("game/scenes/room.json")
    env = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": os.getcwd(), "GITHUB_STEP_SUMMARY": ""}
    assert "::error file=game/scenes/room.json," in run("test", status=1, cwd="game", env=env).stdout


def test_junit_names_an_updated_golden():
    suite("a", "b")
    scene("scenes/b.json", fov=50)
    run("test", "--update", "--junit", "j.xml")
    assert re.findall(r"<system-out>updated the golden (.*?):", Path("j.xml").read_text()) == ["b.png"]


def test_git_passes_over_the_results_but_not_over_a_folder_with_other_files():
    subprocess.run(["git", "init", "-q"], check=True)
    suite("a")
    write("docs/notes.txt", "mine")
    for out in ("new", "docs"):
        run("test", "--out", out)
    seen = subprocess.run(["git", "status", "--short"], capture_output=True, text=True).stdout
    assert seen.split()[1::2] == ["docs/", "golden/", "scenes/"]


def test_github_gets_the_errors_first_and_then_one_annotation_for_each_group():
    suite(*(f"a{number}" for number in range(12)), "b")
    for number in range(12):
        scene(f"scenes/a{number}.json", fov=50)
    scene("scenes/b.json", fov=80)
    write("scenes/z.json", "{")
    env = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": ""}
    titles = re.findall(r"^::error .*title=(.*?)::", run("test", status=2, env=env).stdout, re.M)
    assert titles == ["z", "12 cases%3A fov changed from 66 to 50", "b"]


@pytest.mark.parametrize("name", REPORT_NAMES)
@pytest.mark.linux_only("internals")
def test_a_report_that_another_run_withdraws_is_not_taken_for_a_strangers(name):
    suite("a")
    report, log = Path("gridcast-results", name), write("calls.log", "")
    # strace holds the run between seeing that the file is there and reading its mark.
    held = ["strace", "-o", log, "-P", report, "-e", "inject=openat:delay_enter=300000"]
    process = subprocess.Popen([*held, GRIDCAST, "test", "--record"], stderr=subprocess.PIPE, text=True,
                               env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})
    while "openat(" not in log.read_text():
        assert process.poll() is None
    report.unlink(missing_ok=True)
    assert "not marked" not in process.communicate()[1]
    assert process.returncode == 0
