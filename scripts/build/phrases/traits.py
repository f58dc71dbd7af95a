"""Decide a word's traits from the lexicon and from how the corpus uses it."""

from nounsense.reading.phrases import vocabulary as v
from scripts.build.phrases.usage import Usage
from scripts.wordnet import WordNet

# Affixes that are words too. They don't make a closed compound.
AFFIXES = frozenset(
    [
        "ability",
        "able",
        "action",
        "age",
        "ally",
        "ana",
        "ance",
        "ant",
        "anti",
        "arch",
        "ate",
        "auto",
        "benzyl",
        "bio",
        "com",
        "con",
        "counter",
        "dis",
        "dom",
        "ent",
        "ern",
        "ess",
        "fore",
        "ful",
        "gyro",
        "homo",
        "hood",
        "hydro",
        "hyper",
        "hypo",
        "ing",
        "inter",
        "ion",
        "ism",
        "iso",
        "ist",
        "kilo",
        "kin",
        "less",
        "let",
        "like",
        "ling",
        "macro",
        "mega",
        "ment",
        "meta",
        "micro",
        "mid",
        "mini",
        "mono",
        "multi",
        "ness",
        "non",
        "out",
        "over",
        "para",
        "pent",
        "per",
        "peri",
        "poly",
        "pre",
        "pro",
        "pseudo",
        "psycho",
        "retro",
        "semi",
        "some",
        "ster",
        "sub",
        "super",
        "sur",
        "tetra",
        "trans",
        "try",
        "ultra",
        "under",
        "ward",
        "wise",
    ]
)


def is_proper(word: str, lexicon: WordNet, usage: Usage) -> bool:
    """Is the word written with a capital wherever it stands?"""
    uses, senses = usage[word], lexicon.senses(word, "n")
    if uses["inner"] < 5:
        return bool(senses) and all(sense.capitalised for sense in senses)
    lower = uses["inner"] - uses["capital"] + usage[f"{word}s"]["plural"]
    common = [sense.frequency for sense in senses if not sense.capitalised]
    if common and (any(common) or lower >= 60):  # china, turkey
        return False
    return uses["capital"] > 0.9 * uses["inner"]


def word_traits(word: str, lexicon: WordNet, usage: Usage) -> int:
    uses = usage[word]
    listed = {pos for pos in "nvar" if word in lexicon.lemmas(pos)}
    if usage.share(word, "function") > 0.5 and len(word) > 1:
        tagged = sum(s.frequency for s in lexicon.senses(word, "n") if not s.capitalised)
        is_noun = tagged > 1 and len(word) > 2 and uses["after a"] + uses["the"] >= 10  # tin can
        return v.WHOLE | (v.HEAD | v.MODIFIER if is_noun else v.FUNCTION)
    if is_proper(word, lexicon, usage):
        return v.WHOLE | _name_traits(word, listed, usage)
    noun = _noun_share(word, listed, lexicon, usage)
    gerund = word.endswith("ing") and lexicon.base_forms(word, "v") not in ([], [word])
    adjective = "a" in listed and usage.share(word, "adjective", "common") > 0.5
    mostly = adjective and lexicon.frequency(word, "a") > 2 * lexicon.frequency(word, "n")
    least = 0.4 if mostly else 0.1 if adjective else 0.05
    common = any(not sense.capitalised for sense in lexicon.senses(word, "n"))
    frequent = common and uses["noun"] >= (100 if len(word) == 3 else 30)
    return (
        v.HEAD * (noun > 0.04 or gerund)
        | v.MODIFIER * (noun > least or (gerund and not adjective))
        | v.PIECE * (noun > 0.15 and frequent and len(word) > 2 and word not in AFFIXES)
        | v.WHOLE * (bool(listed) or noun < 0.5)
        | _place_in_names(word, usage)
    )


def _noun_share(word: str, listed: set[str], lexicon: WordNet, usage: Usage) -> float:
    """The parser mistags many words, so the lexicon has a say."""
    inflected = any(lexicon.base_forms(word, pos) for pos in "va")
    if len(word) == 1 or (listed == {"n"} and not inflected):
        return 1.0
    uses = usage[word]
    if not listed and not inflected:
        return 1.0 if uses["noun"] + 2 > 0.1 * uses["common"] else 0.0
    tagged = {pos: lexicon.frequency(word, pos) + 0.5 for pos in listed}
    prior = tagged.get("n", 0) / sum(tagged.values()) if tagged else 0.0
    share = (uses["noun"] + 10 * prior) / (uses["common"] + 10)
    if "n" not in listed:
        return share if share > 0.5 else 0.0
    return max(share, prior / 2)


def _name_traits(word: str, listed: set[str], usage: Usage) -> int:
    if usage.share(word, "upper", "inner") > 0.5:
        return v.HEAD | v.MODIFIER
    if "a" in listed and usage.share(word, "named adjective", "capital") > 0.3:
        return v.HEAD * ("n" in listed) | v.MODIFIER * ("n" in listed)  # French teacher
    return v.HEAD | v.MODIFIER | v.PROPER | _place_in_names(word, usage)


def _place_in_names(word: str, usage: Usage) -> int:
    starts = (
        usage[word]["starts name"] >= 20 and usage.share(word, "starts name", "before name") > 0.8
    )
    ends = usage[word]["ends name"] >= 10 and usage.share(word, "ends name", "after name") > 0.8
    first = usage.share(word, "first name", "inner") > 0.4
    return v.FIRST_NAME * first | v.STARTS_NAME * starts | v.ENDS_NAME * ends
