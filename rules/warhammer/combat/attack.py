"""One attack, from the d100 to the critical hit. It stops only where a person has something to decide."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Literal, Self

from rules.common import limits
from rules.common.play.choice import Choice, Option, Step, begin
from rules.common.state.events import Event, Note
from rules.common.table import AnyTable
from rules.dice.source import Dice
from rules.warhammer.character.sheet import MOST, Adventurer, WhTable
from rules.warhammer.combat import actions, damage, defence, subdue
from rules.warhammer.combat.damage import Guard
from rules.warhammer.combat.declaration import AttackDeclaration, Strike, plan
from rules.warhammer.combat.defence import Way
from rules.warhammer.harm import criticals
from rules.warhammer.harm.criticals import Harm
from rules.warhammer.hit_location import Location, location_of, reverse
from rules.warhammer.rolls import luck
from rules.warhammer.rolls.d100 import Check

Stage = Literal["missed", "defence", "die", "injure", "over"]
_DEFENCES = {
    "dodge": ("Dodge", "free"),
    "parry": ("Parry", "your next attack"),
    "shield": ("Shield parry", "all attacks"),
}


class Attack(Choice):
    """`parties` are the attacker and the defender."""

    kind: ClassVar[str] = "wh.blow"

    strike: Strike
    """Its check holds the roll to hit."""
    stage: Stage
    asked: bool = False
    """The attacker has had their one decision."""
    location: Location | None = None
    way: Way | None = None
    defence: Check | None = None
    dice: tuple[int, ...] = ()
    confirm: Check | None = None
    parried: int = 0
    guard: Guard | None = None
    harm: Harm | None = None
    outcome: str = ""
    """Of a stun, disarm or grapple."""
    notes: tuple[Event, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + damage.force_of(self.strike)

    @property
    def wounds(self) -> int:
        return damage.wounds_from(self.strike, self.guard, self.total, self.parried) if self.guard else 0

    @property
    def dodged(self) -> bool:
        return self.way == "dodge" and self.defence is not None and self.defence.passed

    def summary(self, table: AnyTable) -> str:
        attacker, defender = self._sheets(table)
        return f"{attacker.name} {'shoots at' if self.strike.missile else 'attacks'} {defender.name}"

    def _sheets(self, table: WhTable) -> tuple[Adventurer, Adventurer]:
        return table.character(self.parties[0]), table.character(self.parties[1])

    def options(self, table: AnyTable) -> Sequence[Option]:
        attacker, defender = self._sheets(table)
        if self.stage == "over" or defender.life != "alive":
            return ()
        if self.stage == "defence":
            return self._defences(table, defender)
        key = attacker.key
        if self.stage == "injure":
            shifts = [Option(place, f"Strike to Injure: {place}", key) for place in self._within_reach()]
            return [*shifts, Option("keep", f"Keep to the {self.location}", key, usual=True)]
        missed = self.stage == "missed"
        keep = Option("keep", "Let it miss" if missed else "Keep the 5", key, usual=True)
        if not luck.may_try(attacker):
            return [keep]
        if attacker.npc:
            return [Option("luck", "Luck: −10 on the roll", key), keep]
        label = "Luck: −10 and hit" if missed else "Luck: make it a 6"
        return [Option("luck", label, key, chance=luck.holds(attacker)), keep]

    def _defences(self, table: WhTable, defender: Adventurer) -> list[Option]:
        if defender.gm_plays:
            unasked = defence.unasked(table, defender, self.strike)
            return [Option(unasked.way if unasked else "take", "Defend", defender.key, usual=True)]
        open_to = defence.defences(table, defender, self.strike)
        usual, options = defence.usual(defender, open_to), []
        for way, check in open_to:
            name, cost = _DEFENCES[way]
            options.append(Option(way, f"{name} · {cost}", defender.key, (way, check) == usual, check.chance))
            if luck.may_try(defender):
                chance = luck.chance_with(check, defender)
                options.append(
                    Option(f"{way} luck", f"{name}, with Luck if needed", defender.key, chance=chance)
                )
        if defender.parries != "always" or all(way == "dodge" for way, _ in open_to):
            options.append(Option("take", "Take the blow", defender.key, usual=usual is None))
        return [replace(option, chance=None) for option in options] if defender.npc else options

    def _within_reach(self) -> list[Location]:
        """Where the location number lands if it is moved by 10."""
        number = reverse(self.strike.check.roll)
        places = (location_of(luck.shifted(number, by)) for by in (-10, 10))
        return [place for place in places if place != self.location]

    def answer(self, table: AnyTable, option: Option, dice: Dice) -> Self:
        if self.stage == "defence":
            return self._defend(table, option.id, dice)
        blow = self.but(asked=True)
        if self.stage == "injure":
            # The armour has already been got through, so the damage stands.
            return blow.but(location=self.location if option.id == "keep" else option.id)._land(table, dice)
        lucky = option.id == "luck" and luck.spend(table, table.character(option.who), dice)
        if option.id == "luck" and not lucky:
            blow = blow._noting(Note(option.who, luck.RUN_OUT))
        if self.stage == "die":
            if lucky:
                blow = blow.but(dice=(damage.OPEN,))._noting(Note(option.who, "Luck made the 5 a 6."))
            return blow._finish_damage(table, dice)
        if not lucky:
            return blow.but(stage="over")
        blow = blow.but(strike=self.strike.but(check=luck.lowered(self.strike.check)))
        return blow.placed() if blow.strike.check.passed else blow.but(stage="over")

    def placed(self) -> Self:
        return self.but(stage="defence", location=damage.location_hit(self.strike, self.strike.check.roll))

    def _noting(self, *notes: Event) -> Self:
        return self.but(notes=(*self.notes, *notes))

    def _defend(self, table: WhTable, choice: str, dice: Dice) -> Self:
        attacker, defender = self._sheets(table)
        blow = self
        for way, check in () if choice == "take" else defence.defences(table, defender, self.strike):
            if way == choice.removesuffix(" luck"):
                defence.pay(table, defender, way)
                check = check.rolled(dice.held_by(defender.owner))
                if choice != way and luck.would_save(check):
                    if luck.spend(table, table.character(defender.key), dice):
                        check = luck.lowered(check)
                    else:
                        blow = blow._noting(Note(defender.key, luck.RUN_OUT))
                blow = blow.but(way=way, defence=check)
        if blow.dodged:
            return blow.but(stage="over")
        if self.strike.intent in ("grapple", "disarm"):
            move = subdue.grapple if self.strike.intent == "grapple" else subdue.disarm
            outcome, notes = move(table, *self._sheets(table), self.strike, dice)
            return blow.but(stage="over", outcome=outcome)._noting(*notes)
        blow = blow.but(dice=(dice.held_by(attacker.owner).roll(6),))
        if (
            blow.dice == (damage.OPEN - 1,)
            and self.strike.intent == "wound"
            and luck.may_try(attacker)
            and not self.asked
            and not attacker.npc  # the die, beside the total, would give away its Strength
        ):
            return blow.but(stage="die")
        return blow._finish_damage(table, dice)

    def _finish_damage(self, table: WhTable, dice: Dice) -> Self:
        attacker, defender = self._sheets(table)
        strike, own, blow = self.strike, dice.held_by(attacker.owner), self
        if self.dice == (damage.OPEN,) and strike.intent == "wound":
            confirm = strike.confirm.rolled(own)
            blow = self.but(
                confirm=confirm, dice=(*self.dice, *(damage.open_ended(own) if confirm.passed else ()))
            )
        if self.defence and self.defence.passed:
            blow = blow.but(parried=dice.held_by(defender.owner).roll(6))
        blow = blow.but(guard=damage.guard_of(table.content, defender, strike, self.location or "body"))
        if strike.intent == "stun":
            outcome, notes = subdue.stun(table, attacker, defender, blow.wounds, own)
            return blow.but(stage="over", outcome=outcome)._noting(*notes)
        charted = not (strike.missile or criticals.faces_sudden_death(table, defender))
        may_shift = charted and attacker.has("Strike to Injure") and not (self.asked or strike.aim)
        if may_shift and criticals.critical_value(blow.wounds, defender.wounds):
            return blow.but(stage="injure")
        return blow._land(table, dice)

    def _land(self, table: WhTable, dice: Dice) -> Self:
        attacker, defender = self._sheets(table)
        wounds, dealt = self.wounds, attacker.bout.dealt
        if wounds and not self.strike.missile and len(dealt) < limits.COMBATANTS and table.fight_of(attacker):
            table.put(
                attacker.in_bout(
                    dealt={**dealt, defender.key: min(MOST, dealt.get(defender.key, 0) + wounds)}
                )
            )
        own = dice.held_by(attacker.owner)
        harm = criticals.hurt(table, defender.key, wounds, own, self.location, self.strike.missile)
        return self.but(stage="over", harm=harm)


def make_attack(
    table: WhTable, attacker: Adventurer, defender: Adventurer, said: AttackDeclaration, dice: Dice
) -> Step[Attack]:
    strike = plan(table, attacker, defender, said)
    actions.pay(table, attacker, strike, said.charge)
    if not strike.helpless:
        strike = strike.but(check=strike.check.rolled(dice.held_by(attacker.owner)))
    blow = Attack(parties=(attacker.key, defender.key), strike=strike, stage="missed")
    if strike.helpless or strike.check.passed:
        return begin(table, blow.placed(), dice)
    # Offering an NPC Luck only where it would help would give away its skill.
    if luck.may_try(attacker) and (attacker.npc or luck.would_save(strike.check)):
        return begin(table, blow, dice)
    return Step(blow, ())
