"""Decide each word form's lemma: which plurals stand alone, and which spelling is preferred."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from nounsense.reading.lemmas import Lemmatiser, singulars
from nounsense.reading.spelling import spelling_key
from scripts.build.phrases.usage import Usage
from scripts.build.wordnet_files import Entry
from scripts.wordnet import Sense, WordNet

_LEAST_COUNT, _COMMON = 8, 100
_USUALLY_PLURAL = re.compile(r"\((usually |used )?(in )?(the )?plural\)")


class Forms:
    """`lemmas` maps every known word to its lemma; `plural_modifiers` stay plural before a noun."""

    def __init__(self, lexicon: WordNet, entries: Sequence[Entry], usage: Usage):
        self._lexicon, self._usage = lexicon, usage
        marker = (";u", entries[lexicon.senses("plural", "n")[0].synset].address)
        self._plural_synsets = {
            number
            for number, entry in enumerate(entries)
            if marker in entry.pointers or _USUALLY_PLURAL.match(entry.gloss)
        }
        self._listed = {w for pos in "nvar" for w in lexicon.lemmas(pos) if w.isalpha()}
        phrases = [noun.split() for noun in lexicon.lemmas("n") if " " in noun]
        self._first = Counter(words[0] for words in phrases)
        self._last = Counter(words[-1] for words in phrases)
        seen = {word for word, uses in usage.counts.items() if uses["all"] >= _LEAST_COUNT}
        irregular = {word for word in lexicon.exceptions["n"] if word.isalpha()}
        singular = {word: self._singular(word) for word in sorted(self._listed | seen | irregular)}
        singular = {word: singular.get(base, base) for word, base in singular.items()}
        spelling = self._spellings(set(singular.values()))
        self.lemmas = spelling | {word: spelling[base] for word, base in singular.items()}
        spellings = Counter(spelling.values())
        self.plural_modifiers = {
            word
            for word, base in singular.items()
            if word != base
            and spellings[spelling[base]] == 1
            and self._stands_before_nouns(word, base)
        }

    def lemmatiser(self) -> Lemmatiser:
        """Make a lemmatiser that lists only the forms which its rules get wrong."""
        lemmas = set(self.lemmas.values())
        rules = Lemmatiser(lemmas, {})
        wanted = {spelling_key(lemma): lemma for lemma in sorted(lemmas)} | self.lemmas
        exceptions = {w: lemma for w, lemma in wanted.items() if rules.lemma(w) != lemma}
        rules = Lemmatiser(lemmas, exceptions)  # an exception can divert another word's rule
        return Lemmatiser(
            lemmas, exceptions | {w: to for w, to in wanted.items() if rules.lemma(w) != to}
        )

    def _singular(self, word: str) -> str:
        usage, nouns = self._usage, self._lexicon.lemmas("n")
        if usage.share(word, "function") > 0.5:
            return word
        if len(word) > 3 and usage.share(word, "acronyms") > 0.85:
            return word[:-1]  # APIs, though the lexicon has a god named Apis
        irregular = self._lexicon.exceptions["n"].get(word, ())
        if word.endswith("a") and self._synsets(word) & self._synsets(f"{word[:-1]}um"):
            irregular = (*irregular, f"{word[:-1]}um")  # bacteria
        forms = [form for form in (*irregular, *singulars(word)) if form != word and form.isalpha()]
        bases = [form for form in forms if form in irregular or self._may_be_base(form, word)]
        bases = [form for form in bases if form in nouns]
        if not bases:
            if word in self._listed or not forms:
                return word
            if word.endswith(("ss", "us", "is")) and not self._is_acronym_plural(word):
                return word
            base = max(forms, key=lambda form: usage[form]["all"])
            plural = usage.share(word, "plural") > 0.3 and usage.share(word, "upper", "inner") < 0.5
            named = not word.endswith("s") and usage.share(base, "common") < 0.15  # ramen, Raman
            fits = usage[base]["all"] >= 3 and base not in nouns and not named
            return base if plural and fits else word
        # Motives isn't from motif, which has a commoner plural of its own.
        free = [form for form in bases if usage[f"{form}s"]["all"] <= usage[word]["all"]] or bases
        base = max(free, key=lambda form: self._common_uses(form) * (2 if form in irregular else 1))
        if self._is_name(word):
            # Wales and AIDS, but not windows or Romans.
            common = usage[base]["noun"] > 0.1 * usage[word]["all"] and self._senses(base)
            return base if common or self._is_person(base) else word
        return word if self._stands_alone(word, base) else base

    def _common_uses(self, word: str) -> float:
        """A word that is mostly a name is often mistagged as a noun too: soles isn't from Sol."""
        return self._usage[word]["noun"] * self._usage.share(word, "common")

    def _may_be_base(self, form: str, word: str) -> bool:
        if len(form) <= 2:  # TVs, but not gas
            return word not in self._listed and self._is_acronym_plural(f"{form}s")
        return word.endswith("s") or bool(self._senses(form)) or self._is_person(form)  # not Raman

    def _is_acronym_plural(self, word: str) -> bool:
        """GPUs and APIs, but not AWS."""
        share = self._usage.share
        return share(word[:-1], "upper", "inner") > 0.8 and share(word, "upper") < 0.5

    def _is_name(self, word: str) -> bool:
        listed = word in self._lexicon.lemmas("n") and not self._senses(word)
        return listed or self._usage.share(word, "upper", "inner") > 0.7

    def _is_person(self, word: str) -> bool:
        lexicon = self._lexicon
        first = [sense.synset for sense in lexicon.senses(word, "n")[:1]]
        return any(
            lexicon.lexfile(s) == "noun.person" and not lexicon.is_instance(s) for s in first
        )

    def _stands_alone(self, plural: str, singular: str) -> bool:
        """Is this a noun in its own right, such that the singular is seldom what is meant?"""
        usage, lexicon = self._usage, self._lexicon
        uses, own = usage[singular], self._own_senses(plural, singular)
        only_a_noun = not any(singular in lexicon.lemmas(pos) for pos in "var")
        as_noun = uses["common"] / 2 if only_a_noun else uses["a"] + uses["the"]
        singular_uses = (as_noun + 1) / (usage[plural]["noun"] + 1)
        if usage[plural]["after a"] > max(4, 2 * uses["after a"]) and singular_uses < 0.1:
            return True  # a barracks
        if own:
            if not self._senses(singular) or plural.endswith("ics") or not uses:
                return True
            files = {lexicon.lexfile(s.synset) for s in (own[0], self._senses(singular)[0])}
            if len(files) > 1 and usage[plural]["plural"] < 0.3 * usage[plural]["noun"]:  # cola
                return True
            if not plural.endswith("s"):  # data, but not oxen
                return singular_uses < 0.02
            tagged = lexicon.frequency(singular, "n")
            if tagged > sum(sense.frequency for sense in own) + 1:
                return lexicon.frequency(singular, "a") > 10 * tagged and singular_uses < 0.2
            return singular_uses < (0.2 if lexicon.frequency(singular, "a") > tagged else 0.05)
        if lexicon.senses(singular, "n")[0].synset in self._plural_synsets:  # jeans
            return (
                usage[plural]["inner"] - usage[plural]["capital"] >= uses["inner"] - uses["capital"]
            )
        if self._senses(plural) and not plural.endswith("s"):  # graffiti
            return singular_uses < 0.02
        cited = self._last[plural] >= max(4, 2 * self._last[singular])  # goods
        modifies = usage[plural]["modifier"] > max(50, 10 * uses["modifier"])  # media
        return (cited or modifies) and singular_uses < 0.3

    def _stands_before_nouns(self, plural: str, singular: str) -> bool:
        """A modifier is normally singular, so a plural there is likely to have its own sense."""
        if self._is_name(plural):
            uses = self._usage[plural]
            named = uses["capital"] > max(100, 0.6 * uses["inner"])
            return named and plural in self._lexicon.lemmas("n") and not self._is_person(singular)
        if not self._senses(plural) or not plural.endswith("s"):
            return False
        for sense in self._own_senses(plural, singular)[:1]:
            if self._lexicon.lexfile(sense.synset) == "noun.artifact" and sense.frequency >= 3:
                return True
        count = self._usage[plural]["modifier"]
        often = count >= 10 and count > 0.3 * self._usage[singular]["modifier"]
        return often or self._first[plural] >= max(2, self._first[singular] / 2)

    def _senses(self, word: str) -> list[Sense]:
        return [sense for sense in self._lexicon.senses(word, "n") if not sense.capitalised]

    def _own_senses(self, plural: str, singular: str) -> list[Sense]:
        shared = self._synsets(singular)
        return [sense for sense in self._senses(plural) if sense.synset not in shared]

    def _synsets(self, word: str) -> set[int]:
        return {sense.synset for pos in "nvar" for sense in self._lexicon.senses(word, pos)}

    def _spellings(self, lemmas: Iterable[str]) -> dict[str, str]:
        """Prefer the lexicon's American spelling, unless the corpus seldom uses it."""
        groups = defaultdict(list)
        for lemma in sorted(lemmas):
            groups[spelling_key(lemma)].append(lemma)
        preferred = {}
        for key, group in groups.items():
            best = max(
                group,
                key=lambda word: (
                    word in self._listed,
                    (self._usage[word]["noun"] + 1) * (5 if word == key else 1),
                ),
            )
            for word in group:
                unrelated = self._synsets(word) and not self._synsets(word) & self._synsets(best)
                common = self._usage[word]["noun"] >= _COMMON
                distinct = unrelated or (common and self._own_senses(word, best))  # daemon, demon
                name = (
                    word not in self._listed and self._usage.share(word, "capital", "inner") > 0.8
                )
                preferred[word] = word if distinct or name else best
        return preferred
