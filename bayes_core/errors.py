"""The errors that the core raises, and the checks on numbers that raise them."""

import math
import reprlib
from numbers import Real

LARGEST = 1e50
SMALLEST = 1e-50
MAX_COUNT = 10**10
MIN_SHAPE, MAX_SHAPE = 1e-6, 1e11
_NUMBERS = (float, int, Real)  # the common ones first: the abstract check is slow


class BayesError(ValueError):
    """The input has no answer, or none that can be computed accurately."""


class ImproperPosterior(BayesError):
    """Prior times likelihood has infinite area."""


class Impossible(BayesError):
    """No probability is left: the density is zero wherever it is allowed to be."""


def real(name: str, value: object, limit: float = LARGEST) -> float:
    if not isinstance(value, _NUMBERS) or value != value:
        raise BayesError(f"{name} must be a number, not {reprlib.repr(value)}.")
    try:
        number = float(value)
    except OverflowError:  # a whole number with hundreds of digits
        number = math.inf if value > 0 else -math.inf  # type: ignore[operator, unused-ignore]
    if abs(number) > limit:
        raise BayesError(f"{name} is too large: the limit is {limit:g}.")
    return number


def non_negative(
    name: str, value: object, limit: float = LARGEST, least: float = SMALLEST
) -> float:
    number = real(name, value, limit)
    if number < 0:
        raise BayesError(f"{name} cannot be negative, but it is {number:g}.")
    if 0 < number < least:
        raise BayesError(f"{name} is too small: the limit is {least:g}.")
    return number


def positive(name: str, value: object, limit: float = LARGEST) -> float:
    number = non_negative(name, value, limit)
    if number == 0:
        raise BayesError(f"{name} must be above 0.")
    return number


def shape_of(name: str, value: object) -> float:
    """A family's shape, where 0 is the improper limit."""
    return non_negative(name, value, MAX_SHAPE, MIN_SHAPE)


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


def infinite(value: object) -> bool:
    return isinstance(value, float) and math.isinf(value)


def range_end(value: float, limit: float = LARGEST) -> float:
    return float(value) if infinite(value) else real("Each end of the range", value, limit)


def ordered_range(lo: float, hi: float) -> tuple[float, float]:
    """The ends of a range, either of which may be infinite."""
    lo, hi = range_end(lo), range_end(hi)
    if not lo < hi:
        raise BayesError(f"The range's lower end, {lo:g}, must be below its upper end, {hi:g}.")
    return lo, hi
