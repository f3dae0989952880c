import numpy as np
import pytest

import lecturekit as lk

VALUES = np.random.default_rng(0).normal(size=(20, 300, 6))
VALUES[0, :, 5] += 3
VALUES[:, :, 1] -= 2 * VALUES[:, :, 0]
DRAWS = lk.Draws(VALUES, ["a", "$b^$", "c", "d", "e", "stuck"])


@pytest.mark.parametrize("plot", [lk.figures.trace, lk.figures.ranks])
def test_the_worst_parameter_is_shown_and_named(plot, capsys):
    plot(DRAWS)
    assert ". For stuck, they " in capsys.readouterr().out
    plot(DRAWS, [0, "$b^$"])
    assert ". For a, $b^$, they " in capsys.readouterr().out


def test_pairs_names_the_strongest_link(capsys):
    lk.figures.pairs(DRAWS, ["c", "a", "$b^$"])
    assert "-0.9, of a with $b^$" in capsys.readouterr().out


def test_refusals():
    with pytest.raises(ValueError, match="from 2 to 5"):
        lk.figures.pairs(DRAWS, "a")
    with pytest.raises(KeyError, match="no parameter 'z'"):
        lk.figures.trace(DRAWS, "z")
    with pytest.raises(ValueError, match=r"lk\.Draws"):
        lk.figures.trace(VALUES)
