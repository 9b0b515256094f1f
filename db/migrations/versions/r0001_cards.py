"""The cards, and what the catalog remembers about itself."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    texts = (
        "name type worlds attributes text numbers aliases sets source lists abilities support keywords does"
        " folded_names name_keys folded_text folded_attributes world_keys folded_numbers folded_sets"
    )
    op.create_table(
        "card",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Integer) for name in ("level", "power", "atk", "defense")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("gauge", "life")),
        *(sa.Column(name, sa.String, nullable=False) for name in texts.split()),
    )
    op.create_table(
        "setting", sa.Column("key", sa.String, primary_key=True), sa.Column("value", sa.String, nullable=False)
    )
