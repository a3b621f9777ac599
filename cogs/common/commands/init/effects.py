"""/init effect: what holds for a few rounds or a whole fight, for some combatants or for all."""

from typing import Any

from discord.app_commands import Range

from bot.engine import AnyScene
from cogs.common.cards import Card, Notice
from cogs.common.commands.groups import INIT
from cogs.common.framework import LongText, command, lists
from cogs.common.framework.autocomplete import Several
from rules import RuleError, counted
from rules.common import names
from rules.common.play import combatants, effects
from rules.common.state import Character, Effect, Fight
from rules.common.table import AnyTable

_SCENE = ("scene", "everyone")
_THE_SCENE = "the scene"


def _names(scene: AnyScene) -> list[str]:
    """Those in force come first, for ending them."""
    table = scene.table
    running = [e.name for c in scene.in_fight(scene.known()) for e in table.effects_on(c.key) if e.is_placed]
    return list(dict.fromkeys([*running, *table.system.effect_names(table)]))


def _bearers(scene: AnyScene) -> list[str]:
    own = [c.name for c in scene.in_fight(scene.known()) if scene.controls(c)]
    return [_SCENE[0], *own] if scene.is_gm else own


@command(
    INIT,
    "Put an effect on combatants or the whole scene, or end one.",
    complete={"name": _names, "who": Several(_bearers)},
    name="Such as Darkness or Cover, which rolls then include, or your own",
    rounds="How long it lasts: by default 1, or for the scene the whole fight; 0 ends it now",
    who="Names with commas, a group, party or scene; by default you",
    modifier="Added to the bearer's rolls, or in place of a named effect's figure",
    whole_fight="It lasts until the fight is over",
)
def effect(
    scene: AnyScene,
    name: str,
    rounds: Range[int, 0, 1000] | None = None,
    who: LongText | None = None,
    modifier: Range[int, -100, 100] | None = None,
    whole_fight: bool = False,
) -> Card:
    table, bearers = scene.table, _chosen(scene, who)
    fight = combatants.current(table)
    if whole_fight and rounds is not None:
        raise RuleError("Give rounds or whole_fight, but not both.")
    told = [bearer for bearer in bearers if not bearer.hidden] or bearers
    for bearer in told:
        scene.involve(bearer)
    whom = lists.summary(scene, told)
    named = table.system.named_effect(table, name).but(by_hand=modifier, by_player=not scene.is_gm)
    if rounds == 0:
        card = Card(f"{_lift(scene, fight, bearers, name, named)} ends for {whom or _THE_SCENE}")
    else:
        rounds = rounds or (None if whole_fight or not bearers else 1)
        for key in [bearer.key for bearer in bearers] or [""]:
            _end(scene, [e for e in effects.placed_on(table, fight, key) if e.name == named.name])
        added = {b.key: effects.place(table, fight, named.but(on=b.key), rounds) for b in bearers}
        first = added[told[0].key] if bearers else effects.place(table, fight, named, rounds)
        span = counted(rounds, table.system.order.round_word.lower()) if rounds else ""
        card = Card(f"{whom or _THE_SCENE.capitalize()}: {first.title}", [_until(table, first)], span)
    if unseen := ", ".join(bearer.name for bearer in bearers if bearer not in told):
        card.notices.append(Notice(Card("Likewise, in hiding", [unseen], private=True)))
    return card


def _chosen(scene: AnyScene, who: str | None) -> list[Any]:
    """Nobody, for the whole scene."""
    if who and names.exact(who, _SCENE) and not names.exact(who, [c.name for c in scene.known()]):
        scene.require_gm("put an effect on the whole scene, or end one")
        return []
    bearers = scene.each(who, fighting=True) if who else [scene.anyone(None)]
    for bearer in bearers:
        scene.require_control(bearer)
        combatants.member(scene.table, bearer)
    return bearers


def _lift(scene: AnyScene, fight: Fight, bearers: list[Character], typed: str, named: Effect) -> str:
    """End it for whichever of them bear it, and give its name."""
    keys = [bearer.key for bearer in bearers] or [""]
    running = [effect for key in keys for effect in effects.placed_on(scene.table, fight, key)]
    known = [effect.name for effect in running]
    remedy = "The scene's effects end with who:scene." if bearers else ""
    whose = bearers[0].name if len(bearers) == 1 else "them" if bearers else _THE_SCENE
    name = names.exact(named.name, known) or names.find(typed, known, f"effect on {whose}", remedy)
    _end(scene, [effect for effect in running if effect.name == name])
    return name


def _end(scene: AnyScene, ending: list[Effect]) -> None:
    if not all(effect.by_player for effect in ending):
        scene.require_gm("end an effect that a GM put on")
    effects.end(scene.table, ending)


def _until(table: AnyTable, effect: Effect) -> str:
    if effect.lasts != "rounds":
        return "Lasts the whole fight."
    when = f"{table.system.order.round_word.lower()} {effect.until_round}"
    if not effect.until_turn_of:
        return f"Ends with {when}."
    return f"Ends when {table.character(effect.until_turn_of).name} acts in {when}."
