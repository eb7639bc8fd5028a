import pytest

from getaway_maze.engine import shared_engine

_kept = []


@pytest.fixture(autouse=True)
def running_engine():
    """Keeps the engine between tests, which would otherwise each wait for Node to start."""
    _kept[:] = [shared_engine()]
