"""/npc: the GM's cast. All of it is private."""

from collections.abc import Collection, Mapping
from typing import Any

from discord.app_commands import Range

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line
from cogs.common.cards.fight_lines import health_of
from cogs.common.cards.pages import paged
from cogs.common.commands.groups import NPC
from cogs.common.framework import access, open_choices
from cogs.common.framework.buttons import route
from cogs.common.framework.command import command
from cogs.common.framework.options import LongText
from cogs.common.framework.registry import game_of
from rules.common import limits, names
from rules.common.play import naming, roster
from rules.common.state.character import Character
from rules.common.state.dossier import Dossier
from rules.common.state.model import Audience
from rules.common.system import System
from rules.errors import RuleError
from rules.markup import bold, small, user
from rules.text import clean, counted


def cast_of(scene: AnyScene) -> list[Character]:
    """The NPCs. It makes the action the GMs' own, and refuses anyone else."""
    scene.require_gm("manage the cast")
    scene.restrict(Audience.GM)
    return [
        character
        for character in scene.table.characters
        if character.npc and not (character.sheetless or character.master)
    ]


def cast_names(scene: AnyScene, typed: Mapping[str, Any]) -> list[str]:
    return [character.name for character in cast_of(scene)]


def _sources(scene: AnyScene, typed: Mapping[str, Any]) -> Collection[str]:
    return dict.fromkeys([*scene.table.system.npc_templates(scene.table), *cast_names(scene, typed)])


def recruit(
    scene: AnyScene,
    source: str | Character | None,
    name: str,
    count: int,
    hidden: bool,
    encounter: str | None = None,
    temporary: bool = False,
) -> list[Character]:
    """New NPCs: from a template's name, as copies of a character, or with no sheet."""
    table = scene.table

    def dossier() -> Dossier[Character]:
        if isinstance(source, Character):
            return roster.dossier_of(table, source)
        system: System[Character, Any, Any] = table.system
        if source:
            return system.npc_from(table, source, scene.dice.untyped())
        return Dossier(system.character(sheetless=True))

    hidden = hidden or (isinstance(source, Character) and source.hidden)
    sheets = [
        dossier().with_sheet(
            name=each, npc=True, hidden=hidden, encounter=encounter, met=False, temporary=temporary
        )
        for each in naming.group_names(table, name, count, unknown=hidden or encounter is not None)
    ]
    return roster.enrol_all(table, sheets, None)


def _line(scene: AnyScene, npc: Character) -> str:
    table = scene.table
    parts = [bold(npc.name), game_of(scene).describe(table, npc), health_of(table, npc)[1]]
    if npc.hidden:
        parts.append("hidden")
    if npc.owner:
        parts.append(f"lent to {user(npc.owner)}")
    if npc.renamed_from:
        parts.append(f"was {npc.renamed_from}")
    return " · ".join(filter(None, [*parts, npc.encounter]))


@command(
    NPC,
    "Add NPCs from a template, or as copies of one you have.",
    complete={"template": _sources},
    template="A template or an NPC",
    name="What to call them",
    count="How many: Ganger becomes Ganger 1, Ganger 2 and so on",
    encounter="Prepare them under this name, for /init start",
    hidden="Keep them unseen even in a fight, until /init reveal",
)
def add(
    scene: AnyScene,
    template: str,
    name: str | None = None,
    count: Range[int, 1, limits.GROUP] = 1,
    encounter: Range[str, 1, limits.ENTRY_NAME] | None = None,
    hidden: bool = False,
) -> Card:
    cast = {npc.name: npc for npc in cast_of(scene)}
    source = names.find(template, _sources(scene, {}), "template or NPC")
    encounter = clean(encounter or "") or None
    is_template = source in scene.table.system.npc_templates(scene.table)
    name = name or source[: limits.CHARACTER_NAME]
    made = recruit(scene, source if is_template else cast[source], name, count, hidden, encounter)
    lines: list[Line] = [_line(scene, scene.involve(npc)) for npc in made]
    lines.append(
        small(
            f"/init start encounter:{encounter} brings them in." if encounter else "/init add brings them in."
        )
    )
    return Card(f"{counted(count, 'NPC')} added", lines, source, private=True)


@route("npc.list", access.view)
def list_page(scene: AnyScene, page: str) -> Card:
    lines = [_line(scene, npc) for npc in cast_of(scene)]
    card = Card("The cast", about=counted(len(lines), "NPC"), private=True)
    return paged(card, lines or ["None yet. Use /npc add or /npc import."], page, list_page)


@command(NPC, "List the cast.", called="list", path=access.view)
def list_npcs(scene: AnyScene) -> Card:
    return list_page(scene, "0")


@command(
    NPC,
    "Remove NPCs. /undo brings them back.",
    complete={"who": cast_names},
    who="An NPC, a group such as Ganger, an encounter, or several with commas",
)
def remove(scene: AnyScene, who: LongText) -> Card:
    cast_of(scene)
    leaving = scene.each(who)
    lines: list[Line] = [", ".join(npc.name for npc in leaving)]
    for npc in leaving:
        if not npc.npc:
            raise RuleError(f"{npc.name} is a player character. Use /char delete.")
    lines += open_choices.unfinished(scene, leaving)
    roster.dismiss(scene.table, *leaving)
    return Card(
        f"{counted(len(leaving), 'NPC')} removed", [*lines, small("/undo brings them back.")], private=True
    )
