"""/wh cast and /wh meditate."""

from discord.app_commands import Range

from cogs.common.cards import Card, Line, Tone, veil
from cogs.warhammer.shared import WhScene, check_lines, wh_command
from rules import bold, clean, counted, small
from rules.warhammer.character import Adventurer
from rules.warhammer.magic import casting


def _points_line(scene: WhScene, sheet: Adventurer) -> Line:
    sheet = scene.table.character(sheet.key)
    return veil(sheet, f"Magic Points {sheet.magic}/{sheet.magic_points}")


@wh_command(
    "Cast a spell with Magic Points.",
    rolls=True,
    spell="From the list, or any name with a cost",
    cost="Its Magic Points, before armour",
    target="Who tests WP to resist it",
)
def cast(
    scene: WhScene,
    spell: str | None = None,
    cost: Range[int, 0, 999] | None = None,
    target: str | None = None,
    who: str | None = None,
) -> Card:
    return casting_card(scene, scene.who(who), spell, cost, scene.target(target) if target else None)


def casting_card(
    scene: WhScene, caster: Adventurer, spell: str | None, cost: int | None, victim: Adventurer | None
) -> Card:
    name, entry = casting.spell_named(scene.table.content, clean(spell or ""), cost)
    done = casting.cast(scene.table, caster, entry, victim, scene.dice)
    resisted = done.resistance is not None and done.resistance.passed
    card = Card("Resisted" if resisted else "The spell works" if done.worked else "The spell fails")
    card.about = f"{caster.name} · {name}" + (f" on {victim.name}" if victim else "")
    card.tone = Tone.GOOD if done.worked and not resisted else Tone.BAD
    rolled = f"Rolled {bold(sum(done.faces))} ({' + '.join(map(str, done.faces))}) · needs {done.had} or less"
    sure = f"No roll with {casting.SURE} or more Magic Points"
    card.lines.append(veil(caster, rolled if done.faces else sure))
    if victim and done.resistance:
        card.lines += check_lines(done.resistance, victim.npc, f"{victim.name} rolled")
    cost_line = f"Cost {done.cost}" + (f" = {entry.cost} + {done.armour} armour" if done.armour else "")
    card.lines += [veil(caster, cost_line), _points_line(scene, caster)]
    if entry.mark and cost is None:
        card.lines.append(small(f"This spell's cost is {entry.mark}; the cost option overrides it."))
    return card


@wh_command("Regain Magic Points, at D6 minutes each.", rolls=True, points="How many; by default all")
def meditate(scene: WhScene, points: Range[int, 1, 999] | None = None, who: str | None = None) -> Card:
    sheet = scene.who(who)
    regained, minutes = casting.meditate(scene.table, sheet, points, scene.dice)
    card = Card(f"{counted(minutes, 'minute')} of meditation", [], sheet.name, Tone.GOOD, private=sheet.npc)
    card.lines.append(veil(sheet, f"{regained}D6 minutes for {counted(regained, 'point')}"))
    card.lines.append(_points_line(scene, sheet))
    return card
