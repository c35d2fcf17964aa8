"""accept takes what was seen, and its status and its words are true of the files."""

import fcntl
import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from support import (
    GRIDCAST,
    advice,
    contents,
    follow,
    linux_only,
    refused,
    result,
    run,
    save,
    scene,
    statuses,
    suite,
    write,
)


def paint(name, level):
    return save(name, np.full((4, 4, 3), level))


def compared(status=1):
    return run("diff", "golden", "shots", "--out", "results", status=status).stdout


def accept_commands(text):
    return re.findall(r"gridcast accept .*", text)


@pytest.fixture
def screenshots():
    for name in "abc":
        paint(f"golden/{name}.png", 100)
        paint(f"shots/{name}.png", 90 if name == "a" else 100)


@pytest.mark.parametrize("source", ["terminal", "summary"])
@pytest.mark.parametrize("later", [
    lambda: paint("shots/b.png", 0), lambda: paint("shots/a.png", 0), lambda: paint("golden/a.png", 99),
], ids=["another case", "another picture", "another golden"])
def test_a_printed_command_takes_nothing_from_a_later_run(screenshots, source, later):
    text = compared()
    (command,) = accept_commands(text if source == "terminal" else Path("results/summary.md").read_text())
    later()
    compared()
    before = contents(".")
    assert "--seen" in follow(command, status=2).stderr
    assert contents(".") == before


def test_a_printed_command_holds_for_a_later_run_with_the_same_pictures(screenshots):
    (command,) = accept_commands(compared())
    compared()
    follow(command)
    compared(status=0)


def test_two_cases_that_exchange_their_pictures_were_not_seen(screenshots):
    paint("shots/b.png", 80)
    (command,) = accept_commands(compared())
    paint("shots/a.png", 80)
    paint("shots/b.png", 90)
    compared()
    follow(command, status=2)


def test_a_printed_command_holds_for_its_own_golden_folder_alone(screenshots):
    shutil.copytree("golden", "other")
    (command,) = accept_commands(compared())
    follow(f"{command} --golden other", status=2)
    run("diff", "other", "shots", "--out", "results", status=1)
    follow(f"{command} --golden other", status=2)
    assert contents("other") == contents("golden")


def test_commands_from_before_and_after_another_accept_both_work(tmp_path_factory):
    suite(*"abc")
    (earlier,) = accept_commands(run("test", "--fov", 50, status=1).stdout)
    (later,) = accept_commands(run("accept", "--filter", "a").stdout)
    copy = shutil.copytree(".", tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)
    assert follow(earlier).stdout.endswith("2 updated, 1 accepted already\n")
    os.chdir(copy)
    assert follow(later).stdout.endswith("2 updated\n")
    run("test", "--fov", 50)


@pytest.mark.parametrize("out", ["gridcast-results", "gridcast-rerun"])
def test_no_printed_test_command_replaces_the_results(out):
    suite("a", "b")
    scene("scenes/new.json")
    text = run("test", "--fov", 50, "--out", out, status=1).stdout
    before = contents(out)
    commands = [command for command in advice(text) if command.startswith("gridcast test")]
    assert len(commands) == 3
    for command in commands:
        follow(command, status=(0, 1))
    assert contents(out) == before


def test_except_leaves_cases_out():
    suite("a", "sub/b", "sub/c")
    (group,) = result("test", "--fov", 50, status=1)["groups"]
    assert "typo" in refused("accept", "--all", "--except", "typo")
    refused("accept", "--all", "--except", "a", "--seen", group["seen"])
    run("accept", "--group", group["id"], "--except", "a", "--except", "*/c")
    assert statuses("--fov", 50, status=1) == {"a": "fail", "sub/b": "pass", "sub/c": "fail"}


def test_from_a_subfolder_the_projects_goldens_change():
    suite("room")
    scene("scenes/new.json")
    run("test", status=1)
    run("accept", "../gridcast-results", "--all", cwd="scenes")
    assert sorted(os.listdir("scenes")) == ["new.json", "room.json"]
    run("test")


