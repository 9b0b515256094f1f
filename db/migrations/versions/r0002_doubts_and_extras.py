"""A card's doubtful stats, and the user's own columns."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("doubts", "extras"):
        op.add_column("card", sa.Column(name, sa.String, nullable=False, server_default=""))
