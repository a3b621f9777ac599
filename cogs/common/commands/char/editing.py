"""/char: changing what is on a sheet."""

from collections.abc import Collection

from bot.engine import AnyScene
from cogs.common.cards import Card, in_full
from cogs.common.commands.char.sheet import readable_notes
from cogs.common.commands.groups import CHAR
from cogs.common.framework import LongText, approval, command
from rules import clean
from rules.common import names
from rules.common.play import naming
from rules.common.state import Audience, Character


def _fields(scene: AnyScene) -> list[str]:
    return [*scene.table.system.fields(scene.table, scene.who(scene.call.options.get("who"))), "Name", "Note"]


def _catalogue(scene: AnyScene) -> Collection[str]:
    return scene.table.system.catalogue(scene.table)


def _carried(scene: AnyScene) -> list[str]:
    character = scene.who(scene.call.options.get("who"))
    return [*scene.table.system.carried(scene.table, character), *_notes(scene, character)]


def _notes(scene: AnyScene, character: Character) -> dict[str, str]:
    return {f"Note: {note}"[:90].strip(): note for note in readable_notes(scene, character)}


def _editable(scene: AnyScene, who: str | None) -> Character:
    character: Character = scene.who(who)
    scene.require_editing()
    if character.npc:
        scene.restrict(Audience.GM if scene.is_gm else Audience.ACTOR_AND_GM)
    return character


def _changed(character: Character, headline: str, *rest: str) -> Card:
    """Changes to a player's sheet are public, so that the table can see them."""
    return Card(headline[:200], list(rest), character.name, private=character.npc)


@approval.change("set")
def set_value(scene: AnyScene, character: Character, field: str, value: str) -> Card:
    events = scene.table.system.set_field(scene.table, character, field, value)
    return _changed(character, *in_full(scene.table, events))


@command(
    CHAR,
    "Change a value on a sheet.",
    called="set",
    complete={"field": _fields},
    field="Its name on the sheet",
    value="The new value, or +2 or -1 to change it by that much",
)
def set_field(scene: AnyScene, field: str, value: LongText, who: str | None = None) -> Card:
    table, character = scene.table, _editable(scene, who)
    if names.fold(field) == "name":
        scene.require_ownership(character)
        name = naming.claim_name(table, value, in_the_open=not character.npc, keeper=character.key)
        table.put(character.but(name=name))
        return _changed(character, f"{character.name} is now {name}")
    if names.fold(field) in ("note", "notes"):
        scene.require_ownership(character)
        table.put(character.checked(notes=(*character.notes, value)))
        return _changed(character, "Note added", clean(value))
    return set_value.unless_gain(scene, character, clean(field), clean(value))


@command(
    CHAR,
    "Add gear, a skill or a spell to a sheet.",
    complete={"item": _catalogue},
    item="From the catalogue, or in your own words",
)
def add(scene: AnyScene, item: str, who: str | None = None) -> Card:
    table, character = scene.table, _editable(scene, who)
    events = table.system.add_item(table, character, clean(item), scene.dice)
    return _changed(character, *in_full(table, events))


@command(CHAR, "Take something off a sheet.", complete={"item": _carried}, item="What to remove")
def remove(scene: AnyScene, item: str, who: str | None = None) -> Card:
    table, character = scene.table, _editable(scene, who)
    notes = _notes(scene, character)
    if found := names.exact(item, notes):
        table.put(character.but(notes=tuple(note for note in character.notes if note != notes[found])))
        return _changed(character, "Note removed", notes[found])
    return _changed(character, *in_full(scene.table, table.system.remove_item(table, character, clean(item))))