def test_a_command_in_the_wrong_folder_makes_no_second_golden_folder():
    scene("work/levels/a.json")
    command = accept_commands(run("test", "levels", "--golden", "ref", status=1, cwd="work").stdout)[-1]
    assert "run accept there" in follow(command.replace("accept", "accept work/gridcast-results"), status=2).stderr
    assert os.listdir() == ["work"]


def test_a_golden_that_was_put_back_is_written_again(screenshots):
    paint("shots/b.png", 80)
    old = contents("golden")
    compared()
    run("accept", "results", "--all")
    for name in ("a.png", "b.png"):
        write(f"golden/{name}", old[name])
    assert run("accept", "results", "--filter", "a").stdout.endswith("1 updated; 1 still red\n")
    assert run("accept", "results", "--all").stdout.endswith("1 updated, 1 accepted already\n")
    compared(status=0)


@pytest.mark.parametrize("content", ["", "version https://git-lfs.github.com/spec/v1\n"])
@pytest.mark.parametrize("words", [["test"], ["diff", "golden", "shots", "--out", "gridcast-results"]])
def test_an_unreadable_golden_can_be_accepted_over(content, words):
    suite("a")
    shutil.copytree("golden", "shots")
    write("golden/a.png", content)
    follow(*accept_commands(run(*words, status=2).stdout))
    run(*words)


@pytest.mark.parametrize("odd, cause", [
    ("b.svg", "copy it by hand"), ("b.png", "copy it by hand"), ("c.png", "run the tests again"),
    linux_only("names", "caf\udce9.png", "UTF-8"),
])
def test_one_odd_file_blocks_no_other_case(screenshots, odd, cause):
    os.remove("golden/b.png")
    os.remove("shots/b.png")
    paint("shots/new.png", 7)
    write(f"shots/{odd}", Path("shots/a.png").read_bytes() if cause == "UTF-8" else "<svg/>")
    commands = accept_commands(compared(status=(1, 2)))
    assert commands
    assert cause in refused("accept", "results", "--all")
    assert Path("golden/a.png").read_bytes() == Path("shots/a.png").read_bytes()
    assert Path("golden/new.png").exists()
    for command in commands:
        follow(command)


@pytest.mark.linux_only("names")
def test_a_name_that_is_not_utf8_blocks_neither_accept_nor_merge():
    suite("room", "caf\udce9", "caf\udce8")
    run("test", "--fov", 80, status=1)
    run("merge", "gridcast-results", "-o", "merged", status=1)
    run("accept", "merged", "--filter", "room")
    assert list(statuses("--fov", 80, status=1).values()) == ["fail", "fail", "pass"]


def test_a_linked_golden_becomes_a_file_and_the_other_case_keeps_its_own():
    paint("golden/gl/a.png", 100)
    paint("shots/gl/a.png", 100)
    paint("shots/vk/a.png", 0)
    os.mkdir("golden/vk")
    os.symlink("../gl/a.png", "golden/vk/a.png")
    compared()
    run("accept", "results", "--filter", "vk/a")
    assert contents("golden") == contents("shots")


@pytest.mark.linux_only("links")
def test_accepting_what_a_link_leads_to_warns_of_the_links_case(screenshots):
    os.remove("golden/b.png")
    os.symlink("a.png", "golden/b.png")
    compared()
    assert "golden/b.png: this is a link" in run("accept", "results", "--filter", "a").stderr


@pytest.mark.linux_only("links")
def test_a_chosen_case_that_a_link_turns_red_gives_status_2(screenshots):
    os.remove("golden/b.png")
    os.symlink("a.png", "golden/b.png")
    compared()
    assert "golden/b.png: this is a link" in refused("accept", "results", "--all")


@pytest.mark.linux_only("links")
def test_a_linked_case_can_be_accepted_after_the_case_that_it_leads_to(screenshots):
    os.remove("golden/b.png")
    os.symlink("a.png", "golden/b.png")
    paint("shots/b.png", 80)
    compared()
    run("accept", "results", "--filter", "a")
    run("accept", "results", "--filter", "b")
    assert contents("golden") == contents("shots")


@pytest.mark.linux_only("links")
def test_prune_keeps_a_picture_that_another_golden_is_a_link_to(screenshots):
    os.remove("golden/c.png")
    os.symlink("b.png", "golden/c.png")
    os.remove("shots/b.png")
    compared()
    assert "golden/c.png is a link to it" in refused("accept", "results", "--prune")
    assert Path("golden/c.png").exists()


