"""The prose of HTML and Markdown, with the place in the file of each of its words."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser, LexborNode

from nounsense.documents.pieces import Anchor

_NOT_PROSE = (
    "script, style, pre, noscript, iframe, svg, math, textarea, select, button, rt, nav, "
    "body > footer, [role=navigation], [role=contentinfo], [hidden]"
)
_CODE = frozenset({"code", "kbd", "samp", "tt"})
# These lie within a line of text. Any other element ends a paragraph.
_INLINE = re.compile(
    "a|abbr|acronym|b|bd[io]|big|cite|data|del|dfn|em|font|i|ins|mark|nobr|q|ruby|s|small|span"
    "|strike|strong|sub|time|u|var|wbr"
)
_MARKS = {"br": "\n", "sup": " ", "img": " "} | dict.fromkeys(_CODE, "`")
_SPACES = re.compile(r"\s+")
# Only plain letters are sure to be in the file as they read: "é" may be an entity there.
_WORDS = re.compile(r"([^\W\0-\x7f]{0,3})([A-Za-z0-9]+(?: [A-Za-z0-9]+)*)")
_FRONT_MATTER = re.compile(r"\A\ufeff?(?:(---|\+\+\+)\r?\n\w+ ?[:=].*?\n\1\r?\n)?", re.DOTALL)
_MOST_MISSES = 100  # each costs a search of the whole file


def read_html(data: bytes | str) -> tuple[str, list[Anchor]]:
    """Bytes are in the encoding that the page declares, or else in UTF-8."""
    page = LexborHTMLParser(data, encoding=True, scripting=True)
    return _prose(page, page.raw_html.decode())


def read_markdown(source: str) -> tuple[str, list[Anchor]]:
    html = MarkdownIt().enable(["table", "strikethrough"]).render(_FRONT_MATTER.sub("", source))
    return _prose(LexborHTMLParser(html), source)


def _prose(page: LexborHTMLParser, source: str) -> tuple[str, list[Anchor]]:
    """Words that aren't prose are sought in `source` too, lest they be taken for later ones."""
    parts, anchors, length, sought, misses = ["\n"], [(0, 0)], 1, 0, 0
    for text, is_mark, is_prose in _texts(page):
        shown = text if is_mark else _SPACES.sub(" ", text)
        if parts[-1][-1].isspace():
            shown = shown.lstrip(" ")
        gone = 0
        for accented, words in _WORDS.findall(text):
            found = source.find(words, sought) if misses < _MOST_MISSES else -1
            misses += found < 0
            if found >= 0:
                sought = found + len(words)
                if is_prose:
                    at = shown.index(words, gone)
                    gone = at + len(words)
                    anchors.append((length + at - len(accented), found - len(accented)))
        if is_prose and shown and not (shown == parts[-1] == "\n\n"):
            parts.append(shown)
            length += len(shown)
    return "".join(parts), anchors


def _texts(page: LexborHTMLParser) -> Iterator[tuple[str, bool, bool]]:
    """Yield each text, whether it only marks an element's edge, and whether it's prose."""
    others = {node.mem_id for node in page.css(_NOT_PROSE)}
    waiting: list[tuple[LexborNode | str | None, bool]] = [(page.root, True)]
    while waiting:
        node, is_prose = waiting.pop()
        if isinstance(node, str):
            yield node, True, is_prose
        elif node is not None:
            waiting.append((node.next, is_prose))
            if node.is_text_node:
                yield node.text_content or "", False, is_prose
            elif node.is_element_node:
                tag = node.tag or ""
                mark = "" if _INLINE.fullmatch(tag) else _MARKS.get(tag, "\n\n")
                inside = is_prose and node.mem_id not in others
                yield mark, True, is_prose
                waiting += [("" if tag == "br" else mark, is_prose), (node.first_child, inside)]
