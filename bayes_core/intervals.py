"""Credible sets of each kind, with the probability that they really hold."""

from dataclasses import dataclass

from bayes_core.errors import BayesError, level_of
from bayes_core.numeric.waterline import Pieces
from bayes_core.scipy_prior import Prior, as_distribution


@dataclass(frozen=True)
class CredibleSet:
    pieces: Pieces
    mass: float  # above the level where atoms cannot be split
    unique: bool = True
    waterline: float | None = None

    @property
    def length(self) -> float:
        return sum(hi - lo for lo, hi in self.pieces)

    def __contains__(self, theta: float) -> bool:
        return any(lo <= theta <= hi for lo, hi in self.pieces)


def credible_set(dist: Prior, level: float, kind: str = "equal") -> CredibleSet:
    """The "equal"-tailed, "lower", "upper" or "hpd" set. The lower one starts at the lowest θ."""
    dist, level = as_distribution(dist), level_of(level)
    lo, hi = dist.support()
    unique, height = True, None
    match str(kind):
        case "equal":
            lo, hi = dist.ppf([(1 - level) / 2, (1 + level) / 2]).tolist()
        case "lower":
            hi = float(dist.ppf(level))
        case "upper":
            lo = float(dist.isf(level))
        case "hpd":
            line = dist.waterline(level)
            unique, height = line.unique, line.height
        case _:
            raise BayesError(f"{kind!r} is not a kind of interval.")
    pieces = line.pieces if height is not None else ((lo, hi),)
    lumpy = dist.discrete or len(dist.atoms()[0])
    mass = sum(dist.probability(*piece) for piece in pieces) if lumpy else level
    return CredibleSet(pieces, mass, unique, height)
