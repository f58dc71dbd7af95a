"""The ways of linking a head to its modifier, and the plain one for each relation."""

from typing import NamedTuple

from nounsense.meanings.grammar import Reading, third_person

ONE, KIND, MATERIAL, PLACE = Reading
_NOT_ALONE = ("be like", "be a ", "be the ", "be worth", "be part")


class Wording(NamedTuple):
    """`verb` completes "head that ... modifier". With `PLACE`, it lacks its preposition."""

    verb: str
    reading: Reading

    def link(self, plural: bool) -> str:
        """Give the words between the two nouns, with their spaces.

        >>> Wording("be made of", MATERIAL).link(False), Wording("carry", KIND).link(False)
        (' made of ', ' that carries ')
        """
        verb, space, rest = self.verb.partition(" ")
        if (
            verb == "be"
            and (rest or self.reading is PLACE)
            and not self.verb.startswith(_NOT_ALONE)
        ):
            return f"{space}{rest} "
        finite = third_person(verb) if not plural else "are" if verb == "be" else verb
        return f" that {finite}{space}{rest} "


# A wording that starts with one of these claims little beyond the relation itself.
GENERAL_VERBS = frozenset(
    {"be", "belong", "come", "concern", "consist", "contain", "have", "involve", "occur", "use"}
)
PLAIN = {
    "BE": Wording("be", ONE),
    "HAVE": Wording("be of", ONE),
    "IN": Wording("be", PLACE),
    "AGENT": Wording("involve", KIND),
    "INSTRUMENT": Wording("be used for", KIND),
    "ABOUT": Wording("be about", KIND),
}

# Tratz's relations have a direction, so few verbs fit each. The first is the plain wording.
_FINE: dict[str, tuple[Reading, *tuple[str, ...]]] = {
    "ADJ-LIKE_NOUN": (MATERIAL, "be described as"),
    "AMOUNT-OF": (KIND, "be of"),
    "CONTAIN": (KIND, "contain", "hold", "carry", "store"),
    "CREATE-PROVIDE-GENERATE-SELL": (KIND, "provide", "produce", "make", "sell", "cause", "supply"),
    "CREATOR-PROVIDER-CAUSE_OF": (KIND, "come from", "be caused by", "be made by", "be issued by"),
    "EMPLOYER": (ONE, "work for"),
    "EQUATIVE": (ONE, "be"),
    "EXPERIENCER-OF-EXPERIENCE": (KIND, "be felt by"),
    "JUSTIFICATION": (KIND, "be on the grounds of"),
    "LOCATION": (PLACE, "be", "be found", "occur", "live", "work"),
    "MEANS": (KIND, "use"),
    "MEASURE": (KIND, "be measured in"),
    "MITIGATE&OPPOSE": (KIND, "act against", "prevent", "treat", "reduce"),
    "OBJECTIVE": (KIND, "be of"),
    "OBTAIN&ACCESS&SEEK": (KIND, "be aimed at getting"),
    "ORGANIZE&SUPERVISE&AUTHORITY": (ONE, "oversee", "manage", "lead", "run", "govern"),
    "OTHER": (KIND, "be related to"),
    "OWNER-USER": (ONE, "belong to", "be used by", "be owned by"),
    "PART&MEMBER_OF_COLLECTION&CONFIG&SERIES": (KIND, "consist of"),
    "PARTIAL_ATTRIBUTE_TRANSFER": (ONE, "be like", "look like", "act as"),
    "PERFORM&ENGAGE_IN": (KIND, "be for", "engage in", "be used for", "carry out", "provide"),
    "PURPOSE": (KIND, "be for", "be used for"),
    "RELATIONAL-NOUN-COMPLEMENT": (ONE, "be of"),
    "SUBJECT": (KIND, "be by"),
    "SUBSTANCE-MATERIAL-INGREDIENT": (MATERIAL, "be made of", "be made from", "contain"),
    "TIME-OF1": (PLACE, "be", "occur"),
    "TIME-OF2": (KIND, "be the time of"),
    "TOPIC": (KIND, "be about"),
    "TOPIC_OF_COGNITION&EMOTION": (KIND, "be focused on"),
    "TOPIC_OF_EXPERT": (KIND, "specialize in", "study"),
    "USER_RECIPIENT": (KIND, "be meant for", "be used by", "be given to"),
    "VARIETY&GENUS_OF": (KIND, "be of"),
    "WHOLE+ATTRIBUTE&FEATURE&QUALITY_VALUE_IS_CHARACTERISTIC_OF": (KIND, "be typical of"),
    "WHOLE+PART_OR_MEMBER_OF": (ONE, "be of"),
}
FINE = {name: [Wording(verb, row[0]) for verb in row[1:]] for name, row in _FINE.items()}
# These relations link nothing, so their wordings hold the whole compound.
WHOLE = {
    "LEXICALIZED": "{modifier} {head} as a fixed expression",
    "PERSONAL_NAME": "person named {Modifier} {Head}",
    "PERSONAL_TITLE": "{Head}, who has the title {Modifier}",
}
