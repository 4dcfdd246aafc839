import pytest


@pytest.fixture(autouse=True)
def unoptimised_machine_code():
    """Stands in for that of `tests/shortcuts.py`: bots run their code for long enough to repay optimising it."""
