"""Adding and removing a game's content packs."""

from collections.abc import Iterable
from itertools import islice

from rules.common import limits
from rules.common.names import fold
from rules.common.state.character import Character
from rules.common.state.content import Content, Pack, load, read_new_pack
from rules.common.table import AnyTable
from rules.errors import RuleError


def named(table: AnyTable, name: str) -> Pack | None:
    return next((pack for pack in table.all(Pack) if fold(pack.name) == fold(name)), None)


def install_all(table: AnyTable, packs: Iterable[tuple[str, str]]) -> list[Content]:
    """Add each (name, text), replacing a pack of the same name. Returns what each holds.

    This and `remove` parse every pack of the game, so they belong on another thread.
    """
    before = table.content
    contents: list[Content] = []
    for name, text in packs:
        contents.append(_install(table, name, text))
        _require_within("entries", limits.ALL_PACK_ENTRIES, sum(pack.entry_count() for pack in contents))
    if contents:
        _check(table, before)
    return contents


def _install(table: AnyTable, name: str, text: str) -> Content:
    old, had = named(table, name), _bytes(table)
    if not old and len(table.all(Pack)) >= limits.PACKS:
        raise RuleError(f"A game has {limits.PACKS} packs at most. Merge or remove some.")
    content: Content = read_new_pack(table.system.content, text)
    if not content.entry_count():
        sections = ", ".join(table.system.content.model_fields)
        raise RuleError(f"That pack has no entries. Its sections can be: {sections}.")
    table.put(Pack(key=old.key if old else table.new_key(), name=name, text=text))
    _require_within("bytes", limits.ALL_PACK_BYTES, _bytes(table), had)
    return content


def _bytes(table: AnyTable) -> int:
    return sum(len(pack.text.encode()) for pack in table.all(Pack))


def _require_within(what: str, limit: int, now: int, before: int = 0) -> None:
    """A game that is already past the limit may stay as large, or shrink."""
    if now > max(limit, before):
        raise RuleError(
            f"A game's packs hold {limit:,} {what} at most between them, and that would make {now:,}. "
            "Remove a pack, or shorten one."
        )


def remove(table: AnyTable, pack: Pack) -> None:
    before = table.content
    table.delete(pack)
    _check(table, before)


def _check(table: AnyTable, before: Content) -> None:
    built_in = load(table.system.content)
    table.content = after = load(table.system.content, tuple(pack.text for pack in table.all(Pack)))
    entries = [content.entry_count() - built_in.entry_count() for content in (after, before)]
    _require_within("entries", limits.ALL_PACK_ENTRIES, *entries)
    aliases = [content.alias_count() - built_in.alias_count() for content in (after, before)]
    _require_within("aliases and other names inside entries", limits.ALL_PACK_ALIASES, *aliases)
    old_faults = set(before.broken_references())
    if broken := list(islice((fault for fault in after.broken_references() if fault not in old_faults), 5)):
        raise RuleError(f"That would leave the game's content broken. {'; '.join(broken)}.")
    if lacking := missing(table, table.characters, before):
        raise RuleError(f"Characters depend on what that would take away: {lacking}. Change them first.")


def _uses(table: AnyTable, content: Content, character: Character) -> list[tuple[str, str]]:
    return [*table.system.needs(character), *table.system.draws_on(content, character)]


def missing(table: AnyTable, characters: Iterable[Character], before: Content | None = None) -> str:
    """The first few entries that these sheets need and the game's content lacks; empty if none."""
    lacking = (
        f"{character.name} needs {name} ({section})"
        for character in characters
        for section, name in _uses(table, before or table.content, character)
        if name not in getattr(table.content, section)
    )
    return "; ".join(islice(lacking, 5))


def needed_by(table: AnyTable, characters: Iterable[Character]) -> list[Pack]:
    """All the game's packs if these sheets need any, since packs can need each other."""
    content, built_in = table.content, load(table.system.content)
    for character in characters if table.all(Pack) else ():
        for section, name in _uses(table, content, character):
            if getattr(content, section).get(name) is not getattr(built_in, section).get(name):
                return table.all(Pack)
    return []
