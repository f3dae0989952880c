"""The Colab and Binder buttons, and the notebooks that they open.

Both services read from GitHub. So the build writes `_build/notebooks`, and the workflow that
deploys the site pushes that folder to a branch of its own.
"""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from lecturekit.repository import address

from .copies import runnable_copy

BRANCH = "notebooks"


def add_buttons(app: Sphinx, config: Config) -> None:
    try:
        url = address(Path(app.srcdir))
    except ValueError as error:
        raise ConfigError(str(error)) from None
    if url:
        config.html_theme_options |= {
            "repository_url": url,
            "repository_branch": BRANCH,
            "launch_buttons": {
                "colab_url": "https://colab.research.google.com",
                "binderhub_url": "https://mybinder.org",
                "notebook_interface": "jupyterlab",
            },
        }


def write_branch(app: Sphinx, failure: Exception | None) -> None:
    folder = Path(app.outdir).with_name(BRANCH)
    shutil.rmtree(folder, ignore_errors=True)
    if failure or not (url := app.config.html_theme_options.get("repository_url")):
        return
    files = runnable_copy(Path(app.srcdir), f"git+{url}")
    files["requirements.txt"] = f"git+{url}\n".encode()  # Binder reads these two
    files["runtime.txt"] = b"python-3.12\n"
    (folder / "book").mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
