import pytest


@pytest.fixture
def cli(call, monkeypatch):
    """Runs a command line, with these lines or bytes piped in."""
    monkeypatch.setenv("COLUMNS", "80")

    def cli(line, *typed):
        data = b"".join(text if isinstance(text, bytes) else f"{text}\n".encode() for text in typed)
        return call(*line.split(), input=data)

    return cli
