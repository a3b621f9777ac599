"""Money that comes to one character from outside the party."""

from bot.engine import AnyScene
from cogs.common.cards import Card, Line, Tone, veil
from cogs.common.framework import approval
from rules import small
from rules.common.play.campaign import accounts
from rules.common.state import Character


def balance_line(scene: AnyScene, account: accounts.Account) -> Line:
    held = scene.table.system.money(accounts.balance(scene.table, account))
    line = small(f"{accounts.name_of(account)} has {held}")
    return veil(account, line) if isinstance(account, Character) else line


@approval.change("gain")
def gain(scene: AnyScene, character: Character, amount: str, reason: str) -> Card:
    accounts.credit(scene.table, character, int(amount), reason or "Gained")
    title = " · ".join(filter(None, [f"+{scene.table.system.money(int(amount))}", reason]))
    return Card(title, [balance_line(scene, character)], character.name, Tone.GOOD, private=character.npc)
