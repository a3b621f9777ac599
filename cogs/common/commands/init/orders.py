"""/char orders: what a character does when its player is not asked, or not there."""

from bot.engine import AnyScene
from cogs.common.cards import GAP, Card, Line, veil
from cogs.common.commands.groups import CHAR
from cogs.common.commands.init import volleys
from cogs.common.framework import autocomplete, command
from rules import RuleError, bold, small
from rules.common import names
from rules.common.state import Character
from rules.common.state.character import ASK, USUAL
from rules.common.table import AnyTable


def _defences(scene: AnyScene) -> list[str]:
    return list(dict.fromkeys([ASK, USUAL, *scene.table.system.defences]))


def _line(table: AnyTable, character: Character) -> Line:
    unasked = character.gm_plays or table.is_away(character)
    way = USUAL if unasked and character.defence == ASK else character.defence
    words = {ASK: "Ask each time", USUAL: "The usual defence", **table.system.defences}
    away = " · away, played by the GM" if table.is_away(character) else ""
    return veil(character, f"{bold(character.name)}: {words.get(way, way.capitalize())}{away}")


def _require_a_player(table: AnyTable, character: Character) -> None:
    if character.master:
        raise RuleError(f"{character.name} goes with its master, {table.character(character.master).name}.")
    if not character.owner:
        raise RuleError(f"The GMs already play {character.name}. Only a player can be away.")


@command(
    CHAR,
    "Set a standing defence, or have the GM play you while you are away.",
    complete={"defence": _defences, "who": autocomplete.several_of_mine},
    defence="ask, usual, or a way to defend unasked; where that is not open, the usual one",
    away="True: the GM plays them and nobody is pinged. False: back",
    who="Names with commas, a group or party; by default yours",
)
def orders(
    scene: AnyScene, defence: str | None = None, away: bool | None = None, who: str | None = None
) -> Card:
    table, characters, ways = scene.table, scene.everyone(who), _defences(scene)
    changes: dict[str, object] = {}
    if defence:
        changes["defence"] = names.find(defence, ways, "defence", f"Choose from: {', '.join(ways)}.")
    if away is not None:
        changes["away"] = away
    for character in characters if changes else ():
        if away:
            _require_a_player(table, character)
        if defence:
            scene.require_ownership(character)
        table.put(character.but(**changes))
    card = Card("Standing orders", [_line(table, table.character(c.key)) for c in characters])
    card.private = not changes or any(character.npc for character in characters)
    if away:
        card.lines.append(small("Come back with /char orders away:False."))
    if changes and (owed := volleys.owed_by_orders(scene, {character.key for character in characters})):
        blows = volleys.defended(scene, owed)
        blows.lines += [GAP, *card.lines]
        return blows
    return card
