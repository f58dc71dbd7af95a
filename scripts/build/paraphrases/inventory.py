"""Gather the verbs that may paraphrase each relation, from the model-labelled compounds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from nounsense.meanings.grammar import Reading
from nounsense.meanings.verbs import Pair
from nounsense.meanings.wordings import FINE, PLAIN, Wording

PLACE_PREPOSITIONS = ("in", "on", "at", "during")
Verb = tuple[str, bool]  # its words, and whether the modifier supplies a preposition of place

_LEAST_USES = 3
# The rules under which the modifier is one thing. Under the others it stands for its kind.
_RULES_OF_ONE = frozenset(["B1", "B3", "H1", "H3", "H4", "H5", "H8", "I1", "I3", "O2"])
_PLACE_VERBS = frozenset(
    [
        "be",
        "be done",
        "be eaten",
        "be found",
        "be grown",
        "be held",
        "be located",
        "be made",
        "appear",
        "grow",
        "happen",
        "lie",
        "live",
        "occur",
        "stand",
        "take place",
        "work",
    ]
)
_SAME = {
    **dict.fromkeys(("be part of", "be a property of", "characterize", "be the end of"), "be of"),
    "be a form of": "be",
    "be used to": "be used for",
    "happen": "occur",
    "lie to": "be near",
    "practise": "practice",
}
_READINGS = {
    **dict.fromkeys(("be made of", "be made from", "be made with", "taste of"), Reading.MATERIAL),
    **dict.fromkeys(("have", "belong to", "work for", "lead", "run", "act as"), Reading.ONE),
    **dict.fromkeys(("consist of", "contain", "include", "be used for"), Reading.KIND),
}


class Labelled(NamedTuple):
    pair: Pair
    relation: str
    rule: str
    verb: str


def normalise(verb: str) -> Verb:
    """Merge the verbs that are written the same way, and take off a preposition of place."""
    start, _, last = verb.rpartition(" ")
    if last in PLACE_PREPOSITIONS and start in _PLACE_VERBS:
        return _SAME.get(start, start), True
    return _SAME.get(verb, verb), False


def verb_of(wording: Wording) -> Verb:
    return wording.verb, wording.reading is Reading.PLACE


@dataclass(frozen=True)
class Inventory:
    """`wordings` gives each relation's, with the plain one first. `verbs` numbers their verbs."""

    wordings: dict[str, list[Wording]]
    verbs: dict[Verb, int]

    @classmethod
    def gather(cls, examples: Sequence[Labelled]) -> Self:
        rules: defaultdict[tuple[str, Verb], Counter[str]] = defaultdict(Counter)
        for example in examples:
            rules[example.relation, normalise(example.verb)][example.rule] += 1
        wordings = {relation: [plain] for relation, plain in PLAIN.items()}
        for (relation, verb), counts in sorted(rules.items()):
            if counts.total() >= _LEAST_USES and verb != verb_of(PLAIN[relation]):
                one = 2 * sum(counts[rule] for rule in _RULES_OF_ONE) > counts.total()
                reading = _READINGS.get(verb[0], Reading.ONE if one else Reading.KIND)
                wordings[relation].append(Wording(verb[0], Reading.PLACE if verb[1] else reading))
        wordings |= FINE
        verbs = sorted({verb_of(wording) for each in wordings.values() for wording in each})
        return cls(wordings, {verb: number for number, verb in enumerate(verbs)})
