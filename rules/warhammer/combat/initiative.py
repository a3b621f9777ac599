"""Rounds: highest Initiative first, and what ticks as they pass."""

from collections.abc import Sequence

from rules.common.initiative import InitiativeRules, Score, Start
from rules.common.state.events import Event, Note
from rules.common.state.fight import Fight
from rules.dice import notation
from rules.dice.source import Dice
from rules.warhammer.character.sheet import Adventurer, RoundTally, WhTable
from rules.warhammer.gear import equipment
from rules.warhammer.harm import afflictions, criticals, fate
from rules.warhammer.house_rules import WEAPON_MODIFIERS
from rules.warhammer.profile import d100
from rules.warhammer.rolls.d100 import check_of


def bleed(table: WhTable, key: str, dice: Dice) -> list[Event]:
    """One round of bleeding and dying. Loss beyond the Wounds left is checked on Sudden Death."""
    sheet, notes = table.character(key), []
    if sheet.life != "alive":
        return []
    if loss := sum(max(0, notation.total(injury.bleed, dice)) for injury in sheet.injuries if injury.bleed):
        value = criticals.lose_wounds(table, sheet, loss)
        sheet = table.character(key)
        notes.append(
            Note(key, f"{sheet.name} bleeds.", f"Loses {loss}: Wounds {sheet.wounds}/{sheet.full('W')}.")
        )
        if value:
            reading, rolled = criticals.roll_critical(table, key, value, None, dice)
            sheet = table.character(key)
            notes.append(Note(key, f"Sudden Death roll {rolled}: {reading.effect.text}", f"(+{value})"))
            if reading.effect.fatal:
                return [*notes, fate.kill(table, sheet, "Bled to death")]
    for dying in [injury for injury in sheet.injuries if injury.state == "dying"]:
        if not dying.left:
            return [*notes, fate.kill(table, sheet, "Died of untreated injuries")]
        notes.append(Note(key, f"{sheet.name} is dying, and needs /wh heal.", f"Rounds left: {dying.left}."))
        sheet = table.put(
            sheet.but(injuries=(*sheet.without(dying).injuries, dying.but(left=dying.left - 1)))
        )
    return notes


def _retest(table: WhTable, sheet: Adventurer, dice: Dice) -> list[Event]:
    notes = []
    for injury in sheet.injuries:
        if injury.each_round is None or sheet.hindrance("unconscious", "dying"):
            continue
        check = check_of(table, sheet, injury.each_round).plus(("", injury.modifier)).rolled(dice)
        holder = table.get(Adventurer, injury.partner)
        # What it takes to break an NPC's hold would give away its Strength.
        figures = f"(rolled {d100(check.roll)})" if holder and holder.npc else check.brief()
        if check.passed and not injury.on_failure:
            afflictions.lift(table, sheet.key, [injury])
            notes.append(Note(sheet.key, f"{sheet.name} shakes off: {injury.name.lower()}.", figures))
        else:
            verdict = "bears up" if check.passed else "fails a test"
            notes.append(Note(sheet.key, f"{sheet.name} {verdict}: {injury.name.lower()}.", figures))
            if not check.passed:
                notes += afflictions.afflict(table, sheet.key, injury.on_failure, dice)
    return notes


def _next_bout(sheet: Adventurer, fighters: dict[str, Adventurer]) -> RoundTally:
    """Whoever dealt a foe more damage than it took from them is winning."""
    bout = sheet.bout
    return RoundTally(
        spent=max(0, bout.spent - sheet.rating("A")),
        surprised=max(0, bout.surprised - 1),
        loading={name: left - 1 for name, left in bout.loading.items() if left > 1},
        winning=tuple(
            foe
            for foe, dealt in bout.dealt.items()
            if foe in fighters and dealt > fighters[foe].bout.dealt.get(sheet.key, 0)
        ),
        seasoned=True,
        treated=bout.treated,
        dropped_weapon=bout.dropped_weapon,
        dropped_shield=bout.dropped_shield,
    )