def test_a_source_beside_the_screenshots_does_not_show_that_the_renderer_ran(screenshots):
    shutil.rmtree("shots")
    for folder in ("golden", "shots"):
        write(f"{folder}/logo.svg", "<svg/>")
    compared()
    assert "no picture at all" in refused("accept", "results", "--prune")
    assert len(contents("golden")) == 4


def test_a_bare_accept_does_not_choose_between_two_results_folders():
    suite("room")
    run("test", "--fov", 50, status=1)
    run("test", ".", "--golden", "../golden", "--fov", 80, status=1, cwd="scenes")
    before = contents("golden")
    assert "name the folder" in refused("accept", "--all", cwd="scenes")
    assert contents("golden") == before


def test_merge_keeps_out_of_the_folder_that_printed_commands_write_to():
    suite("room")
    assert "another folder" in refused("merge", "gridcast-results", "-o", "gridcast-rerun")


def test_the_command_that_reproduces_a_new_screenshot_is_red_too(screenshots):
    paint("shots/a.png", 100)
    paint("shots/new.png", 1)
    (command,) = re.findall(r"reproduce: (.*)", compared())
    assert "new.png: only in shots" in follow(command, status=1).stdout


@pytest.mark.linux_only("names")
def test_result_pictures_have_names_that_artifacts_and_windows_keep():
    suite("16:9", ".hidden", "nul")
    run("test", "--fov", 50, status=1)
    actuals = sorted(name for name in contents("gridcast-results") if name.endswith(".actual.png"))
    assert actuals == ["%2Ehidden.actual.png", "%6Eul.actual.png", "16%3A9.actual.png"]
    run("accept", "--all")
    assert sorted(contents("golden")) == [".hidden.png", "16:9.png", "nul.png"]
    run("test", "--fov", 50)


def test_a_removed_screenshot_stays_red_until_it_is_pruned(screenshots):
    os.remove("shots/b.png")
    os.remove("shots/c.png")
    compared()
    assert run("accept", "results", "--all", status=2).stderr.count("add --prune") == 2
    assert Path("golden/a.png").read_bytes() == Path("shots/a.png").read_bytes()
    run("accept", "results", "--filter", "a")
    run("accept", "results", "--filter", "b", "--prune")
    assert sorted(contents("golden")) == ["a.png", "c.png"]
    run("accept", "results", "--all", "--prune")
    assert json.loads(Path("results/results.json").read_text())["orphans"] == []
    compared(status=0)


def test_prune_deletes_nothing_that_has_changed_since_the_run(screenshots):
    os.remove("shots/b.png")
    compared()
    paint("golden/b.png", 1)
    before = contents(".")
    assert "changed since the run" in refused("accept", "results", "--all", "--prune")
    assert contents(".") == before


def test_prune_deletes_only_the_marked_orphans_of_a_test():
    suite("room", "old", "older")
    os.remove("scenes/old.json")
    os.remove("scenes/older.json")
    paint("golden/logo.png", 1)
    run("test")
    run("accept", "--all")
    assert "spared  golden/logo.png" in run("accept", "--prune", "--except", "older").stdout
    assert sorted(contents("golden")) == ["logo.png", "older.png", "room.png"]


def test_prune_keeps_an_orphan_whose_scene_is_back():
    suite("room", "old")
    os.rename("scenes/old.json", "aside.json")
    run("test")
    os.rename("aside.json", "scenes/old.json")
    assert "its case again" in refused("accept", "--prune")
    run("test")


def test_prune_keeps_an_orphan_whose_scene_is_back_in_a_suite_that_is_not_listed():
    for name in ("room", "old"):
        scene(f"levels/{name}.json")
    run("test", "levels", "--golden", "ref", "--update")
    os.remove("ref/gridcast.json")
    os.rename("levels/old.json", "aside.json")
    run("test", "levels", "--suite", "levels", "--golden", "ref")
    os.rename("aside.json", "levels/old.json")
    assert "its case again" in refused("accept", "--prune", "--golden", "ref")


