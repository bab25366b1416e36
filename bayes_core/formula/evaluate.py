"""Turn a formula's tree into a vectorised function that neither overflows nor underflows.

Powers and exponentials are carried as a sign and a log, so exp(-theta^2) still has a slope to
climb at theta = 1000, where its value is 0 in floats.
"""

import ast
import math
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from bayes_core.numeric.arrays import Array


class Logged(NamedTuple):
    sign: Any  # 1, or an array of -1, 0, 1 and NaN
    log: Any


Number = Any  # a float, an array or a Logged
Compiled = Callable[[Array], Number]


def plain(number: Number) -> Any:
    return number.sign * np.exp(number.log) if isinstance(number, Logged) else number


def logged(number: Number) -> Logged:
    return number if isinstance(number, Logged) else Logged(np.sign(number), np.log(np.abs(number)))


# The search for landmarks asks about every part of a formula, and so about each node many times.
@lru_cache(maxsize=512)
def occurrences(node: ast.AST) -> int:
    if isinstance(node, ast.Name):
        return int(node.id == "theta")
    return sum(map(occurrences, ast.iter_child_nodes(node)))


@lru_cache(maxsize=512)
def compile_formula(node: ast.expr) -> Compiled:
    function = _compile(node)
    if occurrences(node):
        return function
    constant = function(np.empty(0))
    if isinstance(constant, Logged) and abs(constant.log) < 600:
        rounded = float(f"{plain(constant):.15g}")  # so that 2^2 is a whole number again
        constant = np.float64(rounded if rounded.is_integer() else plain(constant))
    return lambda _: constant


def _compile(node: ast.expr) -> Compiled:
    match node:
        case ast.Constant(float(value)):
            return lambda _: np.float64(value)
        case ast.UnaryOp(sign, operand):
            return _apply(_negate if isinstance(sign, ast.USub) else lambda u: u, operand)
        case ast.BinOp(ast.Constant(math.e), ast.Pow(), power):
            return _apply(_FUNCTIONS["exp"], power)
        case ast.BinOp(left, operator, right):
            both_vary = occurrences(left) and occurrences(right)
            operations = _IN_LOGS if both_vary else _OPERATORS
            return _apply(operations.get(type(operator), _OPERATORS[type(operator)]), left, right)
        case ast.Call(ast.Name("log"), [ast.BinOp(ast.Constant(1.0), ast.Add(), small)]):
            return _apply(_log_one_plus, small)
        case ast.Call(ast.Name(name), arguments):
            return _apply(_FUNCTIONS[name], *arguments)
        case ast.Compare(first, relations, others):
            tests = [_RELATIONS[type(relation)] for relation in relations]

            def holds(*sides: Number) -> Number:
                links = zip(tests, sides, sides[1:], strict=False)
                return reduce(np.multiply, (test(plain(u), plain(v)) for test, u, v in links), 1.0)

            return _apply(holds, first, *others)
    return lambda x: x


def _apply(operation: Callable[..., Number], *operands: ast.expr) -> Compiled:
    parts = [compile_formula(operand) for operand in operands]
    return lambda x: operation(*[part(x) for part in parts])


def _negate(u: Number) -> Number:
    return Logged(-u.sign, u.log) if isinstance(u, Logged) else -u


def _add(u: Number, v: Number) -> Number:
    if not isinstance(u, Logged) and not isinstance(v, Logged):
        return u + v
    u, v = logged(u), logged(v)
    same = u.sign == v.sign
    total = np.logaddexp(u.log, v.log)
    if np.all(same):
        return Logged(u.sign, total)
    top = np.maximum(u.log, v.log)
    difference = np.where(top == -np.inf, top, top + np.log(-np.expm1(-np.abs(u.log - v.log))))
    return Logged(np.where(u.log >= v.log, u.sign, v.sign), np.where(same, total, difference))


def _multiply_logs(u: Number, v: Number) -> Logged:
    u, v = logged(u), logged(v)
    return Logged(u.sign * v.sign, u.log + v.log)


def _divide_logs(u: Number, v: Number) -> Logged:
    u, v = logged(u), logged(v)
    return Logged(u.sign * np.where(v.sign == 0, 1, v.sign), u.log - v.log)


def _in_logs_if_needed(direct: Callable[..., Any], in_logs: Callable[..., Logged]) -> Any:
    return lambda u, v: (
        in_logs(u, v) if isinstance(u, Logged) or isinstance(v, Logged) else direct(u, v)
    )


def _power(base: Number, exponent: Number) -> Logged:
    base, exponent = logged(base), plain(exponent)
    if np.ndim(exponent) == 0 and exponent != 0:
        if exponent % 2 == 0:
            return Logged(np.where(np.isnan(base.sign), np.nan, 1), exponent * base.log)
        log = exponent * base.log
    else:
        log = np.where(exponent == 0, 0, exponent * base.log)
    return Logged(np.where(base.sign < 0, np.power(-1.0, exponent), 1), log)


def _log(u: Number) -> Number:
    return np.where(u.sign >= 0, u.log, np.nan) if isinstance(u, Logged) else np.log(u)


def _log_one_plus(u: Number) -> Number:
    value = plain(u)
    return np.where(value == np.inf, logged(u).log, np.log1p(value))


def _choose(larger: bool) -> Callable[[Number, Number], Logged]:
    def choose(u: Number, v: Number) -> Logged:
        first = (logged(_add(u, _negate(v))).sign > 0) == larger
        (u_sign, u_log), (v_sign, v_log) = logged(u), logged(v)
        return Logged(np.where(first, u_sign, v_sign), np.where(first, u_log, v_log))

    return choose


_IN_LOGS: dict[type, Callable[..., Number]] = {ast.Mult: _multiply_logs, ast.Div: _divide_logs}
_OPERATORS: dict[type, Callable[..., Number]] = {
    ast.Add: _add,
    ast.Sub: lambda u, v: _add(u, _negate(v)),
    ast.Mult: _in_logs_if_needed(np.multiply, _multiply_logs),
    ast.Div: _in_logs_if_needed(np.divide, _divide_logs),
    ast.Pow: _power,
}
_RELATIONS: dict[type, np.ufunc] = {
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_FUNCTIONS: dict[str, Callable[..., Number]] = {
    "exp": lambda u: Logged(1, plain(u)),
    "log": _log,
    "log10": lambda u: _log(u) / math.log(10),
    "sqrt": lambda u: _power(u, 0.5),
    "abs": lambda u: Logged(np.abs(u.sign), u.log) if isinstance(u, Logged) else np.abs(u),
    "sin": lambda u: np.sin(plain(u)),
    "cos": lambda u: np.cos(plain(u)),
    "tanh": lambda u: np.tanh(plain(u)),
    "logit": lambda u: special.logit(plain(u)),
    "min": _choose(larger=False),
    "max": _choose(larger=True),
}
