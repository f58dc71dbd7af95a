"""Rewrite labelled sentences into kinds that are scarce: denials, contrasts and two clauses."""

import random
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from nounsense.training.examples import NEUTRAL

_DENIALS, _JOINED, _WITH_COMPOUND = 1_300, 1_900, 0.14
_NOT_PLAIN = re.compile(r"[,;:?]|n't|\b(no|not|never|and|but|only|nothing|without)\b", re.I)
_DO = {"VBZ": "does", "VBP": "do", "VBD": "did"}


class Lesson(NamedTuple):
    """`parts` are as `cut` gives them. One of `stated` is stated, and one of `denied` denied."""

    parts: Sequence[str]
    head_first: bool = True
    relation: str = NEUTRAL
    stated: Sequence[str] = ()
    denied: Sequence[str] = ()


def with_compound(lesson: Lesson, modifier: str, chance: random.Random) -> Lesson:
    """Now and then, name the compound in full: "the oak box is made of oak"."""
    parts, at = list(lesson.parts), 0 if lesson.head_first else 2
    if chance.random() < _WITH_COMPOUND and re.search(r"\b(the|a|this|our) *$", parts[at], re.I):
        parts[at] += f" {modifier} "
    return lesson._replace(parts=parts)


def rewrites(lessons: Sequence[Lesson], chance: random.Random) -> list[Lesson]:
    import spacy

    plain = [
        lesson
        for lesson in lessons
        if lesson.stated and not lesson.denied and not _NOT_PLAIN.search(" ".join(lesson.parts))
        if len(lesson.parts[0].split()) < 2 and len(lesson.parts[4].split()) < 4
    ]
    texts = (f"{a} {b}{between}{c} {d}".strip() for (a, b, between, c, d), *_ in plain)
    parses = spacy.load("en_core_web_sm", exclude=["ner"]).pipe(texts)
    clauses = [
        (lesson, negated)
        for lesson, parse in zip(plain, parses, strict=True)
        if (negated := _negated(lesson, parse, chance))
    ]
    denials = [
        Lesson([*own.parts[:2], negated, *own.parts[3:]], own.head_first, denied=own.stated)
        for own, negated in chance.sample(clauses, min(_DENIALS, len(clauses)))
    ]
    forward = [clause for clause in clauses if clause[0].head_first]
    pairs = (chance.sample(forward, 2) for _ in range(_JOINED))
    return denials + [
        _joined(own, other, negated, chance)
        for (own, _), (other, negated) in pairs
        if set(own.stated).isdisjoint(other.stated)
    ]


def _negated(lesson: Lesson, parse: Any, chance: random.Random) -> str | None:
    """Negate the words between the nouns, if they start with the sentence's main verb."""
    word, _, rest = lesson.parts[2].strip().partition(" ")
    verb = parse[len(lesson.parts[0].split()) + len(lesson.parts[1].split())]
    if verb.text != word or verb.head.dep_ != "ROOT" or verb.tag_ not in (*_DO, "MD"):
        return None
    if verb.pos_ == "AUX":
        short = [f"{word}n't"] * 2 * (verb.tag_ != "MD")
        options = [f"{word} not", f"{word} not", f"{word} never", f"{word} no longer", *short]
    elif verb.dep_ == "ROOT":
        helper = _DO[verb.tag_]
        options = [f"{helper} not {verb.lemma_}", f"{helper}n't {verb.lemma_}"] * 2
        options += [f"never {word}", f"no longer {word}", f"cannot {verb.lemma_}"]
    else:
        return None
    return f" {chance.choice(options)} {rest} "


def _joined(own: Lesson, other: Lesson, negated: str, chance: random.Random) -> Lesson:
    """Set a clause beside another's wording, which is denied or is about some other noun."""
    before, head, says, modifier, _ = own.parts
    _, _, other_says, other_noun, _ = other.parts
    then = chance.choice([", it", "; it", ". It", " but", ", but it"])
    instead = chance.choice([", not", " and not", " rather than", " instead of"])
    stating, both = own, own._replace(denied=other.stated)
    denying = Lesson((), denied=own.stated)
    between, after, lesson = chance.choice(
        [
            (negated, f"{then}{says}{modifier}.", both),
            (negated, f"{then}{says}{modifier}.", both),
            (says, f"{then}{negated}{modifier}.", both),
            (f"{negated}{other_noun}{then}{says}", ".", stating),
            (f"{other_says}{other_noun} and{says}", ".", stating),
            (says, f"{then}{negated}{other_noun}.", stating),
            (says, f"{instead} {other_noun}.", stating),
            (f"{says}{other_noun}{instead} ", ".", denying),
            (negated, f"{then}{says}{other_noun}.", Lesson((), denied=other.stated)),
        ]
    )
    return lesson._replace(parts=[before, head, between, modifier, after])
