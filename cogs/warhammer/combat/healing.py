"""/wh heal, /wh rest and /wh insanity."""

from discord.app_commands import Range

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Tone
from cogs.common.cards.events import event_lines
from cogs.common.framework import approval, autocomplete, open_choices
from cogs.common.framework.command import LongText, Text, command
from cogs.warhammer.shared import WH, WhScene, check_lines, standing_line, tell, warhammer
from rules.common.play import roster
from rules.common.play.choice import begin
from rules.errors import RuleError
from rules.markup import small
from rules.text import counted
from rules.warhammer.character.sheet import Adventurer
from rules.warhammer.combat import healing
from rules.warhammer.combat.healing import Operation, Treatment
from rules.warhammer.harm.insanity import gain_points
from rules.warhammer.harm.standard_tests import own_key


def _treatment_card(scene: WhScene, healer: Adventurer, patient: Adventurer, done: Treatment) -> Card:
    card = Card(done.verdict, check_lines(done.check, healer.npc), f"{healer.name} treats {patient.name}")
    card.tone = Tone.GOOD if done.check.passed else Tone.BAD
    return tell(scene, card, patient.key, done.notes)


@open_choices.draws(Operation)
def operation_card(scene: WhScene, operation: Operation) -> Card:
    surgeon, patient = map(scene.table.character, operation.parties)
    if operation.result:
        return _treatment_card(scene, surgeon, patient, operation.result)
    title = "Surgery is put off" if operation.over else "Surgery is needed"
    warning = "It must come within a day. A pass restores 1 Wound; a failure kills."
    return Card(title, [warning], operation.summary(scene.table))


@approval.change("wh.heal")
def heal_outright(scene: WhScene, before: Adventurer, amount: str, cure: str) -> Card:
    after = healing.restore(scene.table, before, int(amount), bool(cure))
    gained = after.wounds - before.wounds
    title = f"{before.name} is healed" if before.npc or not gained else f"{counted(gained, 'Wound')} healed"
    card = Card(title, about=before.name, tone=Tone.GOOD)
    card.lines += [f"Lifted: {injury.title}" for injury in before.injuries if injury not in after.injuries]
    return tell(scene, card, before.key, ())


@command(
    WH,
    "Treat someone with Heal Wounds or Surgery, or give Wounds back outright.",
    rolls=True,
    target="The patient; by default the healer",
    who="The healer, by default your character; with amount or cure, the patient",
    amount="Wounds to give back with no test, as for a spell",
    cure="With no test, lift every injury that is not for good",
)
def heal(
    scene: AnyScene,
    target: Text | None = None,
    amount: Range[int, 1, 999] | None = None,
    who: Text | None = None,
    cure: bool = False,
) -> Card:
    game = warhammer(scene)
    table = game.table
    if amount or cure:
        return heal_outright.as_edit(game, game.who(target or who), amount or 0, "cure" if cure else "")
    healer = game.who(who)
    patient = game.target(target) if target else healer
    healing.attend(table, healer, patient)
    if healing.needs_operation(healer, patient):
        operation = Operation(key=own_key(table, patient), parties=(healer.key, patient.key))
        return open_choices.card_of(scene, begin(table, operation, scene.dice))
    return _treatment_card(game, healer, patient, healing.treat(table, healer, patient.key, scene.dice))


@command(
    WH,
    "Let days pass: Wounds, Magic Points and Luck come back, and bones knit.",
    rolls=True,
    complete={"nurse": autocomplete.anyone},
    days="How many",
    who="Names with commas; by default your character, or for a GM the party",
    nurse="Someone with Heal Wounds who tends them",
)
def rest(
    scene: AnyScene, days: Range[int, 1, 365] = 1, who: LongText | None = None, nurse: Text | None = None
) -> Card:
    game = warhammer(scene)
    table = game.table
    if who:
        sheets = [game.who(sheet.name) for sheet in game.each(who)]
    else:
        party = [game.involve(s) for s in roster.seated(table) if s.life != "dead"] if game.is_gm else []
        sheets = party or [game.who(None)]
    carer = game.target(nurse) if nurse else None
    if carer:
        if carer.npc:
            game.require_control(carer)
        carer.require_skill("Heal Wounds", "Nursing")
        carer.require_able("nurse anyone")
    card = Card(
        f"{counted(days, 'day')} of rest", about=f"Nursed by {carer.name}" if carer else "", tone=Tone.GOOD
    )
    kept_up = {sheet.key: why for sheet in sheets if (why := healing.cannot_rest(table, sheet))}
    if len(kept_up) == len(sheets):
        raise RuleError(kept_up[sheets[0].key])
    for sheet in sheets:
        if sheet.key not in kept_up:
            card.lines += event_lines(table, healing.rest(table, sheet, days, carer, scene.dice))
            card.lines.append(standing_line(game, sheet.key))
    card.lines += [small("Any Magic Points and Luck are back."), *kept_up.values()]
    return card


@command(WH, "Gain Insanity Points, with the test that comes at 6.", rolls=True, amount="How many")
def insanity(scene: AnyScene, amount: Range[int, 1, 20], who: Text | None = None) -> Card:
    game = warhammer(scene)
    sheet = game.who(who)
    sheet.require_alive()
    notes = gain_points(game.table, sheet.key, amount, scene.dice)
    broke = game.table.character(sheet.key).disorders != sheet.disorders
    return Card(
        "A disorder takes hold" if broke else "Shaken", event_lines(game.table, notes), sheet.name, Tone.BAD
    )
