"""Tells the XML formats apart."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from mootmap.core.discussion import Discussion
from mootmap.core.errors import MootmapError
from mootmap.core.formats import disqus, wordpress
from mootmap.core.text import printable

_OPENING = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|disqus[\s>]|rss[\s>]|html[\s>])", re.IGNORECASE)
_WEB_PAGE = re.compile(r"\s*<(!DOCTYPE )?html", re.IGNORECASE)
READERS = {"disqus": disqus.read, "rss": wordpress.read}


def recognises(text: str) -> bool:
    return bool(_OPENING.match(text))


def read(text: str) -> list[Discussion]:
    if _WEB_PAGE.match(text):
        raise MootmapError("a web page; export the comments from the site, or paste their text")
    try:
        # WordPress lets control characters and leading blank lines into its exports.
        root: Element = ElementTree.fromstring(printable(text).lstrip())
    except DefusedXmlException as error:
        raise MootmapError("the XML declares entities, which Mootmap does not expand") from error
    except ParseError as error:
        raise MootmapError(f"not valid XML: {error}") from error
    for element in root.iter():  # Namespaces change with the exporter's version.
        element.tag = element.tag.replace("excerpt/}", "}excerpt-").rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
    if root.tag not in READERS:
        raise MootmapError("XML, but neither a Disqus nor a WordPress export")
    return READERS[root.tag](root)
