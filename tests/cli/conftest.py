import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "public: needs the files that GRIDCAST_PUBLIC_DATA names")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder, and outside GitHub Actions even in CI."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
