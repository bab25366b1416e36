"""Typesetting numbers and formulas. Only parsed trees reach LaTeX, never a user's own text."""

import ast
import re
from collections.abc import Mapping

from bayes_app.wording import brief

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: r"\cdot",
    ast.USub: "-",
    ast.UAdd: "",
}
_SIGNS |= {ast.Lt: "<", ast.LtE: r"\le", ast.Gt: ">", ast.GtE: r"\ge"}


def scientific(text: str) -> str:
    """A number's text, with any exponent set as a power of ten."""
    text = text.replace(",", "{,}").replace("∞", r"\infty").replace("about ", r"\approx ")
    return re.sub(r"e\+?(-?)0*(\d+)", r"\\times10^{\1\2}", text)


def number(value: float) -> str:
    """In brackets if it would not read as one term."""
    text = scientific(brief(value))
    return f"({text})" if value < 0 or "times" in text else text


def filled(template: str, values: Mapping[str, str]) -> str:
    """Brackets around a place are dropped if what fills it is one term."""

    def fill(match: re.Match[str]) -> str:
        value = values[match[1] or match[2]]
        simple = re.fullmatch(r"[\w.\\]+|\([^()]*\)", value)
        return f"({value})" if match[1] and not simple else f"{{{value}}}"

    return re.sub(r"(?<![a-zA-Z}])\(<(\w+)>\)|<(\w+)>", fill, template)


def formula(node: ast.AST) -> str:
    match node:
        case ast.Constant(float(value) | int(value)):
            return number(value)
        case ast.Name():
            return r"\theta"
        case ast.UnaryOp(sign, operand):
            return _SIGNS[type(sign)] + _grouped(operand)
        case ast.BinOp(left, ast.Div(), right):
            return rf"\frac{{{formula(left)}}}{{{formula(right)}}}"
        case ast.BinOp(left, ast.Pow(), right):
            base = formula(left) if isinstance(left, ast.Name | ast.Constant) else _bracketed(left)
            return f"{{{base}}}^{{{formula(right)}}}"
        case ast.BinOp(left, sign, right):
            first = _grouped(left) if isinstance(sign, ast.Mult) else formula(left)
            return f"{first} {_SIGNS[type(sign)]} {_grouped(right)}"
        case ast.Compare(left, signs, rights):
            rest = (f" {_SIGNS[type(s)]} {formula(r)}" for s, r in zip(signs, rights, strict=True))
            return rf"\mathbf 1\!\left[{formula(left)}{''.join(rest)}\right]"
        case ast.Call(ast.Name(name), arguments):
            inner = ", ".join(map(formula, arguments))
            special = {"sqrt": rf"\sqrt{{{inner}}}", "abs": rf"\left|{inner}\right|"}
            return special.get(name, rf"\operatorname{{{name}}}\!\left({inner}\right)")
    raise TypeError(f"The formula reader does not make {node!r}.")


def _bracketed(node: ast.AST) -> str:
    return rf"\left({formula(node)}\right)"


def _grouped(node: ast.AST) -> str:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    return _bracketed(node) if is_sum or isinstance(node, ast.UnaryOp) else formula(node)
