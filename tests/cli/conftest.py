import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "public: needs the files that GRIDCAST_PUBLIC_DATA names")
    config.addinivalue_line("markers", "sweep: repeats a slow check on many inputs; scripts/test.sh leaves it to CI")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder, outside GitHub Actions even in CI, and with no back end."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_ACTIONS", "GRIDCAST_BACKEND", "GRIDCAST_RESULTS", "GRIDCAST_RUN", "GRIDCAST_UPDATE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def plain_git(monkeypatch, tmp_path_factory):
    """git can commit, and has none of this machine's settings."""
    settings = tmp_path_factory.mktemp("git") / "config"
    settings.write_text("[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
