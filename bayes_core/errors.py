"""The errors that the core raises, and the checks on numbers that raise them."""

import math
from numbers import Real

LARGEST = 1e50
SMALLEST = 1e-50
MAX_COUNT = 10**10
MAX_SHAPE = 1e11


class BayesError(ValueError):
    """The input has no answer, or none that can be computed accurately."""


class ImproperPosterior(BayesError):
    """Prior times likelihood has infinite area."""


class Impossible(BayesError):
    """No probability is left: the density is zero wherever it is allowed to be."""


def real(name: str, value: object, limit: float = LARGEST) -> float:
    if not isinstance(value, float | int | Real) or value != value:
        raise BayesError(f"{name} must be a number, not {value!r}.")
    if math.fabs(min(abs(value), 1e300)) > limit:  # type: ignore[call-overload, unused-ignore]
        raise BayesError(f"{name} is too large: the limit is {limit:g}.")
    return float(value)


def non_negative(name: str, value: object, limit: float = LARGEST) -> float:
    number = real(name, value, limit)
    if number < 0:
        raise BayesError(f"{name} cannot be negative, but it is {number:g}.")
    if 0 < number < SMALLEST:
        raise BayesError(f"{name} is too small: the limit is {SMALLEST:g}.")
    return number


def positive(name: str, value: object, limit: float = LARGEST) -> float:
    number = non_negative(name, value, limit)
    if number == 0:
        raise BayesError(f"{name} must be above 0.")
    return number


def count(name: str, value: object) -> int:
    number = non_negative(name, value, MAX_COUNT)
    if not number.is_integer():
        raise BayesError(f"{name} must be a whole number, but it is {number!r}.")
    return int(number)


def level_of(value: object) -> float:
    level = real("The level", value)
    if not 0 < level < 1:
        raise BayesError(f"The level must lie between 0 and 1, but it is {level:g}.")
    return level


def ordered_range(lo: float, hi: float) -> tuple[float, float]:
    """The ends of a range, either of which may be infinite."""
    for end in (lo, hi):
        if end not in (math.inf, -math.inf):
            real("Each end of the range", end)
    if not lo < hi:
        raise BayesError(f"The range's lower end, {lo:g}, must be below its upper end, {hi:g}.")
    return float(lo), float(hi)
