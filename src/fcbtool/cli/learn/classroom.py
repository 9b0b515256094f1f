"""The conversation with someone who takes the lessons."""

from functools import cache

from fcbtool.cards.card import Card
from fcbtool.cards.names import name_key
from fcbtool.cli.learn.looking_up import look_up
from fcbtool.cli.match.screen import Screen, number_in
from fcbtool.errors import FcbError
from fcbtool.lab.running.log import board
from fcbtool.language import tr
from fcbtool.learn.lessons import Choice, Step, lessons
from fcbtool.learn.practice import Practice
from fcbtool.watch import sight

_QUIT = ("q", "quit", "exit")


@cache
def starter_card(name: str) -> Card:
    """As it is shipped, since the catalog's may have been edited or removed."""
    from fcbtool.catalog.storage.trees import with_abilities

    return with_abilities(_starters()[name])


@cache
def _starters() -> dict[str, Card]:
    from fcbtool.catalog.storage.upkeep import starter_entries

    return {entry.card.name: entry.card for entry in starter_entries()}


class Classroom:
    def __init__(self) -> None:
        self.screen, self.lessons = Screen(), lessons()

    def list_lessons(self) -> None:
        self.screen.say(tr("Lessons"), "bold")
        self.screen.menu((str(number), tr(lesson.title)) for number, lesson in enumerate(self.lessons, 1))

    def run(self, named: str) -> None:
        at = self._find(named) if named else None
        if named and at is None:
            names = ", ".join(lesson.name for lesson in self.lessons)
            words = tr("There is no lesson {name}. Give a number from 1 to {n}, or one of: {names}.")
            raise FcbError(words.format(name=repr(named[:100]), n=len(self.lessons), names=names))
        if at is None:
            self.list_lessons()
            at = self._pick(0)
        while at is not None:
            if not self._teach(at):
                self.screen.say(tr("To take this lesson again: {command}", command=f"fcb learn {at + 1}"))
                return
            if at + 1 == len(self.lessons):
                self.screen.say(tr("That was the last lesson. Now play a whole game:"), "bold")
                self.screen.say("  fcb play ember-rush")
                return
            at = self._pick(at + 1)

    def _find(self, words: str) -> int | None:
        if words.rstrip(".)").isdecimal():
            return number_in(words[:100], len(self.lessons))
        key = name_key(words)
        names = [name_key(f"{lesson.name} {lesson.title} {tr(lesson.title)}") for lesson in self.lessons]
        found = [at for at, lesson in enumerate(self.lessons) if key == lesson.name]
        return next(iter(found + [at for at, name in enumerate(names) if len(key) > 2 and key in name]), None)

    def _pick(self, usual: int) -> int | None:
        words = tr("Enter starts lesson {n}: {title}. Or type another's number, or q to quit.")
        while True:
            self.screen.say(words.format(n=usual + 1, title=tr(self.lessons[usual].title)))
            typed = self.screen.ask()
            if typed is None or typed.lower() in _QUIT:
                return None
            if (found := self._find(typed) if typed else usual) is not None:
                return found
            self.list_lessons()

    def _teach(self, at: int) -> bool:
        """False if the learner leaves."""
        screen, lesson = self.screen, self.lessons[at]
        practice = Practice(lesson, starter_card)
        screen.say("")
        screen.heading(tr("Lesson {n} of {all}: {title}", n=at + 1, all=len(self.lessons), title=tr(lesson.title)))
        screen.say(tr(lesson.intro))
        for line in practice.news():
            screen.tell(line)
        while (step := practice.step) is not None:
            self._show(practice, step)
            if not self._listen(practice, step):
                return False
            practice.go_on()
            lines = practice.news()
            # The opponent's next move belongs to the next step.
            theirs = [n for n, line in enumerate(lines) if line.kind == "action" and line.event["player"] == 1]
            pause = theirs[0] if theirs else len(lines)
            for line in lines[:pause]:
                screen.tell(line)
            screen.say(tr("Right. {why}", why=tr(step.done)), "green")
            screen.say("")
            for line in lines[pause:]:
                screen.tell(line)
        screen.say(tr("Lesson done. {advice}", advice=tr(lesson.outro)), "bold")
        return True

    def _show(self, practice: Practice, step: Step) -> None:
        self.screen.board(board(practice.game), practice.names, 0)
        self.screen.hand(sight.hand(practice.game, 0))
        self._show_choices(practice, step)

    def _show_choices(self, practice: Practice, step: Step) -> None:
        self.screen.say(tr(step.ask), "bold")
        self.screen.menu((str(number), practice.words(one.move)) for number, one in enumerate(step.choices, 1))

    def _listen(self, practice: Practice, step: Step) -> bool:
        """Until the right move is picked. False if the learner leaves."""
        screen, count = self.screen, len(step.choices)
        while (typed := screen.ask(tr("1-{n}, h hint, c NAME card, q quit", n=count))) is not None:
            word, _, rest = typed.lower().partition(" ")
            number = None if rest else number_in(word, count)
            if word in ("p", "pass"):
                number = next((at for at, one in enumerate(step.choices) if one.move.kind == "pass"), None)
            if number == step.answer:
                return True
            if number is not None:
                self._explain(practice, step.choices[number])
                self._show_choices(practice, step)
            elif word in _QUIT:
                break
            elif word in ("h", "hint"):
                choice = practice.words(step.choices[step.answer].move)
                screen.say(tr("Hint: {n}, {choice}", n=step.answer + 1, choice=choice))
            elif word in ("b", "board"):
                self._show(practice, step)
            elif word in ("c", "card", "r", "rules"):
                option = number_in(rest, count)
                words = rest.strip() if option is None else step.choices[option].move.what
                look_up(screen, practice.game, 0, words, cards=word[0] == "c")
            elif len(typed) < 3 or not look_up(screen, practice.game, 0, typed, quietly=True):
                screen.say(tr("Type a number from 1 to {n}. c reads a card or a word, and b shows the board.", n=count))
        return False

    def _explain(self, practice: Practice, choice: Choice) -> None:
        if choice.illegal:
            self.screen.say(tr("Not allowed. {why}", why=tr(choice.illegal)), "yellow")
        else:
            for line in practice.tried(choice.move):
                self.screen.tell(line)
            self.screen.say(tr("{why} The move is taken back: try again.", why=tr(choice.fails)), "yellow")
        self.screen.say("")
