"""/init effect: what holds for a few rounds."""

from discord.app_commands import Range

from bot.engine import AnyScene
from cogs.common.cards import Card, timed_effects
from cogs.common.commands.groups import INIT
from cogs.common.commands.init.joining import fighting
from cogs.common.framework import command
from rules import counted
from rules.common import names
from rules.common.play import combatants, effects


@command(
    INIT,
    "Put a timed effect on a combatant, or end one.",
    complete={"who": fighting},
    name="Such as Blinded",
    rounds="How long it lasts; 0 ends it now",
)
def effect(scene: AnyScene, name: str, rounds: Range[int, 0, 1000] = 1, who: str | None = None) -> Card:
    table = scene.table
    character = scene.controlled(scene.anyone(who).key)
    fight = combatants.member(table, character)
    if rounds == 0:
        running = {e.name: e for e in timed_effects(table, fight) if e.on == character.key}
        ended = running[names.find(name, running, f"effect on {character.name}")]
        if not ended.by_player:
            scene.require_gm("end an effect that a GM put on")
        effects.end(table, [ended])
        return Card(f"{ended.name} ends for {character.name}")
    named = table.system.named_effect(table, name).but(on=character.key, by_player=not scene.is_gm)
    added = effects.add_for_rounds(table, fight, named, rounds)
    word = table.system.order.round_word.lower()
    until = f"Ends when {table.character(added.until_turn_of).name} acts in {word} {added.until_round}."
    return Card(f"{character.name}: {added.name}", [until], counted(rounds, word))
