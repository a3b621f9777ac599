"""A table with no Discord, and dice that roll only what a test says."""

import random

from rules.common.play import combatants, roster, turns
from rules.common.play.choice import decide
from rules.common.state.content import load
from rules.common.state.dossier import Dossier
from rules.common.state.game import Game
from rules.common.table import Table
from rules.dice.source import Dice
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.character.stats import stats_of
from rules.warhammer.character.trappings import added
from rules.warhammer.combat import attack as blow
from rules.warhammer.combat.declaration import AttackDeclaration
from rules.warhammer.profile import STATS
from rules.warhammer.system import WARHAMMER

BOOK = load(Catalogue)
PROFILE = dict(zip(STATS, (4, 40, 30, 3, 3, 7, 35, 1, 30, 30, 30, 30, 30, 30), strict=True))


def faces(*script):
    def unscripted(sides):
        raise AssertionError(f"an unscripted d{sides}")

    return Dice(unscripted, script)


def seeded(seed=0, *script):
    return Dice(random.Random(seed).randrange, script)


class Bench(Table):
    def __init__(self, *rules):
        game = Game(name="Test", system="Warhammer", rules={rule.key: True for rule in rules})
        super().__init__(WARHAMMER, {"game": {"": game}}, 1)

    def add(self, name, *trappings, npc=False, effects=(), **values):
        profile = PROFILE | {stat: values.pop(stat) for stat in STATS if stat in values}
        sheet = Adventurer(starter=profile, trappings=added(BOOK, {}, trappings), **values)
        return roster.enrol(self, Dossier(sheet, effects=effects), name, None if npc else 1, npc=npc)

    def now(self, sheet):
        return self.character(sheet.key)

    def stats(self, sheet):
        return stats_of(self, sheet.key)

    def begin_fight(self):
        combatants.start(self)
        for sheet in self.characters:
            combatants.join(self, sheet, None, faces())
        return self.next()

    def next(self, *script):
        """The name of whoever acts next, and the round."""
        fight = turns.advance(self, faces(*script), by_gm=True).fight
        return self.character(fight.turn.who).name, fight.round

    def attack(self, attacker, defender, *script, **said):
        dice = faces(*script)
        step = blow.make_attack(self.stats(attacker), self.now(defender), AttackDeclaration(**said), dice)
        assert not dice.waiting, "faces left over"
        return step

    def choose(self, step, id, *script):
        option = next(option for option in step.options if option.id == id)
        return decide(self, step.choice, option, seeded(0, *script))

    def assert_loadable(self):
        for row in filter(None, self.changes.values()):
            assert type(row).model_validate_json(row.model_dump_json()) == row
