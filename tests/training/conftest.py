import itertools

import pytest

NOUNS = {
    "material": ("steel wood glass cotton rubber copper", "knife table bowl shirt"),
    "place": ("forest city garden desert mountain harbor", "hut hotel path cafe"),
    "topic": ("history physics tax war travel music", "book lecture essay debate"),
}
SENTENCES = {
    "material": "The {head} is made of {modifier}.",
    "place": "The {head} stands in the {modifier}.",
    "topic": "The {head} is about {modifier}.",
}


@pytest.fixture(scope="session")
def rows():
    """Model-written rows: modifier, head, relation, context."""
    return [
        (modifier, head, label, SENTENCES[label].format(modifier=modifier, head=head))
        for label, (modifiers, heads) in NOUNS.items()
        for modifier, head in itertools.product(modifiers.split(), heads.split())
    ]


@pytest.fixture
def write_table(tmp_path):
    def write(rows, header="modifier,head,relation,context", name="labels.csv"):
        width = header.count(",") + 1
        (tmp_path / name).write_text("\n".join([header, *(",".join(row[:width]) for row in rows)]))
        return tmp_path / name

    return write
