"""Short ways to write trees, for scenes that test the engine apart from the grammar."""

from fcbtool.abilities import tree as t
from fcbtool.abilities.walk import walk
from fcbtool.cards.traits import trait
from tests import scenes

STAGED = []  # every node in any scene built here, for the test that no word of the tree goes untested


def scene(*args, **more):
    fight = scenes.scene(*args, **more)
    for printed in fight.game.matchup.printed_cards:
        STAGED.extend(walk(printed.card.rules))
    return fight


def n(value):
    return t.Fixed(value)


def mine(zone="field", *filters):
    return _zone(zone, "you", filters)


def theirs(zone="field", *filters):
    return _zone(zone, "opponent", filters)


def _zone(zone, whose, filters):
    return t.Only(t.Zone(zone, whose), t.AllOf(filters)) if filters else t.Zone(zone, whose)


def steps(*parts):
    return t.Steps(parts)


def heal(amount=1):
    return t.Life("you", "gain", n(amount) if isinstance(amount, int) else amount)


def some(cards):
    return t.Compare(t.Count(cards), ">=", n(1))


def does(*effects, counter=False, **more):
    return scenes.spell(t.OnCast(steps(*effects), counter), **more)


def always(cards, *changes, condition=None, **more):
    return t.Static(t.Affect(cards, changes), condition, **more)


def give(cards, *changes, until="turn", condition=None):
    return t.Apply(t.Affect(cards, changes), until, condition)


def plus(stat, amount):
    return t.Alter(stat, "add", n(amount))


def when(kind, effect, zones=("field",), limit=None, **event):
    return t.Triggered((t.Event(kind, **event),), effect, zones=zones, limit=limit)


def standing_rule(*rules):
    """A Set spell, to be laid on the field."""
    return scenes.spell(t.Keyword("set"), *rules)


MONSTER = trait("type", "monster")
DRAGON = trait("attribute", "Dragon")
EVENT = t.Ref("event")
PAWN = scenes.monster("1000/1/1000", name="Pawn")
DRAKE = scenes.monster("4000/2/3000", name="Red Drake", level=2, attributes=["Dragon", "Fire"])
KILL = does(t.Destroy(t.Pick(theirs("field", MONSTER))), counter=True, name="Kill")
BLOCK = scenes.spell(t.Requirement(t.InBattle("you_attacked")), t.OnCast(t.Cancel("attack"), True), name="Block")
