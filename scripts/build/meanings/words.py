"""Work out each word's plural, capitals and part of speech, from the corpus, WordNet and labels."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

import numpy as np

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.meanings.grammar import COPULA, Grammar, add_s
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.reading.phrases.vocabulary import FUNCTION, PROPER
from nounsense.training.corpus import counts
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build.labels import Label, Verdict
from scripts.wordnet import WordNet

Uses = Mapping[str, Counter[tuple[str, str]]]
_TAGS = ("NN", "NNS", "NNP", "JJ")
_LEAST_USES = 20
_MASS_SHARE, _PLURAL_SHARE = 0.02, 0.8
_ADJECTIVE_SHARE, _CAPITAL_SHARE, _COMMON_NOUN = 0.75, 0.9, 5
_SELDOM_GOOD = 0.21
_NOT_MATERIALS = ("chromatic color", "achromatic color", "person", "people")


def _tagged_forms(shard: Shard) -> counts.Counts:
    """Count (form, tag), but for a sentence's first word, whose capital means nothing."""
    wanted = shard.where(shard.tag, *_TAGS)
    wanted[shard.bounds[:-1]] = False
    rows, strings = np.flatnonzero(wanted), shard.strings
    found = Counter(zip(shard.form[rows].tolist(), shard.tag[rows].tolist(), strict=True))
    return Counter({(strings[form], strings[tag]): n for (form, tag), n in found.items()})


def word_uses(corpus: Corpus, words: Collection[str]) -> Uses:
    """Count the forms and tags that each of these lemmas has, and each of WordNet's adjectives."""
    reader = PhraseReader.load()
    words = sorted({*words, *filter(str.isalpha, WordNet.load().lemmas("a"))})
    uses: dict[str, Counter[tuple[str, str]]] = {word: Counter() for word in words}
    for (form, tag), count in sorted(counts.total(corpus, _tagged_forms).items()):
        if form.isalnum() and form.isascii() and (lemma := reader.lemmas(form, form)[1]) in uses:
            uses[lemma][form, tag] = count
    return uses


def _plural(word: str, own: Counter[tuple[str, str]]) -> str:
    singular = sum(count for (_, tag), count in own.items() if tag == "NN")
    plurals: Counter[str] = Counter()
    for (form, tag), count in own.items():
        plurals[form.lower()] += count * (tag == "NNS")
    total = singular + plurals.total()
    if word.endswith("s") and plurals[word] > _PLURAL_SHARE * total:
        return word if word.endswith(("ics", "etes", "ews", "sis", "itis", "us")) else ""
    if total >= _LEAST_USES and plurals[word] > _PLURAL_SHARE * total and word[-1] not in "ai":
        return ""  # people, cattle
    if (total >= _LEAST_USES or word.endswith("ing")) and plurals.total() <= _MASS_SHARE * total:
        return word
    return plurals.most_common(1)[0][0] if plurals.total() > 1 else add_s(word)


def _pertains_to(lexicon: WordNet, adjective: str, uses: Uses) -> str:
    """Give the noun behind an adjective's commonest sense: a cognate, or the commonest."""
    synsets = lexicon.linked(lexicon.senses(adjective, "a")[0].synset, "pertains_to")
    nouns = [
        noun
        for synset in synsets
        for noun in lexicon.synonyms(synset)
        if noun in uses
        if noun[:3] == adjective[:3]
        or synset in [it.synset for it in lexicon.senses(noun, "n")[:2]]
    ]
    return max(nouns, key=lambda noun: (noun[:3] == adjective[:3], uses[noun].total()), default="")


def _adjectives(lexicon: WordNet, uses: Uses) -> dict[str, str]:
    found = {}
    for word in uses.keys() & lexicon.lemmas("a"):
        own, noun = uses[word], _pertains_to(lexicon, word, uses)
        common = sum(count for (_, tag), count in own.items() if tag != "NNP")
        share = sum(count for (_, tag), count in own.items() if tag == "JJ") / max(common, 1)
        if noun and lexicon.frequency(word, "n") >= _COMMON_NOUN:
            continue  # it stands for itself: human, chemical
        if share >= _ADJECTIVE_SHARE or word not in lexicon.lemmas("n"):
            found[word] = noun
    return found


