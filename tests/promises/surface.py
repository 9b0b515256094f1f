"""All that a program can rely on, as one-line facts. The release's facts must be among today's."""

import csv
import enum
import inspect
import io
import json
import shlex
from collections import Counter
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer

import fcbtool
from fcbtool.cli.main import build_app
from tests.promises.inputs import CARDS, DECK, fcb


class Facts:
    def __init__(self):
        self.seen = Counter()
        self.implied = set()  # weaker than a fact that was seen, so a looser version still keeps the promise

    def add(self, fact, *implied):
        self.seen[fact] += 1
        self.implied.update(implied)

    def lacks(self, promised):
        return [fact for fact in promised if fact not in self.seen and fact not in self.implied]

    def value(self, path, value):
        """Its type, and those of all that it holds. A null says only that the key is there."""
        if value is None:
            self.add(f"{path}: there")
            return
        kinds = {bool: "boolean", int: "integer", float: "number", str: "string", dict: "object", list: "list"}
        kind = next((name for cls, name in kinds.items() if isinstance(value, cls)), None)
        kind = kind or ("tuple" if isinstance(value, tuple) else "Card" if isinstance(value, fcbtool.Card) else "other")
        self.add(f"{path}: {kind}", f"{path}: there", *[f"{path}: number"] * (kind == "integer"))
        if kind == "object":
            for key, item in value.items():
                self.value(f"{path}.{key}", item)
        elif kind in ("list", "tuple"):
            for item in value:
                self.value(f"{path}[]", item)

    def attributes(self, path, thing, names):
        for name in names.split():
            if hasattr(thing, name):
                self.value(f"{path}.{name}", getattr(thing, name))

    def signature(self, name, function):
        params = [param for param in inspect.signature(function).parameters.values() if param.name != "self"]
        needed = sum(p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in params)
        self.add(f"{name}(): needs at most {needed}", *(f"{name}(): needs at most {n}" for n in range(needed, 20)))
        for place, param in enumerate(params, 1):
            by_name = f"{name}(): takes {param.name}="
            if param.kind is param.KEYWORD_ONLY:
                self.add(by_name)
            else:
                star = "*" * (param.kind is param.VAR_POSITIONAL)
                self.add(f"{name}(): argument {place:02} is {star}{param.name}", by_name)
            if param.default is not param.empty:
                self.add(f"{name}(): {param.name} may be left out")

    def lines(self, least=1):
        """`least` leaves out what only a rare turn of a game shows."""
        facts = {fact for fact, times in self.seen.items() if times >= least}
        typed = {fact.rpartition(": ")[0] for fact in facts if not fact.endswith(": there")}
        return sorted(fact for fact in facts if not (fact.endswith(": there") and fact.rpartition(": ")[0] in typed))


def commands():
    facts = Facts()
    _command(facts, "fcb", typer.main.get_command(build_app()))
    return facts


def _command(facts, words, command):
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    needed = sum(param.required for param in command.params)
    facts.add(f"{words}: needs at most {needed}", *(f"{words}: needs at most {n}" for n in range(needed, 9)))
    for place, param in enumerate(arguments, 1):
        if param.nargs < 0:
            alone = [f"{words}: takes argument {n}" for n in range(place, 9)]
            facts.add(f"{words}: takes any number of arguments", *alone)
        else:
            facts.add(f"{words}: takes argument {place}")
    for param in command.params:
        for name in [*param.opts, *param.secondary_opts] if param not in arguments else ():
            facts.add(f"{words} {name}: {'is a switch' if param.is_flag else 'takes a value'}")
            if param.multiple:
                facts.add(f"{words} {name}: may be repeated")
            if param.envvar:
                facts.add(f"{words} {name}: is also {param.envvar}")
            for choice in _choices(param):
                facts.add(f"{words} {name}: takes {choice}")
    for name, inner in getattr(command, "commands", {}).items():
        _command(facts, f"{words} {name}", inner)


def _choices(param):
    if hasattr(param, "type"):  # Typer on Click
        return getattr(param.type, "choices", ())
    kind = param.type_descriptor.annotation
    return (
        [member.value for member in kind]
        if isinstance(kind, enum.EnumType)
        else get_args(kind) * (get_origin(kind) is Literal)
    )


