"""The named families: immutable, equal by value, and thin over scipy.special."""

from bayes_core.families.beta import Beta
from bayes_core.families.gamma import Gamma
from bayes_core.families.inverse_gamma import InverseGamma
from bayes_core.families.normal import Normal

__all__ = ["Beta", "Gamma", "InverseGamma", "Normal"]
