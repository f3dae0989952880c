"""Render a drawing function as an SVG that sits inside a page and follows its theme."""

import io
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from .style import ROLES, SETTINGS, WIDTH_INCHES

_DARK_PAGE = "html[data-theme=dark], body[data-jp-theme-light=false], body.vscode-dark"
DARK_COLOURS = "".join(f"--lk-{name}: {role.dark};" for name, role in ROLES.items())
CSS = (
    f":is({_DARK_PAGE}) .lk-figure {{{DARK_COLOURS}}}"
    ".lk-figure svg {display: block; width: 100%; height: auto;"
    " stroke-linejoin: round; stroke-linecap: butt}"
    ".lk-figure svg text {font-family: Verdana, 'DejaVu Sans', sans-serif !important}"
)
_NAMES = {role.light: name for name, role in ROLES.items()}


@dataclass(frozen=True)
class Picture:
    """One rendered frame, what it shows in words, and where its axes ended up."""

    svg: str
    description: str
    layout: list[Bbox]


def render(
    draw: Callable[..., str],
    *arguments: Any,
    rows: int,
    height: float,
    layout: list[Bbox] | None = None,
) -> Picture:
    """Call ``draw(axes, *arguments)``. Given the `layout` of another frame, the axes stay put."""
    # An SVG refers to its parts by id, and ids must differ from every other figure on the page.
    settings = {**SETTINGS, "svg.hashsalt": uuid.uuid4().hex}
    with matplotlib.style.context(["default", settings]):
        figure = Figure(figsize=(WIDTH_INCHES, height), layout=None if layout else "constrained")
        description = draw(figure.subplots(rows), *arguments)
        if not isinstance(description, str) or not description.strip():
            raise ValueError("the drawing function must return a sentence saying what it shows")
        for ax, position in zip(figure.axes, layout or [], strict=False):
            ax.set_position(position)
        buffer = io.StringIO()
        figure.savefig(buffer, format="svg", transparent=True)
    positions = [ax.get_position() for ax in figure.axes]
    return Picture(_inline(buffer.getvalue(), description), description, positions)


def _inline(document: str, description: str) -> str:
    """Cut an SVG file down to an element, with CSS variables in place of the role colours."""
    box = re.findall(r'viewBox="[^"]*"', document)[0]
    # Up to the first </defs> come the file's metadata and a style rule that would hit the page.
    body = document.split("</defs>", 1)[1]
    body = re.sub(r"<[^>]*>", _tidy_tag, re.sub(r">\n\s*<", "><", body))
    return f'<svg {box} role="img" aria-label="{escape(description)}">{body.strip()}'


def _tidy_tag(match: re.Match[str]) -> str:
    tag = re.sub(r'^<g id="[^"]*"', "<g", " ".join(match[0].split()))
    if not tag.startswith(("<text", "<g ", "<image")):  # whose transforms need all their digits
        tag = re.sub(r"(\.\d\d)\d+", r"\1", tag)
    return re.sub("|".join(_NAMES), lambda hit: f"var(--lk-{_NAMES[hit[0]]},{hit[0]})", tag)
