"""The thirty directed predicates, each read as *head predicate modifier*."""

from typing import NamedTuple


class Predicate(NamedTuple):
    """`definition` completes "the head …".

    `wordings` are its plain wordings, the usual one first. Each stands between the head and the
    modifier, and "that" and a verb agree with the head.
    """

    definition: str
    example: str
    wordings: tuple[str, ...] = ()


_ROWS = """\
is            | is also the modifier, or serves as it | woman driver | that be
resembles     | is like the modifier | balloon sleeve | like
made_of       | has the modifier as material or main ingredient | steel knife | made of, made with
consists_of   | is a group, series or amount of the modifier | star cluster | of
part_of       | is a part, member or stage of the modifier | car door | of, in, on
has           | has the modifier as a part, feature or condition | camera phone | with
property_of   | is an attribute, measure, name or state of the modifier | street name | of, for
belongs_to    | is owned or held by the modifier | family estate | of
located_in    | is or happens in the place that the modifier names | forest hut | in, on, at
holds         | is a container, store or site of the modifier | water bottle | that hold, for
during        | happens or is used at the time of the modifier | morning coffee | during, in, at, on
time_of       | is the time of the modifier | harvest season | of, for
comes_from    | is taken or derived from the modifier | olive oil | from
done_by       | is done, made or issued by the modifier | student protest | by, from
produces      | makes or supplies the modifier | car factory | that produce
causes        | brings about the modifier | flu virus | that cause
caused_by     | results from the modifier | storm damage | caused by, from
counters      | prevents, treats or protects from the modifier | cancer drug | against
uses          | works by the modifier, or is done with it | laser printer | that use, with, by
used_for      | serves the activity or purpose that the modifier names | running shoes | for
acts_on       | is a tool or doer whose object is the modifier | bread knife | for, of
happens_to    | is an act or event that the modifier undergoes | engine failure | of, in, to
meant_for     | is for the modifier as its user, or goes with it | baby oil | for
about         | has the modifier as its topic, or depicts it | history book | about, on, of
deals_in      | sells the modifier, or works in its field | shoe shop | that deal in, in
works_for     | is employed by the modifier | company lawyer | that work for
paid_for      | is money paid for or on the modifier | entrance fee | for, on
named         | bears the modifier as its brand or name | Puma trainers |
described_as  | has the modifier as its quality, colour or size | black dress | that be
idiom         | forms a whole with the modifier that its parts don't explain | hot dog |
"""
PREDICATES = {
    name: Predicate(definition, example, tuple(filter(None, wordings.split(", "))))
    for name, definition, example, wordings in (
        map(str.strip, row.split("|")) for row in _ROWS.splitlines()
    )
}
DEFINITIONS = {
    name: f"The head {own.definition}: {own.example}." for name, own in PREDICATES.items()
}
NAMES = list(PREDICATES)
NUMBERS = {name: number for number, name in enumerate(NAMES)}
