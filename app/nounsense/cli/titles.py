"""Cut a product's title down to the compound that names the product."""

import re
from collections.abc import Sequence

from nounsense.reading.parsing import parse_phrases
from nounsense.reading.phrases.heads import core_of
from nounsense.reading.phrases.limits import MAX_WORDS
from nounsense.reading.tagger import Tagger
from nounsense.schemas.parsing import MOST_CHARACTERS

_TRIMMINGS = re.compile(r"[\d,|(]| - ")


def looks_like_title(text: str) -> bool:
    return bool(_TRIMMINGS.search(text))


def compounds_in(titles: Sequence[str]) -> list[str]:
    """Give each title's head, after the modifiers that say what kind of thing it is.

    >>> compounds_in(["Steel Water Bottle, 750ml"])
    ['Steel Water Bottle']
    """
    parses = parse_phrases(Tagger.load(), [title[:MOST_CHARACTERS] for title in titles])
    cores = (core_of(parse, MAX_WORDS) for parse in parses)
    return [
        f"{core.modifier} {core.head}".strip() if core else title
        for title, core in zip(titles, cores, strict=True)
    ]
