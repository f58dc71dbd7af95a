"""The words of terms: one key for all of a word's forms, and those that start no term."""

import re

from nounsense.reading.phrases.reader import PhraseReader, noun_lemma
from nounsense.reading.phrases.vocabulary import LISTED
from nounsense.reading.spelling import fold, singular_acronyms, spelling_key

_PARTS = re.compile(r"[^\W_]+[+#]*")
# They point, count, compare or praise, and so pick out no kind of thing.
_VAGUE = """
able above acceptable actual additional adequate aforementioned applicable appropriate approximate
arbitrary associated available bad below best better bigger broader certain chosen comparable
competing complete considerable corresponding current decreased described desired detailed
different difficult distinct earlier easier easy eligible enough entire equal equivalent essential
exact excellent existing expected extensive extra favorable few fewer final first following
foregoing former fourth frequent further future given good great greater greatest helpful higher
highest huge identical important impressive improved inappropriate incorrect increased individual
initial insufficient interesting invalid involved known larger largest last later latest latter
less likely listed little longer lowest main many mentioned more most much multiple necessary
needed new newer next nice notable novel numerous obtained obvious old older ongoing only original
other overall own particular past poor possible potential powerful preceding preliminary present
presented previous prior promising proper proposed provided reasonable recent related relevant
remaining reported required respective resultant resulting said same second selected separate
several shorter significant similar simple simpler single slight smaller smallest so-called
specific specified straightforward subsequent substantial successful such sufficient suitable third
traditional typical underlying unique useful usual valid valuable various very whole worse
"""
_VAGUE_WORDS = frozenset(_VAGUE.split())


def word_key(word: str) -> str:
    """Give the key that a word shares with its plural, other spellings and hyphenations.

    >>> word_key("Colour-Codes") == word_key("colorcode")
    True
    """
    *others, last = _PARTS.findall(fold(singular_acronyms(word)).removesuffix("'s")) or [""]
    lemma = noun_lemma(last)
    return "".join(map(spelling_key, [*others, *_PARTS.findall(lemma)]))


def is_vague(adjective: str) -> bool:
    return adjective.lower() in _VAGUE_WORDS


def is_listed(modifier: str, head: str) -> bool:
    """Say whether the lexicon has the two words as one noun."""
    vocabulary = PhraseReader.load().vocabulary
    lemmas = (vocabulary.lemmatiser.lemma(fold(word)) for word in (modifier, head))
    return bool(vocabulary.phrases.get(" ".join(lemmas), 0) & LISTED)
