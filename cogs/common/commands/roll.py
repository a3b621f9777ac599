"""/roll and /macro."""

from bot.engine import AnyScene, Macros, actions
from cogs.common.cards import Card, Line, Tone, paged
from cogs.common.framework import GAMES, LongText, access, command, game_of, group, route
from rules import RuleError, bold, clean, small
from rules.common import limits, names
from rules.common.play.named_rolls import is_notation, spelt_out
from rules.common.state import Audience
from rules.dice import notation
from rules.dice.limits import LABEL

MACRO = group("macro", "Saved rolls", anywhere=True)

_TONES = {True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}


def _saved(scene: AnyScene) -> dict[str, str]:
    macros = scene.rows.get(Macros)
    return macros.rolls if macros else {}


async def _macros(scene: AnyScene) -> dict[str, str]:
    return _saved(await actions.view(scene.engine, scene.call, own=True) if scene.in_game else scene)


async def _expand(scene: AnyScene, dice: str, who: str | None) -> tuple[str, str]:
    """The notation, with no names left in it, and the macro's name if it is one. Notation comes first."""
    if is_notation(dice):
        return dice, ""
    saved = await _macros(scene)
    name = names.exact(dice, saved) or ""

    def figure(called: str) -> int:
        character = scene.who(who)
        if character.npc:  # even a total would tell
            scene.restrict(Audience.GM if scene.is_gm else Audience.ACTOR_AND_GM)
        return game_of(scene).sheet_play.figure(scene.table, character, called)

    figures = game_of(scene).sheet_play.figure_names if scene.in_game else _any_figure()
    try:
        return spelt_out(saved.get(name, dice), saved, figures, figure), name
    except RuleError as error:
        near = [] if name else names.close(dice, saved, 1)
        raise RuleError(f"{error} Did you mean your saved roll {near[0]}?" if near else str(error)) from None


def _any_figure() -> list[str]:
    return [name for game in GAMES.values() for name in game.sheet_play.figure_names]


@command(
    None,
    "Roll any dice, or a saved roll.",
    rolls=True,
    complete={"dice": _macros},
    dice="Such as 2d6+3, 4d6k3, 6d6>=4, 1d100<=45 or 1d6+Strength",
    who="Whose sheet it reads; by default yours, or for a GM the NPC whose turn it is",
)
async def roll(scene: AnyScene, dice: LongText, who: str | None = None) -> Card:
    if who:
        scene.who(who)
    text, name = await _expand(scene, dice, who)
    rolled = notation.roll(text, scene.dice)
    whose = [scene.table.character(key).name for key in scene.involved]
    about = " · ".join(filter(None, [*whose, clean(rolled.label)[:LABEL] or name]))
    if len(rolled.results) == 1:
        (result,) = rolled.results
        # With no label, the notation is what names the roll in the log.
        reading = small(result.reading) if about else ""
        return Card(result.verdict, [result.working, reading], about or result.reading, _TONES[result.passed])
    lines: list[Line] = []
    for result, following in zip(rolled.results, [*rolled.results[1:], None], strict=True):
        lines.append(f"{bold(result.verdict)} · {result.working.removesuffix(f' = {result.verdict}')}")
        if following is None or following.reading != result.reading:
            lines.append(small(result.reading))
    verdicts = ", ".join(result.verdict for result in rolled.results)
    return Card(verdicts if len(verdicts) <= 80 else f"{len(rolled.results)} rolls", lines, about)


@command(MACRO, "Save a roll under a name.", path=access.own, name="What to call it", dice="The notation")
def save(scene: AnyScene, name: str, dice: LongText) -> Card:
    name, saved = clean(name), dict(_saved(scene))
    spelt_out(dice, {}, _any_figure(), lambda figure: 1)
    if is_notation(name):
        raise RuleError(f"“{name}” is itself dice notation. Choose a word, such as sword.")
    before = saved.pop(names.exact(name, saved) or "", None)
    if not name:
        raise RuleError("Give the roll a name, such as sword.")
    if len(saved) >= limits.MACROS:
        raise RuleError(f"You can save {limits.MACROS} rolls at most. Delete one first.")
    scene.rows.put(Macros(rolls={**saved, name: clean(dice)}))
    replaced = small(f"It was {before}") if before else ""
    return Card(f"Saved {name}", [clean(dice), replaced, f"Roll it with /roll {name}"], private=True)


@command(MACRO, "Delete a saved roll.", path=access.own, complete={"name": _macros}, name="Which one")
def delete(scene: AnyScene, name: str) -> Card:
    saved = dict(_saved(scene))
    name = names.find(name, saved, "saved roll", "/macro list shows yours.")
    dice = saved.pop(name)
    scene.rows.put(Macros(rolls=saved))
    return Card(f"Deleted {name}", [f"It was {dice}"], private=True)


@route("macro.list", access.own)
def macro_page(scene: AnyScene, page: str) -> Card:
    lines = [f"{bold(name)} {dice}" for name, dice in _saved(scene).items()]
    card = Card("Your saved rolls", private=True)
    return paged(card, lines or ["None yet. Make one with /macro save."], page, macro_page)


@command(MACRO, "List your saved rolls.", called="list", path=access.own)
def list_macros(scene: AnyScene) -> Card:
    return macro_page(scene, "0")