def test_prune_keeps_the_orphans_of_a_run_with_a_broken_scene():
    suite("room", "old")
    os.remove("scenes/old.json")
    write("scenes/renamed.json", "{")
    assert accept_commands(run("test", status=2).stdout) == []
    assert "could not be run" in refused("accept", "--prune")
    assert Path("golden/old.png").exists()


def test_a_renderer_that_wrote_nothing_is_an_error_and_no_reason_to_delete(screenshots):
    shutil.rmtree("shots")
    os.mkdir("shots")
    env = {**os.environ, "GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": ""}
    text = run("diff", "golden", "shots", "--out", "results", status=1, env=env).stdout
    assert len(re.findall(r"^::error .*see first whether the renderer failed", text, re.M)) == 3
    assert not re.search(r"\brm\b|--prune", text)
    assert "no picture at all" in refused("accept", "results", "--all", "--prune")
    assert len(contents("golden")) == 3


@pytest.mark.linux_only("internals")
def test_after_a_kill_at_any_rename_the_same_command_finishes_the_job(tmp_path):
    os.mkdir("start")
    os.chdir("start")
    suite("a", "b", "old")
    os.remove("scenes/old.json")
    scene("scenes/new/c.json")
    run("test", "--fov", 50, status=1)
    words = ["accept", "--all", "--prune", "--threads", "1"]
    os.chdir(shutil.copytree(".", tmp_path / "whole"))
    run(*words)
    whole = contents(".")
    for number in range(1, 100):
        os.chdir(shutil.copytree(tmp_path / "start", tmp_path / str(number)))
        inject = f"inject=/^rename:signal=KILL:when={number}"
        env = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}  # That check cannot run under strace.
        killed = subprocess.run(["strace", "-o", os.devnull, "-e", inject, GRIDCAST, *words], env=env).returncode
        run(*words)
        assert contents(".") == whole, number
        if not killed:
            break
    assert number == 8  # After three goldens and four reports.


@pytest.mark.linux_only("internals")
def test_of_two_at_once_one_waits_and_then_sees_the_changed_goldens():
    suite("a", "b")
    for fov in (80, 90):
        run("test", "--fov", fov, "--out", f"results{fov}", status=1)
    lock = os.open("golden", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    both = {fov: subprocess.Popen([GRIDCAST, "accept", f"results{fov}", "--all"]) for fov in (80, 90)}
    while sum(f":{os.fstat(lock).st_ino} " in line for line in open("/proc/locks")) < 3:
        assert [process.poll() for process in both.values()] == [None, None]
        time.sleep(0.005)
    os.close(lock)
    by_status = {process.wait(): fov for fov, process in both.items()}
    assert sorted(by_status) == [0, 2]
    run("test", "--fov", by_status[0])


@pytest.mark.parametrize("change, what", [
    (lambda: scene("scenes/a.json", fov=90, textures=["_t.png"], map="_map.txt"), "scenes"),
    (lambda: paint("scenes/_t.png", 1), "textures"),
    (lambda: write("scenes/_map.txt", "###\n#..\n###\n"), "maps"),
    (lambda: paint("golden/a.png", 1), "other goldens"),
    (lambda: write("scenes/_map.txt", "###\r\n#.#\r\n###\r\n"), None),
])
def test_merge_takes_only_shards_of_the_same_files_wherever_they_ran(change, what):
    paint("scenes/_t.png", 0)
    write("scenes/_map.txt", "###\n#.#\n###\n")
    suite("a", textures=["_t.png"], map="_map.txt")
    suite("b")
    run("test", "--shard", "1/2", "--out", "one")
    change()
    run("test", os.path.abspath("scenes"), "--shard", "2/2", "--out", "two")
    assert (what or "") in run("merge", "one", "two", "-o", "merged", status=2 if what else 0).stderr


def test_a_printed_command_does_not_make_the_folders_of_another_machine():
    scene("ci/scenes/a.json")
    text = run("test", "ci/scenes", "--golden", os.path.abspath("ci/golden"), status=1).stdout
    os.rename("ci", "mine")
    assert "another machine" in follow(accept_commands(text)[-1], status=2).stderr
    follow(accept_commands(text)[-1] + " --golden mine/golden")
    assert sorted(os.listdir()) == ["gridcast-results", "mine"]
