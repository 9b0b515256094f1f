"""An analysis in players' words: as a page for the terminal and the browser, and as data."""

from collections.abc import Iterator, Sequence
from typing import Final

from fcbtool.cli.match.board_view import pictured
from fcbtool.engine.game import Game
from fcbtool.lab.analysis.mistakes import Mistake
from fcbtool.lab.analysis.review import Review, Turn
from fcbtool.lab.running.log import Event, board
from fcbtool.language import tr, trn
from fcbtool.reports import analysis as web
from fcbtool.reports.page import Block, Chances, Listing, Moment, Page, Phrase, Words, odds
from fcbtool.watch import asking, sight, words
from fcbtool.watch.boards import as_seen
from fcbtool.watch.story import Line, Teller, deck_names, title

SHOWN: Final = 5
_PLAIN: Final = ("charge", "main", "attack", "final", "move")  # decisions whose options say what they are about


class Account:
    """`start` is the game's first event as it was logged. With a `viewer`, that fighter is "you".

    The viewer's own mistakes then come first.
    """

    def __init__(
        self, review: Review, start: Event, names: Sequence[str] | None = None, viewer: int | None = None
    ) -> None:
        self.review, self.start, self.names = review, start, names or deck_names(start)
        self.sight = review.players[0] if len(review.players) == 1 else None
        self.near = self.sight or viewer or 0  # the fighter whose chance is charted
        self.mistakes = sorted(review.mistakes, key=lambda mistake: mistake.choice.player != viewer)
        places = {id(event): at for at, event in enumerate(review.events)}
        teller = Teller(self.names, viewer if self.sight is None else self.sight)
        self.voice, self.story = teller.voice, [(places[id(line.event)], line) for line in teller.tell(review.events)]

    def as_json(self) -> dict[str, object]:
        review, deal = self.review, self.review.record.deal
        policies = self.start.get("policies") or [None, None]
        return {
            "game": deal.number,
            "seed": deal.seed,
            "rules": deal.rules.name,
            "practice": self.start.get("practice"),
            "finished": review.end.over,
            "winner": review.end.winner,
            "decks": [
                {
                    "name": deck.name,
                    "policy": policies[player],
                    "cost": round(review.cost(player), 4) if player in review.players else None,
                }
                for player, deck in enumerate(deal.decks)
            ],
            "chances": [
                {"turn": turn.number, "player": turn.player, "win_chance": round(turn.chance, 4)}
                for turn in review.turns
            ],
        }

    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "turn": mistake.choice.game.turn,
                "player": mistake.choice.player,
                "phase": mistake.choice.game.phase,
                "question": asking.question(mistake.choice.game),
                "played": _option(mistake, mistake.choice.played),
                "better": _option(mistake, mistake.better),
                "cost": round(mistake.cost, 4),
                "standard_error": round(mistake.error, 4),
                "win_chance": round(mistake.played_chance, 4),
                "better_chance": round(mistake.better_chance, 4),
                "missed_win": mistake.missed_win,
            }
            for mistake in self.review.mistakes
        ]

    def page(self, limit: int | None = SHOWN, illustrated: bool = False) -> Page:
        """A missed win is shown whatever the limit. Only an `illustrated` page has the boards, for the browser."""
        ranked = list(enumerate(self.mistakes, 1))
        shown = [(rank, one) for rank, one in ranked if limit is None or rank <= limit or one.missed_win]
        summary, chart = list(self._summary()), self._chart(shown)
        heading = tr("The choices that cost most")
        blocks: list[Block] = [Listing([("", line) for line in summary]), chart]
        for rank, mistake in shown:
            slip = self._slip(rank, mistake)
            lines: list[tuple[Phrase, Phrase]] = [("", Words(heading, "strong"))] * (rank == shown[0][0])
            lines += [(f"#{rank} ", (Words(f"{slip.where}: ", "strong"), Words(slip.cost, "bad")))]
            lines += [("   ", Words(line, "faint")) for line in slip.setting]
            lines += [(f"   {label} ", text) for label, text in (slip.played, slip.better)]
            blocks.append(Listing(lines))
        if more := len(ranked) - len(shown):
            blocks.append(Words(trn("One more mistake is left out.", "{n} more mistakes are left out.", more), "faint"))
        a, b = self.names
        page = Page(tr("{a} against {b}", a=a, b=b), title(self.start, deck_names(self.start)), blocks)
        if illustrated:
            slips = [self._slip(rank, mistake) for rank, mistake in ranked]
            turns = [self._turn(turn, slips) for turn in self.review.turns]
            costliest = [slips[rank - 1] for rank, _ in shown]
            page.walkthrough = web.Walkthrough(
                summary, chart, costliest, turns, self._board(self.review.end), _labels(heading)
            )
        return page

    def _summary(self) -> Iterator[str]:
        review = self.review
        if review.end.over:
            yield self.story[-1][1].text
        else:
            yield tr("The game so far, to turn {turn}.", turn=review.end.turn)
        if review.end.winner is not None:
            loser = 1 - review.end.winner
            ahead = [turn for turn in review.turns if round(100 * _own(turn.chance, loser)) > 50]
            if ahead:
                yield self.voice.says(
                    loser,
                    tr("You were last ahead as turn {turn} began, at {chance}."),
                    tr("{who} was last ahead as turn {turn} began, at {chance}."),
                    turn=ahead[-1].number,
                    chance=odds(_own(ahead[-1].chance, loser)),
                )
            else:
                yield self.voice.says(loser, tr("You began no turn ahead."), tr("{who} began no turn ahead."))
        for player in review.players:
            count = sum(mistake.choice.player == player for mistake in review.mistakes)
            who, cost = self.names[player], _points(review.cost(player))
            counted = trn(
                "{who}: one mistake, costing {cost}.", "{who}: {n} mistakes, costing {cost}.", count, who=who, cost=cost
            )
            yield counted if count else tr("{who}: no clear mistake.", who=who)

    def _chart(self, shown: Sequence[tuple[int, Mistake]]) -> Chances:
        review = self.review
        moments = [
            Moment(
                str(turn.number),
                _own(turn.chance, self.near),
                turn.player,
                [(rank, one.choice.player) for rank, one in shown if one.choice.game.turn == turn.number],
            )
            for turn in review.turns
        ]
        if review.result is not None:
            moments.append(Moment(tr("End"), _own(review.result, self.near), None, []))
        heads = (tr("Turn"), tr("Whose"), tr("Mistake"))
        mine, theirs = tr("Your win chance as each turn starts"), tr("Win chance of {who} as each turn starts")
        return Chances(self.voice.says(self.near, mine, theirs), heads, self.names, self.near, moments)

    def _slip(self, rank: int, mistake: Mistake) -> web.Slip:
        choice, game = mistake.choice, mistake.choice.game
        where = tr(
            "Turn {turn}, {phase}, {who}", turn=game.turn, phase=words.phase(game.phase), who=self.names[choice.player]
        )
        cost = _points(mistake.cost)
        won = f" ({said})" if (said := at_once(mistake.wins)) else ""
        setting = []
        if game.decision.kind not in _PLAIN:
            before = [line for at, line in self.story if at < self.review.told[choice.move] and line.kind == "action"]
            now = [line for line in before[-1:] if (line.event["turn"], line.event["phase"]) == (game.turn, game.phase)]
            setting = [*(line.text for line in now), asking.question(game)]
        return web.Slip(
            rank,
            choice.player,
            where,
            tr("{cost}, a missed win", cost=cost) if mistake.missed_win else cost,
            setting,
            (tr("Played, {chance}:", chance=odds(mistake.played_chance)), _option(mistake, choice.played)),
            (tr("Better, {chance}:", chance=odds(mistake.better_chance)), _option(mistake, mistake.better) + won),
            self._board(game, [choice.player]),
        )

    def _turn(self, turn: Turn, slips: Sequence[web.Slip]) -> web.Turn:
        """Its story, with each mistake just before what came of it."""
        review = self.review
        told = [(at, line) for at, line in self.story if line.event["turn"] == turn.number and line.kind != "end"]
        heading = next(line.text for _, line in told if line.kind == "turn")
        parts: list[tuple[float, web.Told | web.Slip]] = [(at, _told(line)) for at, line in told if line.kind != "turn"]
        for slip, mistake in sorted(zip(slips, self.mistakes, strict=True), key=lambda pair: pair[1].choice.move):
            if mistake.choice.game.turn == turn.number:
                parts.append((review.told[mistake.choice.move] - 0.5, slip))
        chances = [f"{name} {odds(_own(turn.chance, player))}" for player, name in enumerate(self.names)]
        story = [part for _, part in sorted(parts, key=lambda part: part[0])]
        return web.Turn(turn.number, turn.player, heading, turn.chance, chances, self._board(turn.game), story)

    def _board(self, game: Game, hands: Sequence[int] | None = None) -> web.Board:
        """With the hands of those fighters, by default all whose sight it goes by."""
        hands = self.review.players if hands is None else hands
        held = {player: [card.name for card in sight.hand(game, player)] for player in hands}
        return pictured(as_seen(board(game), hands[0] if len(hands) == 1 else None), self.names, self.near, held)


