"""Holds the sources to the rules that the compiler cannot check, since every file can see every header.

Each folder includes exactly the folders that its CMake line names, and those come before it.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE = re.compile(r"CLI/|fmt/|hwy/|libdeflate|lzma|nlohmann/json\.hpp|pugixml|stb_|utf8/|zstd")
# Standard C++ headers have no ending, so any other one that is not a library's is the system's.
SYSTEM_HEADER = re.compile(r"[\w/]+\.h$|csignal")
# glibc's results for these vary with the CPU, so they may not come near a pixel.
LIBM = re.compile(r"std::(a?sinh?|a?cosh?|a?tan[h2]?|exp2?|pow|log(2|10)?|hypot|cbrt|fma)\(|MulAdd|Approximate")
PIXEL_FOLDERS = {"core", "image", "draw", "world", "geometry", "motion", "render", "scene", "fit"}
# Only the ownership rule may replace or delete a user's file.
WRITES = re.compile(r"\b(removeFile|appendToFile|ofstream|fopen|fs::(remove|remove_all|rename|copy|copy_file|resize_file))\(")
# Only those who have no --simd to obey, or who give it its default, may choose a target.
CHOOSERS = {"simd", "import", "api", "gridcast"}


def declared_uses() -> dict[Path, set[str]]:
    """From the bottom layer up."""
    library = (ROOT / "lib/CMakeLists.txt").read_text()
    modules = re.findall(r"gridcast_module\((\w+)(?:\s+USES([a-z\s]+))?", library)
    uses = {ROOT / "lib" / name: set(names.split()) for name, names in modules}
    for folder, text in (("lib/api", library), ("apps/gridcast", (ROOT / "apps/gridcast/CMakeLists.txt").read_text())):
        (names,) = re.findall(r"gridcast_uses\(\w+([a-z\s]+)\)", text)
        uses[ROOT / folder] = set(names.split())
    return uses


def problems_in(file: Path) -> Iterator[str]:
    text = file.read_text()
    if file.suffix == ".hpp" and not file.stem.endswith("-inl"):
        for header in filter(OUTSIDE.match, re.findall(r"#include <(.*)>", text)):
            yield f"a header may not include {header}"
    for header in filter(SYSTEM_HEADER.match, re.findall(r"#include <(.*)>", text)):
        if file.parent.name != "system" and not OUTSIDE.match(header):
            yield f"{header} is particular to the operating system, so it belongs in lib/system"
    if file.parent.name in PIXEL_FOLDERS and (call := LIBM.search(text)):
        yield f"{call.group()} gives different results on different machines"
    if file.parent.name not in ("system", "ownership") and (call := WRITES.search(text)):
        yield f"{call.group()} changes a file without asking lib/ownership"
    if "bestSimd(" in text and file.parent.name not in CHOOSERS and file.name not in ("options.hpp", "path_job.hpp"):
        yield "it must use the target that --simd names, not bestSimd()"


def problems() -> Iterator[str]:
    uses = declared_uses()
    for folder in {file.parent for file in (ROOT / "lib").glob("*/*.?pp")} - set(uses):
        yield f"{folder.name} is not in lib/CMakeLists.txt"
    below: set[str] = set()
    for folder, allowed in uses.items():
        included: set[str] = set()
        for file in sorted(folder.glob("*.?pp")):
            others = set(re.findall(r'#include "([\w.]+)/', file.read_text())) - {folder.name, "gridcast" if folder.name == "api" else ""}
            included |= others
            yield from (f"{file.relative_to(ROOT)}: {folder.name} may not include {other}" for other in others - allowed)
            yield from (f"{file.relative_to(ROOT)}: {problem}" for problem in problems_in(file))
        yield from (f"{folder.name} names {other}, but includes nothing from it" for other in allowed - included)
        yield from (f"{folder.name} uses {other}, which is not below it" for other in allowed - below)
        below.add(folder.name)


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