_PLAY = "--seed 1 --workers 1 --policy aggro"
# Each is run for its JSON and then for its CSV, where {n} is 1 and 2.
RUNS = [
    "card search world:tide",
    "card show 'Reef King, Orm'",
    "card explain 'Reef King, Orm'",
    "card explain 'Riddle of the Deep'",
    "card coverage world:tide",
    "card coverage world:tide --by card",
    "card coverage world:tide --by world",
    "card coverage world:tide --by set",
    "card coverage --deck tide.txt",
    "card fetch --list",
    "card import changed.csv --update --skip-bad --dry-run",
    "card add Gull{n} --type monster --world Tide --attribute Bird --level 1 --power 1000 --atk 1 --defense 1000"
    " --text [Move] --number TW02/000{n} --alias Mew{n}",
    "card edit Gull{n} --power 2000",
    "card remove Gull{n} --yes",
    "card exercise name=Sprat --games 1",
    "deck new Mine{n} --from tide.txt",
    "deck add Mine{n} 2 Sprat",
    "deck remove Mine{n} 1 Sprat",
    "deck list",
    "deck show tide.txt",
    "deck diff tide.txt other.txt",
    "deck export tide.txt",
    "deck validate tide.txt other.txt",
    "deck validate typo{n}.txt --fix",
    "deck validate wrong.txt",
    "deck stats tide.txt",
    "deck odds tide.txt Sprat --and Harpoon --turn 2",
    "deck draw tide.txt --draws 1 --seed 1",
    "deck generate --from short.txt --seed 1 --pool world:tide",
    f"simulate tide.txt other.txt --games 2 {_PLAY}",
    f"simulate tide.txt other.txt --games 6 --cards {_PLAY}",
    f"simulate tide.txt --against other.txt --against tide.txt --games 2 {_PLAY}",
    f"tournament tide.txt other.txt --games 2 {_PLAY}",
    f"deck compare tide.txt other.txt --against tide.txt --games 4 {_PLAY}",
    f"deck optimize tide.txt --against tide.txt --pool name:petrel --games 10 {_PLAY}",
    f"card rate Sprat --deck tide.txt --against other.txt --games 4 --peers 2 --vary power=9000 {_PLAY}",
]


def _write_inputs():
    other = DECK.replace("High", "Low").replace("4 Driftwood", "2 Driftwood\n2 Storm Petrel")
    files = {
        "cards.csv": CARDS,
        "tide.txt": DECK,
        "other.txt": other,
        "short.txt": DECK.replace("3 =Flotsam\n", ""),
        "wrong.txt": DECK.replace("4 Harpoon", "5 Harpoon\n1 Sea Wal"),
        "changed.csv": CARDS.replace("Eel,2,6000", "Eel,2,7000") + "Wreck,Ship,,,,,,,,,,\n",
    } | {f"typo{n}.txt": DECK.replace("Harpoon", "Harpon") for n in (1, 2)}
    for name, text in files.items():
        Path(name).write_text(text, "utf-8")


def outputs():
    _write_inputs()
    facts = Facts()
    for line in RUNS:
        label = " ".join(word for word in line.replace("{n}", "").removesuffix(f" {_PLAY}").split()[:8])
        facts.value(f"{label} | json ", json.loads(fcb(*shlex.split(line.format(n=1)), "--json", codes=(0, 1))))
        table = fcb(*shlex.split(line.format(n=2)), "--format", "csv", codes=(0, 1, 2))
        for place, column in enumerate(next(csv.reader(io.StringIO(table)), []), 1):
            facts.add(f"{label} | csv column {place:02}: {column}")
    fcb("card", "export", "out.json", "world:tide")
    facts.value("card export | json ", json.loads(Path("out.json").read_text("utf-8-sig")))
    for place, column in enumerate(next(csv.reader(io.StringIO(fcb("card", "export", "-", "world:tide")))), 1):
        facts.add(f"card export | csv column {place:02}: {column}")
    return facts


def logs():
    _write_inputs()
    facts = Facts()
    games = ["simulate", "tide.txt", "other.txt", "--seed", 1, "--workers", 1, "--policy-a", "aggro"]
    fcb(*games, "--policy-b", "random", "--games", 12, "--log", "games.jsonl")
    for line in Path("games.jsonl").read_text("utf-8").splitlines():
        event = json.loads(line)
        facts.value("log .board", event.pop("board"))
        facts.value(f"log {event['event']} ", event)
    for game in range(5):
        facts.value("replay | json ", json.loads(fcb("replay", "games.jsonl", "--game", game, "--json")))
    return facts


VIEW_GAMES = 8
_CARD = "name type is_monster worlds attributes level power atk defense text numbers abilities support"