class WarhammerOrder(InitiativeRules[Adventurer, WhTable]):
    round_word = "Round"
    count_word = "Initiative"
    carries_delay = False

    def score(self, table: WhTable, character: Adventurer, dice: Dice) -> Score:
        total, working = equipment.rating(table, character, "I"), ""
        if table.uses(WEAPON_MODIFIERS):
            name, weapon = equipment.in_hand(table.content, character)
            if weapon.initiative and not (
                weapon.reach and character.bout.seasoned and not character.bout.winning
            ):
                total, working = max(0, total + weapon.initiative), f"I {total} {weapon.initiative:+} {name}"
        return Score(total, working=working, acts=character.life != "dead")

    def after(self, count: int) -> None:
        return None

    def join(self, table: WhTable, character: Adventurer) -> None:
        """A fight is a new scene, so what was left from the last one ends."""
        stale = [injury for injury in character.injuries if injury.until == "fight" and not injury.in_fight]
        if stale or character.bout != RoundTally():
            table.put(afflictions.lift(table, character.key, stale).but(bout=RoundTally()))

    def begin_turn(self, table: WhTable, character: Adventurer, dice: Dice) -> Start:
        if character.life != "alive":
            return Start(acts=False)
        key, name = character.key, character.name
        notes = _retest(table, character, dice)
        sheet = table.character(key)
        if any(injury.until == "rounds" for injury in sheet.injuries):
            # Rounds are counted in the victim's own turns, so one round always costs one turn.
            counted = (i.but(left=max(0, i.left - 1)) if i.until == "rounds" else i for i in sheet.injuries)
            sheet = table.put(sheet.but(injuries=tuple(counted)))
        if why := sheet.out_of_action:
            return Start(False, [*notes, Note(key, f"{name} loses the turn: {why}.")])
        if why := sheet.hindrance("parry only"):
            notes.append(Note(key, f"{name} may only defend: {why}."))
        elif sheet.bout.spent and sheet.bout.spent >= sheet.rating("A"):
            notes.append(Note(key, f"{name} has no attack left this round."))
        elif sheet.bout.dropped_weapon:
            notes.append(Note(key, f"{name} has no weapon in hand. /wh ready takes one up."))
        return Start(True, notes)

    def end_round(self, table: WhTable, fighters: Sequence[Adventurer], dice: Dice) -> Sequence[Event]:
        notes, by_key = [], {sheet.key: sheet for sheet in fighters}
        for sheet in fighters:
            if sheet.life == "dead":
                continue
            bout = _next_bout(sheet, by_key)
            over = [injury for injury in sheet.injuries if injury.until == "rounds" and not injury.left]
            if over or bout != sheet.bout:
                table.put(sheet.without(*over).but(bout=bout))
            notes += [Note(sheet.key, f"{sheet.name} recovers: {injury.name.lower()}.") for injury in over]
            if sheet.injuries:
                notes += bleed(table, sheet.key, dice.held_by(sheet.owner))
        return notes

    def surprise(
        self, table: WhTable, fight: Fight, unaware: Sequence[Adventurer], dice: Dice
    ) -> tuple[Sequence[str], Sequence[Event]]:
        """There is no roll. Anyone who has acted this round loses the next."""
        for sheet in unaware:
            if not sheet.sheetless:
                table.put(sheet.in_bout(surprised=1 + (fight.combatants[sheet.key].count is None)))
        return [sheet.key for sheet in unaware], ()

    def leave(self, table: WhTable, character: Adventurer, fight_over: bool) -> Sequence[Event]:
        afflictions.release(table, character.key)
        sheet = table.character(character.key)
        passing = [injury for injury in sheet.injuries if injury.until in ("rounds", "fight")]
        sheet = table.put(sheet.without(*passing).but(bout=RoundTally()))
        if sheet.life == "alive" and any(map(fate.is_mortal, sheet.injuries)):
            return [Note(sheet.key, f"{sheet.name} will die without treatment. Use /wh heal.")]
        return ()

    def end_fight(self, table: WhTable) -> Sequence[Event]:
        """It is over for those who only looked on, too."""
        for sheet in table.characters:
            over = [injury for injury in sheet.injuries if injury.in_fight]
            if over and not table.fight_of(sheet):
                afflictions.lift(table, sheet.key, over)
        return ()
