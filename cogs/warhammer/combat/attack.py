"""/wh attack, /wh ready and /wh damage."""

from collections.abc import Collection, Mapping
from typing import Any

from discord.app_commands import Range

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Tone, veil
from cogs.common.framework import open_choices
from cogs.common.framework.command import Text, command
from cogs.warhammer.combat.attack_card import harm_verdict
from cogs.warhammer.shared import WH, Modifier, tell, warhammer
from rules.markup import small
from rules.text import counted
from rules.warhammer.combat import actions
from rules.warhammer.combat.attack import make_attack
from rules.warhammer.combat.declaration import BANDS, AttackDeclaration, Intent, Shelter
from rules.warhammer.gear import equipment
from rules.warhammer.harm import criticals
from rules.warhammer.hit_location import Location

ATTACK_HELP: dict[str, Any] = {
    "weapon": "By default the one in hand, or with range a missile weapon",
    "charge": "+10, and the only blow this round",
    "range": "For a missile: short, long, extreme, or the yards",
    "aim": "A called shot: -20 for the head or an arm, -10 elsewhere",
}


def _weapons(scene: AnyScene, typed: Mapping[str, Any]) -> Collection[str]:
    game = warhammer(scene)
    return equipment.usable(game.table.content, game.who(typed.get("who")))


ATTACK_SOURCES = {"weapon": _weapons, "range": lambda scene, typed: BANDS}


@command(
    WH,
    "Strike a blow or take a shot, through to its damage.",
    rolls=True,
    complete=ATTACK_SOURCES,
    modifier="Added to WS or BS, such as -10 for a small target",
    intent="Stun, disarm or grapple instead of wounding",
    cover="-10, or -20 for a missile against hard cover",
    high_ground="+10",
    wrong_hand="-10, unless Ambidextrous",
    mounted="-10 for a missile; helps a lance, spear or halberd under weapon modifiers",
    winning="+10; by default worked out from last round's damage",
    helpless="A sleeping or bound target: no roll, and double damage",
    fleeing="A free blow at a fleeing foe: +10, no parry, no shield",
    unseen="The target cannot parry or dodge",
    **ATTACK_HELP,
)
def attack(
    scene: AnyScene,
    target: Text,
    weapon: Text | None = None,
    modifier: Modifier = 0,
    who: Text | None = None,
    charge: bool = False,
    range: Text | None = None,
    aim: Location | None = None,
    intent: Intent = "wound",
    cover: Shelter | None = None,
    high_ground: bool = False,
    wrong_hand: bool = False,
    mounted: bool = False,
    winning: bool | None = None,
    helpless: bool = False,
    fleeing: bool = False,
    unseen: bool = False,
) -> Card:
    game = warhammer(scene)
    attacker, defender = game.who(who), game.target(target)
    if (helpless or fleeing or unseen) and not (defender.gm_plays or game.controls(defender)):
        game.require_gm("deny another player's character its defence")
    said = AttackDeclaration(
        weapon,
        modifier,
        charge,
        range,
        aim,
        intent,
        cover,
        high_ground,
        wrong_hand,
        mounted,
        winning,
        helpless,
        fleeing,
        unseen,
    )
    return open_choices.card_of(scene, make_attack(game.table, attacker, defender, said, scene.dice))


@command(
    WH,
    "Draw or pick up a weapon or shield, for one attack.",
    complete={"weapon": _weapons},
    weapon="By default what was dropped",
)
def ready(scene: AnyScene, weapon: Text | None = None, who: Text | None = None) -> Card:
    game = warhammer(scene)
    sheet = game.who(who)
    name = actions.ready(game.table, sheet, weapon)
    return Card(
        f"{name} in hand", [small("It cost one attack.") if game.table.fight_of(sheet) else ""], sheet.name
    )


@command(
    WH,
    "Take Wounds off. Any beyond those left are a critical hit.",
    rolls=True,
    amount="Wounds lost, after Toughness and armour",
    location="Where a critical lands; by default it is rolled",
    sudden_death="A critical either kills or does nothing, as for a missile",
)
def damage(
    scene: AnyScene,
    amount: Range[int, 1, 999],
    location: Location | None = None,
    who: Text | None = None,
    sudden_death: bool = False,
) -> Card:
    game = warhammer(scene)
    sheet = game.who(who)
    sheet.require_alive()
    harm = criticals.hurt(game.table, sheet.key, amount, scene.dice, location, sudden_death)
    verdict = harm_verdict(sheet, harm)
    card = Card(
        verdict if harm.critical else f"{sheet.name} is wounded" if sheet.npc else f"{verdict} lost",
        tone=Tone.BAD,
    )
    card.about = f"{sheet.name} · {location}" if location else sheet.name
    return tell(game, card, sheet.key, harm.notes)


@command(
    WH,
    "Take the damage of a fall or a jump down.",
    rolls=True,
    yards="How far",
    jump="It was on purpose, which halves the distance that counts",
)
def fall(scene: AnyScene, yards: Range[int, 1, 400], jump: bool = False, who: Text | None = None) -> Card:
    game = warhammer(scene)
    sheet = game.who(who)
    sheet.require_alive()
    wounds, working = criticals.fall_damage(sheet, yards, jump, scene.dice)
    harm = criticals.hurt(game.table, sheet.key, wounds, scene.dice)
    verdict = harm_verdict(sheet, harm)
    card = Card(
        verdict[0].upper() + verdict[1:],
        about=f"{sheet.name} {'jumps' if jump else 'falls'} {counted(yards, 'yard')}",
    )
    card.lines.append(veil(sheet, f"{counted(wounds, 'Wound')} = {working}"))
    return tell(game, card, sheet.key, harm.notes)
