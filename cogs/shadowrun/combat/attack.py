"""/sr attack, /sr defend and /sr reload."""

from cogs.common.cards.card import Card, veil
from cogs.common.framework.open_choices import card_of, take
from cogs.shadowrun import shared
from cogs.shadowrun.rolls.karma import open_rolls
from cogs.shadowrun.shared import SrScene, sr_command
from rules.common.play.choice import Option
from rules.errors import RuleError
from rules.shadowrun.combat import planning, ranged
from rules.shadowrun.combat.declaration import AttackDeclaration
from rules.shadowrun.rolls.roll import DiceCount


@sr_command(
    "Shoot or strike, from the attack roll to the wound.",
    rolls=True,
    pool_dice="Combat Pool dice, up to the skill's rating; by default as last time",
    sweep="Full auto: metres from the last target",
    order="target weapon range mode modifier who pool_dice rounds situation called_shot aim friends "
    "karma_dice sweep using",
)
def attack(scene: SrScene, target: str, declared: AttackDeclaration, who: str | None = None) -> Card:
    stats, aimed_at = shared.acting(scene, who), shared.aimed_at(scene, target)
    return card_of(scene, planning.attack(scene.table, stats, aimed_at, declared, scene.dice))


@sr_command(
    "Answer an attack or spell with dice of your own choosing.",
    rolls=True,
    secrets=False,
    pool_dice="How many pool dice; by default as many as you may",
)
def defend(
    scene: SrScene, pool_dice: DiceCount | None = None, karma_dice: DiceCount = 0, who: str | None = None
) -> Card:
    table, runner = scene.table, scene.who(who)
    for open_roll in reversed(open_rolls(scene, runner)):
        if (owed := open_roll.owed_roll(table)) and owed.stats.runner.key == runner.key:
            move = owed.picked(open_roll.uncharged(table, owed), pool_dice, karma_dice)
            return take(scene, open_roll, Option("pick", move, runner.key))
    raise RuleError(f"Nothing is waiting for {runner.name} to defend. /init show lists open exchanges.")


@sr_command("Reload a gun, or change what it is loaded with.", ammunition="By default the same as before")
def reload(
    scene: SrScene, weapon: str | None = None, ammunition: str | None = None, who: str | None = None
) -> Card:
    stats = shared.acting(scene, who)
    gun = ranged.reload(scene.table, stats, weapon, ammunition)
    full, load = stats.weapons[gun].ammo, scene.table.character(stats.runner.key).weapons[gun].ammunition
    line = veil(stats.runner, f"{full}/{full} {load} rounds")
    return Card(f"{gun} reloaded", [line], stats.runner.name)
