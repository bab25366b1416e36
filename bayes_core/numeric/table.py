"""A kernel integrated once, ready for probabilities, quantiles and expectations."""

import math

import numpy as np

from bayes_core.errors import BayesError
from bayes_core.numeric.arrays import Array, Indices, Mask, log_sum, subdivide
from bayes_core.numeric.cells import WEIGHTS, nodes_in, refine
from bayes_core.numeric.interpolant import INTEGRATE, area_up_to, share_holding
from bayes_core.numeric.kernel import EVERYWHERE, UNDERFLOW, Kernel
from bayes_core.numeric.roots import invert
from bayes_core.numeric.scan import Scan

SHALLOW, DEEP = 35.0, 750.0  # how far below the total, in logs, mass is still resolved
SHALLOW_TAIL = 1e-8  # the least tail that a shallow table gives to full relative accuracy
BATCH = 20_000
FEW = 16  # up to this many quantiles cost less in plain floats than in arrays


def too_spread(end: float) -> BayesError:
    side = "in its far tail" if math.isinf(end) else f"near {end:.6g}"
    return BayesError(f"The density has too much area {side} to be measured accurately.")


class Table:
    """Cells in order, each with its share of the mass. Caps are cells with a closed form."""

    def __init__(self, kernel: Kernel, found: Scan, depth: float, slack: float = 1.0) -> None:
        if found.divergence is not None:
            raise too_spread(found.divergence)
        self.kernel = kernel
        self.x, logs, log_masses, self.errors = refine(kernel, found, depth, slack)
        self.log_area = log_sum(np.append(log_masses, [cap.log_mass for cap in found.caps]))
        self.heights = np.exp(logs - self.log_area)
        self.left, self.right = self.x[:, 0], self.x[:, -1]
        self.tails = [(cap, math.exp(cap.log_mass - self.log_area)) for cap in found.caps]
        widths = self.right - self.left
        self.mass = self.heights @ WEIGHTS * widths
        # A huge log area is rounded, which would leave the total a little off 1.
        self._total = float(self.mass.sum()) + sum(mass for _, mass in self.tails)
        self.heights /= self._total
        self.mass /= self._total
        self.integrals = self.heights @ INTEGRATE * widths[:, None]
        for cap, mass in self.tails:
            if mass * cap.doubt > 5e-7 * abs(cap.power + 1):
                raise too_spread(math.inf if cap.outward else cap.anchor)
        self.caps = {}
        for cap, mass in sorted(self.tails, key=lambda tail: tail[0].span):
            if mass > math.exp(-depth - 5):
                at = int(np.searchsorted(self.left, cap.span[0]))
                self.caps[at] = cap
                self.left = np.insert(self.left, at, cap.span[0])
                self.right = np.insert(self.right, at, cap.span[1])
                self.mass = np.insert(self.mass, at, mass)
                self.errors = np.insert(self.errors, at, np.inf)
                self.integrals = np.insert(self.integrals, at, 0, axis=0)
        self.below = np.concatenate([[0], self.mass.cumsum()])
        self.above = np.concatenate([self.mass[::-1].cumsum()[::-1], [0]])
        lo, hi = kernel.trusted
        if (
            kernel.trusted != EVERYWHERE
            and self.mass @ ((self.left < lo) | (self.right > hi)) > 1e-9
        ):
            raise BayesError(UNDERFLOW)

    def density(self, x: Array) -> Array:
        return np.exp(self.kernel.finite_log(x) - self.log_area) / self._total

    def tail(self, x: Array, upper: bool) -> Array:
        """The mass below (or above) each x."""
        if len(x) > BATCH:
            return np.concatenate([self.tail(part, upper) for part in np.array_split(x, 8)])
        return np.minimum(self._tail_and_density(*self._locate(x), np.full(len(x), upper))[0], 1)

    def rough_cdf(self, x: Array) -> Array:
        """The mass below each x, from the cells' polynomials."""
        cell, x = self._locate(x)
        left = self.left[cell]
        part = area_up_to(self.integrals[cell], (x - left) / (self.right[cell] - left))
        for at, cap in self.caps.items():
            part = np.where(cell == at, self.mass[at] * cap.share(x, upper=False), part)
        return np.asarray(self.below[cell] + part)

    def _locate(self, x: Array) -> tuple[Indices, Array]:
        """The cell of each point, and the point moved into it if it lies where there is no mass."""
        cell = self.left[1:].searchsorted(x, side="right")
        return cell, np.minimum(np.maximum(x, self.left[cell]), self.right[cell])

    def _tail_and_density(self, cell: Indices, x: Array, upper: Mask) -> tuple[Array, Array]:
        end = np.where(upper, self.right[cell], self.left[cell])
        for at, cap in self.caps.items():
            end[cell == at] = cap.edge
        heights = self.density(nodes_in(end, x))
        part = heights @ WEIGHTS * np.abs(x - end)
        for at, cap in self.caps.items():
            share = np.where(upper, cap.share(x, True), cap.share(x, False))
            part = np.where(cell == at, self.mass[at] * share, part)
        return np.where(upper, self.above[cell + 1], self.below[cell]) + part, heights[:, -1]

    def quantile(self, q: Array, upper: Mask) -> Array:
        """The points with mass q below them, or above them where `upper`."""
        if len(q) <= FEW:
            quick = list(map(self._quick_quantile, q.tolist(), upper.tolist()))
            if None not in quick:
                return np.array(quick)
        if len(q) > BATCH:
            parts = zip(np.array_split(q, 8), np.array_split(upper, 8), strict=True)
            return np.concatenate([self.quantile(*part) for part in parts])
        from_top = np.searchsorted(-self.above, -q * (1 + 1e-14))
        cell = np.where(upper, from_top, np.searchsorted(self.below, q * (1 - 1e-14))) - 1
        cell = np.minimum(np.maximum(cell, 0), len(self.mass) - 1)
        share = (q - np.where(upper, self.above[cell + 1], self.below[cell])) / self.mass[cell]
        share = np.minimum(np.maximum(share, 0), 1)
        x, plain = np.empty(len(q)), np.ones(len(q), dtype=bool)
        for at, cap in self.caps.items():
            exact = np.where(upper, cap.quantile(share, True), cap.quantile(share, False))
            x, plain = np.where(cell == at, exact, x), plain & (cell != at)
        cell, upper, share = cell[plain], upper[plain], share[plain]
        lo, hi = self.left[cell], self.right[cell]
        guess = lo + (hi - lo) * np.where(upper, 1 - share, share)
        x[plain] = invert(
            lambda x: self._tail_and_density(cell, x, upper), q[plain], upper, lo, hi, guess
        )
        return x

    def _quick_quantile(self, q: float, upper: bool) -> float | None:
        """From a cell's polynomial, if that is accurate enough for a tail this small."""
        below = 1 - q if upper else q
        cell = int(self.below[1:-1].searchsorted(below))
        mass, area = float(self.mass[cell]), below - float(self.below[cell])
        if not (0 < area < mass and (self.errors[cell] + 1e-10) * mass + 1e-13 < 1e-6 * q):
            return None
        share = share_holding(self.integrals[cell].tolist(), area, area / mass)
        return share and self.left[cell] + (self.right[cell] - self.left[cell]) * share

    def between(self, lo: float, hi: float) -> float:
        """The mass of a range, summed so that a tiny one keeps its digits."""
        x, weights = self.nodes(np.array([lo, hi]), clip=(lo, hi))
        mass = float(weights[: x.size - len(self.caps)].sum())
        for at, cap in self.caps.items():
            ends = np.clip([lo, hi], *cap.span)
            shares = cap.share(ends, upper=cap.edge == cap.span[0])
            mass += self.mass[at] * abs(shares[1] - shares[0])
        return mass

    def nodes(
        self, cuts: Array | None = None, clip: tuple[float, float] | None = None
    ) -> tuple[Array, Array]:
        """Points and weights for an expectation of a function that is smooth between cuts."""
        x, heights = self.x, self.heights
        if cuts is not None:
            edges = np.unique(np.concatenate([x[:, 0], x[:, -1], cuts]))
            left, right = edges[:-1], edges[1:]
            cell = np.searchsorted(x[:, 0], left, side="right") - 1
            inside = (cell >= 0) & (right <= x[cell, -1])
            if clip:
                inside &= (clip[0] <= left) & (right <= clip[1])
            x = nodes_in(left[inside], right[inside])
            heights = self.density(x)
        weights = (heights * WEIGHTS * (x[:, -1:] - x[:, :1])).ravel()
        if not self.caps:
            return x.ravel(), weights
        caps = self.caps.values()
        centres = [cap.edge if cap.outward else cap.anchor + cap.mean_power(1) for cap in caps]
        return np.append(x, centres), np.append(weights, self.mass[list(self.caps)])

    def moment(self, k: int, about: float) -> float:
        """E[(x - about)^k], for k of 1 or 2: infinite or NaN where it does not exist."""
        x, weights = self.nodes()
        total = float(weights @ (x - about) ** k)
        for cap, mass in self.tails:
            if not cap.outward:
                continue
            if cap.diverges(k):
                if cap.doubt > 0.02 and cap.power < -1.02:
                    raise BayesError("The tail is too long for its moments to be computed.")
                total += math.copysign(math.inf, cap.edge) ** k
            else:
                counted = cap.edge**k if cap in self.caps.values() else 0
                total += mass * (cap.mean_power(k) - counted)
        return total

    def draw(self, count: int, generator: np.random.Generator) -> Array:
        """Draws spread evenly within slices so thin that a million draws cannot tell."""
        edges = subdivide(self.x[:, 0], self.x[:, -1], max(2, min(128, 16_000 // len(self.x))))
        masses = np.diff(self.rough_cdf(edges.ravel()).reshape(edges.shape)).clip(0).ravel()
        masses = np.append(masses, self.mass[list(self.caps)])
        counts = generator.multinomial(count, masses / masses.sum())
        in_slices, in_caps = np.split(counts, [len(masses) - len(self.caps)])
        draws = generator.random(count)
        start = int(in_slices.sum())
        draws[:start] *= np.diff(edges).repeat(in_slices)
        draws[:start] += edges[:, :-1].repeat(in_slices)
        for cap, many in zip(self.caps.values(), in_caps.tolist(), strict=True):
            draws[start : start + many] = cap.quantile(draws[start : start + many], upper=False)
            start += many
        generator.shuffle(draws)
        return draws
