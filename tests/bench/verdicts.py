"""From pictures to a verdict."""

import json
import os
import shutil

from harness import COURTYARD, FLOORS, FRAMES, Bench, Command, heading, row
from PIL import Image


def comparing(bench: Bench) -> None:
    heading("Work", "Yardstick, ms", "gridcast", "Times as fast")
    for frame in range(0, FRAMES, 3):
        bench.scene(f"scenes/{frame}", FLOORS, test={"frames": [frame]})
    test: Command = [bench.gridcast, "test", "--out", "out/results"]
    bench.once(bench.released([*test, "--update"]))
    theirs, mine = bench.race(bench.released(test), test, runs=21)
    row("`test` of 40 passing cases, against the release", f"{theirs:.0f}", f"{mine:.0f}", f"{theirs / mine:.2f}")

    odiff = shutil.which(os.environ.get("ODIFF", "odiff"))
    if not odiff:
        print("\nSkipped the comparison with odiff: set ODIFF to its native binary.")
        return
    names = ["frame_00060.png", "frame_00061.png"]
    for scene, writer in [("floors", "stock stb"),
                          *((s, w) for s in ("floors", "courtyard") for w in ("Pillow", "gridcast"))]:
        folder = bench.work / f"{scene} by {writer}"
        if writer == "stock stb":
            bench.once([bench.build / "tests" / "gridcast_baseline", FLOORS, folder])
        else:
            bench.once(bench.path(bench.scenes[scene], "--frames", "60:61", out=folder.name))
        for name in names if writer == "Pillow" else []:
            Image.open(folder / name).copy().save(folder / name)
        pair: Command = [folder / name for name in names]
        theirs, mine = bench.race([odiff, *pair, "-t", "0"], [bench.gridcast, "diff", *pair], runs=31, statuses=(1, 22))
        row(f"`diff` of `{scene}` from {writer}, against odiff", f"{theirs:.1f}", f"{mine:.1f}", f"{theirs / mine:.2f}")


def revisions(bench: Bench) -> None:
    heading("3,000 goldens at 320 x 240, of which 30 changed", "`diff` of two folders, ms", "`diff --git`", "Ratio")
    poses = [{"x": 1.5, "y": 1.5, "heading": n / 10} for n in range(3000)]
    scene = bench.scene("branch/views", FLOORS, resolution=[320, 240], path={"poses": poses},
                        test={"frames": list(range(3000))})
    update: Command = [bench.gridcast, "test", scene, "--golden", "history", "--update"]
    bench.once(update)
    shutil.copytree(bench.work / "history", bench.work / "before")
    bench.once(["sh", "-c", "git init -q && git add history && git -c user.name=A -c user.email=a@b commit -qm A"])
    bench.once([*update, "--fov", "70", "--filter", "*00"])
    folders, git = bench.race([bench.gridcast, "diff", "before", "history", "--out", "out"],
                              [bench.gridcast, "diff", "--git", "HEAD", "history", "--out", "out"], statuses=(1,))
    row("With the reports", f"{folders:.0f}", f"{git:.0f}", f"{git / folders:.2f}")


def explaining(bench: Bench) -> None:
    heading("300 cases", "Rendering, ms", "Passing", "Failing", "What failing adds, in renderings")
    for base, x, y, size in ((FLOORS, 1.5, 1.5, "320x240"), (FLOORS, 1.5, 1.5, "1280x720"),
                             (COURTYARD, 3.1, 7.6, "640x480")):
        poses = [{"x": x, "y": y, "heading": n} for n in range(300)]
        scene = bench.work / f"explain-{size}" / "views.json"
        scene.parent.mkdir()
        scene.write_text(json.dumps({"extends": str(base), "path": None, "player": poses[0]}))
        cases = scene.with_name("cases.json")
        cases.write_text(
            json.dumps({"extends": scene.name, "path": {"poses": poses}, "test": {"frames": list(range(300))}}))
        test: Command = [bench.gridcast, "test", cases, "--golden", size, "--out", "out", "--size", size]
        bench.once([*test, "--update"])
        rendering, passing, failing = bench.race(bench.path(cases, "--size", size, threads=2), test,
                                                 [*test, "--fov", "70"], runs=3, statuses=(0, 1))
        row(f"`{base.stem}` at {size.replace('x', ' x ')}", f"{rendering:.0f}", f"{passing:.0f}", f"{failing:.0f}",
            f"{(failing - passing) / rendering:.1f}")
