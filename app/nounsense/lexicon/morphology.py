"""WordNet's rules for taking an inflection off a word: see morphy(7WN)."""

_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


def stems(word: str, pos: str) -> list[str]:
    """List what `word` could be an inflection of, whether or not those are words.

    >>> stems("boxes", "n")
    ['boxe', 'box']
    """
    if pos == "n" and (word.endswith("ss") or len(word) <= 2):
        return []
    return [word[: -len(ending)] + base for ending, base in _RULES[pos] if word.endswith(ending)]
