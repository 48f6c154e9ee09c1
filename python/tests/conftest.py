import pytest


@pytest.fixture(autouse=True)
def private_logs(monkeypatch, tmp_path):
    """Keeps tests away from a developer's own dashboard and folders."""
    monkeypatch.delenv("ENVCURATOR_URL", raising=False)
    monkeypatch.delenv("ENVCURATOR_TOKEN", raising=False)
    monkeypatch.setenv("ENVCURATOR_LOG_DIR", str(tmp_path / "runs"))
