"""Fold a word's case, accents and British or American spelling, by rule and with no data."""

import re
import unicodedata
from functools import lru_cache

_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_ACRONYM_S = re.compile(r"(?<=[A-Z\d][A-Z])s(?![^\W_])")
_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
    | dict.fromkeys("\u2018\u2019\u02bc\u00b4\u2032", "'")
    | dict.fromkeys("\u00ad\u200c\u200d\u2060\ufeff™®©℠", "")
)

# British on the left. These follow no pattern, and may be part of a longer word.
_STEMS = {
    "adaptor": "adapter",
    "adviser": "advisor",
    "aeroplane": "airplane",
    "aerofoil": "airfoil",
    "ageing": "aging",
    "aluminium": "aluminum",
    "artefact": "artifact",
    "calliper": "caliper",
    "carburettor": "carburetor",
    "centre": "center",
    "chequer": "checker",
    "cheque": "check",
    "chilli": "chili",
    "connexion": "connection",
    "cypher": "cipher",
    "defence": "defense",
    "despatch": "dispatch",
    "dgement": "dgment",
    "doughnut": "donut",
    "draught": "draft",
    "enquir": "inquir",
    "fibre": "fiber",
    "gaol": "jail",
    "gramme": "gram",
    "jewellery": "jewelry",
    "kerb": "curb",
    "licence": "license",
    "liquorice": "licorice",
    "manoeuvre": "maneuver",
    "manoeuvr": "maneuver",
    "mollusc": "mollusk",
    "mould": "mold",
    "moult": "molt",
    "moustache": "mustache",
    "offence": "offense",
    "omelette": "omelet",
    "plough": "plow",
    "practise": "practice",
    "pretence": "pretense",
    "pyjama": "pajama",
    "sceptic": "skeptic",
    "speciality": "specialty",
    "storeys": "stories",
    "storey": "story",
    "sulph": "sulf",
    "syphon": "siphon",
    "theatre": "theater",
    "tranquillity": "tranquility",
    "waggon": "wagon",
    "whiskey": "whisky",
    "woollen": "woolen",
    "yoghurt": "yogurt",
}
_WORDS = {
    "annexe": "annex",
    "axe": "ax",
    "cosy": "cozy",
    "drier": "dryer",
    "dyke": "dike",
    "flier": "flyer",
    "grey": "gray",
    "maths": "math",
    "tyre": "tire",
    "tyres": "tires",
}
_STEM = re.compile("|".join(stem + "(?![rd])" * (stem == "gramme") for stem in _STEMS))
_PATTERNS = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"([aeiouy][^aeiouy]*[bcdgilmnpv])our(?!n|c|g|t)", r"\1or"),  # colour, not flour
        (r"(?<=\w{3})([iy])s(?=(?:e|es|ed|er|ers|ing|ation|ations|ational|able)$)", r"\1z"),
        (r"(\w(?:t|(?<!m)b|ch|g))re(?=s?$)", r"\1er"),  # litre, not timbre
        (r"ae(?=[cdmnostv]\w)", "e"),  # anaemia, not aerial or larvae
        (r"^oe(?=[dns])|(?<=f)oe(?=t)|(?<=rrh)oe|(?<=pn)oe|(?<=c)oe(?=l)|(?<=m)oe(?=[bo])", "e"),
        (r"(?<=\w{3})ogue(?=s?$)", "og"),
        (r"([aeiou][^aeiou]*[aei]l)l(?=(?:er|or|ing|ist)s?$|ed$)", r"\1"),  # traveller
        (r"(?<=[aio]l)l(?=ments?$|ful)", ""),  # enrollment
    ]
]


def fold(text: str) -> str:
    """Lower the case and drop accents from Latin letters. Other scripts keep their marks.

    >>> fold("Crème BRÛLÉE")
    'creme brulee'
    """
    if text.isascii():
        return text.lower()
    plain = unicodedata.normalize("NFKD", text.translate(_LETTERS)).casefold()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", plain).translate(_LETTERS))


def singular_acronyms(text: str) -> str:
    """Take the plural's s off each acronym, before `fold` hides which words are acronyms.

    >>> singular_acronyms("APIs for GPUs on K8s")
    'API for GPU on K8s'
    """
    return _ACRONYM_S.sub("", text)


@lru_cache(maxsize=1 << 15)
def spelling_key(word: str) -> str:
    """Give a key that all spellings of one word share. It isn't always a word itself.

    >>> spelling_key("Colour") == spelling_key("color")
    True
    """
    word = fold(word)
    word = _WORDS.get(word) or _STEM.sub(lambda match: _STEMS[match[0]], word)
    for pattern, american in _PATTERNS:
        word = pattern.sub(american, word)
    return word
