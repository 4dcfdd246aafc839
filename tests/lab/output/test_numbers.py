from gamespec.lab.figures import Difference, Figure, Verdict
from gamespec.lab.output.numbers import spell_change
from gamespec.lab.quantities import Section


def test_a_small_difference_keeps_its_sign_and_the_digits_of_its_figures():
    before, after = (Figure("x", v, (v - 0.1, v + 0.1), 9, "x", "", Section.MOVES, False) for v in (2.81, 2.77))
    difference = Difference("x", -0.04, (-0.34, 0.26), Verdict.UNCLEAR, before, after)
    assert spell_change(difference) == ("2.81", "2.77", "-0.04 ±0.30")
