"""Find where a passage mentions a compound's two nouns, and choose the pair to read."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from nounsense.reading.spelling import spelling_key
from nounsense.reading.tagger import Tagger, Word
from nounsense.reading.tokens import HYPHENS, Span, split_sentences, tokenise

NOUNS = ("M:n", "H:n")  # what stands for the modifier and the head in a context
MOST_WORDS_BETWEEN = 10


class Nouns:
    """A compound's two nouns, as the keys that their words can have in a text."""

    def __init__(self, tagger: Tagger, modifier: str, head: str):
        self.names = (modifier, head)
        left, right = (
            [word for word in tagger.words(tokenise(noun)[0]) if word.keys] for noun in self.names
        )
        self.modifier, self.head = [w.keys for w in left], [w.keys for w in right]
        seams = ("", "s") if left and right else ()  # "statesman" has an s that "state" lacks
        self.closed = tuple(spelling_key(left[-1].text + s + right[0].text) for s in seams)


class Mention(NamedTuple):
    """Tokens `first` to `last`, inclusive."""

    first: int
    last: int


class Pair(NamedTuple):
    """`compound` says that the pair is the compound itself: both are one token if it's closed.

    `repeated` is the compound's own modifier, in "the steel knife is made of steel".
    """

    modifier: Mention
    head: Mention
    compound: bool
    repeated: Mention | None = None


class Passage:
    """One or more sentences, tokenised but not tagged: a noun is found whatever its tag."""

    def __init__(self, tagger: Tagger, text: str):
        self.text = text
        self._tagger = tagger
        forms, self.edges = tokenise(text)
        self.words: list[Word] = tagger.words(forms)

    def span(self, mention: Mention) -> Span:
        return self.edges[2 * mention.first], self.edges[2 * mention.last + 1]

    def hyphenated(self, token: int) -> bool:
        """Say whether a hyphen, with no space about it, ties this token to the one after next."""
        edges = self.edges[2 * token + 1 : 2 * token + 5]
        return (
            0 <= token < len(self.words) - 2
            and (edges[0], edges[2]) == (edges[1], edges[3])
            and self.text[edges[1] : edges[2]] in HYPHENS
        )

    @cached_property
    def sentence_starts(self) -> list[int]:
        """The first token of each sentence, and then the number of tokens."""
        starts = [
            bisect_left(self.edges, start + 1) // 2 for start, _ in split_sentences(self.text)
        ]
        return [0, *starts[1:], len(self.words)]

    def pair(self, nouns: Nouns, barred: Container[Mention] = ()) -> Pair | str:
        """Choose the mentions that say most about the relation, or say why there are none.

        That is the closest pair whose modifier stands outside the compound, within one sentence if
        possible, and failing that the compound itself. `barred` mentions are in other compounds.
        """
        modifiers, heads = self._mentions(nouns.modifier), self._mentions(nouns.head)
        uses = self._uses(nouns, modifiers, heads)
        taken = {at for use in uses for at in range(use.modifier.first, use.head.last + 1)}
        free = [mention for mention in modifiers if mention.last not in taken]
        own = {use.head: use.modifier for use in uses}
        heads = sorted({*heads, *own} - {use.modifier for use in uses if use.modifier != use.head})
        apart = ([one for one in own if one not in barred] for own in (free, heads))
        if closest := self._closest(*apart):
            return Pair(*closest, False, own.get(closest[1]))
        if uses:
            return uses[0]
        modifier, head = nouns.names
        if barred:
            noun = modifier if any(mention in barred for mention in free) else head
            return f"It mentions {noun!r} inside another compound."
        if not modifiers and not heads:
            return f"It mentions neither {modifier!r} nor {head!r}."
        if not modifiers or not heads:
            return f"It doesn't mention {head if modifiers else modifier!r}."
        if len({mention.last for mention in modifiers + heads}) == 1:
            return f"It mentions {head!r} only once, and the compound needs it twice."
        return f"{modifier!r} and {head!r} are more than {MOST_WORDS_BETWEEN} words apart."

    @cached_property
    def places(self) -> dict[str, list[Span]]:
        """Map each key to its first and last tokens. "e-mail" is also found as "email"."""
        found = defaultdict(list)
        for at, word in enumerate(self.words):
            for key in word.keys:
                found[key].append((at, at))
            if word.text == "-" and self.hyphenated(at - 1):
                joined = self.words[at - 1].text + self.words[at + 1].text
                for key in self._tagger.words([joined])[0].keys:
                    found[key].append((at - 1, at + 1))
        return found

    @cached_property
    def _words_before(self) -> list[int]:
        return list(accumulate([bool(word.keys) for word in self.words], initial=0))

    def _find(self, keys: tuple[str, ...]) -> list[Mention]:
        return sorted({Mention(*place) for key in keys for place in self.places.get(key, ())})

    def _mentions(self, noun: list[tuple[str, ...]]) -> list[Mention]:
        """Find the noun's last word, and take in as many of its other words as stand before it."""
        found = self._find(noun[-1]) if noun else []
        if len(noun) < 2:
            return found
        mentions = []
        for first, last in found:
            for keys in noun[-2::-1]:
                before = first - 1 - self.hyphenated(first - 2)
                if before < 0 or set(keys).isdisjoint(self.words[before].keys):
                    break
                first = before
            mentions.append(Mention(first, last))
        # "e-mail" may be written "email", and "olive oil" "oliveoil"
        closed = "".join(keys[0] for keys in noun)
        ends = {mention.last for mention in mentions}
        return sorted(mentions + [m for m in self._find((closed,)) if m.last not in ends])

    def _uses(self, nouns: Nouns, modifiers: list[Mention], heads: list[Mention]) -> list[Pair]:
        """List the uses of the compound itself: open, hyphenated or closed."""
        uses = [Pair(use, use, True) for use in self._find(nouns.closed) if use.first == use.last]
        head_at = {head.first: head for head in heads}
        for modifier in modifiers:
            at = modifier.last + 1
            at += at < len(self.words) and self.words[at].text in ("-", "_")
            if at in head_at:
                uses.append(Pair(modifier, head_at[at], True))
        return uses

    def _closest(
        self, modifiers: list[Mention], heads: list[Mention]
    ) -> tuple[Mention, Mention] | None:
        ranked = []
        for modifier in modifiers:
            near = bisect_left(heads, modifier)
            for head in heads[max(near - 2, 0) : near + 2]:
                left, right = (head, modifier) if head < modifier else (modifier, head)
                between = self._words_before[right.first] - self._words_before[left.last + 1]
                if left.last < right.first and between <= MOST_WORDS_BETWEEN:
                    starts = self.sentence_starts
                    apart = bisect_right(starts, right.first) - bisect_right(starts, left.last)
                    ranked.append((apart, between, head, modifier))
        if not ranked:
            return None
        *_, head, modifier = min(ranked)
        return modifier, head
