"""The tables. A change here needs a migration, and a new `REVISION`."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
)

REVISION = "0002"
metadata = MetaData()

sublanguages = Table(
    "sublanguages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("builtin", Boolean, nullable=False),
    Column("digest", Text, nullable=False),
    Column("restrictions", Integer, nullable=False),
    Column("senses", Integer, nullable=False),
)

# The allowed pairs of codes. A class is the synset that a cluster lies under.
code_pairs = Table(
    "code_pairs",
    metadata,
    Column("sublanguage_id", Integer, ForeignKey("sublanguages.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("dependency", Text, nullable=False),
    Column("head_code", Text, nullable=False),
    Column("dependent_code", Text, nullable=False),
    Column("head_class", Integer, nullable=False),
    Column("dependent_class", Integer, nullable=False),
    Column("count", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# A sense is a lemma and its WordNet 3.0 sense number. A code is a number and a role.
sense_codes = Table(
    "sense_codes",
    metadata,
    Column("sublanguage_id", Integer, ForeignKey("sublanguages.id"), primary_key=True),
    Column("role", SmallInteger, primary_key=True),
    Column("lemma", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("sense", SmallInteger, primary_key=True),
    Column("count", Integer, nullable=False),
    Column("share", Double, nullable=False),
    sqlite_with_rowid=False,
)

# A compound is kept as it was typed. Its lemmas are worked out on reading, so none can go stale.
glossary_entries = Table(
    "glossary_entries",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("compound", Text, nullable=False),
    Column("predicate", Text),
    Column("relation", Text),
    Column("paraphrase", Text),
    Column("note", Text),
    Column("ignored", Boolean, nullable=False),
)

# One row, which each change of the entries replaces. It's random, so a restored backup shows too.
glossary_version = Table("glossary_version", metadata, Column("token", Text, primary_key=True))
