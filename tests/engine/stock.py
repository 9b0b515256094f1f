"""Invented cards that many scenes use."""

from tests.scenes import monster, spell

GRUNT = monster("3000/2/3000", name="Grunt")
STUDY = spell("Draw a card.", name="Study")
SHIELD = spell("You may only cast this card during an attack on your opponent's turn.", "[Counter] Nullify the attack.")
NULLIFIER = spell(
    "You may only cast this card when your opponent casts a spell.",
    "[Counter] Nullify the spell cast by your opponent.",
)
CALL_NULLIFIER = spell("You may only cast this card when your opponent calls a monster.", "[Counter] Nullify the call.")
BOUNCE = spell("[Counter] Return a monster on the field to its owner's hand.", name="Bounce")
ZAP = spell("[Counter] Destroy a monster on your opponent's field.", name="Zap")
SMITE = spell("Destroy a monster on your opponent's field.", name="Smite")
DRAIN = spell("[Counter] Put a card from your opponent's gauge into his or her drop zone.", name="Drain")
GOLEM = monster("1000/1/1000", "[Soulguard]", name="Golem")
PIERCER = monster("5000/2/1000", "[Penetrate]", name="Piercer")