def _no_nouns(
    lexicon: WordNet, adjectives: Mapping[str, str], verdicts: list[Verdict]
) -> list[str]:
    """List the adjectives that nearly always read badly as nouns, or as WordNet's noun for them:
    "from French", "of vases" for vascular."""
    heads: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for (modifier, head), wording, good in verdicts:
        if wording.words != COPULA and (modifier in adjectives or modifier in lexicon.lemmas("a")):
            heads[modifier][head] = good or heads[modifier].get(head, False)
    return [
        word
        for word, worded in heads.items()
        if (sum(worded.values()) + 1) / (len(worded) + 2) < _SELDOM_GOOD
    ]


def _is_common(lexicon: WordNet, word: str, spellings: Counter[str]) -> bool:
    """Say whether a word's capitals in the corpus are only a title's, or a contract's."""
    senses = lexicon.senses(word, "n") + lexicon.senses(word, "a")
    common = bool(senses) and not senses[0].capitalised
    traits = PhraseReader.load().vocabulary.words.get(word, PROPER)
    if traits & PROPER or not spellings.most_common(1)[0][0].istitle():
        return common and not spellings[word.upper()]
    return common or bool(not senses and (traits & FUNCTION or lexicon.base_forms(word, "v")))


def make_grammar(uses: Uses, labels: list[Label], verdicts: list[Verdict]) -> Grammar:
    lexicon = WordNet.load()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for word, own in uses.items():
        for (form, _), count in own.items():
            spellings[word][form if form.lower() == word else word] += count * (
                form.lower() == word or form.islower()
            )
    names = {}
    for label in labels:
        typed, word = label.typed[0], label.pair[0]
        if typed.lower() == word:
            spellings[word][typed] += _LEAST_USES
            if typed.istitle() and "named" in label.predicates:
                names[word] = typed
    capitals = {}
    for word, own_spellings in spellings.items():
        senses = lexicon.senses(word, "n") + lexicon.senses(word, "a")
        total = own_spellings.total()
        mostly = total > 1 and own_spellings[word] < (1 - _CAPITAL_SHARE) * total
        if mostly and not _is_common(lexicon, word, own_spellings):
            capitals[word] = own_spellings.most_common(1)[0][0]
        elif any(sense.capitalised and lexicon.is_instance(sense.synset) for sense in senses[:2]):
            names[word] = word.title()
    plurals = {word: _plural(word, own) for word, own in uses.items() if " " not in word}
    plurals = {word: plural for word, plural in plurals.items() if plural != add_s(word)}
    adjectives = _adjectives(lexicon, uses)
    adjectives |= dict.fromkeys(_no_nouns(lexicon, adjectives, verdicts), "")
    return Grammar(plurals, adjectives, capitals, names)


def never_materials(words: Collection[str], labels: list[Label]) -> list[str]:
    """List the words whose commonest sense is a colour or people, unless the labels mostly have
    them as materials."""
    lexicon = WordNet.load()
    tops = {lexicon.senses(noun, "n")[0].synset for noun in _NOT_MATERIALS}
    votes: Counter[str] = Counter()
    for label in labels:
        votes[label.pair[0]] += 1 if label.predicates[0] == "made_of" else -1
    return [
        word
        for word in sorted(words)
        if votes[word] <= 0
        and any(tops & lexicon.ancestors(sense.synset) for sense in lexicon.senses(word, "n")[:1])
    ]


def grammar_arrays(grammar: Grammar) -> Arrays:
    """Give what `Grammar.from_arrays` reads."""
    return {
        name: pack_strings(["\t".join(entry) for entry in sorted(table.items())])
        for name, table in vars(grammar).items()
    }
