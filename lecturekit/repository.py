"""The address of the project's repository, and the cell with which a notebook installs from it."""

import re
from pathlib import Path

import yaml

_GITHUB = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)([\w-]+/[\w.-]+?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)


def address(folder: Path) -> str | None:
    """What the `_config.yml` in `folder` gives as the repository's `url`, if anything."""
    config = yaml.safe_load((folder / "_config.yml").read_bytes())
    if not (typed := str((config.get("repository") or {}).get("url") or "").strip()):
        return None
    if not (match := _GITHUB.fullmatch(typed)):
        raise ValueError(
            f"the repository's url in {folder / '_config.yml'} is {typed!r}, but must be blank "
            "or https://github.com/OWNER/NAME. Colab opens notebooks from no other host."
        )
    return f"https://github.com/{match[1]}"


def install_code(source: str) -> str:
    """A notebook's first cell. `source` is a wheel or a git address, never the package's name."""
    return (
        "# This installs the course's package where it is missing, as on Colab.\n"
        "try:\n"
        "    import lecturekit\n"
        "except ModuleNotFoundError:\n"
        f"    %pip install --quiet {source}"
    )
