"""Command lines: those that gridcast starts, those that it prints, and pipes between programs."""

import json
import os
import shutil
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest
from served import Served
from support import (
    GRIDCAST, PATIENCE, ROOT, advice, follow, pixels, refused, rendered, run, same, scene, spin, status_after, statuses,
    wait_until, write,
)
from systems import stored

AWKWARD = [
    "a b", "", 'say "hi"', "end\\", "two ends \\\\", '\\"', "%PATH%", "a&b|c<d>^",
    "ü壁😀", "$x`n", "a\tb", "(a);b,c",
]


def received():
    return Path("words").read_text().split("\0")[:-1]


@pytest.fixture(autouse=True)
def one_scene():
    scene("scenes/a.json")


def test_a_program_gets_its_words_as_they_were_given():
    assert "wrote no picture" in refused("test", "--", "neighbour", "words", "words", *AWKWARD, "{name}", "{out}")
    assert received()[:-1] == [*AWKWARD, "a"]


def test_a_batch_file_gets_words_that_cmd_would_act_on_or_is_not_run():
    Path("my tools").mkdir()
    Path("my tools/draw.bat").write_text("@neighbour words words %1 %2\r\n")
    assert "wrote no picture" in refused("test", "--", "my tools\\draw", "a&b", "c d", "{out}")
    assert received() == ["a&b", "c d"]
    os.remove("words")
    assert "a batch file cannot" in refused("test", "--", "my tools/draw.bat", "%PATH%", "{out}")
    assert not os.path.exists("words")


def test_a_program_in_the_working_folder_must_be_named_so():
    shutil.copy(GRIDCAST + ".exe", "mine.exe")
    words = "render", "{scene}", "-o", "{out}"
    assert "no such program" in refused("test", "--", "mine", *words)
    run("test", "--update")
    assert "1 passed" in run("test", "--", ".\\mine", *words).stdout


@pytest.mark.parametrize("status", ["3", "0xC0000005"])
def test_the_status_of_a_program_is_reported(status):
    assert f"failed with status {status}" in refused("test", "--", "neighbour", "exit", status, "{out}")


def has_stopped_ticking():
    size = os.path.getsize("ticks")
    time.sleep(0.5)
    return os.path.getsize("ticks") == size


def test_a_timeout_ends_the_program_and_its_children():
    assert "timed out after 5 s" in refused("test", "--timeout", 5, "--", "neighbour", "parent", "ticks", "{out}")
    wait_until(has_stopped_ticking)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_they_also_end_with_gridcast(how):
    process = subprocess.Popen([GRIDCAST, "test", "--", "neighbour", "parent", "ticks", "{out}"])
    wait_until(lambda: os.path.exists("ticks") and not has_stopped_ticking())
    process.send_signal(how)
    assert process.wait(PATIENCE) == status_after(how)
    wait_until(has_stopped_ticking)


def test_a_picture_passes_through_the_pipes_and_redirections_of_cmd():
    words = "--size", "640x480", "--set", "floor=3"
    expected = rendered("scenes/a.json", *words)
    assert all(byte in Path("rendered.png").read_bytes() for byte in (b"\r\n", b"\x1a", b"\0"))
    follow(f"gridcast render - -o - {' '.join(words)} <scenes\\a.json >sent.png")
    assert same(pixels("sent.png"), expected)
    follow(f"gridcast render scenes/a.json -o - {' '.join(words)} | gridcast diff - rendered.png")


def test_a_file_behind_a_redirection_is_an_input():
    command = "gridcast path - -o f --manifest scenes/a.json <scenes\\a.json"
    scene("scenes/a.json", path=spin(2))
    assert "also an input" in follow(command, status=2).stderr


def test_a_page_is_served_on_the_loopback_address_alone_and_the_browser_is_told():
    write("browser.bat", "@neighbour words words %1\r\n")
    with Served("view", "scenes/a.json", opens=True, env={**os.environ, "BROWSER": "./browser"}) as served:
        wait_until(lambda: os.path.exists("words") and received() == [served.address])
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    listening = [row[1] for row in rows if row[1].endswith(f":{served.port:04X}") and row[3] == "0A"]
    assert listening == [f"0100007F:{served.port:04X}"]


def in_powershell(passing, command, status=0):
    """It is the build for Linux, which reads a line as that for Windows does."""
    script = f"$PSNativeCommandArgumentPassing = '{passing}'\n{command}\nexit $LASTEXITCODE"
    quiet = {**os.environ, "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    done = subprocess.run(["pwsh", "-NoProfile", "-Command", script], capture_output=True, text=True, env=quiet)
    assert done.returncode == status, command + done.stderr
    return done


SHELLS = pytest.mark.parametrize("shell", [
    follow, partial(in_powershell, "Legacy"), partial(in_powershell, "Standard"),
], ids=["cmd", "PowerShell 5", "PowerShell 7"])
NAMES = pytest.mark.parametrize("name", ["a b", "it's ~41 $HOME", "a`n %PATH%", "a&b^c(a);b,c@#", "[ü]壁 “a”"])


@SHELLS
@NAMES
def test_printed_commands_serve_both_shells(shell, name):
    os.rename("scenes/a.json", f"scenes/{name}.json")
    setting = 'fog={"end": 3, "color": "#102030"}'
    text = run("test", "--set", setting, "--out", name, status=1).stdout
    assert "1 missing" in shell(stored(name)["cases"][0]["reproduce"], status=1).stdout
    shell(advice(text)[-1])
    assert statuses("--set", setting) == {name: "pass"}


@SHELLS
@NAMES
def test_so_do_those_of_the_report_in_a_browser_on_windows(shell, name):
    os.rename("scenes/a.json", f"scenes/{name}.json")
    seen = advice(run("test", "--out", name, status=1).stdout)[-1].split()[-1]
    choice = {"groups": [], "filters": [name.replace("[", "\\[")], "exceptions": [], "seen": seen}
    browser = f"""
        const navigator = {{userAgent: 'Mozilla/5.0 (Windows NT 10.0)'}};
        const location = new URL({json.dumps(Path(name, "report.html").resolve().as_uri().replace("///", "///Z:/"))});
        const choicesFor = () => [{json.dumps(choice)}];
        {(ROOT / "lib/testing/report/page/commands.js").read_text()}
        console.log(acceptCommand({{results: {{golden: 'golden'}}}}, [], resultsFolder()));"""
    shell(subprocess.run(["node", "-e", browser], check=True, capture_output=True, text=True).stdout.strip())
    assert statuses() == {name: "pass"}
