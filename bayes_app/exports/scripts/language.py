"""Writing a script in either language.

Arithmetic is written once, in Python's syntax with neutral function names, and translated.
Only the blocks that loop, sort, print or plot are written in each language.
"""

import ast
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass


def number(value: float) -> str:
    return str(int(value)) if abs(value) < 1e9 and value == int(value) else repr(float(value))


def vector(values: Iterable[float]) -> str:
    return repr([float(value) for value in values])


@dataclass(frozen=True)
class Language:
    assignment: str
    function: str
    power: str
    names: Mapping[str, str]
    calls: Mapping[str, str]  # {0} is an argument; {tight[0]} is bracketed if it needs to be
    helpers: Mapping[str, str]  # definitions, by name
    blocks: Mapping[str, str]  # with @blanks to fill in; a line that starts with ? is for spikes
    constant: Callable[[float], str]
    quote: Callable[[str], str]

    def code(self, neutral: str) -> str:
        return self._write(ast.parse(neutral, mode="eval").body)

    def let(self, **values: str) -> str:
        return "\n".join(
            _wrapped(self.assignment.format(name, self.code(value)))
            for name, value in values.items()
        )

    def define(self, name: str, value: str, arguments: str = "theta") -> str:
        return _wrapped(self.function.format(name, arguments, self.code(value)))

    def block(self, name: str, /, **blanks: str) -> str:
        return re.sub(r"@(\w+)", lambda blank: blanks[blank[1]], self.blocks[name])

    def with_helpers(self, paragraphs: Iterable[str]) -> list[str]:
        """The paragraphs, with each helper defined just before its first use."""
        unused, script = dict(self.helpers), []

        def add(paragraph: str) -> None:
            for name in re.findall(r"(?<![\w.])(\w+)\(", paragraph):
                if name in unused:
                    add(unused.pop(name))
            script.append(paragraph)

        for paragraph in paragraphs:
            add(paragraph)
        return script

    def _write(self, node: ast.expr) -> str:
        return ast.unparse(self._translated(node)).replace(" ** ", self.power)

    def _translated(self, node: ast.expr) -> ast.expr:
        """The same arithmetic, with each call and name replaced by its finished text."""
        match node:
            case ast.Name(name):
                return ast.Name(self.names.get(name, name))
            case ast.Constant(float(value)):
                return ast.Name(self.constant(value))
            case ast.UnaryOp(sign, operand):
                return ast.UnaryOp(sign, self._translated(operand))
            case ast.BinOp(left, operator, right):
                return ast.BinOp(self._translated(left), operator, self._translated(right))
            case ast.Compare(first, relations, others):  # R has no chains such as 0 < theta < 1
                sides = [self._translated(side) for side in (first, *others)]
                links = [
                    ast.unparse(ast.Compare(left, [relation], [right]))
                    for left, relation, right in zip(sides, relations, sides[1:], strict=False)
                ]
                test = links[0] if len(links) == 1 else " & ".join(f"({link})" for link in links)
                return ast.Name(self.calls["indicator"].format(test))
            case ast.List(items):
                return ast.Name(self.calls["vector"].format(", ".join(map(self._write, items))))
            case ast.Call(ast.Name(name), arguments):
                texts = [self._write(argument) for argument in arguments]
                tight = [f"({text})" if " " in text else text for text in texts]
                if name in self.calls:
                    return ast.Name(self.calls[name].format(*texts, tight=tight))
                return ast.Name(f"{name}({', '.join(texts)})")
        return node


def _wrapped(statement: str) -> str:
    """Long lines are broken inside brackets only, where neither language ends a statement."""
    depth, marked = 0, []
    for character in statement:
        depth += (character == "(") - (character == ")")
        marked.append("\0" if character == " " and not depth else character)
    lines = (
        textwrap.fill(
            line, 96, subsequent_indent=" " * 8, break_long_words=False, break_on_hyphens=False
        )
        for line in "".join(marked).split("\n")
    )
    return "\n".join(lines).replace("\0", " ")
