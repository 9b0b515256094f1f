"""Set positions, each with a forced win or a forced defence of its own kind, and the proof that a policy finds it."""

from dataclasses import dataclass

from fcbtool.policies.match import seat
from tests.scenes import impact, impact_monster, item, monster, placed, scene, side, spell

ON_ATTACK = "You may only cast this card during an attack on your opponent's turn."


@dataclass
class Position:
    """`goal` is "win" this turn, "survive" the opponent's turn under way, or "prepare" to survive their next one."""

    goal: str
    you: dict
    opponent: dict
    rules: str = "basic"
    phase: str = "main"


def solves(policy, position):
    """Whether the policy reaches the goal against every line that the opponent has."""
    player = 1 if position.goal == "survive" else 0
    sides = (position.opponent, position.you) if player else (position.you, position.opponent)
    start = scene(*sides, rules=position.rules, phase=position.phase, pause=False).game
    last_turn = 4 if position.goal == "prepare" else 3

    def holds(game):
        while not game.over and game.turn <= last_turn:
            if game.decision.player != player:
                return all(holds(after(game, index)) for index in range(len(game.decision.options)))
            game.choose(policy.choose(seat(policy, game, player, 0, 0)))
        ended = game.over and game.turn <= last_turn
        return ended and game.winner == player if position.goal == "win" else not ended or game.winner == player

    return holds(start)


def after(game, index):
    game = game.copy()
    game.choose(index)
    return game


def win(you, opponent, **more):
    return Position("win", you, opponent, **more)


def survive(you, opponent, **more):
    return Position("survive", you, opponent, **more)


def prepare(you, opponent, **more):
    return Position("prepare", you, opponent, **more)


