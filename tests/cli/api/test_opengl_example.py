"""The OpenGL example goes through the whole loop on two of Mesa's drivers, in GoogleTest and in pytest."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import GRIDCAST, ROOT, SANITIZED, WITHOUT_MODULE, contents, follow, result, run

pytestmark = [
    pytest.mark.linux_only("library"),
    pytest.mark.skipif(SANITIZED, reason="the example is built without sanitizers"),
    pytest.mark.skipif(subprocess.run(["pkg-config", "osmesa"]).returncode != 0, reason="OSMesa is not installed"),
]
RUNNERS = {
    "GoogleTest": ["build/cube_test"],
    "ctest": ["ctest", "--test-dir", "build", "-j", "4"],
    "pytest": [sys.executable, "-B", "-m", "pytest", "-p", "gridcast.pytest_plugin", "-p", "no:cacheprovider"],
}
# With PLANT set, the top of the cube is missing from one of the six views.
PLANTED = "glRotatef(-90, 1, 0, 0);", 'if (degrees != 30 || !getenv("PLANT")) glRotatef(-90, 1, 0, 0);'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    prefix, project = tmp_path_factory.mktemp("prefix"), tmp_path_factory.mktemp("cube")
    shutil.copytree(ROOT / "examples/opengl", project, dirs_exist_ok=True)
    (project / "cube.cpp").write_text("#include <cstdlib>\n" + (project / "cube.cpp").read_text().replace(*PLANTED))
    for command in (["--install", Path(GRIDCAST).parent, "--prefix", prefix],
                    ["-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}"], ["--build", "build"]):
        subprocess.run(["cmake", *command], cwd=project, check=True)
    return project


@pytest.fixture(autouse=True)
def project(built, empty_folder):
    os.chdir(built)
    for folder in ("golden", "gridcast-results"):
        shutil.rmtree(folder, ignore_errors=True)


def draw(runner, driver, *words, is_green=True, **variables):
    variables |= {"GALLIUM_DRIVER": driver, "GRIDCAST_BACKEND": "" if driver == "llvmpipe" else driver}
    done = subprocess.run([*RUNNERS[runner], *words], env=os.environ | variables, capture_output=True, text=True)
    assert (done.returncode == 0) == is_green, done.stdout + done.stderr
    return done.stdout + (run("report", status=int(not is_green)).stdout if runner == "ctest" else "")


@pytest.mark.parametrize("runner", RUNNERS)
def test_exact_goldens_for_each_driver_catch_a_bug_in_one(runner):
    if runner == "pytest" and WITHOUT_MODULE:
        pytest.skip("GRIDCAST_BUILD_PYTHON is OFF")
    assert "6 updated" in draw(runner, "llvmpipe", GRIDCAST_UPDATE="1")
    shared = contents("golden")
    for command in re.findall(r"gridcast accept .*", draw(runner, "softpipe", is_green=False)):
        follow(command)
    assert len(contents("golden/@softpipe")) == 6
    assert shared.items() <= contents("golden").items()

    draw(runner, "softpipe", is_green=False, PLANT="1")
    (failed,) = [case for case in result("report", status=1)["cases"] if case["status"] == "fail"]
    assert re.fullmatch(r"@softpipe/.*30]?\.png", failed["golden"])
    draw(runner, "softpipe")
    assert list(Path("gridcast-results").rglob("*.png")) == []


def test_accept_needs_no_report_after_ctest():
    assert subprocess.run(RUNNERS["ctest"], capture_output=True).returncode != 0
    assert not Path("gridcast-results/results.json").exists()
    run("accept", "--all")
    subprocess.run(RUNNERS["ctest"], check=True)


def test_the_xml_of_googletest_names_an_updated_golden(tmp_path):
    draw("GoogleTest", "llvmpipe", "--gtest_filter=*/0", f"--gtest_output=xml:{tmp_path}/j.xml", GRIDCAST_UPDATE="1")
    assert [node.get("value") for node in ElementTree.parse(tmp_path / "j.xml").iter("property")] == [
        "updated golden/cube/0.png: new"]


def test_the_command_to_run_a_test_again_works_from_any_folder_and_leaves_the_results():
    text = subprocess.run([*RUNNERS["ctest"], "--output-on-failure"], capture_output=True, text=True).stdout
    before = contents("gridcast-results")
    assert "1 missing" in follow("cd / && " + re.search(r"reproduce: (.*)", text)[1], status=1).stdout
    assert contents("gridcast-results") == before
