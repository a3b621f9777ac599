"""/fate, and /wh award."""

from discord.app_commands import Range

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line, Style, Tone, veil
from cogs.common.commands.char.advance import recipients
from cogs.common.framework import open_choices
from cogs.common.framework.buttons import route
from cogs.common.framework.command import LongText, Text, command
from cogs.warhammer.shared import FATE, WH, WhScene, standing_line, warhammer
from rules.common.play.accounts import post
from rules.errors import RuleError
from rules.markup import small
from rules.text import clean, counted
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.harm import fate
from rules.warhammer.harm.fate import Death


def _escape_card(scene: WhScene, sheet: Adventurer, about: str) -> Card:
    lines = [
        veil(sheet, f"Fate {sheet.fate} · one point is gone for good", "A Fate Point is gone for good."),
        standing_line(scene, sheet.key),
        small("The GM tells how. It heals no Wounds."),
    ]
    return Card(f"{sheet.name} cheats death", lines, about, Tone.GOOD)


@open_choices.draws(Death)
def death_card(scene: WhScene, death: Death) -> Card:
    sheet = scene.table.character(death.key)
    if death.outcome == "cheated":
        return _escape_card(scene, sheet, death.cause)
    if sheet.life == "dead":
        return Card(f"{sheet.name} is dead", about=death.cause, tone=Tone.BAD)
    lines = [veil(sheet, f"Fate {sheet.fate}"), "Spend a point for good and live, or accept death."]
    return Card(death.summary(scene.table), lines, death.cause)


@command(FATE, "Spend a Fate Point, for good, to escape death.")
def spend(scene: AnyScene, who: Text | None = None) -> Card:
    game = warhammer(scene)
    table = game.table
    dying = [
        sheet for sheet in map(table.character, (d.key for d in table.all(Death))) if game.controls(sheet)
    ]
    sheet = game.involve(dying[0]) if not who and len(dying) == 1 else game.who(who)
    fate.require_point(sheet)
    if fate.in_danger(sheet):
        return _spend(game, sheet)
    lines: list[Line] = [
        f"Nothing on the sheet threatens {sheet.name}'s life.",
        f"Fate {sheet.fate} · a spent point is gone for good",
    ]
    button = confirm_spend.button("Spend a Fate Point", sheet.key, sheet.fate, style=Style.DANGER)
    return Card("Spend a Fate Point anyway?", lines, sheet.name, Tone.WAITING, [button], private=True)


@route("fate.spend")
def confirm_spend(scene: AnyScene, key: str, had: str) -> Card:
    game = warhammer(scene)
    sheet = game.controlled(key)
    if str(sheet.fate) != had:
        raise RuleError(
            f"{sheet.name} now has Fate {sheet.fate}, so nothing more was spent. /fate spend asks anew."
        )
    card = _spend(game, sheet)
    card.fresh = True
    return card


def _spend(scene: WhScene, sheet: Adventurer) -> Card:
    if death := fate.pending(scene.table, sheet.key):
        return open_choices.take(scene, death.choice, death.options[0])
    return _escape_card(scene, fate.spend(scene.table, sheet), "Fate Point")


@command(FATE, "Grant Fate Points, or take them away.", amount="How many; below 0 takes them away")
def give(scene: AnyScene, amount: Range[int, -99, 99], who: Text | None = None) -> Card:
    game = warhammer(scene)
    game.require_gm("give or take Fate Points")
    if not amount:
        raise RuleError("An amount of 0 changes nothing. Give 1 or more, or below 0 to take points away.")
    sheet = fate.give(game.table, game.who(who), amount)
    title = f"{sheet.name} {'gains' if amount > 0 else 'loses'} {counted(abs(amount), 'Fate Point')}"
    return Card(title, [f"Fate {sheet.fate}"], private=sheet.npc)


@command(
    WH,
    "Award experience points.",
    amount="How many each; below 0 takes some back",
    who="Names with commas; by default every player's active character",
    reason="What it is for, kept in the ledger",
)
def award(
    scene: AnyScene,
    amount: Range[int, -100_000, 100_000],
    who: LongText | None = None,
    reason: Text | None = None,
) -> Card:
    game = warhammer(scene)
    sheets = [sheet for sheet in recipients(game, who) if who or sheet.life != "dead"]
    if not (amount and sheets):
        raise RuleError("That would award nothing. Give an amount other than 0, to someone alive.")
    why = clean(reason or "") or ("Award" if amount > 0 else "Correction")
    card = Card(f"{amount:+} EP", about=why, tone=Tone.GOOD)
    card.lines += [
        veil(s, f"{s.name} · EP {post(game.table, s, amount, why).balance}", s.name) for s in sheets
    ]
    card.lines.append(small("Spend it with /char advance."))
    return card
