from tests.catalog.support import community


def test_a_doubtful_level_is_told_on_import_on_the_card_and_in_results(fcb):
    names = [f"Wyrm {letter}" for letter in "ABCD"]
    data = community(*({"name": name, "size": "", "world": "Ember World"} for name in names))
    assert "; ".join(names) in fcb("card", "import", fcb.file(data)).out
    assert "level is doubtful" in fcb("card", "show", "Wyrm A").out
    assert fcb.json("card", "show", "Wyrm A")["doubts"] == ["level"]
    deck = fcb.file(fcb("deck", "export", "ember-rush", "-").out.replace("\n4 ", "\n1 Wyrm A\n3 ", 1), "deck.txt")
    run = ("simulate", deck, "ember-rush", "--games", 1, "--seed", 1, "--workers", 1, "--strict")
    run += ("--policy-a", "random", "--policy-b", "random")
    assert [[one["card"] for one in side["doubtful"]] for side in fcb.json(*run)["decks"]] == [["Wyrm A"], []]
    assert "Wyrm A: its level is doubtful" in fcb(*run).out


def test_a_minus_term_is_no_option(fcb):
    drakes = fcb.names("attribute:drake", "not", "ashwing")
    assert drakes and "Ashwing Drake" not in drakes
    assert fcb.names("attribute:drake", "-ashwing") == fcb.names("-hwing", "attribute:drake") == drakes
    assert sorted(fcb.names("--sort", "-power", "attribute:drake", "-name:ashwing")) == sorted(drakes)
    assert [fcb("card", "search", typo).code for typo in ("--limt", "-limit")] == [2, 2]
    assert "Usage" in fcb("card", "search", "-h").out


def test_the_users_columns_are_shown_edited_and_read_back_from_json(fcb):
    fcb.json("card", "add", "Ox", "--type", "spell", "--cost", "1 gauge, 2 life", "--column", "Rarity=[RR]")
    assert "Rarity (not played): [RR]" in fcb("card", "show", "Ox").out
    card = fcb.json("card", "edit", "Ox", "--cost", "3 life", "--column", "rarity=", "--column", "Notes=a=b")
    assert (card["cost"], card["columns"]) == ({"gauge": 0, "life": 3}, {"Notes": "a=b"})
    printed = fcb("card", "search", "source:mine", "--json").out
    fcb.json("card", "remove", "Ox")
    fcb.load(printed)
    assert fcb("card", "search", "source:mine", "--json").out == printed
    assert [fcb("card", "edit", "Ox", "--column", bad).code for bad in ("Rarity", "Power=1")] == [2, 2]


def test_a_column_on_a_public_card_leaves_it_the_lists(fcb):
    fcb.load(community({}))
    fcb.json("card", "edit", "Moss Wyrm", "--column", "Owned=3")
    fcb.load(community({"power": 4000}))
    card = fcb.json("card", "show", "Moss Wyrm")
    assert (card["source"], card["power"], card["columns"]) == ("community", 4000, {"Owned": "3"})
