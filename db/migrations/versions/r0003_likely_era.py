"""The era of a card that has no set code."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("card", sa.Column("likely_era", sa.String, nullable=False, server_default=""))
