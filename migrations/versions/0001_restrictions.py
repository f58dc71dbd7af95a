"""Create the tables of sublanguages, code pairs and sense codes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "sublanguages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("builtin", sa.Boolean, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("restrictions", sa.Integer, nullable=False),
        sa.Column("senses", sa.Integer, nullable=False),
    )
    op.create_table(
        "code_pairs",
        sa.Column("sublanguage_id", sa.Integer, sa.ForeignKey("sublanguages.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("dependency", sa.Text, nullable=False),
        sa.Column("head_code", sa.Text, nullable=False),
        sa.Column("dependent_code", sa.Text, nullable=False),
        sa.Column("head_class", sa.Integer, nullable=False),
        sa.Column("dependent_class", sa.Integer, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sense_codes",
        sa.Column("sublanguage_id", sa.Integer, sa.ForeignKey("sublanguages.id"), primary_key=True),
        sa.Column("role", sa.SmallInteger, primary_key=True),
        sa.Column("lemma", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("sense", sa.SmallInteger, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
        sa.Column("share", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )


def downgrade() -> None:
    for table in ("sense_codes", "code_pairs", "sublanguages"):
        op.drop_table(table)
