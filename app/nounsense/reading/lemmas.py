"""Give a noun's singular, in the spelling that the corpus prefers."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from nounsense.lexicon.morphology import stems
from nounsense.reading.spelling import spelling_key

# These also end words that no lexicon lists: dormice, grandchildren.
IRREGULAR_ENDINGS = {
    "children": "child",
    "childrens": "child",
    "feet": "foot",
    "geese": "goose",
    "knives": "knife",
    "mice": "mouse",
    "teeth": "tooth",
    "wives": "wife",
}
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics")


def singulars(word: str) -> list[str]:
    """List what `word` could be the plural of, whether or not those are words."""
    irregular = [
        word.removesuffix(plural) + singular
        for plural, singular in IRREGULAR_ENDINGS.items()
        if word.endswith(plural)
    ]
    return irregular + stems(word, "n") + [word[:-2]] * word.endswith("oes")


@dataclass(frozen=True)
class Lemmatiser:
    """`lemmas` are left alone. `exceptions` are the forms that the rules would get wrong."""

    lemmas: Container[str]
    exceptions: Mapping[str, str]

    def lemma(self, word: str) -> str:
        """Lemmatise a word that `spelling.fold` has folded."""
        if word in self.exceptions:
            return self.exceptions[word]
        if word in self.lemmas:
            return word
        forms = singulars(word)
        for form in (*forms, *map(spelling_key, (word, *forms))):
            if form in self.lemmas:
                return form
            if form in self.exceptions:
                return self.exceptions[form]
        return self._guess(word)

    def _guess(self, word: str) -> str:
        if word.endswith(tuple(IRREGULAR_ENDINGS)):
            word = singulars(word)[0]
        elif word.endswith("ies") and self._ends_in_a_lemma(word[:-3] + "y"):  # not hoodies
            word = word[:-3] + "y"
        elif word.endswith(("sses", "shes", "ches", "xes")):
            word = word[:-2]
        elif len(word) > 3 and word.endswith("s") and not word.endswith(_SINGULAR_ENDINGS):
            word = word[:-1]
        return spelling_key(word) if word.endswith(("iser", "isation", "ising", "ised")) else word

    def _ends_in_a_lemma(self, word: str) -> bool:
        endings = (word[at:] for at in range(max(1, len(word) - 15), len(word) - 3))
        return word.endswith(("ity", "ogy", "ory")) or any(e in self.lemmas for e in endings)
