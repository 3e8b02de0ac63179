"""HTML and entities as text, with quoted passages on lines that start with QUOTE_MARK."""

import html
import re

from mootmap.core.errors import MootmapError
from mootmap.core.text import QUOTE_MARK, one_line, with_newlines

MAX_TAGS = 20_000
_BLOCKS = "p,br,div,li,ul,ol,dd,dt,tr,hr,pre,h1,h2,h3,h4,h5,h6,aside,details,summary,figure"
_OTHERS = """a abbr acronym article b big blockquote center cite code del dl em figcaption font
header i iframe img ins kbd mark picture s script small source span spoiler strike strong style sub
sup svg table tbody td th thead time tt u use video audio wbr"""
# The last three are Discourse's: who is quoted, an image's size, and a link's preview.
_UNSEEN = "script,style,svg,aside.quote>.title,.lightbox>.meta,aside.onebox>article"
_TAG_NAMES = "|".join([*_BLOCKS.split(","), *_OTHERS.split()])
# People write "<sarcasm>" and "a <b", which a parser would swallow.
_NOT_A_TAG = re.compile(rf"<(?!/?(?:{_TAG_NAMES})(?:\s[^<>]*)?/?>|!--)", re.IGNORECASE)
_SURELY_HTML = re.compile(rf"</(?:{_TAG_NAMES})>|<br ?/?>|\S<p>|<img src", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_MARKDOWN = re.compile(
    r"\\([!-/:-@\[-`{-~])|\[((?:\\.|[^\[\]\\])*)\]\((?:\\.|\([^()\s]*\)|[^()\s\\])*\)"
)
_BREAK, _QUOTE, _UNQUOTE = "\ufdd0", "\ufdd1", "\ufdd2"
"""Unicode keeps these for a program's own use."""


def from_html(markup: str) -> str:
    markup = with_newlines(markup)
    if "<" not in markup:
        return unescaped(markup)
    pieces = re.split(f"([{_BREAK}{_QUOTE}{_UNQUOTE}])", _with_marks(markup))
    lines, depth = [], 0
    for piece in filter(None, map(str.strip, pieces)):
        depth += (piece == _QUOTE) - (piece == _UNQUOTE)
        if piece not in (_BREAK, _QUOTE, _UNQUOTE):
            lines.append(f"{QUOTE_MARK} {one_line(piece)}" if depth > 0 else piece)
    return "\n\n".join(lines)


def from_text_or_html(text: str) -> str:
    """For a source that may hold either. A lone "<b>" is taken to be what someone typed."""
    return from_html(text) if _SURELY_HTML.search(text) else unescaped(text)


def unescaped(text: str) -> str:
    """Only entities that end in ";" count, so that "?a=1&copy=2" in an address stays."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), with_newlines(text)).strip()


def without_markdown(text: str) -> str:
    """With each link as its words, and without backslash escapes."""
    return _MARKDOWN.sub(lambda found: found[1] or without_markdown(found[2]), text)


def _with_marks(markup: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    if markup.count("<") > MAX_TAGS:
        raise MootmapError(f"a comment has more than the limit of {MAX_TAGS:,} HTML tags")
    page = LexborHTMLParser("<body>" + _NOT_A_TAG.sub("&lt;", markup))
    for node in reversed(page.css(_UNSEEN)):
        node.decompose()
    for node in page.css("img[alt]"):
        node.insert_after(node.attributes["alt"] or "")
    for selector, before, after in (
        (_BLOCKS, _BREAK, _BREAK),
        ("blockquote", _QUOTE, _UNQUOTE),
        ("td,th", "", " "),
    ):
        for node in page.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    return page.body.text() if page.body else ""
