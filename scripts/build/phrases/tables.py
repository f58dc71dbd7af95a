"""Put the reader's vocabulary together."""

import numpy as np

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.reading.phrases.vocabulary import NUMBER_TABLES, OWN_PLURAL, TEXT_TABLES, Vocabulary
from nounsense.training.corpus.counts import Counts
from scripts.build.phrases.entries import Entries
from scripts.build.phrases.forms import Forms
from scripts.build.phrases.literal import Definitions, find_splits
from scripts.build.phrases.traits import word_traits
from scripts.build.phrases.usage import Usage
from scripts.build.wordnet_files import nltk_corpus, read_entries
from scripts.wordnet import WordNet


def build_vocabulary(usage: Usage, pairs: Counts) -> Vocabulary:
    """`pairs` is the total of `entries.written_pairs`."""
    lexicon = WordNet.load()
    synsets = list(read_entries(nltk_corpus("wordnet")))
    forms = Forms(lexicon, synsets, usage)
    lemmatiser = forms.lemmatiser()
    words = {word: word_traits(word, lexicon, usage) for word in sorted({*forms.lemmas.values()})}
    for plural in forms.plural_modifiers:
        words[forms.lemmas[plural]] |= OWN_PLURAL
    definitions = Definitions(lexicon, synsets, lemmatiser)
    nouns = sorted(noun for noun in lexicon.lemmas("n") if noun.isalpha())

    def is_also_open(modifier: str, head: str) -> bool:
        return pairs["nouns", modifier, head] > 0

    splits = find_splits(nouns, definitions, forms.lemmas, lexicon, usage, is_also_open)
    entries = Entries(words, lemmatiser)
    entries.add_lexicon(lexicon, definitions)
    entries.add_closed(splits)
    entries.add_corpus(pairs, lexicon)
    phrases = {key: traits for key, traits in entries.traits.items() if traits}
    return Vocabulary(words, phrases, splits, lemmatiser.exceptions)


def vocabulary_arrays(vocabulary: Vocabulary) -> Arrays:
    """Give what `Vocabulary.from_arrays` reads."""
    arrays: Arrays = {}
    for name in (*NUMBER_TABLES, *TEXT_TABLES):
        keys = sorted(table := getattr(vocabulary, name))
        values = [table[key] for key in keys]
        arrays[name] = pack_strings(keys)
        arrays[f"{name}_values"] = (
            pack_strings(values) if name in TEXT_TABLES else np.array(values, np.uint16)
        )
    return arrays
