"""Cut a cell of prose down to what belongs on a slide."""

import re

_SHORTEST_LEAD = (
    150  # characters; a formula's lead-in takes in earlier sentences until it has these
)
_SPEAKER = re.compile(r"\*\*(Student|Tutor):\*\* ")
_LEANS_BACK = re.compile(
    r"(Its?|They|Their|Th(is|at|ese|ose|en)|S[ou](ch)?|But|And|Yet|Not?|Both|Each|We do not"
    r"|The (first|second|third|other|same|last))\b"
)
# It ends at a full stop, unless that is inside maths, code or bold.
_SENTENCE = re.compile(r"(?:\$[^$]*\$|`[^`]*`|\*\*.*?\*\*|.)+?(?:(?<=[.?!])\s+|\Z)", re.S)


def unlinked(markdown: str) -> str:
    """A deck travels alone, so a link becomes its text."""
    return re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", markdown)


def points(markdown: str) -> list[str]:
    """Its lists, tables and notes, a section's opening, and its definitions and formulas."""
    text = _SPEAKER.sub("", re.sub(r"(?m)^> ?", "", unlinked(markdown)))
    blocks = [block.strip() for block in re.split(r"\n\s*\n", text) if block.strip()]
    found: list[str] = []
    for before, block, after in zip(["", *blocks], blocks, [*blocks[1:], ""], strict=False):
        if block.startswith("|") or re.match(r"\*\*[^*]+\.\*\*", block):
            found.append(block)
        elif re.match(r"(-|\d+\.) ", block):
            found += re.split(r"\n(?=(?:-|\d+\.) )", block)
        elif block.startswith("$$"):
            found.append(f"{found.pop()}\n\n{block}" if found else block)
        elif not block.startswith(("#", "<", "```")):
            leads = after.startswith(("$$", "|", "- ", "1. "))
            found += _abridged(block, before, leads=leads)
    return found


def _abridged(paragraph: str, before: str, *, leads: bool) -> list[str]:
    """Each run of sentences that is worth showing."""
    sentences = _SENTENCE.findall(paragraph)
    # A term is defined where it is in bold, and its sentence usually leans on the one before.
    kept = {j for i, each in enumerate(sentences) if "**" in each for j in (i - 1, i)}
    if before.startswith("$$"):
        kept.add(0)
    if before.startswith("#"):
        kept |= {i for i in range(len(sentences)) if len("".join(sentences[:i])) < _SHORTEST_LEAD}
    if leads:
        kept |= {
            i for i in range(len(sentences)) if len("".join(sentences[i + 1 :])) < _SHORTEST_LEAD
        }
    for i in reversed(range(1, len(sentences))):
        if i in kept and _LEANS_BACK.match(sentences[i]):
            kept.add(i - 1)
    text = "".join(each if i in kept else "\0" for i, each in enumerate(sentences))
    return [run.strip() for run in text.split("\0") if run]
