import math

import numpy as np
import pytest

import queens


def test_an_estimate_is_exact_sampled_or_by_formula() -> None:
    assert (queens.estimate(8).count, queens.estimate(8).method) == ("92", "exact")
    sampled = queens.estimate(27, precision=3, seed=1, time_limit=None)
    assert abs(sampled.ln - math.log(234907967154122528)) < 3 * sampled.error
    assert (sampled.method, sampled.rough) == ("sampled", False)
    assert queens.estimate(10**6).method == "formula"
    with pytest.raises(TimeoutError):
        queens.estimate(500, time_limit=0)


def test_samples_come_as_a_list_or_as_one_array() -> None:
    samples = queens.sample(100, 5, seed=1)
    assert all(queens.verify(sample) for sample in samples)
    assert np.array_equal(queens.sample(100, 5, seed=1, as_array=True), samples)
    assert len(queens.sample(8, placed=[(0, 0)])) == 1
    with pytest.raises(ValueError, match="only 92"):
        queens.sample(8, 93, distinct=True)
