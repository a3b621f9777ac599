"""/sr attack, /sr defend and /sr reload."""

from collections.abc import Collection, Mapping
from typing import Any

from cogs.common.cards.card import Card, veil
from cogs.common.framework.command import command
from cogs.common.framework.open_choices import card_of, take
from cogs.shadowrun import shared
from cogs.shadowrun.combat import attack_card  # noqa: F401
from cogs.shadowrun.rolls.karma import open_rolls
from cogs.shadowrun.shared import SR, SrScene
from rules.common.play.choice import Option
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import BANDS
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat import planning, ranged
from rules.shadowrun.combat.declaration import AttackDeclaration
from rules.shadowrun.rolls.roll import DiceCount


def weapons(scene: SrScene, typed: Mapping[str, Any]) -> Collection[str]:
    return shared.acting(scene, typed.get("who")).weapons


def _ammunition(scene: SrScene, typed: Mapping[str, Any]) -> Collection[str]:
    return scene.table.content.ammunition


SOURCES = {"weapon": weapons, "range": lambda scene, typed: BANDS, "situation": shared.situations}
HELP = {
    "weapon": "By default the last one used",
    "range": "Short, medium, long, extreme or metres; by default as last time",
    "mode": "Single shot, semi-automatic, burst fire or full auto; by default as last time",
    "modifier": shared.MODIFIER,
    "rounds": "Rounds of full auto at this target",
    "situation": shared.SITUATION,
    "called_shot": "+4 to the target number, and damage one level higher",
    "aim": "Simple Actions spent aiming",
    "friends": "Melee: how many more are on your side; negative if you are outnumbered",
    "karma_dice": shared.KARMA_DICE,
}


@command(
    SR,
    "Shoot or strike, from the attack roll to the wound.",
    rolls=True,
    complete={**SOURCES, "using": shared.pools},
    pool_dice="Combat Pool dice, up to the skill's rating; by default as last time",
    sweep="Full auto: metres from the last target",
    using=shared.USING,
    help=HELP,
    order="target weapon range mode modifier who pool_dice rounds situation called_shot aim friends "
    "karma_dice sweep using",
)
def attack(scene: SrScene, target: str, declared: AttackDeclaration, who: str | None = None) -> Card:
    stats, aimed_at = shared.acting(scene, who), shared.aimed_at(scene, target)
    return card_of(scene, planning.attack(scene.table, stats, aimed_at, declared, scene.dice))


@command(
    SR,
    "Answer an attack or spell with dice of your own choosing.",
    rolls=True,
    secrets=False,
    pool_dice="How many pool dice; by default as many as you may",
    karma_dice=shared.KARMA_DICE,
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


@command(
    SR,
    "Reload a gun, or change what it is loaded with.",
    complete={"weapon": weapons, "ammunition": _ammunition},
    weapon="By default the last one used",
    ammunition="By default the same as before",
)
def reload(
    scene: SrScene, weapon: str | None = None, ammunition: str | None = None, who: str | None = None
) -> Card:
    table, before = scene.table, shared.acting(scene, who)
    gun = ranged.reload(table, before, weapon, ammunition)
    stats = Stats.of(table, table.character(before.runner.key))
    full = stats.weapons[gun].ammo
    line = veil(stats.runner, f"{full}/{full} {stats.runner.weapons[gun].ammunition} rounds")
    return Card(f"{gun} reloaded", [line], stats.runner.name)