def wins():
    wall, fodder = monster("1000/1/9000", level=2), monster("1000/1/1000")
    return {
        "ignore a tempting monster": win(
            side(left=monster("9000/2/1000")), side(life=2, left=monster("9000/4/5000", "[Double Attack]", level=3))
        ),
        "break the center with the low ATK": win(
            side(left=monster("5000/3/1000"), right=monster("5000/1/1000")), side(life=3, center=monster("1000/1/4000"))
        ),
        "link to break the center": win(
            side(left=monster("3000/1/1000"), center=monster("3000/1/1000"), right=monster("1000/3/1000")),
            side(life=3, center=monster("1000/1/6000")),
        ),
        "break the center with Penetrate": win(
            side(left=monster("5000/2/1000", "[Penetrate]"), right=monster("5000/1/1000")),
            side(life=3, center=monster("1000/1/5000")),
        ),
        "link twice over with Double Attack": win(
            side(left=monster("3000/3/1000", "[Double Attack]"), right=monster("3000/1/1000")),
            side(life=3, center=monster("1000/1/6000")),
        ),
        "wear Soulguard down": win(
            side(left=monster("3000/1/1000"), center=monster("3000/1/1000"), right=monster("3000/2/1000")),
            side(life=2, center=placed(monster("1000/1/3000", "[Soulguard]"), soul=1)),
        ),
        "link past an item's DEF": win(
            side(left=monster("3000/1/1000"), right=monster("3000/1/1000")), side(life=2, item=item("1000/1/5000"))
        ),
        "attack singly against one shield": win(
            side(left=monster("3000/2/1000"), right=monster("3000/2/1000")),
            side(life=2, hand=[spell(ON_ATTACK, "[Counter] Nullify the attack.")]),
        ),
        "destroy a Lifelink monster": win(
            side(left=monster("3000/1/1000")), side(life=3, right=monster("1000/1/1000", "[Lifelink 3]"))
        ),
        "call for ATK and not for size": win(
            side(hand=[monster("9000/2/9000", level=3), monster("1000/3/1000")]), side(life=3)
        ),
        "call for the power that breaks the center": win(
            side(left=monster("1000/3/1000"), hand=[monster("2000/3/8000", level=2), monster("6000/1/1000", level=2)]),
            side(life=3, center=monster("1000/1/6000")),
        ),
        "call over a better monster": win(
            side(left=monster("9000/2/9000", level=3), hand=[monster("1000/3/1000")]), side(life=3)
        ),
        "keep the center open for the item": win(
            side(life=1, item=item("3000/1"), hand=[monster("1000/1/9000")]), side(life=2)
        ),
        "equip for the last point": win(
            side(left=fodder, hand=[item("1000/1", "[Equip Cost] Pay 2 life.")]), side(life=2)
        ),
        "move out of the item's way": win(
            side(center=monster("1000/1/6000", "[Move]"), item=item("3000/2")), side(life=3)
        ),
        "destroy the center and not the bigger monster": win(
            side(left=monster("1000/2/1000"), hand=[spell("Destroy a monster on your opponent's field.")]),
            side(life=2, center=monster("1000/1/2000"), left=monster("9000/3/9000", level=2)),
        ),
        "return the center to hand": win(
            side(left=monster("1000/2/1000"), hand=[spell("Return a monster on the field to its owner's hand.")]),
            side(life=2, center=wall),
        ),
        "spend the gauge on burn and not on a call": win(
            side(
                gauge=2,
                hand=[
                    monster("9000/1/9000", "[Call Cost] Pay 2 gauge.", level=3),
                    spell("[Cast Cost] Pay 2 gauge.", "Deal 2 damage to your opponent."),
                ],
            ),
            side(life=2),
        ),
        "save the gauge for an impact": win(
            side(
                gauge=4,
                left=monster("1000/2/1000"),
                hand=[
                    monster("8000/2/8000", "[Call Cost] Pay 2 gauge.", level=2),
                    impact(
                        "You may only cast this card if your opponent has 4 life or less.",
                        "[Cast Cost] Pay 4 gauge.",
                        "Deal 4 damage to your opponent!",
                    ),
                ],
            ),
            side(life=6),
        ),
        "gain gauge to pay for the call": win(
            side(
                hand=[
                    monster("3000/3/1000", "[Call Cost] Pay 2 gauge."),
                    spell("Put the top two cards of your deck into your gauge."),
                ]
            ),
            side(life=3),
        ),
        "raise ATK with a spell": win(
            side(left=fodder, hand=[spell("Choose a monster on your field, and for this turn, give it critical+2.")]),
            side(life=3),
        ),
        "give Penetrate to the one that can use it": win(
            side(
                left=monster("1000/1/1000"),
                right=monster("6000/3/1000"),
                hand=[spell("Choose a monster on your field, and for this turn, give it [Penetrate].")],
            ),
            side(life=3, center=monster("1000/1/6000")),
        ),
        "weaken the center": win(
            side(
                left=monster("3000/1/1000"),
                right=monster("1000/2/1000"),
                hand=[spell("Choose a monster on your opponent's field, and for this turn, give it defense-6000.")],
            ),
            side(life=2, center=wall),
        ),
        "call for the entry's effect": win(
            side(
                hand=[
                    monster("9000/3/9000", level=3),
                    monster("1000/1/1000", "When this card enters the field, deal 1 damage to your opponent."),
                ]
            ),
            side(life=1, center=monster("1000/1/12000")),
        ),
        "use an Act again and again": win(
            side(
                gauge=3,
                left=monster("0/0/1000", "[Act] You may pay 1 gauge. If you do, deal 1 damage to your opponent."),
            ),
            side(life=3, center=wall),
        ),
        "slip past the center": win(
            side(
                gauge=1,
                left=monster(
                    "1000/2/1000",
                    "[Act] You may pay 1 gauge. If you do, for this turn, this card can attack your opponent even if "
                    "there is a monster in your opponent's center!",
                ),
            ),
            side(life=2, center=wall),
        ),
        "stand an attacker again": win(
            side(left=monster("1000/2/1000"), hand=[spell("[Counter] [Stand] a monster on your field.")]), side(life=4)
        ),
        "finish with an impact monster": win(
            side(gauge=1, left=fodder, hand=[impact_monster("1000/2/1000", "[Call Cost] Pay 1 gauge.")]), side(life=3)
        ),
        "empty their deck": win(
            side(
                hand=[
                    spell(
                        "[Cast Cost] Pay 5 life.",
                        "Put the top three cards of your opponent's deck into his or her drop zone.",
                    )
                ]
            ),
            side(padding=3),
        ),
    }


