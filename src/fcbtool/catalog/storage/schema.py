"""The tables. A change here needs a migration in db/migrations, and its revision in `database.REVISIONS`."""

from sqlmodel import Field, SQLModel


class CardRecord(SQLModel, table=True):
    """Lists are kept one item to a line. From `abilities` on, all is worked out from what stands before it."""

    __tablename__ = "card"

    id: int | None = Field(default=None, primary_key=True)
    name: str
    type: str
    worlds: str
    attributes: str
    level: int | None
    power: int | None
    atk: int | None
    defense: int | None
    text: str
    numbers: str
    aliases: str
    sets: str
    source: str
    lists: str
    doubts: str
    extras: str
    likely_era: str
    abilities: str
    gauge: int
    life: int
    support: str
    keywords: str
    does: str
    folded_names: str
    name_keys: str
    folded_text: str
    folded_attributes: str
    world_keys: str
    folded_numbers: str
    folded_sets: str


class Setting(SQLModel, table=True):
    __tablename__ = "setting"

    key: str = Field(primary_key=True)
    value: str
