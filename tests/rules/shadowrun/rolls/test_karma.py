import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.common.state.ledger import ledger_of
from rules.errors import RuleError
from rules.shadowrun.rolls import karma
from rules.shadowrun.system import SHADOWRUN
from tests.rules.shadowrun.bench import Bench, faces


@given(st.lists(st.integers(1, 25), max_size=12), st.booleans())
def test_small_awards_add_up_like_one_big_one(awards, eleventh):
    bench = Bench(eleventh_karma=eleventh)
    key = bench.add()
    for amount in awards:
        karma.award(bench.table, bench[key], amount, "Run")
    pool = sum(awards) // (11 if eleventh else 10)
    assert (bench[key].karma_pool, ledger_of(bench.table, bench[key]).balance) == (pool, sum(awards) - pool)


OWN = {"Firearms": 4, "Firearms (Pistols)": 6, "Stealth": 4, "Language (Japanese)": 3}


@pytest.mark.parametrize(
    ("wanted", "label", "price"),
    [
        ("body", "Body 3 → 4", 4),
        ("Firearms", "Firearms 4 → 5", 10),
        ("pistols", "Firearms (Pistols) 6 → 7", 11),
        ("Stealth (Urban)", "Learn Stealth (Urban) 5", 8),
        ("Firearms (Ares Predator)", "Learn Firearms (Ares Predator) 7", 7),
        ("Firearms (AK-97)", "Learn Firearms (AK-97) 5", 5),
        ("Japanese", "Language (Japanese) 3 → 4", 4),
        ("Cars", "Learn Car 1", 1),
        ("skill: Riding", "Learn Riding 1", 1),
        ("Mana Bolt 5", "Learn Mana Bolt 5", 5),
    ],
)
def test_prices(wanted, label, price):
    bench = Bench()
    offer = SHADOWRUN.offer(bench.table, bench[bench.add(talent="mage", skills=OWN)], wanted)
    assert (*bench.words(offer.label), offer.price) == (label, price)


@pytest.mark.parametrize(
    ("wanted", "rule"),
    [
        ("Body", "racial maximum of 6"),
        ("Reaction", "cannot be bought"),
        ("Sorcery", "magicians"),
        ("Mana Bolt 3", "mage or shaman"),
        ("Car (Truck)", "learned first"),
        ("Etiquette", "which one"),
    ],
)
def test_what_cannot_be_bought(wanted, rule):
    bench = Bench()
    with pytest.raises(RuleError, match=rule):
        SHADOWRUN.offer(bench.table, bench[bench.add(body=6)], wanted)


def test_past_the_racial_maximum_costs_double_and_has_a_ceiling():
    bench = Bench(past_racial_maximum=True)
    runner = bench[bench.add(body=6, strength=9)]
    assert SHADOWRUN.offer(bench.table, runner, "Body").price == 14
    with pytest.raises(RuleError, match="cannot pass 9"):
        SHADOWRUN.offer(bench.table, runner, "Strength")


def test_everything_on_the_menu_is_found_by_its_name_and_changes_the_sheet():
    bench = Bench()
    runner = bench[
        bench.add("Ares Predator", "Katana", "Heal 2", talent="mage", skills=OWN | {"Armed Combat": 2})
    ]
    offers = SHADOWRUN.offers(bench.table, runner)
    assert len({offer.name for offer in offers}) == len(offers) > 60
    for offer in offers:
        assert SHADOWRUN.offer(bench.table, runner, offer.name) == offer
        SHADOWRUN.advance(bench.table, runner, offer, faces())
        assert bench[runner.key] != runner
