import pytest

from nounsense.reading.phrases.bracketing import _trees


def brackets(phrase):
    parts = iter(phrase.parts)
    sides = [brackets(next(parts)) if " " in s else s for s in (phrase.modifier, phrase.head)]
    return f"[{' '.join(sides)}]"


@pytest.mark.parametrize(
    "tree",
    [
        "[[olive oil] bottle]",
        "[glass [water bottle]]",
        "[[hot dog] bun]",
        "[wooden [kitchen table]]",
        "[[new york] [police officer]]",
        "[[stainless steel] [water bottle]]",
        "[[[health care] reform] bill]",
    ],
)
def test_bracketing(reader, tree):
    assert brackets(reader.read(tree.replace("[", "").replace("]", ""))) == tree


def test_the_caller_can_fix_the_top_split(reader):
    assert brackets(reader.read(modifier="olive", head="oil bottles")) == "[olive [oil bottle]]"


def test_a_hyphen_among_spaces_is_a_bracket(reader):
    assert brackets(reader.read("glass-water bottle")) == "[[glass water] bottle]"
    assert brackets(reader.read("glass-water-bottle")) == "[glass [water bottle]]"


def test_each_part_has_its_own_flags(reader):
    phrase = reader.read("New York Taxis")
    assert phrase.flags == ()
    assert phrase.parts == (("new york", "new", "york", ("name",), (), False, ()),)


def test_all_trees_are_tried():
    assert [len(_trees(0, size)) for size in range(2, 7)] == [1, 2, 5, 14, 42]
