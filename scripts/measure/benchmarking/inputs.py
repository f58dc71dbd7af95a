"""Seeded inputs that never repeat, so that no cache can flatter a figure."""

import itertools
import lzma
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nounsense.lexicon.wordnet import Lexicon

LABELLED = Path(__file__).parents[3] / "data" / "compounds" / "general.tsv"
# A prime, so that stepping through the pairs by any stride visits each once.
_NOUNS = 5_003
_STRIDE = 15_485_863
_TEXT_WORDS = 500
_SENTENCES = (
    "The {adjective} {head} we {verb} weekly is made from {modifier} and a little {noun}.",
    "People {verb} the {modifier} before they put it in a {adjective} {head} near the {noun}.",
    "A {head} for the {modifier} was found, though nobody could {verb} the {adjective} {noun}.",
    "After the {noun} {other} arrived, they had to {verb} a {head} with {adjective} {modifier}.",
)
Json = dict[str, Any]


class Inputs:
    """Pairs of WordNet's commonest nouns. The corpus in the folder `data` gives real text."""

    def __init__(self, data: Path | None = None) -> None:
        self._random = random.Random(0)
        self._nouns = _commonest("n", _NOUNS)
        self._verbs = _commonest("v", 1_000)
        self._adjectives = _commonest("a", 1_000)
        self._counter = itertools.count()
        self._paragraphs = self._corpus(data) if data else self._made_up()

    def pair(self) -> tuple[str, str]:
        modifier, head = divmod(next(self._counter) * _STRIDE % _NOUNS**2, _NOUNS)
        return self._nouns[modifier], self._nouns[head]

    def compound(self, contexts: int = 0, **fields: object) -> Json:
        modifier, head = self.pair()
        if contexts:
            fields["contexts"] = [self._sentence(modifier, head) for _ in range(contexts)]
        return {"compound": f"{modifier} {head}", **fields}

    def batch(self, size: int, **fields: Any) -> Json:
        return {"items": [self.compound(**fields) for _ in range(size)]}

    def phrase(self) -> Json:
        (modifier, head), (_, user) = self.pair(), self.pair()
        return {"phrase": f"{self._random.choice(self._adjectives)} {modifier} {head} for {user}"}

    def phrases(self, size: int) -> Json:
        return {"items": [self.phrase() for _ in range(size)]}

    def dependency(self) -> Json:
        verb, noun = divmod(next(self._counter) * _STRIDE % (1_000 * _NOUNS), _NOUNS)
        return {
            "dependency": "verb-object",
            "head": self._verbs[verb],
            "dependent": self._nouns[noun],
        }

    def text(self, words: int) -> Json:
        paragraphs = []
        while words > 0:
            taken = next(self._paragraphs).split()[:words]
            paragraphs.append(" ".join(taken))
            words -= len(taken)
        return {"text": "\n\n".join(paragraphs)}

    def texts(self, words: int) -> Json:
        sizes = (min(words - done, _TEXT_WORDS) for done in range(0, words, _TEXT_WORDS))
        return {"texts": [self.text(size)["text"] for size in sizes]}

    def _sentence(self, modifier: str, head: str) -> str:
        choose = self._random.choice
        return choose(_SENTENCES).format(
            modifier=modifier,
            head=head,
            noun=choose(self._nouns),
            other=choose(self._nouns),
            verb=choose(self._verbs),
            adjective=choose(self._adjectives),
        )

    def _made_up(self) -> Iterator[str]:
        while True:
            yield " ".join(self._sentence(*self.pair()) for _ in range(5))

    def _corpus(self, data: Path) -> Iterator[str]:
        for path in sorted((data / "corpus").glob("wikipedia-*.xz")):
            with lzma.open(path, "rt", encoding="utf-8") as lines:
                yield from lines


def _commonest(pos: str, count: int) -> list[str]:
    lexicon = Lexicon.load()
    plain = [word for word in lexicon.lemmas(pos) if word.isalpha() and len(word) > 3]
    return sorted(plain, key=lambda word: (-lexicon.frequency(word, pos), word))[:count]
