"""How each role is drawn, on every page. Hue, lightness and dashes all tell the curves apart."""

from typing import NamedTuple

# Blue, orange and ink stay distinct under all three kinds of colour blindness.
COLOURS = {  # light, dark
    "prior": ("#0b69b0", "#62b4f5"),
    "likelihood": ("#ab5000", "#f5a93f"),
    "posterior": ("#1b1f2a", "#f4f5f8"),
    "band": ("#0d7563", "#43c9b0"),
    "accent": ("#a62c78", "#f08cc8"),
    "violet": ("#6a4bc4", "#b9a4ff"),
    "muted": ("#5c6370", "#a6adba"),
    "grid": ("#e6e8ec", "#2b303b"),
    "paper": ("#ffffff", "#11141b"),
}


class Style(NamedTuple):
    colour: str
    width: float = 2
    dash: tuple[float, ...] = ()  # not (1, 0), which a browser draws a pixel at a time
    opacity: float = 1


_PINS = (("prior", ()), ("likelihood", (10, 4)), ("band", (3, 3)))
_MORE_PINS = (("accent", (10, 3, 2, 3)), ("violet", (6, 6)))
STYLES = {
    "prior": Style("prior", 2.5, (9, 5)),
    "likelihood": Style("likelihood", 2.5, (2.5, 3.5)),
    "posterior": Style("posterior", 3),
    "prior part": Style("prior", 1.2, (9, 5), 0.5),
    "posterior part": Style("posterior", 1.2, opacity=0.4),
    "band": Style("band"),
    "accent": Style("accent"),
    "guide": Style("muted", 1.2, (4, 4)),
    "muted": Style("muted", 1.5),
    **{f"pin {i}": Style(c, 2.5, dash) for i, (c, dash) in enumerate(_PINS + _MORE_PINS, 1)},
}


def css_variables() -> str:
    """The colours for both themes, and a rule that gives each role's text its colour."""
    light, dark = ("".join(f"--{k}:{pair[i]};" for k, pair in COLOURS.items()) for i in (0, 1))
    roles = "".join(
        f'.stage [data-role="{role}"]{{--role:var(--{style.colour})}}'
        for role, style in STYLES.items()
    )
    return f'.stage{{{light}}}.stage[data-theme="dark"]{{{dark}}}{roles}\n'
