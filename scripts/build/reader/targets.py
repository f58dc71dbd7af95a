"""What the reader may answer for a sentence, with either of its nouns taken as the head."""

from collections.abc import Sequence

from nounsense.meanings.predicates import NAMES
from nounsense.training.examples import NEUTRAL
from scripts.build.reader.rewrites import Lesson

# NONE comes first in each block, which is where the served reader looks for it.
BLOCKS = {
    "relation": [NEUTRAL, "ABOUT", "AGENT", "BE", "HAVE", "IN", "INSTRUMENT"],
    "stated": [NEUTRAL, *NAMES],
    "denied": [NEUTRAL, *NAMES],
}
SIZES = {name: len(labels) for name, labels in BLOCKS.items()}
# Where a sentence says that A is so related to B, it says one of these of B and A.
_CONVERSES = {
    "is": "is",
    "resembles": "resembles NONE",
    "made_of": "part_of NONE",
    "consists_of": "part_of",
    "part_of": "has consists_of",
    "has": "part_of property_of located_in belongs_to happens_to",
    "property_of": "has",
    "belongs_to": "has NONE",
    "located_in": "holds has",
    "holds": "located_in",
    "during": "time_of NONE",
    "time_of": "during",
    "comes_from": "produces NONE",
    "done_by": "produces acts_on NONE",
    "produces": "comes_from done_by caused_by",
    "causes": "caused_by",
    "caused_by": "causes",
    "uses": "used_for meant_for NONE",
    "used_for": "uses NONE",
    "acts_on": "uses done_by NONE",
    "happens_to": "has NONE",
    "meant_for": "uses NONE",
    "works_for": "has NONE",
}


def allowed(lesson: Lesson) -> list[list[bool]]:
    """Mark the right answers of each block: with the first noun as head, then with the second."""
    relations = [lesson.relation] if lesson.relation else BLOCKS["relation"][1:]
    forward = [relations, lesson.stated or [NEUTRAL], lesson.denied or [NEUTRAL]]
    backward = [relations, _converses(lesson.stated), _converses(lesson.denied)]
    if lesson.relation != NEUTRAL and not lesson.stated:  # it may state any, the other way round
        backward[1] = BLOCKS["stated"]
    return [
        [
            label in right
            for labels, right in zip(BLOCKS.values(), way, strict=True)
            for label in labels
        ]
        for way in ((forward, backward) if lesson.head_first else (backward, forward))
    ]


def _converses(predicates: Sequence[str]) -> list[str]:
    return [
        one for name in predicates or [NEUTRAL] for one in _CONVERSES.get(name, NEUTRAL).split()
    ]
