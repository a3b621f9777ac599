"""/sr attack, /sr defend and /sr reload."""

from collections.abc import Collection, Mapping
from typing import Any

from discord.app_commands import Range

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, veil
from cogs.common.framework.command import Text, command
from cogs.common.framework.open_choices import card_of, take
from cogs.shadowrun import shared
from cogs.shadowrun.combat import attack_card  # noqa: F401
from cogs.shadowrun.rolls.karma import open_gambles
from cogs.shadowrun.shared import SR, DiceCount, Modifier
from rules.errors import RuleError
from rules.shadowrun.catalogue.entries import Mode
from rules.shadowrun.character.stats import Stats
from rules.shadowrun.combat import planning, ranged
from rules.shadowrun.combat.declaration import AttackDeclaration
from rules.shadowrun.harm.resistance import Exchange
from rules.shadowrun.system import SHADOWRUN


def weapons(scene: AnyScene, typed: Mapping[str, Any]) -> Collection[str]:
    return shared.acting(scene, typed.get("who")).weapons


def _ammunition(scene: AnyScene, typed: Mapping[str, Any]) -> Collection[str]:
    return scene.of(SHADOWRUN).table.content.ammunition


SOURCES = {"weapon": weapons, "range": lambda scene, typed: ranged.BANDS, "situation": shared.situations}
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
    **HELP,  # type: ignore[arg-type]
)
def attack(
    scene: AnyScene,
    target: Text,
    weapon: Text | None = None,
    range: Text | None = None,
    mode: Mode | None = None,
    modifier: Modifier = 0,
    who: Text | None = None,
    pool_dice: DiceCount | None = None,
    rounds: Range[int, 3, 10] | None = None,
    situation: Text | None = None,
    called_shot: bool = False,
    aim: Range[int, 0, 50] = 0,
    friends: Modifier = 0,
    karma_dice: DiceCount = 0,
    sweep: Range[int, 0, 7] = 0,
    using: Text | None = None,
) -> Card:
    stats, aimed_at = shared.acting(scene, who), shared.aimed_at(scene, target)
    orders = AttackDeclaration(
        weapon,
        range,
        mode,
        rounds,
        pool_dice,
        karma_dice,
        modifier,
        situation,
        called_shot,
        aim,
        friends,
        sweep,
        using,
    )
    return card_of(scene, planning.attack(scene.table, stats, aimed_at, orders, scene.dice))


@command(
    SR,
    "Answer an attack or spell with dice of your own choosing.",
    rolls=True,
    secrets=False,
    pool_dice="How many pool dice; by default as many as you may",
    karma_dice=shared.KARMA_DICE,
)
def defend(
    scene: AnyScene, pool_dice: DiceCount | None = None, karma_dice: DiceCount = 0, who: Text | None = None
) -> Card:
    street = scene.of(SHADOWRUN)
    table, runner = street.table, street.who(who)
    for gamble in reversed(open_gambles(street, runner)):
        if (
            isinstance(gamble, Exchange)
            and (stand := gamble.stand(table))
            and stand.stats.runner.key == runner.key
        ):
            return take(scene, gamble, gamble.pick(table, stand, pool_dice, karma_dice))
    raise RuleError(f"Nothing is waiting for {runner.name} to defend. /init show lists open exchanges.")


@command(
    SR,
    "Reload a gun, or change what it is loaded with.",
    complete={"weapon": weapons, "ammunition": _ammunition},
    weapon="By default the last one used",
    ammunition="By default the same as before",
)
def reload(
    scene: AnyScene, weapon: Text | None = None, ammunition: Text | None = None, who: Text | None = None
) -> Card:
    table, before = scene.table, shared.acting(scene, who)
    gun = ranged.reload(table, before, weapon, ammunition)
    stats = Stats(table.content, table.character(before.runner.key))
    full = stats.weapons[gun].ammo
    line = veil(stats.runner, f"{full}/{full} {stats.runner.weapons[gun].ammunition} rounds")
    return Card(f"{gun} reloaded", [line], stats.runner.name)