class Witness:
    """A user's policy that notes what docs/policies.md says it is given, and plays at random."""

    facts = Facts()

    def choose(self, view):
        facts = self.facts
        facts.attributes("view", view, "options asking source player my_turn turn phase rules hand attack rng")
        facts.add(f"view.asking: is {view.asking}")
        facts.add(f"view.phase: is {view.phase}")
        facts.attributes("view.rules", view.rules, "name")
        for card in view.hand[:1]:
            facts.attributes("view.hand[]", card, _CARD)
        for name in ("you", "opponent"):
            self.side(f"view.{name}", getattr(view, name))
        if view.attack is not None:
            facts.attributes("view.attack", view.attack, "attackers targets power atk live")
            for name in ("attackers", "targets"):
                for area in getattr(view.attack, name):
                    facts.add(f"view.attack.{name}: holds {area}")
        for option in view.options:
            facts.attributes(f"option {option.kind} ", option, "kind card owner place attacker_names number")
            facts.add(f"option.place: is {option.place}")
            for area in option.attacker_names:
                facts.add(f"option.attacker_names: holds {area}")
        if view.turn == 2 and view.asking == "charge":
            self.sample(view)
        options = list(view.options)
        view.rng.shuffle(options)
        return options[0] if view.turn % 2 else view.rng.below(len(options))

    def side(self, path, side):
        self.facts.attributes(
            path, side, "life hand gauge deck drop flag buddy buddy_called left center right item set"
        )
        units = [(area, getattr(side, area)) for area in ("left", "center", "right", "item")]
        for area, unit in units + [("set[]", unit) for unit in side.set]:
            if unit is not None:
                self.facts.attributes(f"{path}.{area}", unit, "card level power atk defense keywords soul rested")

    def sample(self, view):
        game = view.sample(view.rng).copy()
        self.facts.attributes("view.sample().decision", game.decision, "options player")
        self.facts.attributes("view.sample().decision.options[]", game.decision.options[0], "kind")
        while not game.over:
            game.choose(view.rng.below(len(game.decision.options)))
        self.facts.attributes("view.sample()", game, "over winner")


def view():
    _write_inputs()
    facts = Witness.facts = Facts()
    fcb(
        "simulate",
        "tide.txt",
        "other.txt",
        "--games",
        VIEW_GAMES,
        "--seed",
        1,
        "--workers",
        1,
        "--policy",
        f"{__name__}:Witness",
    )
    return facts


def library():
    _write_inputs()
    facts = Facts()
    for name in fcbtool.__all__:
        thing = getattr(fcbtool, name)
        facts.add(f"{name}: is public")
        if isinstance(thing, type) and issubclass(thing, Exception):
            for base in thing.__mro__[1:]:
                facts.add(f"{name}: is caught as {base.__name__}")
        elif callable(thing) and name != "View":  # which is given, never made
            facts.signature(name, thing)
    for name, rules in fcbtool.RULE_SETS.items():
        facts.attributes(f"RULE_SETS[{name}]", rules, "name")
    with fcbtool.Catalog() as catalog, fcbtool.Runner(workers=1) as runner:
        for method in ("search", "find", "get", "all", "close"):
            facts.signature(f"Catalog.{method}", getattr(catalog, method))
        card, pool = catalog.get("Brine Eel"), catalog.search("world:tide")
        facts.value(
            "Catalog", {"get()": card, "find()": catalog.find("Sprat"), "search()": pool, "all()": catalog.all()}
        )
        facts.attributes("Card", card, _CARD)
        facts.value("read_card()", read := fcbtool.read_card(fcbtool.Card("Spark", "Spell", text="Draw a card.")))
        facts.value("explain()", fcbtool.explain(read.abilities[0]))
        imported = fcbtool.import_list(catalog, "cards.csv")
        facts.attributes("import_list()", imported, "added updated unchanged kept skipped partial")
        (report,) = fcbtool.validate_decks(catalog, "wrong.txt")
        facts.attributes("validate_decks()[]", report, "valid problems")
        for problem in report.problems:
            facts.attributes("validate_decks()[].problems[]", problem, "severity code card line message")
        facts.value("validate_decks()[].as_json()", report.as_json())
        (deck, other), rules = fcbtool.load_decks(catalog, "tide.txt", "other.txt")
        facts.attributes("Deck", deck, "name flag buddy cards")
        _results(facts, deck, other, card, pool, {"seed": 1, "rules": rules, "runner": runner})
    return facts


def _results(facts, deck, other, card, pool, options):
    """The whole of each JSON is that of its command."""
    both = options | {"policies": ("aggro", "aggro")}
    match = fcbtool.simulate(deck, other, 2, **both)
    facts.value("simulate()", {"win_rate()": match.win_rate(), "interval()": match.interval()})
    results = {
        "simulate": match,
        "tournament": fcbtool.tournament([deck, other], 2, policy="aggro", **options),
        "compare": fcbtool.compare(deck, other, [deck], games=4, **both),
        "optimize": fcbtool.optimize(deck, [other], fcbtool.Limits(pool), games=10, **both),
        "rate": fcbtool.rate(card, pool, 4, hosts=[deck], opponents=[other], peers=0, **both),
    }
    for name, result in results.items():
        for key in result.as_json():
            facts.add(f"{name}().as_json(): has {key}")


# Each part's facts, and how often one must come up to be recorded.
PARTS = {
    "commands": (commands, 1),
    "outputs": (outputs, 1),
    "logs": (logs, 5),
    "view": (view, 8),
    "library": (library, 1),
}
