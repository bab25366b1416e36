"""Numbers as a reader wants them: significant figures, and never 0 or 1 for what is not."""

import math
from collections.abc import Iterable

DIGITS = 4
BOLD = "\x02"  # marks emphasis; a control character, so that no user's text can hold it


def bold(text: str) -> str:
    return f"{BOLD}{text}{BOLD}"


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def figure(value: float, spread: float = math.inf, digits: int = DIGITS) -> str:
    """A result, with more digits where it is large beside the `spread` that matters.

    >>> figure(0.3), figure(0.9999975, spread=1e-4), figure(1.15e-42), figure(math.nan)
    ('0.3000', '0.999997', '1.150e-42', 'undefined')
    """
    if not math.isfinite(value):
        return "undefined"
    size = abs(value)
    if size == 0:
        return "0"
    if 0 < spread < size:
        digits = min(15, max(digits, math.ceil(math.log10(size / spread)) + 2))
    if 0.999 < size < 1:
        digits = min(16, max(digits, math.ceil(-math.log10(1 - size))))
    if 10 ** (digits - 1) <= size < 1e12:
        return f"{value:,.0f}"
    return f"{value:#.{digits}g}".rstrip(".")


def plain(value: float, digits: int = 12) -> str:
    """An input or a parameter, with no padding."""
    return f"{value + 0.0:.{digits}g}".replace("inf", "∞")


def exact(value: float) -> str:
    """The shortest text that reads back as this value."""
    return repr(float(value) + 0.0).removesuffix(".0")


def brief(value: float) -> str:
    """A derived parameter: whole numbers in full, others to six digits."""
    return plain(value, 12 if value % 1 == 0 or abs(value) >= 1e5 else 6)


def percent(share: float, digits: int = 3) -> str:
    if 0.999 < share < 1:
        digits = min(15, math.ceil(-math.log10(1 - share)) + 1)
    return f"{100 * share:.{digits}g}%"


def from_log(log: float, digits: int = DIGITS) -> str:
    """A positive number that may be too large or too small for a float."""
    if math.isinf(log):
        return "∞" if log > 0 else "0"
    if abs(log) < 700:
        return figure(math.exp(log), digits=digits)
    exponent, rest = divmod(log / math.log(10), 1)
    # The logarithm's own rounding leaves no digits in front of a huge exponent.
    return f"{10**rest:.3f}e{exponent:+.0f}" if abs(log) < 1e8 else f"about 1e{exponent:+.0f}"


def chance(log: float, log_rest: float) -> str:
    """A probability, written as 1 less the rest where it is too near 1 to show."""
    if log_rest == -math.inf:
        return "1"
    return f"1 − {from_log(log_rest)}" if log_rest < math.log(1e-6) else from_log(log)


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,.12g} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {joint} {last}" if rest else last
