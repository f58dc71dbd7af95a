"""Create the glossary's tables."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "glossary_entries",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("compound", sa.Text, nullable=False),
        sa.Column("predicate", sa.Text),
        sa.Column("relation", sa.Text),
        sa.Column("paraphrase", sa.Text),
        sa.Column("note", sa.Text),
        sa.Column("ignored", sa.Boolean, nullable=False),
    )
    op.create_table("glossary_version", sa.Column("token", sa.Text, primary_key=True))


def downgrade() -> None:
    for table in ("glossary_version", "glossary_entries"):
        op.drop_table(table)
