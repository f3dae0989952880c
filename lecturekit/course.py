"""Write out a copy of the course that a reader can run, change and build."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package. In a checkout it lies beside the package.
ROOT = PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent


def course_files() -> dict[Path, Path]:
    """Each file of the course: its path inside a course folder, and where to read it."""
    paths = [ROOT / "_config.yml", ROOT / "_toc.yml", ROOT / "LICENSE"]
    paths += sorted(path for path in (ROOT / "book").rglob("*") if path.is_file())
    files = {path.relative_to(ROOT): path for path in paths}
    return {
        name: path
        for name, path in files.items()
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


def write_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy in the files that `folder` lacks. Returns those written, and those kept that differ."""
    written, kept = [], []
    for name, source in course_files().items():
        target, content = folder / name, source.read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:  # "x" refuses anything that exists, a link included
                file.write(content)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                kept.append(name)
        else:
            written.append(name)
    return written, kept
