import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "public: needs the files that GRIDCAST_PUBLIC_DATA names")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder, outside GitHub Actions even in CI, and with no back end."""
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_ACTIONS", "GRIDCAST_BACKEND", "GRIDCAST_RESULTS", "GRIDCAST_RUN", "GRIDCAST_UPDATE"):
        monkeypatch.delenv(name, raising=False)
