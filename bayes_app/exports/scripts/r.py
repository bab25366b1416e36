"""The R in a script."""

from bayes_app.exports.scripts.language import Language, number

_CALLS = {
    "logit": "qlogis({0})",
    "min": "pmin({0}, {1})",
    "max": "pmax({0}, {1})",
    "indicator": "as.numeric({0})",
    "vector": "c({0})",
    "piece": "cbind({0}, {1})",
    "union": "sort(union({0}, {1}))",
    "whole_numbers": "as.numeric(seq({0}, {1}))",
    "interpolate": "approx({1}, {2}, {0})$y",
    "logpdf": "{0}$log_density({1})",
    "log_binomial": "dbinom({0}, {1}, {2}, log = TRUE)",
    "log_poisson": "dpois({0}, {1}, log = TRUE)",
}

_HELPERS = {
    "Beta": """\
Beta <- function(a, b) list(
  log_density = function(x) dbeta(x, a, b, log = TRUE),
  cdf = function(x) pbeta(x, a, b),
  quantile = function(p) qbeta(p, a, b),
  mean = a / (a + b),
  variance = a * b / ((a + b)^2 * (a + b + 1))
)""",
    "Gamma": """\
Gamma <- function(shape, rate) list(
  log_density = function(x) dgamma(x, shape, rate, log = TRUE),
  cdf = function(x) pgamma(x, shape, rate),
  quantile = function(p) qgamma(p, shape, rate),
  mean = shape / rate,
  variance = shape / rate^2
)""",
    "InverseGamma": """\
InverseGamma <- function(shape, scale) list(
  log_density = function(x) {
    logs <- dgamma(1 / x, shape, rate = scale, log = TRUE) - 2 * log(abs(x))
    ifelse(x > 0 & x < Inf, logs, -Inf)
  },
  cdf = function(x) pgamma(1 / pmax(x, 0), shape, rate = scale, lower.tail = FALSE),
  quantile = function(p) 1 / qgamma(p, shape, rate = scale, lower.tail = FALSE),
  mean = if (shape > 1) scale / (shape - 1) else Inf,
  variance = if (shape > 2) scale^2 / ((shape - 1)^2 * (shape - 2)) else Inf
)""",
    "Normal": """\
Normal <- function(mu, sd) list(
  log_density = function(x) dnorm(x, mu, sd, log = TRUE),
  cdf = function(x) pnorm(x, mu, sd),
  quantile = function(p) qnorm(p, mu, sd),
  mean = mu,
  variance = sd^2
)""",
    "log_binomials": """\
log_binomials <- function(counts, times, trials, p) {
  Reduce(`+`, Map(function(y, k) k * dbinom(y, trials, p, log = TRUE), counts, times))
}""",
    "only_between": """\
only_between <- function(lo, hi, theta, logs) {
  logs <- suppressWarnings(logs)  # outside its range a formula may be undefined
  ifelse(lo <= theta & theta <= hi & !is.na(logs), logs, -Inf)
}""",
    "look_up": """\
look_up <- function(theta, values, weights) {
  ifelse(theta %in% values, weights[match(theta, values)], 0)
}""",
    "finite": "finite <- function(logs) ifelse(is.finite(logs), logs, -Inf)",
    "log_add": """\
log_add <- function(u, v) {
  top <- pmax(u, v)
  ifelse(is.finite(top), top + log1p(exp(-abs(u - v))), top)
}""",
    "log_sum": "log_sum <- function(logs) max(logs) + log(sum(exp(logs - max(logs))))",
    "softmax": """\
# From log weights to probabilities.
softmax <- function(logs) proportions(exp(logs - max(logs)))""",
    "cell_edges": """\
# Cut each gap into cells that shrink towards its ends, so that no narrow peak is missed.
cell_edges <- function(breaks, each) {
  t <- sinh(seq(-6, 6, length.out = each))
  cut_gap <- function(lo, hi) pmin(pmax(lo * plogis(-t) + hi * plogis(t), lo), hi)
  sort(union(mapply(cut_gap, head(breaks, -1), breaks[-1]), breaks))
}""",
    "with_area_one": """\
with_area_one <- function(log_curve, breaks) {
  edges <- cell_edges(breaks, 20000)
  log_area <- log_sum(finite(log_curve((head(edges, -1) + edges[-1]) / 2) + log(diff(edges))))
  function(theta) log_curve(theta) - log_area
}""",
    "summing_to_one": """\
summing_to_one <- function(log_weight, values) {
  log_total <- log_sum(log_weight(values))
  function(theta) log_weight(theta) - log_total
}""",
    "plot_points": """\
# Points for the plot, with more of them where the posterior is.
plot_points <- function(lo, hi, close_lo, close_hi) {
  x <- union(seq(lo, hi, length.out = 600), seq(close_lo, close_hi, length.out = 400))
  head(sort(x)[-1], -1)
}""",
    "highest_finite": "highest_finite <- function(values) max(values[is.finite(values)])",
    "rescaled": """\
# A curve whose area is infinite has no scale of its own.
rescaled <- function(logs, top) top * exp(logs - highest_finite(logs))""",
}

