import arviz_base
import numpy as np
import pandas as pd
import pytest

import lecturekit as lk

VALUES = np.random.default_rng(0).normal([5e8, 3e-9], [2, 1e-9], size=(4, 500, 2))
DRAWS = lk.Draws(VALUES, ["big", "<b>small"])


def test_summary():
    table = DRAWS.summary()
    frame = pd.DataFrame(table.columns, index=table.names)
    big = VALUES[:, :, 0]
    expected = [big.mean(), big.std(ddof=1), *np.quantile(big, [0.025, 0.5, 0.975])]
    expected += [lk.mcse(big), lk.ess(big), lk.ess(big, "tail"), lk.rhat(big)]
    assert frame.loc["big"].tolist() == pytest.approx(expected, rel=1e-12)


def test_the_printed_table_keeps_the_digits_that_matter():
    for row, values in zip(repr(DRAWS).splitlines()[1:3], VALUES.T, strict=True):
        assert float(row.split()[1]) == pytest.approx(values.mean(), abs=values.std() / 100, rel=0)


def test_names_stay_text_in_a_notebook():
    assert "&lt;b&gt;small" in DRAWS._repr_html_()
    assert "<b>" not in DRAWS._repr_html_()


def test_reading_draws():
    assert np.array_equal(DRAWS["big"], DRAWS[-2])
    assert np.array_equal(DRAWS.pooled[500], VALUES[1, 0])
    with pytest.raises(KeyError, match="'tiny', only big"):
        DRAWS["tiny"]
    with pytest.raises(ValueError, match="read-only"):
        DRAWS["big"][0, 0] = 1
    with pytest.raises(ValueError, match=r"\(chain, draw, parameter\)"):
        lk.Draws(VALUES[0], ["a", "b"])


def test_draws_pass_to_arviz():
    posterior = arviz_base.convert_to_dataset(DRAWS.as_dict())
    assert posterior["big"].dims == ("chain", "draw")
    assert np.array_equal(posterior["big"], VALUES[:, :, 0])


@pytest.mark.parametrize("shape", [(4, 10), (4, 3, 1), (0, 10, 1), (1, 4, 1, 1)])
def test_values_of_the_wrong_shape_are_refused(shape):
    with pytest.raises(ValueError, match=r"must be \(chain, draw, parameter\)"):
        lk.Draws(np.zeros(shape), ("a",))
