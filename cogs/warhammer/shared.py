"""The command groups, and the lines that several Warhammer cards share."""

from collections.abc import Iterable

from bot.engine.scene import Scene
from cogs.common.cards.card import Card, Line, Veiled
from cogs.common.cards.events import event_lines
from cogs.common.cards.fight_lines import health_line
from cogs.common.cards.sums import signed
from cogs.common.framework import open_choices
from cogs.common.framework.command import group
from rules.common.state.events import Event
from rules.markup import bold, small, struck
from rules.text import counted
from rules.warhammer.catalogue.catalogue import Catalogue
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.character.trappings import Trapping
from rules.warhammer.harm import fate
from rules.warhammer.profile import d100
from rules.warhammer.rolls.d100 import Check

WH = group("wh", "Warhammer Fantasy Roleplay", anywhere=True)
FATE = group("fate", "Warhammer's Fate Points")

WhScene = Scene[Adventurer, Catalogue]
LUCK_RUN_OUT = "Luck has run out for today."
LUCK_LABEL = "Luck: −10 on the roll"


def tallied(name: str, item: Trapping) -> str:
    """`Knife`, `Knife ×2`, `20 arrows`."""
    if item.singular:
        return counted(item.count, item.singular, name)
    return f"{name} ×{item.count}" if item.count > 1 else name


def needs(highest: int) -> str:
    return f"needs {highest} or less" if highest else "no roll can pass"


def working_line(check: Check) -> str:
    """`Under 45 = WS 35 + 10 charging`."""
    (first, name), *rest = check.terms
    parts = " ".join([f"{name} {first}".strip(), *signed(rest)])
    total = f"{check.value} = " if rest else ""
    return small(f"{'Up to' if check.equal_passes else 'Under'} {total}{parts}")


def check_lines(check: Check, veiled: bool, lead: str = "Rolled") -> list[Line]:
    """The dice, what they needed, and how that was reached."""
    shown = f"{struck(d100(check.thrown))} Luck " if check.thrown else ""
    rolled = f"{lead} {shown}{bold(d100(check.roll) if check.roll < 100 else 100)}"
    figures, working = f"{rolled} · {needs(check.needed)}", working_line(check)
    return [Veiled(rolled, figures), Veiled("", working)] if veiled else [figures, working]


def standing_line(scene: WhScene, key: str) -> Line:
    sheet = scene.table.character(key)
    return health_line(scene.table, sheet, sheet.name)


def tell(scene: WhScene, card: Card, key: str, notes: Iterable[Event], standing: bool = True) -> Card:
    """Add what befell a character and how it stands, with the choice that Fate gives if it has just died."""
    card.lines += event_lines(scene.table, notes)
    if standing:
        card.lines.append(standing_line(scene, key))
    death = fate.pending(scene.table, key)
    return open_choices.offer(scene, card, death) if death else card