def defences():
    shield = spell(ON_ATTACK, "[Counter] Nullify the attack.")
    small, big = monster("3000/1/3000"), monster("3000/3/3000")
    return {
        "shield the lethal hit": survive(side(life=3, hand=[shield]), side(left=big)),
        "keep the shield for the bigger hit": survive(
            side(life=3, hand=[shield]), side(left=monster("3000/2/3000"), right=big)
        ),
        "reduce the damage": survive(
            side(
                life=2,
                hand=[spell("[Counter] The next time damage would be dealt to you this turn, it is reduced by 2.")],
            ),
            side(left=big),
        ),
        "destroy the attacker": survive(
            side(life=3, hand=[spell("[Counter] Destroy a monster on your opponent's field.")]),
            side(left=big, right=small),
        ),
        "gain life in time": survive(
            side(life=3, hand=[spell("[Counter] You gain 1 life.")]), side(left=big), phase="attack"
        ),
        "move into the center": survive(side(life=1, left=monster("1000/1/1000", "[Move]")), side(left=big)),
        "guard with the soul": survive(
            side(life=1, center=placed(monster("1000/1/1000", "[Soulguard]"), soul=1)), side(left=big, right=small)
        ),
        "raise the center's DEF against Penetrate": survive(
            side(
                life=2,
                center=monster("1000/1/3000"),
                hand=[spell("[Counter] Choose a monster in battle, and for this battle, give it defense+3000.")],
            ),
            side(left=monster("4000/2/1000", "[Penetrate]")),
        ),
        "counterattack a double attacker": survive(
            side(life=1, center=placed(monster("5000/1/1000", "[Counterattack]", "[Soulguard]"), soul=1)),
            side(left=monster("3000/2/3000", "[Triple Attack]")),
        ),
        "nullify the burn": survive(
            side(
                life=2,
                hand=[
                    spell(
                        "You may only cast this card when your opponent casts a spell.",
                        "[Counter] Nullify the spell cast by your opponent.",
                    )
                ],
            ),
            side(hand=[spell("Deal 2 damage to your opponent.")]),
            rules="official-2014",
        ),
        "use both shields where the rules allow": survive(
            side(life=2, hand=[shield, shield]), side(left=monster("3000/2/3000"), right=big), rules="official-2018"
        ),
        "guard the center and give up the item's swing": prepare(
            side(life=2, item=item("1000/2"), hand=[monster("1000/1/4000")]), side(left=monster("3000/3/6000"))
        ),
        "destroy the monster that would win": prepare(
            side(life=3, left=monster("3000/3/1000")), side(right=monster("0/3/3000"))
        ),
        "make the buddy call for its life": prepare(
            side(life=1, buddy=(buddy := monster("0/1/1000")), hand=[buddy]),
            side(hand=[spell("Deal 1 damage to your opponent.")]),
        ),
        "keep the gauge for the shield": prepare(
            side(
                life=2,
                gauge=1,
                hand=[
                    spell(ON_ATTACK, "[Cast Cost] Pay 1 gauge.", "[Counter] Nullify the attack."),
                    spell("[Cast Cost] Pay 1 gauge.", "Deal 1 damage to your opponent."),
                ],
            ),
            side(left=big),
        ),
    }


def positions():
    return wins() | defences()
