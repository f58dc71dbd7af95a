"""Look a noun up in a model's vocabulary."""

from collections.abc import Mapping, Sequence


def numbered(nouns: Sequence[str]) -> dict[str, int]:
    return dict(zip(nouns, range(len(nouns)), strict=True))


def find_noun(numbers: Mapping[str, int], noun: str) -> int:
    """Give the number of a noun, its last word, or that word's singular ("arms"), or -1."""
    number = numbers.get(noun)
    if number is None:
        last = noun.rpartition(" ")[2]
        return numbers.get(last, numbers.get(last.removesuffix("s"), -1))
    return number


def find_nouns(numbers: Mapping[str, int], nouns: Sequence[str]) -> list[int]:
    return [numbers[noun] if noun in numbers else find_noun(numbers, noun) for noun in nouns]
