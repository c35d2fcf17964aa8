import os

import pytest

# What a test can need that gridcast.exe under Wine does not have.
LINUX_ONLY = {
    "links": "Wine shows no symbolic link as a link",
    "signals": "Windows has no signal but Ctrl-C",
    "limits": "it sets or reads the limits of a Linux process",
    "devices": "it uses a device, named pipe or terminal of Linux",
    "names": "it uses a name that Windows cannot store",
    "modes": "Windows has no file modes",
    "library": "the archive for Windows has no library, Python module or CMake package",
    "streams": "Wine does not tell which file a stream from Linux is",
    "internals": "it watches the system calls or locks of Linux",
    "wine": "Wine itself cannot start in that setting",
    "programs": "it needs a Linux program to be a child of gridcast, and Wine can only relay to one",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "linux_only(need): skipped for gridcast.exe; tests/conftest.py has the reasons")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("linux_only"):
        reason = LINUX_ONLY[marker.args[0]]
        if os.environ.get("GRIDCAST_SYSTEM") == "Windows":
            pytest.skip(reason)
