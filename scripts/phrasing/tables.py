"""Put the reader's vocabulary together."""

from collections.abc import Set

from nounsense.corpus.counts import Counts
from nounsense.lexicon.database_files import nltk_corpus, read_entries
from nounsense.lexicon.wordnet import Lexicon
from nounsense.phrases.vocabulary import OWN_PLURAL, Vocabulary
from phrasing.entries import Entries
from phrasing.forms import Forms
from phrasing.literal import Definitions, find_splits
from phrasing.traits import word_traits
from phrasing.usage import Usage


def build_vocabulary(usage: Usage, pairs: Counts, idioms: Set[str]) -> Vocabulary:
    """`pairs` is the total of `entries.written_pairs`."""
    lexicon = Lexicon.load()
    synsets = list(read_entries(nltk_corpus("wordnet")))
    forms = Forms(lexicon, synsets, usage)
    lemmatiser = forms.lemmatiser()
    words = {word: word_traits(word, lexicon, usage) for word in sorted({*forms.lemmas.values()})}
    for plural in forms.plural_modifiers:
        words[forms.lemmas[plural]] |= OWN_PLURAL
    definitions = Definitions(lexicon, synsets, lemmatiser)
    nouns = sorted(noun for noun in lexicon.lemmas("n") if noun.isalpha())

    def is_also_open(modifier: str, head: str) -> bool:
        return pairs["nouns", modifier, head] > 0 or f"{modifier} {head}" in idioms

    splits = find_splits(nouns, definitions, forms.lemmas, lexicon, usage, is_also_open)
    entries = Entries(words, lemmatiser)
    entries.add_lexicon(lexicon, definitions)
    entries.add_closed(splits, definitions, pairs)
    entries.add_idioms(idioms)
    entries.add_corpus(pairs, lexicon)
    phrases = {key: traits for key, traits in entries.traits.items() if traits}
    return Vocabulary(words, phrases, splits, lemmatiser.exceptions)
