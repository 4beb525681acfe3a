"""HTML that is escaped by construction: a plain string is always text."""

from html import escape


class Markup(str):
    """Already HTML."""


def joined(*children: str) -> Markup:
    return Markup("".join(child if isinstance(child, Markup) else escape(child) for child in children))


def tag(name: str, /, *children: str, **attributes: str | float) -> Markup:
    """`class_` and `text_anchor` stand for the attributes class and text-anchor."""
    values = {key: value if isinstance(value, str) else f"{value:.6g}" for key, value in attributes.items()}
    written = "".join(f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"' for key, value in values.items())
    return Markup(f"<{name}{written}>{joined(*children)}</{name}>")