def at_once(wins: float) -> str:
    """Of an option that wins in this turn on that share of the deals."""
    return tr("wins this turn") if wins == 1 else tr("likely to win this turn") if wins >= 0.5 else ""


def _own(chance: float, player: int) -> float:
    """From deck A's chance."""
    return 1 - chance if player else chance


def _points(cost: float) -> str:
    return trn("1 point", "{n} points", max(round(100 * cost), 1))


def _option(mistake: Mistake, index: int) -> str:
    game = mistake.choice.game
    return asking.option_words(game, game.decision.options[index], named=True)


def _told(line: Line) -> web.Told:
    return web.Told(line.text, line.kind == "result")


def _labels(costliest: str) -> dict[str, str]:
    return {
        "costliest": costliest,
        "turns": tr("Turn by turn"),
        "end": tr("End"),
        "position": tr("The position at this choice"),
        "hand": tr("Hand:"),
        "chart": tr("Back to the chart"),
        "trust": tr("How far to trust it"),
        "method": tr(
            "A point is one hundredth of a win. Each choice is judged by what its fighter could see, with both deck "
            "lists known. The figures are a program's estimates, and it looks no further than three turns ahead."
        ),
        "gaps": tr("The engine could not play these abilities:"),
        "lists": tr("Deck lists"),
        "cards": tr("Cards"),
        "repeat": tr("To repeat this"),
    }
