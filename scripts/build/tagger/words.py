"""Build the tagger's vocabulary: each word's profile in the corpus, and its lemmas."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.lexicon.morphology import stems
from nounsense.lexicon.wordnet import Lexicon
from nounsense.reading.phrases.reader import noun_lemma
from nounsense.reading.tagger_vocabulary import plain
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build.tagger.silver import corrected

TAGS = """NN NNS NNP NNPS VB VBD VBG VBN VBP VBZ MD JJ JJR JJS RB RBR RBS RP WRB DT PDT WDT PRP PRP$
WP WP$ EX IN TO CC CD POS UH FW HYPH . , : SYM X""".split()  # noqa: SIM905
_PUNCTUATION = dict.fromkeys(["``", "''", "-LRB-", "-RRB-", "$", "NFP"], "SYM")
_MODIFIER, _HEAD, _INSIDE, _CAPITAL = range(len(TAGS), len(TAGS) + 4)
_COMMONEST = 100_000
_FEWEST_USES = 3
_SHARE_LEVELS = 5
_INFLECTED = {"n": ["NNS", "NNPS", "VBZ"], "v": ["VBD", "VBG", "VBN", "VBZ"], "a": ["JJR", "JJS"]}
_BASE = {"n": "NN", "v": "VB", "a": "JJ"}
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}


def tag_numbers(shard: Shard) -> NDArray[np.int64]:
    numbers = {tag: number for number, tag in enumerate(TAGS)}
    known = [numbers.get(_PUNCTUATION.get(text, text), numbers["X"]) for text in shard.strings]
    return np.array(known)[shard.tag]


def build_vocabulary(corpus: Corpus, treebank: Shard, lexicon: Lexicon) -> Arrays:
    """Profiles come from the corpus alone. The treebank only helps to rank the words."""
    numbers: dict[str, int] = {}
    counts = np.zeros((0, _CAPITAL + 1), np.int32)
    for words, found in corpus.map(_count):
        rows = [numbers.setdefault(word, len(numbers)) for word in words]
        if len(numbers) > len(counts):
            counts = np.pad(counts, ((0, len(numbers)), (0, 0)))
        counts[rows] += found
    uses = counts[: len(numbers), : len(TAGS)].sum(1)
    # Names would crowd out the rarer common words, whose tags are harder to guess.
    worth = uses - 0.8 * counts[: len(numbers), TAGS.index("NNP")]
    scale = uses.sum() / len(treebank.form) / 20
    for form, count in Counter(treebank.form.tolist()).items():
        if (number := numbers.get(plain(treebank.strings[form]).lower())) is not None:
            worth[number] += scale * count
    every = list(numbers)
    ranked = [n for n in np.argsort(-worth, kind="stable") if uses[n] >= _FEWEST_USES]
    words = [every[n] for n in ranked[:_COMMONEST]]
    kept = counts[ranked[:_COMMONEST]]
    irregular = sorted(
        {w for pos in "nv" for w in lexicon.exceptions[pos] if w.isalpha()} - {*words}
    )
    words += irregular
    kept = np.pad(kept, ((1, len(irregular)), (0, 0)))
    return {
        "words": pack_strings(words),
        "profiles": _profiles(kept),
        **_edits(words, kept, lexicon),
    }


def may_be_noun(profiles: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Mark the words that are mostly nouns, or are verbs or adjectives and otherwise nouns."""
    first, second = ((profiles[:, :2].astype(int) - 1) // _SHARE_LEVELS).T
    last_noun = TAGS.index("NNPS")
    sometimes = (first <= TAGS.index("JJ")) & (second <= last_noun) & (profiles[:, 1] > 1)
    marked: NDArray[np.bool_] = (first >= 0) & ((first <= last_noun) | sometimes)
    return marked


def _count(shard: Shard) -> tuple[list[str], NDArray[np.int32]]:
    shard = corrected(shard)
    numbers: dict[str, int] = {}
    lower = [numbers.setdefault(plain(text).lower(), len(numbers)) for text in shard.strings]
    word = np.array(lower)[shard.form]
    common = shard.where(shard.pos, "NOUN")
    modifies = shard.where(shard.dep, "compound") & common & common[shard.head]
    inside = np.ones(len(word), bool)
    inside[shard.bounds[:-1]] = False
    capital = np.array([text[:1].isupper() for text in shard.strings])[shard.form] & inside
    width = _CAPITAL + 1
    marked = (word[modifies], word[shard.head[modifies]], word[inside], word[capital])
    cells = [word * width + tag_numbers(shard)]
    cells += [rows * width + column for column, rows in enumerate(marked, _MODIFIER)]
    counts = np.bincount(np.concatenate(cells), minlength=len(numbers) * width).reshape(-1, width)
    words = list(numbers)
    used = [n for n in np.flatnonzero(counts.any(1)).tolist() if _storable(words[n])]
    return [words[n] for n in used], counts[used].astype(np.int32)


def _storable(word: str) -> bool:
    return 0 < len(word) < 25 and word.isprintable() and not (word[0].isdigit() and len(word) > 4)


def _profiles(counts: NDArray[np.int32]) -> NDArray[np.uint8]:
    tags = counts[:, : len(TAGS)]
    uses = tags.sum(1)
    first, second = np.argsort(-tags, 1, kind="stable")[:, :2].T
    rows = np.arange(len(tags))

    def level(count: NDArray[Any], total: NDArray[Any], *edges: float) -> NDArray[np.int64]:
        return np.asarray(np.digitize(count / np.maximum(total, 1), edges))

    second_share = level(tags[rows, second], uses, 0.005, 0.03, 0.1, 0.25)
    shares = (0.002, 0.02, 0.06, 0.15, 0.3)
    columns = [
        first * _SHARE_LEVELS + level(tags[rows, first], uses, 0.5, 0.7, 0.9, 0.98),
        np.where(second_share > 0, second * _SHARE_LEVELS + second_share, 0),
        level(counts[:, _MODIFIER], uses, *shares) * 6 + level(counts[:, _HEAD], uses, *shares),
        level(counts[:, _CAPITAL], counts[:, _INSIDE], 0.03, 0.15, 0.4, 0.7, 0.9, 0.98) * 5
        + np.digitize(uses / uses.sum(), [1e-7, 1e-6, 1e-5, 1e-4]),
    ]
    return np.asarray((np.stack(columns, 1) + 1) * (uses > 0)[:, None], np.uint8)


def _edits(words: list[str], counts: NDArray[np.int32], lexicon: Lexicon) -> Arrays:
    numbers = {word: number for number, word in enumerate(words, 1)}

    def uses(word: str, *tags: str) -> int:
        return sum(counts.item(numbers.get(word, 0), TAGS.index(tag)) for tag in tags)

    def bases(word: str, pos: str) -> list[str]:
        """WordNet's base forms, else the corpus's words that the rules lead to; commonest first."""
        found = [base for base in lexicon.base_forms(word, pos) if base != word]
        if word not in lexicon.exceptions[pos]:
            if uses(word, *_INFLECTED[pos]) <= 0.02 * uses(word, "NN", "IN", "DT", "JJ", "VB"):
                return []
            if not found and word not in lexicon.lemmas(pos):
                found = [stem for stem in stems(word, pos) if stem in numbers and len(stem) > 1]
        return sorted(found, key=lambda base: -uses(base, _BASE[pos]))

    edits = {"0:": 0}
    table = np.zeros((len(words) + 1, 4), np.uint16)
    for word, number in numbers.items():
        others = ["person"] if word == "people" else bases(word, "n")
        nouns = list(dict.fromkeys([noun_lemma(word), *others]))
        verbs = [_CLITICS[word]] if word in _CLITICS else bases(word, "v")
        for column, lemmas in enumerate((nouns, nouns[1:], verbs, bases(word, "a"))):
            if lemmas:
                same = max(n for n in range(len(word) + 1) if lemmas[0].startswith(word[:n]))
                edit = f"{len(word) - same}:{lemmas[0][same:]}"
                table[number, column] = edits.setdefault(edit, len(edits))
    return {"edits": pack_strings(list(edits)), "word_edits": table}
