import pytest

from rules.errors import RuleError
from rules.shadowrun.catalogue.names import item_name, skill_name
from rules.shadowrun.rolls import skills
from rules.shadowrun.rolls.skills import dots_between
from tests.rules.shadowrun.bench import Bench

CONTENT = Bench().content
FROM_ATTRIBUTES = {
    "Quickness": {
        1: "Armed Combat, Athletics, Unarmed Combat",
        2: "Firearms, Gunnery, Projectile Weapons, Stealth, Throwing Weapons",
    },
    "Strength": {2: "Armed Combat, Unarmed Combat"},
    "Body": {3: "Armed Combat, Unarmed Combat"},
    "Charisma": {2: "Etiquette, Leadership", 3: "Interrogation, Negotiation"},
    "Willpower": {
        3: "Magical Theory, Psychology",
        4: "Sociology",
        5: "Conjuring, Military Theory, Sorcery",
        6: "Etiquette, Leadership",
        7: "Interrogation, Negotiation",
    },
    "Intelligence": {
        3: "Biology, Computer Theory, Cybertechnology, Demolitions, Physical Sciences",
        4: "Biotech, Computer",
        5: "Electronics, Magical Theory, Psychology",
        6: "Sociology",
        7: "Conjuring, Military Theory, Sorcery",
        8: "Etiquette, Leadership",
        9: "Interrogation, Negotiation",
    },
    "Reaction": {
        2: "Bike, Boats B/R, Car, Ground Vehicles B/R, Hovercraft, Motorboat, Sailboat",
        3: "Aircraft B/R, Rotor Craft, Vectored Thrust, Winged Plane",
    },
}


@pytest.mark.parametrize("attribute", FROM_ATTRIBUTES)
def test_every_distance_from_an_attribute(attribute):
    expected = {name: dots for dots, text in FROM_ATTRIBUTES[attribute].items() for name in text.split(", ")}
    expected |= {
        f"{name} B/R": dots + 1 for name, dots in expected.items() if f"{name} B/R" in CONTENT.skills
    }
    found = {skill: dots_between(CONTENT, skill, attribute) for skill in CONTENT.skills}
    assert {skill: dots for skill, dots in found.items() if dots is not None} == expected


@pytest.mark.parametrize(
    ("one", "other", "dots"),
    [
        ("Firearms", "Gunnery", 1),
        ("Firearms", "Throwing Weapons", 3),
        ("Athletics", "Stealth", 3),
        ("Armed Combat", "Unarmed Combat", 2),
        ("Computer", "Electronics", 1),
        ("Biology", "Computer", 4),
        ("Biotech", "Biology", 2),
        ("Negotiation", "Interrogation", 1),
        ("Etiquette", "Leadership", 1),
        ("Sorcery", "Conjuring", 2),
        ("Car", "Bike", 1),
        ("Car", "Motorboat", 4),
        ("Car", "Rotor Craft", 5),
    ],
)
def test_distances_between_skills(one, other, dots):
    assert dots_between(CONTENT, one, other) == dots_between(CONTENT, other, one) == dots


def test_an_arrow_is_traced_from_the_wanted_skill():
    assert dots_between(CONTENT, "Firearms", "Armed Combat") == 3
    assert dots_between(CONTENT, "Armed Combat", "Firearms") is None


def _ability(name, using=None, **sheet):
    bench = Bench()
    stats = bench.stats(bench.add(**sheet))
    found = skills.ability(stats, name, [(4, "")], using and skills.named(stats, using))
    return found.source, found.dice, found.dots


def test_the_route_with_the_best_chance_wins_and_is_not_always_the_shortest():
    # 1 die at TN 6 is 1/6; 6 dice at TN 8 is 59%; 5 dice at TN 6 is 60%.
    assert _ability("Firearms", quickness=6, skills={"Gunnery": 1}) == ("Quickness", 6, 2)
    assert _ability("Firearms", quickness=6, skills={"Gunnery": 5}) == ("Gunnery", 5, 1)
    assert _ability("Firearms", "gunnery", quickness=6, skills={"Gunnery": 1}) == ("Gunnery", 1, 1)


def test_only_general_ratings_stand_in():
    own = {"Firearms": 4, "Firearms (Pistols)": 6, "Firearms (Ares Predator)": 8}
    assert _ability("Gunnery", skills=own) == ("Firearms", 4, 1)
    assert _ability("Firearms (Rifles)", skills=own) == ("Firearms", 4, 0)
    assert _ability("Firearms (Colt America L36)", skills=own) == ("Firearms (Pistols)", 6, 0)
    with pytest.raises(RuleError, match="no route"):
        _ability("Gunnery", "Pistols", skills=own)


def test_etiquette_is_a_skill_for_each_subculture():
    assert _ability("Etiquette", skills={"Etiquette (Street)": 5}) == ("Etiquette (Street)", 5, 0)
    assert _ability("Etiquette (Corporate)", skills={"Etiquette (Street)": 5}) == ("Etiquette (Street)", 5, 1)


@pytest.mark.parametrize(("name", "why"), [("Language (Japanese)", "no route"), ("Sorcery", "magicians")])
def test_some_skills_cannot_be_tried(name, why):
    with pytest.raises(RuleError, match=why):
        _ability(name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Unarmed", "Unarmed Combat"),
        ("Cars", "Car"),
        ("Street Etiquette", "Etiquette (Street)"),
        ("etiquette: yakuza", "Etiquette (Yakuza)"),
        ("elven etiquette", "Etiquette (Elven)"),
        ("pistol", "Firearms (Pistols)"),
        ("firearms (pistols: ares predator)", "Firearms (Ares Predator)"),
        ("stealth (urban: sewers)", "Stealth (Urban: Sewers)"),
        ("computer b/r", "Computer B/R"),
        ("Racing", None),
        ("Knitting", None),
    ],
)
def test_loose_skill_names(typed, name):
    assert skill_name(CONTENT, typed) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Armour jacket", "Armor Jacket"),
        ("wired reflexes (II)", "Wired Reflexes 2"),
        ("manabolt", "Mana Bolt"),
        ("AK97", "AK-97"),
    ],
)
def test_loose_item_names(typed, name):
    assert item_name(CONTENT, typed)[1] == name
