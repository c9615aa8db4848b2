"""Fills the Jinja2 templates from which every HTML page is made."""

from __future__ import annotations

from jinja2 import Environment, PackageLoader, StrictUndefined

_ENVIRONMENT = Environment(
    loader=PackageLoader("fragc.reports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render_page(template: str, title: str, **values: object) -> bytes:
    """Returns the page in UTF-8. A lone surrogate in a user's text is written as an escape."""
    page = _ENVIRONMENT.get_template(template).render(title=title, **values)
    return page.encode(errors="backslashreplace")