_DEVICE = 'if (!interactive()) png("posterior.png", width = 900, height = 600)'

_BLOCKS = {
    "start": """\
# From Bayes Explorer: a posterior, its summaries and its plot.
# Needs base R alone. Run with Rscript, it saves the plot as posterior.png.""",
    "family": """\
post_mean <- posterior$mean
post_sd <- sqrt(posterior$variance)""",
    **dict.fromkeys(["quantile", "huge_beta_quantile"], "quantile <- posterior$quantile"),
    "hpd_one_peak": """\
# Slide the interval until the density is the same at both ends: then it is shortest.
ends <- function(below) quantile(c(below, min(below + level, 1)))
imbalance <- function(below) diff(exp(log_posterior(ends(below))))
pieces <- rbind(ends(uniroot(imbalance, c(0, 1 - level), tol = 1e-15)$root))""",
    "hpd_two_ends": """\
# The density is U-shaped, so leave out a middle part whose two ends are equally high.
ends <- function(below) quantile(c(below, 1 - (level - below)))
imbalance <- function(below) diff(atan(log_posterior(ends(below))))
to_valley <- posterior$cdf((1 - a_post) / (2 - a_post - b_post))
possible <- c(max(to_valley - (1 - level), 0), min(to_valley, level))
middle <- ends(uniroot(imbalance, possible, tol = 1e-15)$root)
pieces <- rbind(c(0, middle[1]), c(middle[2], 1))""",
    "mixture": """\
before <- Map(family, @given)
after <- Map(family, @updated)

# Each weight is multiplied by the chance of the data under its component.
# By Bayes' rule that is likelihood * prior / posterior, at any value of theta.
at <- @anywhere
chance <- function(old, new) log_likelihood(at) + old$log_density(at) - new$log_density(at)
logs <- log(shares) + mapply(chance, before, after)
?logs <- c(logs, log(spike_prior) + finite(log_likelihood(spikes)))
weights <- softmax(logs)
shares_post <- weights[seq_along(shares)]
?spike_post <- weights[-seq_along(shares)]

means <- sapply(after, function(part) part$mean)
variances <- sapply(after, function(part) part$variance)
?means <- c(means, spikes)
?variances <- c(variances, 0 * spikes)
post_mean <- sum(weights * means)
post_sd <- sqrt(sum(weights * (variances + (means - post_mean)^2)))

mix <- function(shares, parts, of) Reduce(`+`, Map(function(w, part) w * of(part), shares, parts))
log_prior <- function(theta) log(mix(shares, before, function(part) exp(part$log_density(theta))))
log_posterior <- function(theta) {
  log(mix(shares_post, after, function(part) exp(part$log_density(theta))))
}""",
    "cells": """\
# Cut the range of theta into fine cells. The breaks only say where to look closely.
@breaks
edges <- cell_edges(breaks, @each)
?edges <- sort(c(union(edges, spikes), spikes))  # a spike is a cell of no width
left <- head(edges, -1)
right <- edges[-1]
theta <- (left + right) / 2
width <- right - left""",
    "mixture_cells": """\
mass <- diff(cummax(mix(shares_post, after, function(part) part$cdf(edges))))
?mass[width == 0] <- spike_post""",
    "integrate": """\
# Bayes' rule in each cell: prior * likelihood, divided by the total. Logs prevent underflow.
logs <- log_prior(theta) + log(width)
?logs[width == 0] <- log(spike_prior)
logs <- finite(logs + log_likelihood(theta))
log_total <- log_sum(logs)
mass <- softmax(logs)
?spike_post <- mass[width == 0]
log_posterior <- function(theta) log_prior(theta) + log_likelihood(theta) - log_total

post_mean <- sum(mass * theta)
post_sd <- sqrt(sum(mass * (theta - post_mean)^2))""",
    "cell_quantile": """\
# From just either side of p, so that in an empty valley it is the middle.
quantile <- function(p) {
  mean(approx(c(0, cumsum(mass)), edges, p * (1 + c(-1e-9, 1e-9)), ties = "ordered", rule = 2)$y)
}""",
    "mode": "post_mode <- edges[which.max(log_posterior(edges))]",
    "tied_modes": """\
# Several peaks are equally high, so take the top between each pair of valleys.
hills <- split(edges, findInterval(edges, @valleys))
post_mode <- sapply(hills, function(hill) hill[which.max(log_posterior(hill))])""",
    "mode_of_spikes": """\
# A spike is more probable than any single value of a density.
post_mode <- spikes[spike_post >= max(spike_post) * (1 - 1e-9)]""",
    "cell_heights": """\
height <- log_posterior(theta)
?height[width == 0] <- 1000 + log(spike_post)  # a spike stands higher than any density""",
    "highest": """\
# Take the highest first until they hold the level; in a tie, the nearest to the median.
ranked <- order(-round(height, 10), abs(cumsum(mass) - mass / 2 - 0.5))
chosen <- sort(head(ranked, sum(cumsum(mass[ranked]) < level - 1e-12) + 1))""",
    "cell_pieces": """\
apart <- left[chosen[-1]] - right[head(chosen, -1)] > 1e-4 * sum(width[chosen])
pieces <- cbind(left[chosen[c(TRUE, apart)]], right[chosen[c(apart, TRUE)]])""",
    "sum": """\
# Bayes' rule: prior * likelihood, divided by the total. Logs prevent underflow.
height <- finite(log_prior(theta) + log_likelihood(theta))
mass <- softmax(height)

quantile <- function(p) theta[sum(head(cumsum(mass), -1) < p - 1e-12) + 1]
post_mean <- sum(mass * theta)
post_sd <- sqrt(sum(mass * (theta - post_mean)^2))""",
    "mode_of_values": "post_mode <- theta[height >= max(height) - 1e-9]",
    "value_pieces": """\
apart <- diff(chosen) > 1
pieces <- cbind(theta[chosen[c(TRUE, apart)]], theta[chosen[c(apart, TRUE)]])""",
    "report": """\
show <- function(values, digits = @digits) paste(sprintf("%.*g", digits, values), collapse = ", ")
writeLines(c(
  paste("mean:", if (is.finite(post_mean)) show(post_mean) else "undefined"),
  paste("median:", show(quantile(0.5))),
  paste("mode:", if (length(post_mode)) show(post_mode) else "none"),
  paste("sd:", if (is.finite(post_sd)) show(post_sd) else "undefined"),
  paste0(100 * level, "% @title interval: ",
         paste0("[", apply(pieces, 1, show), "]", collapse = " and "))
))""",
    "caution": """\
writeLines("Caution: some probability is out of reach here, so the figures are approximate.")""",
    "plot_curves": f"""\
@curves

{_DEVICE}
matplot(x, cbind(prior_curve, likelihood_curve, posterior_curve), type = "l", lty = c(2, 3, 1),
        lwd = 2, col = c(4, 2, 1), xlab = name, ylab = "density",
?        ylim = c(0, max(highest_finite(c(prior_curve, likelihood_curve, top)), spike_post)),
        xaxs = "i")
legend("topright", c("@prior", "@likelihood", "posterior"),
       lty = c(2, 3, 1), lwd = 2, col = c(4, 2, 1), bty = "n")
?points(spikes, spike_prior, pch = 1, col = 4)
?points(spikes, spike_post, pch = 19)
?legend("topleft", paste(c("prior", "posterior"), "probability of a spike"), pch = c(1, 19),
?       col = c(4, 1), bty = "n")""",
    "plot_values": f"""\
@limits
near <- limits[1] <= theta & theta <= limits[2]
share <- function(logs) softmax(finite(logs))[near]

{_DEVICE}
matplot(theta[near], cbind(share(log_prior(theta)), share(log_likelihood(theta)), share(height)),
        pch = c(0, 4, 19), col = c(4, 2, 1), xlab = name,
        ylab = "share of the total over the values listed")
legend("topright", c("prior", "likelihood", "posterior"), pch = c(0, 4, 19), col = c(4, 2, 1))""",
}


def _quote(text: str) -> str:
    """Plain ASCII, so that the script reads the same in every locale."""

    def escape(character: str) -> str:
        if " " <= character <= "~":
            return "\\" * (character in '"\\') + character
        unwritable = character == "\0" or "\ud800" <= character <= "\udfff"
        return f"\\U{{{0xFFFD if unwritable else ord(character):x}}}"

    return f'"{"".join(map(escape, text))}"'


R = Language(
    assignment="{} <- {}",
    function="{} <- function({}) {{\n  {}\n}}",
    power="^",
    names={"inf": "Inf", "nan": "NaN"},
    calls=_CALLS,
    helpers=_HELPERS,
    blocks=_BLOCKS,
    constant=number,
    quote=_quote,
)
