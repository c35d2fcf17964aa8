"""The fixture `golden_image`, and one report for all the golden checks of a run."""

from __future__ import annotations

import hashlib
import os
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pytest

from . import _core, _goldens
from ._images import Picture

_LONGEST_NAME = 200


def _portable(text: str, kept: str) -> str:
    """Different texts give different names, which every system can store."""
    return quote(text, safe=kept + " (),+=", errors="surrogatepass")


def _fitted(name: str) -> str:
    if len(name) <= _LONGEST_NAME:
        return name
    return f"{name[:_LONGEST_NAME - 17]}~{hashlib.sha256(name.encode()).hexdigest()[:16]}"


def _golden_of(test: pytest.Item, name: str | None) -> Path:
    root = test.config.rootpath
    way = Path(os.path.relpath(test.path, root)).with_suffix("")
    module = Path(*("%2E%2E" if part == ".." else part for part in way.parts))
    classes = [_portable(node.name, "") for node in test.listchain() if isinstance(node, pytest.Class)]
    stem = _portable(test.name, "[]") + ("" if name is None else "." + _portable(str(name), ""))
    return root.joinpath("golden", module, *classes, _fitted(stem) + ".png")


def _is_expected_to_fail(test: pytest.Item) -> bool:
    conditions = [mark.args or (mark.kwargs.get("condition", True),) for mark in test.iter_markers("xfail")]
    return any(map(any, conditions)) and not test.config.getoption("runxfail", False)


def _command_of(config: pytest.Config) -> list[str]:
    """Starts pytest as this run did, with the options that decide where the goldens are."""
    is_module = getattr(sys.modules["__main__"].__spec__, "name", "") == "pytest.__main__"
    command = [sys.executable, "-m", "pytest"] if is_module else ["pytest"]
    options = {"-p": __name__ in config.option.plugins and __name__, "-c": config.option.inifilename,
               "--rootdir": config.option.rootdir}
    return command + [word for option, value in options.items() if value for word in (option, str(value))]


class GoldenImage:
    """Checks a picture against `golden/MODULE/TEST.png`, or with a name against `golden/MODULE/TEST.NAME.png`."""

    def __init__(self, test: pytest.Item, caller: _goldens.Caller) -> None:
        self._test = test
        self._caller = caller
        self._uses: Counter[Path] = Counter()

    def __call__(self, picture: Picture, name: str | None = None, **limits: object) -> None:
        __tracebackhide__ = True
        golden = _golden_of(self._test, name)
        self._uses[golden] += 1
        caller = self._caller
        if self._uses[golden] > 1:
            caller = replace(caller, name=f"its check number {self._uses[golden]}")
        caller.check(picture, golden, limits)


class _Run:
    """One in each process. The workers of pytest-xdist only record, and the controller makes the reports."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.shared = getattr(config, "workerinput", {}).get("gridcast") or {
            "run": _core.new_run(), "start": os.fsencode(config.invocation_params.dir), "command": _command_of(config)}
        root = os.fsencode(config.rootpath)
        try:
            self.runner = _core.TestRunner(b"pytest", self.shared["run"], self.shared["start"], root,
                                           config.option.gridcast_backend, config.option.gridcast_update)
        except _core.Error as error:
            raise pytest.UsageError(f"--gridcast-backend: {error}") from None
        self.test: pytest.Item | None = None
        self.is_used = False
        self.summary = ""

    def begin(self) -> None:
        """Only a run that has to do with goldens takes the place of the last results."""
        if not self.is_used and not self.config.option.collectonly:
            self.is_used = True
            self.runner.begin()

    def caller(self) -> _goldens.Caller:
        self.begin()
        test = self.test
        if test is None:
            return _goldens.Caller(self.runner, "", lambda message: None)
        properties = test.user_properties
        name = os.path.relpath(test.path, os.fsdecode(self.shared["start"])) + "".join(test.nodeid.partition("::")[1:])
        return _goldens.Caller(self.runner, name, lambda message: properties.append(("gridcast", message)), test.path,
                               [*self.shared["command"], name], _is_expected_to_fail(test))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.begin()

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if any("golden_image" in getattr(test, "fixturenames", ()) for test in session.items):
            self.begin()

    @pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
    def pytest_runtest_protocol(self, item: pytest.Item) -> Iterator[None]:
        self.test = item
        yield
        self.test = None

    @pytest.hookimpl(optionalhook=True)  # type: ignore[misc]
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["gridcast"] = self.shared

    @pytest.hookimpl(optionalhook=True)  # type: ignore[misc]
    def pytest_testnodedown(self, node: Any) -> None:
        # A worker that crashed has no output, and may have recorded checks.
        self.is_used |= getattr(node, "workeroutput", {}).get("gridcast", True)

    def pytest_sessionfinish(self) -> None:
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput["gridcast"] = self.is_used
        elif self.is_used:
            try:
                self.summary = os.fsdecode(self.runner.end())
            except _core.Error as error:
                self.summary = f"there is no report: {error}"

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.summary:
            terminalreporter.write_sep("=", "gridcast")
            terminalreporter.write_line(self.summary.strip())


_RUN = pytest.StashKey[_Run]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gridcast", "golden images")
    group.addoption("--gridcast-update", action="store_true",
                    help="Write the goldens that are missing, unreadable or outside their limits")
    group.addoption("--gridcast-backend", metavar="NAME",
                    help="The renderer, GPU or system that draws (default: GRIDCAST_BACKEND)")


def pytest_configure(config: pytest.Config) -> None:
    run = config.stash[_RUN] = _Run(config)
    config.pluginmanager.register(run)
    _goldens.find_caller.append(run.caller)
    config.add_cleanup(lambda: _goldens.find_caller.remove(run.caller))


@pytest.fixture
def golden_image(request: pytest.FixtureRequest) -> GoldenImage:
    """golden_image(picture, name=None, **limits) fails the test unless the picture matches its golden."""
    return GoldenImage(request.node, request.config.stash[_RUN].caller())
