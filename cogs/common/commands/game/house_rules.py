"""The house rules panel."""

from collections.abc import Iterable
from typing import Literal

from bot.engine import AnyScene, ServerScene
from cogs.common.cards import GAP, Card, Line, Pick
from cogs.common.commands.groups import GAME
from cogs.common.framework import access, command, route
from rules import RuleError, bold, small
from rules.common import names
from rules.common.state import COMMON_RULES, HouseRule
from rules.common.table import AnyTable


def all_rules(table: AnyTable) -> tuple[HouseRule, ...]:
    return (*table.system.house_rules, *COMMON_RULES)


def offer_preset(scene: AnyScene, card: Card) -> Card:
    """Say what the `rulebook` preset changes, and offer it in one click."""
    changes = [f"• {rule.help}" for rule in all_rules(scene.table) if rule.rulebook]
    card.lines += [GAP, f"{bold('Rulebook rules')} follow the printed game:", *changes]
    card.controls.append(use_preset.button("Use the rulebook rules", scene.scope, "rulebook"))
    return card


def _described(table: AnyTable, rules: Iterable[HouseRule]) -> list[Line]:
    return [f"{bold(r.label)}: {'on' if table.uses(r) else 'off'}\n{small(r.help)}" for r in rules]


def panel(scene: AnyScene) -> Card:
    table = scene.table
    card = Card("House rules", _described(table, all_rules(table)), table.game.name, private=True)
    if scene.is_gm:
        flips = {rule: "off" if table.uses(rule) else "on" for rule in all_rules(table)}
        picks = [Pick(f"{r.key}={flip}", f"Turn {flip}: {r.label}", r.help) for r, flip in flips.items()]
        card.controls += [
            switch.menu("Change a rule", picks, scene.scope),
            use_preset.button("Rulebook preset", scene.scope, "rulebook"),
            use_preset.button("Defaults", scene.scope, "default"),
        ]
    return card


def set_rules(scene: ServerScene, game: str, values: dict[HouseRule, bool]) -> Card:
    """Change rules, and tell the channel which."""
    scene.require_gm("change its house rules")
    if str(scene.scope) != game:
        raise RuleError("That card belongs to a game that is no longer in this channel.")
    table = scene.table
    changed = {rule: on for rule, on in values.items() if table.uses(rule) != on}
    if not changed:
        return Card("Those rules are already in force", private=True, fresh=True)
    table.put(table.game.but(rules=table.game.rules | {rule.key: on for rule, on in changed.items()}))
    return Card("House rules changed", _described(table, changed), table.game.name, fresh=True)


@route("rules.preset", access.manage)
def use_preset(scene: ServerScene, game: str, preset: str) -> Card:
    """`rulebook` leaves other rules as they are; `default` puts all back."""
    rules = all_rules(scene.table)
    if preset == "rulebook":
        return set_rules(scene, game, {rule: True for rule in rules if rule.rulebook})
    return set_rules(scene, game, {rule: rule.default for rule in rules})


@route("rules.switch", access.manage)
def switch(scene: ServerScene, game: str, pick: str) -> Card:
    key, on = pick.split("=")
    return set_rules(scene, game, {rule: on == "on" for rule in all_rules(scene.table) if rule.key == key})


def _labels(scene: AnyScene) -> dict[str, HouseRule]:
    return {rule.label: rule for rule in all_rules(scene.table)}


@command(
    GAME,
    "See or change the house rules.",
    path=access.manage,
    complete={"rule": _labels},
    preset="rulebook follows the printed game; default puts every rule back",
    rule="One rule to change",
    value="On or off; by default on",
)
def rules(
    scene: ServerScene,
    preset: Literal["rulebook", "default"] | None = None,
    rule: str | None = None,
    value: Literal["on", "off"] | None = None,
) -> Card:
    if (preset and rule) or (value and not rule):
        raise RuleError("Give either a preset, or a rule and its value.")
    if preset:
        return use_preset(scene, str(scene.scope), preset)
    if rule:
        known = _labels(scene)
        chosen = known[names.find(rule, known, "house rule", "/game rules lists them.")]
        return set_rules(scene, str(scene.scope), {chosen: value != "off"})
    return panel(scene)
