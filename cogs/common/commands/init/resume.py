"""/init resume: moving a fight here from a channel that is gone, or that an imported game never had."""

from collections.abc import Mapping
from typing import Any

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card
from cogs.common.commands.groups import INIT
from cogs.common.commands.init.passing import standing_card
from cogs.common.framework.command import command
from rules.common import names
from rules.common.play import combatants
from rules.common.state.fight import Fight
from rules.errors import RuleError


def _elsewhere(scene: AnyScene, typed: Mapping[str, Any]) -> dict[str, Fight]:
    """Named by those whom players can see in it, since the option shows beside the card."""
    scene.require_gm("move a fight")
    table, found = scene.table, {}
    for number, fight in enumerate(table.all(Fight), 1):
        if fight.key != str(table.places[0]):
            seen = ", ".join(c.name for c in combatants.fighters(table, fight) if not c.hidden)
            found[f"Fight {number}: {seen or 'nobody yet'}"[:50].strip()] = fight
    return found


@command(
    INIT,
    "Move one of this game's fights here from another channel.",
    complete={"fight": _elsewhere},
    fight="Which; you can leave it out if there is only one",
)
def resume(scene: AnyScene, fight: str | None = None) -> Card:
    fights, table = _elsewhere(scene, {}), scene.table
    here = str(table.places[0])
    if table.get(Fight, here):
        raise RuleError("A fight is already on in this channel. Use another channel or a thread.")
    if not fights:
        raise RuleError("This game has no fight in another channel. /init start begins one.")
    if not fight and len(fights) > 1:
        raise RuleError(f"Name the fight. {'; '.join(fights)}.")
    moved = fights[names.find(fight, fights, "fight")] if fight else next(iter(fights.values()))
    return standing_card(scene, combatants.move(table, moved, table.places[0]))
