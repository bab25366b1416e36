"""The logarithm of a typed formula, as neutral arithmetic.

The log is pushed through products, powers and exponentials. Otherwise a prior would underflow to
0 just where surprising data put the posterior.
"""

import ast
import math
from copy import deepcopy

from bayes_core import Formula


def log_formula(formula: Formula) -> str:
    return _log(_NameConstants().visit(deepcopy(formula.tree)), formula.lo)


class _NameConstants(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return ast.Name("pi") if node.value == math.pi else node


def _log(node: ast.expr, lowest: float) -> str:
    """log |node|, for theta from `lowest` up. The whole is never negative, so signs cancel."""

    def both(left: ast.expr, right: ast.expr) -> str:
        return f"{_log(left, lowest)}, {_log(right, lowest)}"

    match node:
        case ast.Constant(1.0):
            return "0"
        case ast.Call(ast.Name("exp"), [power]) | ast.BinOp(ast.Constant(math.e), ast.Pow(), power):
            return f"({ast.unparse(power)})"
        case ast.UnaryOp(_, inner) | ast.Call(ast.Name("abs"), [inner]):
            return _log(inner, lowest)
        case ast.Call(ast.Name("sqrt"), [inner]):
            return f"({_log(inner, lowest)} / 2)"
        case ast.BinOp(_, ast.Pow(), ast.Constant(0.0)):
            return "0"
        case ast.BinOp(base, ast.Pow(), power):
            return f"(({ast.unparse(power)}) * {_log(base, lowest)})"
        case ast.BinOp(ast.Constant(1.0), ast.Div(), right):
            return f"(-{_log(right, lowest)})"
        case ast.BinOp(left, ast.Mult() | ast.Div() as operator, right):
            sign = "+" if isinstance(operator, ast.Mult) else "-"
            return f"({_log(left, lowest)} {sign} {_log(right, lowest)})"
        case ast.BinOp(left, ast.Add(), right) if _needs_logs(left, right, lowest):
            return f"log_add({both(left, right)})"
        case ast.Call(ast.Name("min" | "max" as pick), [u, v]) if _needs_logs(u, v, lowest):
            return f"{pick}({both(u, v)})"
    text = ast.unparse(node)
    return f"log({text})" if _never_negative(node, lowest) else f"log(abs({text}))"


def _needs_logs(left: ast.expr, right: ast.expr, lowest: float) -> bool:
    """Whether two terms can be combined in logs, and might leave the range of floats if not."""
    extreme = any(_is_extreme(node) for side in (left, right) for node in ast.walk(side))
    return extreme and _never_negative(left, lowest) and _never_negative(right, lowest)


def _is_extreme(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(_, ast.Pow(), ast.Constant(float(power))):
            return power > 4
        case ast.Name("exp") | ast.BinOp(_, ast.Pow(), _):
            return True
    return False


def _never_negative(node: ast.expr, lowest: float) -> bool:
    match node:
        case ast.Name("theta"):
            return lowest >= 0
        case ast.Constant() | ast.Name() | ast.Compare():
            return True
        case ast.Call(ast.Name("exp" | "abs" | "sqrt")):
            return True
        case ast.Call(ast.Name("min" | "max" as pick), sides):
            return (all if pick == "min" else any)(_never_negative(u, lowest) for u in sides)
        case ast.BinOp(_, ast.Pow(), ast.Constant(float(power))) if power % 2 != 1:
            return True  # even, or a root, whose base cannot be negative
        case ast.BinOp(base, ast.Pow(), _):
            return _never_negative(base, lowest)
        case ast.BinOp(left, ast.Add() | ast.Mult() | ast.Div(), right):
            return _never_negative(left, lowest) and _never_negative(right, lowest)
    return False
