"""Shows Matrix Memory's figures in a notebook. First run `matrix-memory copy matrix-memory`."""

from base64 import b64encode
from html import escape
from pathlib import Path

from IPython.display import HTML

FOLDER = Path("matrix-memory")

SETUP = r"""
// Figures look for data/, code/ and model/ at the base. Jupyter serves that folder under /files/.
const view = /\/(notebooks|(lab|doc)(\/workspaces\/[^/]+)?\/tree)\/(?=.*\.ipynb)/;
const base = document.querySelector("base");
base.href = new URL(base.dataset.folder, document.baseURI.replace(view, "/files/"));
const fit = () => (frameElement.height = document.documentElement.offsetHeight);
new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.documentElement);
"""


def figure(name: str, **settings: object) -> HTML:
    """A figure from gallery.html, with its attributes. Write `_` for a `-` in their names."""
    gallery = FOLDER / "gallery.html"
    if not gallery.exists():
        raise FileNotFoundError(f"Run `matrix-memory copy {FOLDER}` in {Path.cwd()}")
    if f'<section id="{name}">' not in gallery.read_text(encoding="utf-8"):
        raise ValueError(f"There is no figure named {name!r}. {gallery} lists them all.")
    attributes = "".join(
        f' {key.replace("_", "-")}="{escape(as_text(value))}"' for key, value in settings.items()
    )
    # The script travels in the output, so that the figure works wherever the notebook goes.
    script = b64encode((FOLDER / "matrix-memory.js").read_bytes()).decode()
    page = f"""<!doctype html><base data-folder="{escape(FOLDER.as_posix())}/">
<body style="background: white; font-family: Arial, sans-serif">
<script>{SETUP}</script><script src="data:text/javascript;charset=utf-8;base64,{script}"></script>
<mm-{name}{attributes}></mm-{name}>"""
    # A frame keeps key presses from the notebook's shortcuts. Where it is removed, its text shows.
    return HTML(
        f'<div><iframe srcdoc="{escape(page)}" title="{name}" width="100%" height="600" '
        'style="border: 0">Run this cell, or trust the notebook, to see the figure.</iframe></div>'
    )


def as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
