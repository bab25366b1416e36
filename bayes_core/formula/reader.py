"""From what a student types to a tree that holds nothing but arithmetic. Nothing is executed."""

import ast
import math
import re
import unicodedata

from bayes_core.errors import BayesError

MAX_LENGTH = 300
MAX_DEPTH = 60
VARIABLES = {"theta", "x", "p", "lambda", "mu", "n"}
CONSTANTS = {"e": math.e, "pi": math.pi}
FUNCTIONS = {
    **dict.fromkeys(["exp", "log", "log10", "sqrt", "abs", "sin", "cos", "tanh", "logit"], 1),
    **dict.fromkeys(["min", "max"], 2),
}
_SPELLINGS = {
    **dict.fromkeys("θϑΘ", " theta "),
    **dict.fromkeys("−–—‐", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    **{"λ": " lambda ", "μ": " mu ", "π": " pi ", "√": " sqrt ", "÷": "/", "⁄": "/"},
    **{"≤": "<=", "≥": ">="},
}
_SUPERSCRIPT = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+")
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)|(?P<name>log10|[a-z_]+)"
    r"|(?P<sign>\*\*|<=|>=|[-+*/^(),<>])|(?P<other>\S)"
)
_HINTS = {
    "|": "Write an absolute value as abs(theta - 0.5).",
    "=": "Type only the right-hand side, such as exp(theta).",
    "!": "Factorials are not available; a constant factor can be left out.",
    "%": "Write a percentage as a decimal, such as 0.05.",
    "\\": "Leave out the backslashes: write theta, not \\theta.",
}
_ALLOWED = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Call, ast.Name, ast.Constant)


def read_formula(text: str) -> ast.expr:
    """The formula's tree. Its only name is `theta`, and its numbers are floats.

    >>> ast.unparse(read_formula("2θ(1 − θ)²"))
    '2.0 * theta * (1.0 - theta) ** 2.0'
    """
    if not isinstance(text, str) or not text.strip():
        raise BayesError("The formula is empty. Try exp(theta).")
    if len(text) > MAX_LENGTH:
        raise BayesError(f"The formula is too long: the limit is {MAX_LENGTH} characters.")
    tokens = _with_products(_tokens(text))
    if tokens.count("(") != tokens.count(")"):
        missing = ")" if tokens.count("(") > tokens.count(")") else "("
        raise BayesError(f"The brackets do not match: a {missing} is missing.")
    if "/ /" in " ".join(tokens):
        raise BayesError("Write division with a single /.")
    try:
        tree = ast.parse(" ".join(tokens), mode="eval").body
    except (SyntaxError, MemoryError, RecursionError):
        raise BayesError(
            "The formula is incomplete: each + - * / ^ needs something on both sides, "
            "as in theta^2 * (1 - theta)."
        ) from None
    _check(tree, depth=0)
    return tree


def _tokens(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(lambda raised: f"^({raised[0]})", text))
    tokens, variables = [], set()
    for match in _TOKEN.finditer(text.translate(str.maketrans(_SPELLINGS)).lower()):
        word = {"ln": "log", "^": "**"}.get(match[0], match[0])
        if match["other"]:
            raise BayesError(
                f"“{word}” is not allowed in a formula. {_HINTS.get(word, '')}".strip()
            )
        if match["number"]:
            if float(word) == math.inf or (float(word) == 0 and word.split("e")[0].strip("0.")):
                raise BayesError(f"The number {word} is beyond what can be computed.")
            word = repr(float(word))
        elif word in VARIABLES:
            variables.add(word)
            word = "theta"
        elif word in CONSTANTS:
            word = f"({CONSTANTS[word]!r})"
        elif match["name"] and word not in FUNCTIONS:
            raise BayesError(
                f"“{word}” is not known. Use theta, numbers, e, pi and the functions "
                f"{', '.join(FUNCTIONS)}, with * between factors."
            )
        tokens.append(word)
    if len(variables) > 1:
        names = " and ".join(sorted(variables))
        raise BayesError(f"Use one variable, theta, and numbers for the rest: there are {names}.")
    return tokens


def _with_products(tokens: list[str]) -> list[str]:
    """Put in the * that 2theta and theta(1 - theta) leave out, unless there are two readings."""
    result: list[str] = []
    openers: list[int] = []
    factor_start = 0
    for token in tokens:
        previous = result[-1] if result else ""
        if previous in FUNCTIONS and token != "(":
            raise BayesError(f"{previous} needs brackets, as in {previous}(theta).")
        if _ends_factor(previous) and (token[0].isalnum() or token[0] == "("):
            if token[0].isdigit():
                raise BayesError("A sign is missing before a number: write theta*2 or theta^2.")
            before = _operator_before(result, factor_start)
            if before == "/":
                raise BayesError("This division has two readings: write 1/(2*theta) or 1/2*theta.")
            if before == "**" and token != "(" and token not in FUNCTIONS and previous != ")":
                raise BayesError("This power has two readings: write e^(2*theta) or e^2*theta.")
            result.append("*")
        if token == "(":
            openers.append(len(result) - (previous in FUNCTIONS))
        factor_start = openers.pop() if token == ")" and openers else len(result)
        result.append(token)
    if result and result[-1] in FUNCTIONS:
        raise BayesError(f"{result[-1]} needs brackets, as in {result[-1]}(theta).")
    return result


def _operator_before(tokens: list[str], start: int) -> str:
    """The operator that takes the factor at `start`, looking past a leading minus."""
    if start >= 2 and tokens[start - 1] == "-" and not _ends_factor(tokens[start - 2]):
        start -= 1
    return tokens[start - 1] if start else ""


def _ends_factor(token: str) -> bool:
    return token == "theta" or token[-1:] == ")" or token[:1].isdigit()


def _check(node: ast.expr, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise BayesError(f"The formula is nested too deeply: the limit is {MAX_DEPTH} levels.")
    if not isinstance(node, _ALLOWED):
        raise BayesError(
            "A comma, a * or a pair of brackets is out of place. Write decimals with a point: 0.5."
        )
    children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if len(node.args) != FUNCTIONS.get(name) or node.keywords:
            example = "(theta, 0.5)" if FUNCTIONS.get(name) == 2 else "(theta + 0.5)"
            raise BayesError(
                f"Write {name} as in {name}{example}, with decimal points, not commas."
            )
        children = node.args
    for child in children:
        _check(child, depth + 1)
