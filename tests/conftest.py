import numpy as np
import pytest


@pytest.fixture
def far_fetched():
    """The samplers' parts try absurd points, and count on their caller to silence NumPy."""
    with np.errstate(all="ignore"):
        yield
