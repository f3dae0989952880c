"""Keep out of each page what the theme adds and the course does not use."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Thebe's scripts are added twice, which throws an error, and they point to another host."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        ]


def drop_icon_script(app: Sphinx, failure: Exception | None) -> None:
    """It is half a page's weight, and only redraws the icons that the theme's font has drawn."""
    for page in Path(app.outdir).rglob("*.html"):
        script = rb'<script defer src="[^"]*/fontawesome\.js[^"]*"></script>'
        page.write_bytes(re.sub(script, b"", page.read_bytes()))
