"""Read a Universal Dependencies treebank as raw text with character offsets."""

import lzma
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nounsense.reading.tokens import tokenise
from nounsense.training.corpus.shard import Shard, Token

HELD_OUT_EVERY = 8


class GoldWord(NamedTuple):
    """`head` is the index of the word's head in its sentence."""

    start: int
    end: int
    pos: str
    tag: str
    dep: str
    head: int


@dataclass(frozen=True)
class GoldSentence:
    text: str
    words: list[GoldWord]
    document: int
    opens_paragraph: bool

    @property
    def held_out(self) -> bool:
        """Whether a training sentence is kept aside for choosing settings."""
        return self.document % HELD_OUT_EVERY == 0


def read_treebank(path: Path) -> Iterator[GoldSentence]:
    document = 0
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        document += "# newdoc" in block
        lines = block.split("\n")
        text = next(line[9:] for line in lines if line.startswith("# text = "))
        words, end = [], 0
        for index, form, _, pos, tag, _, head, dep, *_ in (
            line.split("\t") for line in lines if not line.startswith("#")
        ):
            if index.isdigit():
                start = text.index(form, end)
                end = start + len(form)
                words.append(GoldWord(start, end, pos, tag, dep, (int(head) or int(index)) - 1))
        yield GoldSentence(text, words, document, "# newpar" in block or "# newdoc" in block)


def as_shard(sentences: Sequence[GoldSentence]) -> Shard:
    """Cut the sentences as serving does, and label each token as the word that it starts in."""
    return Shard.from_sentences(map(_retokenised, sentences))


def _retokenised(sentence: GoldSentence) -> list[Token]:
    forms, edges = tokenise(sentence.text)
    word_at = {at: word for word in sentence.words for at in range(word.start, word.end)}
    token_at = {at: n for n in range(len(forms)) for at in range(edges[2 * n], edges[2 * n + 1])}
    tokens = []
    for n, form in enumerate(forms):
        word = word_at[edges[2 * n]]
        head = token_at.get(sentence.words[word.head].start, n)
        pos, tag, dep = word.pos, word.tag, word.dep
        if edges[2 * n + 1] < word.end or edges[2 * n] > word.start:  # a piece, as of "e-mail"
            dep = dep if edges[2 * n + 1] >= word.end else "piece"
            pos, tag = ("PUNCT", "HYPH") if form == "-" else (pos, tag)
        space = edges[2 * n + 2] > edges[2 * n + 1]
        tokens.append(Token(form, form, pos, tag, dep, head - n, space))
    return tokens
