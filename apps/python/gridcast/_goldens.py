from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _core
from ._images import Picture, native_limits, native_picture, warn_of
from ._scene import FileName, file_name


@dataclass(frozen=True)
class Caller:
    """The test that makes a check, and the run that it is a part of."""

    runner: _core.TestRunner
    name: str
    note_update: Callable[[str], None]
    file: FileName = ""
    command: Sequence[str] = ()
    is_expected_to_fail: bool = False

    def check(self, picture: Picture, golden: FileName, limits: Mapping[str, object]) -> None:
        __tracebackhide__ = True  # pytest then points at the test.
        status, message, warnings = self.runner.check(
            native_picture(picture), file_name(golden), native_limits(limits), os.fsencode(self.name),
            file_name(self.file), [os.fsencode(word) for word in self.command], self.is_expected_to_fail)
        warn_of(warnings, stacklevel=3)
        if status == "updated":
            self.note_update(os.fsdecode(message))
        elif status != "pass":
            raise AssertionError(os.fsdecode(message))


_plain_runner = _core.TestRunner(b"", os.environ.get("PYTEST_XDIST_TESTRUNUID") or _core.new_run(), os.getcwdb(), None,
                                 None, False)


def _test_of_unittest() -> str:
    case = getattr(sys.modules.get("unittest"), "TestCase", ())
    selves: Iterator[Any] = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(None))
    return next((str(it.id()) for it in selves if isinstance(it, case)), "")


def _caller_without_plug_in() -> Caller:
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0] or _test_of_unittest()
    return Caller(_plain_runner, test, lambda message: print(message, file=sys.stderr))


find_caller: list[Callable[[], Caller]] = [_caller_without_plug_in]
"""The last one holds. The pytest plug-in adds its own for the length of a run."""


def assert_matches_golden(image: Picture, golden: FileName, **limits: object) -> None:
    """Raises AssertionError unless the picture is the same as the golden, within the limits that `compare` takes.

    The result is recorded in gridcast-results. With GRIDCAST_UPDATE=1 in the environment, a golden that is missing,
    unreadable or outside the limits is written instead.
    """
    __tracebackhide__ = True
    find_caller[-1]().check(image, golden, limits)
