"""Holds the sources to the rules that the compiler cannot check, since every file can see every header.

Each group of lib includes exactly the groups that lib/CMakeLists.txt says it uses, and no folders include each other.
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIB = ROOT / "lib"
OUTSIDE = r"boost/|CLI/|fmt/|hwy/|libdeflate|lzma|nlohmann/json\.hpp|pugixml|stb_|utf8/|webp/|zstd"


@dataclass
class Rule:
    """Text that may stand only in the files whose paths match `home`."""

    text: str
    home: str
    reason: str


RULES = [
    Rule(rf"#include <({OUTSIDE}).*>", r"\.cpp$|-inl\.hpp$", "may not stand in a header"),
    Rule(r"#include <boost/.*>", r"serve/http/server\.cpp$", "is too slow to compile in a second file"),
    # Standard C++ headers have no ending, so any other one that is not a library's is the system's.
    Rule(rf"#include <(?!{OUTSIDE})([\w/]+\.h|csignal)>", "base/system/(posix|windows)/",
         "is particular to the operating system"),
    Rule(r"_WIN32|__linux__", "^$", "is not needed: each system has its folder in lib/base/system"),
    Rule(r"native::", "base/system/", "is private to lib/base/system"),
    # The importers only look for files to read.
    Rule(
        r"fs::(is_[a-z_]+|exists|equivalent|file_size|(symlink_)?status|read_symlink|[a-z_]*directory_iterator)\b",
        "base/system/posix/|scenes/import/",
        "knows no links or long paths on Windows: use base/system/paths.hpp",
    ),
    Rule(
        r"std::(a?sinh?|a?cosh?|a?tan[h2]?|exp2?|pow|log(2|10)?|hypot|cbrt|fma)\(|MulAdd|Approximate",
        "imaging/compare/",
        "gives different results on different machines",
    ),
    Rule(
        r"\b(removeFile|appendToFile|ofstream|fopen|fs::(remove|remove_all|rename|copy|copy_file|resize_file))\(",
        "base/system/|ownership/",
        "changes a file without asking lib/ownership",
    ),
    Rule(r"[.>](generic_)?(u8)?string\(\)|\.native\(\)", "core/path_text",
         "is not the way to a path's text: use textOf"),
    # A header may give it as the default of an option. The library and the importers have no such option.
    Rule(r"bestSimd\(", r"\.hpp$|^apps/|lib/api/|scenes/import/", "does not heed --simd"),
]


def broken_rules() -> Iterator[str]:
    for file in sorted([*LIB.rglob("*.?pp"), *(ROOT / "apps/gridcast").glob("*.?pp")]):
        name, text = file.relative_to(ROOT).as_posix(), file.read_text()
        for rule in RULES:
            if not re.search(rule.home, name) and (found := re.search(rule.text, text)):
                yield f"{name}: {found.group()} {rule.reason}"


def included_folders() -> dict[str, set[str]]:
    folders: dict[str, set[str]] = defaultdict(set)
    for file in LIB.rglob("*.?pp"):
        own = file.parent.relative_to(LIB).as_posix()
        folders[own] |= set(re.findall(r'#include "([\w/]+)/', file.read_text())) - {own, "gridcast"}
    return folders


def broken_layers() -> Iterator[str]:
    folders = included_folders()
    groups: dict[str, set[str]] = defaultdict(set)
    for folder, others in folders.items():
        group = folder.split("/")[0]
        groups[group] |= {other.split("/")[0] for other in others} - {group}
    lines = re.findall(r"gridcast_group\((\w+)(?:.*USES([a-z ]+))?", (LIB / "CMakeLists.txt").read_text())
    declared = {name: set(uses.split()) for name, uses in lines}
    for group in sorted(groups.keys() | declared.keys()):
        if groups.get(group) != declared.get(group):
            yield f"lib/{group} includes {sorted(groups[group])}, which is not what lib/CMakeLists.txt says"
    for graph in (groups, folders):
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            yield f"these include each other in a ring: {', '.join(error.args[1])}"


if __name__ == "__main__":
    sys.exit("\n".join([*broken_rules(), *broken_layers()]) or 0)
