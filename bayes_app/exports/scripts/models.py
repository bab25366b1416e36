"""Each sampling model and each family, as neutral arithmetic."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

from bayes_app.exports.scripts.language import number, vector
from bayes_core import (
    BayesError,
    Beta,
    Binomial,
    BinomialTrials,
    Data,
    Distribution,
    ExponentialMean,
    ExponentialRate,
    Gamma,
    InverseGamma,
    Normal,
    NormalMean,
    NormalVariance,
    Poisson,
)


@dataclass(frozen=True)
class FamilyText:
    parameters: tuple[str, str]
    log_kernel: str  # of the improper limits, which no library has
    mode: str


FAMILIES: Mapping[type[Distribution], FamilyText] = {
    Beta: FamilyText(
        ("a", "b"),
        "({0} - 1) * log(theta) + ({1} - 1) * log(1 - theta)",
        "(a_post - 1) / (a_post + b_post - 2)",
    ),
    Gamma: FamilyText(
        ("shape", "rate"), "({0} - 1) * log(theta) - {1} * theta", "(shape_post - 1) / rate_post"
    ),
    InverseGamma: FamilyText(
        ("shape", "scale"), "-({0} + 1) * log(theta) - {1} / theta", "scale_post / (shape_post + 1)"
    ),
    Normal: FamilyText(("mu", "tau"), "0 * theta", "mu_post"),
}


@dataclass(frozen=True)
class ModelText:
    story: str
    log_likelihood: str
    normalised: str = ""  # the likelihood scaled to area 1
    update: Mapping[str, str] = field(default_factory=dict)  # of the conjugate prior


_MODELS: Mapping[type[Data], ModelText] = {
    Binomial: ModelText(
        "successes in independent trials; theta is the chance of success",
        "log_binomial(successes, trials, theta)",
        "Beta(successes + 1, trials - successes + 1)",
        {"a_post": "a + successes", "b_post": "b + (trials - successes)"},
    ),
    Poisson: ModelText(
        "a count of events over some exposure; theta is the rate",
        "log_poisson(count, exposure * theta)",
        "Gamma(count + 1, exposure)",
        {"shape_post": "shape + count", "rate_post": "rate + exposure"},
    ),
    NormalMean: ModelText(
        "the mean of n normal values with known sd sigma; theta is their true mean",
        "-n * (sample_mean - theta) ** 2 / (2 * sigma ** 2)",
        "Normal(sample_mean, sigma / sqrt(n))",
        {
            "precision": "1 / tau ** 2 + n / sigma ** 2",
            "mu_post": "(mu / tau ** 2 + n * sample_mean / sigma ** 2) / precision",
            "tau_post": "1 / sqrt(precision)",
        },
    ),
    NormalVariance: ModelText(
        "the sum of n squared deviations from a known mean; theta is the variance",
        "-n / 2 * log(theta) - sum_squares / (2 * theta)",
        "InverseGamma(n / 2 - 1, sum_squares / 2)",
        {"shape_post": "shape + n / 2", "scale_post": "scale + sum_squares / 2"},
    ),
    ExponentialRate: ModelText(
        "the total of n exponential waiting times; theta is their rate",
        "n * log(theta) - total * theta",
        "Gamma(n + 1, total)",
        {"shape_post": "shape + n", "rate_post": "rate + total"},
    ),
    ExponentialMean: ModelText(
        "the total of n exponential waiting times; theta is their mean",
        "-n * log(theta) - total / theta",
        "InverseGamma(n - 1, total)",
        {"shape_post": "shape + n", "scale_post": "scale + total"},
    ),
    BinomialTrials: ModelText(
        "counts of successes with chance p, and how often each was seen; theta is the trials",
        "log_binomials(counts, times, theta, p)",
    ),
}


def model_text(data: Data) -> ModelText:
    if not data.size:
        return ModelText("none yet, so the likelihood is flat", "0 * theta")
    if isinstance(data, BinomialTrials) and data.size != len(data.counts):
        return ModelText(
            f"the total successes in {data.size} repeats; theta is the trials in each",
            f"log_binomials(counts, times, {data.size} * theta, p)",
        )
    for model, text in _MODELS.items():
        if isinstance(data, model):
            return text
    raise BayesError(f"There is no script for {type(data).__name__} data.")


def statistics(data: Data) -> dict[str, str]:
    if not data.size:
        return {}
    if isinstance(data, BinomialTrials):
        tally = Counter(data.counts)
        return {"counts": vector(tally), "times": vector(tally.values()), "p": number(data.p)}
    fields = asdict(data)  # type: ignore[call-overload]
    return {"sample_mean" if name == "mean" else name: number(fields[name]) for name in fields}
