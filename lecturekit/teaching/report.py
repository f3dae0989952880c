"""The class report: which exercises failed, and which misconceptions were common."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from statistics import mean, median
from typing import Any

from matplotlib.ticker import MaxNLocator

from ..figures.style import colour
from ..figures.svg import CSS, DARK_COLOURS, render
from .assignment import Assignment
from .marking import Result
from .pages import bullets, markdown, write_page
from .tables import Row, number

MOST_SHOWN = 10
_KINDS: dict[str, dict[str, Any]] = {
    "known mistake": {"color": colour("contrast")},
    "other": {"color": colour("likelihood"), "alpha": 0.55},
    "no answer": {"color": colour("guide"), "alpha": 0.3},
}


def write_report(
    path: Path,
    assignment: Assignment,
    results: Sequence[Result],
    lead: str,
    lists: Mapping[str, list[str]],
) -> None:
    """`lists` holds what needs the instructor's attention, by heading."""
    marked = [result for result in results if result.marks]
    blocks = [f"<p>{lead}</p>"]
    failed = {item.id: Counter[str]() for item in assignment.automatic}
    mistakes, messages = Counter[tuple[str, str]](), dict[tuple[str, str], str]()
    for name, counts in failed.items():
        edges = [key.advice for key in assignment.schemes[name].edge_keys]
        for verdict in (result.marks[name].verdict for result in marked):
            failed_edge = (
                f"edge case {n}" for n, advice in enumerate(edges, 1) if advice in verdict.message
            )
            if mistake := verdict.mistake or next(failed_edge, None):
                counts["known mistake"] += 1
                mistakes[name, mistake] += 1
                messages.setdefault((name, mistake), verdict.message.split("\n\n")[0])
            elif not verdict:
                counts["no answer" if verdict.status == "blank" else "other"] += 1

    if marked and failed:
        picture = render(
            _draw_failures, failed, len(marked), rows=1, height=1.2 + 0.3 * len(failed)
        )
        blocks += ["<h2>Which exercises failed</h2>", f'<div class="lk-figure">{picture.svg}</div>']
    if common := mistakes.most_common(MOST_SHOWN):
        picture = render(_draw_mistakes, common, rows=1, height=0.8 + 0.48 * len(common))
        rows = "".join(
            f"<tr><td>{n}</td><td>{escape(': '.join(key))}</td>"
            f"<td>{markdown(messages[key])}</td></tr>"
            for key, n in mistakes.most_common()
        )
        blocks += [
            "<h2>Which misconceptions were common</h2>",
            f'<div class="lk-figure">{picture.svg}</div>',
            '<div class="wide"><table><tr><th>Files</th><th>Mistake</th><th>What one of them was '
            f"told</th></tr>{rows}</table></div>",
        ]
    for title, lines in lists.items():
        if lines:  # folded, since they name students and the page may be shown to the class
            blocks.append(
                f"<details><summary>{title} ({len(lines)})</summary>{bullets(lines)}</details>"
            )
    css = f"{CSS} @media (prefers-color-scheme: dark) {{.lk-figure {{{DARK_COLOURS}}}}}"
    write_page(path, f"{assignment.sheet.name}: class report", blocks, css)


def summary(assignment: Assignment, results: Sequence[Result], rows: Sequence[Row]) -> str:
    marked = (row for result, row in zip(results, rows, strict=True) if result.marks)
    scores = [number(row["score"]) or 0 for row in marked]
    told = f"Marked {len(scores)} of {len(results)} files."
    if not scores or not assignment.automatic:
        return told
    most = len(assignment.automatic)
    return f"{told} The mean is {mean(scores):.1f} of {most}, and the median {median(scores):g}."


def _draw_failures(ax: Any, failed: Mapping[str, Counter[str]], total: int) -> str:
    left = [0] * len(failed)
    for kind, style in _KINDS.items():
        widths = [counts[kind] for counts in failed.values()]
        ax.barh(list(failed), widths, left=left, label=kind, **style)
        left = [a + b for a, b in zip(left, widths, strict=True)]
    ax.figure.legend(loc="outside upper right", ncols=3, handlelength=1, columnspacing=1)
    _finish(ax, f"Files that lost the point, of {total}", total)
    return "Points lost: " + ", ".join(f"{k} {counts.total()}" for k, counts in failed.items())


def _draw_mistakes(ax: Any, common: Sequence[tuple[tuple[str, str], int]]) -> str:
    labels = [f"{mistake}\nin {name}" for (name, mistake), _ in common]
    ax.barh(labels, [n for _, n in common], height=0.6, **_KINDS["known mistake"])
    _finish(ax, "Files with the mistake", common[0][1])
    (name, mistake), most = common[0]
    return f"The most common mistake is {mistake} in {name}, made in {most} files."


def _finish(ax: Any, label: str, widest: int) -> None:
    ax.invert_yaxis()
    ax.set(xlabel=label, xlim=(0, widest))
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.tick_params(axis="y", length=0)
