"""Work out from the corpus which article, plural, capitals and preposition each noun takes."""

from collections import Counter, defaultdict

import numpy as np

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.lexicon.wordnet import Lexicon
from nounsense.meanings import grammar as g
from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.spelling import spelling_key
from scripts.build.phrases.usage import Usage

_LEAST_COUNT = 20
_PLACE_FILES = [
    f"noun.{name}"
    for name in ["artifact", "body", "communication", "event", "group", "location", "object"]
]
_MASS_FILES = ("noun.substance", "noun.food", "noun.state", "noun.attribute", "noun.feeling")


def grammar_arrays(usage: Usage, vocabulary: v.Vocabulary, lexicon: Lexicon) -> Arrays:
    """Make the arrays from which `Paraphraser` builds its `Grammar`."""
    plurals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for form, uses in usage.counts.items():
        lemma = vocabulary.lemmatiser.lemma(form)
        if form == f"{lemma}s" and usage.share(lemma, "upper", "inner") > 0.6:  # DVDs
            plurals[lemma][form] = uses["all"]
        elif lemma != form and 2 * uses["plural"] > uses["noun"]:
            plurals[lemma][form] = uses["plural"]
    traits = {}
    for word, kind in vocabulary.words.items():
        count = usage[word]["all"] + plurals[word].total()
        if count >= _LEAST_COUNT or (count >= 3 and word in lexicon.lemmas("n")):
            traits[word] = _traits(word, kind, plurals[word].total(), usage, lexicon)
            if kind & v.OWN_PLURAL:
                traits[g.add_s(word)] = g.PLURAL
    for phrase, kind in vocabulary.phrases.items():
        if kind & v.NAME and not kind & v.LISTED and (senses := lexicon.senses(phrase, "n")):
            common_head = not traits.get(phrase.rpartition(" ")[2], g.CAPITAL) & g.CAPITAL
            person = lexicon.lexfile(senses[0].synset) == "noun.person"
            traits[phrase] = g.CAPITAL | (g.UNIQUE if common_head and not person else g.MASS)
    irregular = {
        word: form
        for word in traits
        for form, count in plurals[word].most_common(1)
        if count > 2 * plurals[word][g.add_s(word)] and _is_irregular(word, form)
    }
    nouns = sorted(traits)
    return {
        "nouns": pack_strings(nouns),
        "traits": np.array([traits[noun] for noun in nouns], np.uint16),
        "plurals": pack_strings([f"{word} {form}" for word, form in sorted(irregular.items())]),
    }


def _is_irregular(word: str, plural: str) -> bool:
    """A regular plural in the other spelling isn't irregular."""
    return spelling_key(plural) not in (spelling_key(word), spelling_key(g.add_s(word)))


def _traits(word: str, kind: int, plural: int, usage: Usage, lexicon: Lexicon) -> int:
    uses = usage[word]
    upper = uses["upper"] > 0.6 * uses["inner"] > 0
    senses = lexicon.senses(word, "n")
    common = [sense.frequency for sense in senses if not sense.capitalised]
    named = bool(kind & v.PROPER) or uses["capital"] > 0.9 * uses["inner"] > 0
    capital = named and (not senses or len(common) < len(senses)) and sum(common) <= 1
    traits = g.UPPER if upper else g.CAPITAL if capital else 0
    if max(uses["after a"], uses["after an"]) >= 3:
        vowel = uses["after an"] > uses["after a"]
        traits |= g.OTHER_ARTICLE * (vowel != g.starts_with_a_vowel(word, upper))
    if not kind & v.HEAD:
        return traits | g.MASS
    plural_form = 2 * uses["plural"] > uses["noun"] and not word.endswith(("ics", "ss", "is", "us"))
    if plural_form and uses["a alone"] < 0.01 * uses["noun"] and not capital:
        return traits | g.PLURAL
    return traits | _countability(word, capital, plural, usage, lexicon)


def _countability(word: str, capital: bool, plural: int, usage: Usage, lexicon: Lexicon) -> int:
    uses = usage[word]
    files = [lexicon.lexfile(sense.synset) for sense in lexicon.senses(word, "n")]
    prior = 0.8 if capital or word.endswith("ing") or set(files[:1]) & {*_MASS_FILES} else 0.1
    counted = 1.3 * uses["a"] + plural / 2
    # A common noun may be a name too, which has no article either: Apple.
    named = 0 if capital else max(0, uses["capital"] - uses["starts name"] - uses["ends name"])
    uncounted = max(uses["bare"] - named / 2, uses["bare"] / 5)
    bare = (uncounted + 5 * prior) / (uncounted + counted + 5)
    person = files[:1] == ["noun.person"] and not capital  # elected president
    traits = g.MASS | g.STUFF if bare > 0.55 and not person else 0
    if bare > (0.15 if "noun.substance" in files[:3] else 0.33 if "noun.food" in files else 1):
        traits |= g.STUFF
    if uses["the alone"] > 20 + 3 * uses["bare alone"] + 12 * uses["a alone"] + plural:
        traits |= g.UNIQUE
    if capital or {*files[:1]} & {*_PLACE_FILES} or "noun.time" in files:
        traits |= _place(uses, traits, "noun.time" in files[:1]) << g.PLACE_SHIFT
    return traits


def _place(uses: Counter[str], traits: int, is_time: bool) -> int:
    """Choose the commonest preposition, then the article: the idiom's, or else the noun's own."""
    totals: Counter[str] = Counter()
    for place in g.PLACES[1:]:
        totals[place.split()[0]] += uses[place]
    preposition, count = totals.most_common(1)[0]
    if count < 15 or (count < 1.2 * totals["in"] and preposition != "in"):
        return 0
    a, the, bare = (uses[f"{preposition} {article}"] for article in ("a", "the", "bare"))
    if bare > a + the and (traits & g.MASS or bare >= 50):
        article = "bare"
    elif traits & (g.UNIQUE | g.MASS) or (is_time and the > 3 * a):
        article = "the"
    else:
        article = "a"
    return g.PLACES.index(f"{preposition} {article}")
