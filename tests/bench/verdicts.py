"""From pictures to a verdict."""

import os
import shutil

from harness import COURTYARD, FLOORS, Bench, Command, bytes_in, heading, row
from PIL import Image


def comparing(bench: Bench) -> None:
    odiff = shutil.which(os.environ.get("ODIFF", "odiff"))
    if not odiff:
        print("\nSkipped the comparison with odiff: set ODIFF to its native binary.")
        return
    heading("`diff` of two frames", "odiff, ms", "gridcast", "Times as fast")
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
        row(f"`{scene}` from {writer}", f"{theirs:.1f}", f"{mine:.1f}", f"{theirs / mine:.2f}")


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
    heading("100 cases, one thread", "Passing, ms", "Failing", "Updating", "Results against goldens, in bytes",
            "Two threads against one: passing, failing, updating")
    for base, x, y, size in ((FLOORS, 1.5, 1.5, "320x240"), (FLOORS, 1.5, 1.5, "1280x720"),
                             (COURTYARD, 3.1, 7.6, "640x480")):
        poses = [{"x": x, "y": y, "heading": 3 * n} for n in range(100)]
        scene = bench.scene(f"explain-{size}/views", base, path=None, player=poses[0])
        cases = bench.scene(f"explain-{size}/cases", scene, path={"poses": poses}, test={"frames": list(range(100))})
        test: Command = [bench.gridcast, "test", cases, "--out", "out/results", "--size", size, "--golden"]
        bench.once([*test, size, "--update"])
        # An update gets a copy of the goldens, which costs little beside it.
        on_a_copy: Command = ["sh", "-c", f'cp -r {size} out/golden && exec "$@"', "sh", *test, "out/golden"]
        runs: list[Command] = [[*test, size], [*test, size, "--fov", "70"], [*on_a_copy, "--fov", "70", "--update"]]
        times = bench.race(*([*run, "--threads", n] for n in "12" for run in runs), statuses=(0, 1))
        bench.once(runs[1], statuses=(1,))
        row(f"`{base.stem}` at {size.replace('x', ' x ')}", *(f"{each:,.0f}" for each in times[:3]),
            f"{bytes_in(bench.out) / bytes_in(bench.work / size):.1f}",
            ", ".join(f"{one / two:.2f}" for one, two in zip(times, times[3:])))
