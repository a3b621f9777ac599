"""What the labels on a typed sheet mean. A total that its gear does not explain becomes an adjustment."""

import re
from decimal import Decimal
from functools import partial

from rules.common import limits, names
from rules.common.files.sheet_parser.parse import records
from rules.common.files.sheet_parser.phrases import remarked
from rules.common.files.sheet_parser.record import parts
from rules.common.files.sheet_parser.scan import require_short
from rules.common.files.sheet_parser.vocabulary import BASE, PAIR, Fact, Kind, Vocabulary
from rules.common.system import Reading
from rules.errors import RuleError
from rules.shadowrun.building import editing
from rules.shadowrun.catalogue.catalogue import Catalogue
from rules.shadowrun.catalogue.entries import ATTRIBUTES, MAX_RATING, POOLS, Armour, Attribute, Stat
from rules.shadowrun.catalogue.names import among, rated, skill_name
from rules.shadowrun.character.sheet import MAX_COUNT, Runner, SrTable, Worn
from rules.shadowrun.gear.money import read_nuyen
from rules.shadowrun.importing import foundry
from rules.shadowrun.importing.assembly import SheetAssembly, find_item, race_named
from rules.shadowrun.rolls import karma
from rules.text import unfenced

_TALENTS = {"shaman": "shaman", "shamanic": "shaman", "adept": "adept", "physad": "adept"}
_TALENTS |= {"mage": "mage", "magician": "mage", "hermetic": "mage"}
_TALENT_WORDS = {*_TALENTS, "physical", "full", "mundane"}
_POOLS = re.compile(r"(?i)\b(combat|magic|hacking|control|karma)(?=:? [0-9])")
_JSON = re.compile(r"\s*+\[?\s*+\{")
_RUN_TOGETHER = re.compile(r"(?<=[0-9]) (?=[A-Z][a-z])")
_ARMOUR = re.compile(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})")

_LAST: tuple[Stat, ...] = ("Magic", *POOLS)
_NATURAL = re.compile(r"([0-9]{1,3}) (?:base|natural)|(?:base|natural):? ([0-9]{1,3})", re.I)
_RAISED = re.compile(r"([0-9]{1,3})(?: (?:augmented|total|cyber\w*|with .*|w/.*))?", re.I)
_SECOND = re.compile(r"[0-9]{1,3}(?:D6)?[(\[]([0-9]{1,3}(?:D6)?)[)\]]")
_INITIATIVE = re.compile(r"(?:([0-9]{1,3})(?:\+|$))?(?:([0-9]{0,2})D6)?")


def read(table: SrTable, text: str) -> list[Reading[Runner]]:
    require_short(text)
    if _JSON.match(bare := unfenced(text)):
        return foundry.read(table, bare)
    words = Vocabulary(__package__, partial(_knows, table.content), partial(_describes, table.content))
    # In `Dice Pools: Combat 7, Magic 5`, Magic is the pool.
    text = re.sub(r"(?i)pools\**:.{0,200}", lambda line: _POOLS.sub(r"\1 Pool", line[0]), text)
    return [_Reader(table, record).reading() for record in records(words, text)]


def _knows(content: Catalogue, text: str) -> bool:
    if len(text) > limits.ENTRY_NAME:
        return False
    return bool(find_item(content, remarked(text)[0]) or skill_name(content, rated(text)[0]))


def _describes(content: Catalogue, text: str) -> bool:
    words = names.fold(text[:200]).split()
    has_race_or_talent = any(word in _TALENTS or race_named(content, word) for word in words)
    return has_race_or_talent or bool(among(text[:200], content.templates))


class _Reader(SheetAssembly):
    race: str | None = None

    def sheet(self) -> Runner:
        self._identity()
        details = {fact.line: fact.value for fact in self.record.foreign if fact.kind is Kind.DETAIL}
        for entry in parts(*self.record.lists):
            self._entry(entry, details.get(entry.line, ""))
        for fact in self.record.loose:
            self._loose(fact)
        self._infer()
        self._counts()
        _settle_totals(self)
        return self.summed_up()

    def _identity(self) -> None:
        one = self.record.one
        for fact in filter(None, (one("Race"), one("Talent"))):
            if self._about(fact.value):
                self.keep(fact)
        for fact in filter(None, (one("Archetype"), self.record.about)):
            self._archetype(fact)
        if totem := one("Totem"):
            self.set(talent="shaman")
            self.keep(totem)
        if lifestyle := one("Lifestyle"):
            found = find_item(self.content, f"{remarked(lifestyle.value)[0]} Lifestyle")
            if found:
                self.shelve(*found)
            if not found or "(" in lifestyle.value:
                self.keep(lifestyle)
        if allergy := one("Allergy"):
            try:
                self.set(allergy=editing.read_allergy(self.content, allergy.value[:200]))
            except RuleError:
                self.keep(allergy)

    def _about(self, text: str) -> str:
        """Takes the race and the talent from `elf street shaman`. Returns the words that say more."""
        left = []
        for word in re.findall(r"[^\s,()]+", text[:200]):
            race = race_named(self.content, word)
            if race and self.race in (None, race):
                self.race = race
                continue
            if talent := _TALENTS.get(names.fold(word)):
                self.set(talent=talent)
            left.append(word)
        if race := race_named(self.content, text):
            self.race = self.race or race
            return "" if race == self.race else text
        return "" if _TALENT_WORDS.issuperset(map(names.fold, left)) else " ".join(left)

    def _archetype(self, fact: Fact) -> None:
        calling = self._about(fact.value)
        if calling and (self.runner.archetype or len(fact.value) > limits.ENTRY_NAME):
            self.keep(fact)
        elif calling:
            self.set(archetype=among(calling, self.content.templates) or calling)

    def _entry(self, fact: Fact, details: str) -> None:
        is_armour_total = fact.label == "Armour" and _ARMOUR.fullmatch(fact.value)
        if fact.label in ("Skills", "Languages"):
            # `Firearms 6 Stealth 3` is two skills.
            for part in [fact.value] if "(" in fact.value else _RUN_TOGETHER.split(fact.value):
                if not self.skill(fact._replace(value=part)):
                    self.keep(fact._replace(value=part))
        elif not (self.cash(read_nuyen(fact.value)) or is_armour_total):
            self.item(fact, details)

    def _loose(self, fact: Fact) -> None:
        """A line with no label is used if the catalogue knows more than one thing in it, or its only one."""
        listed = parts(fact)
        if sum(_knows(self.content, part.value) for part in listed) >= min(2, len(listed)):
            for part in listed:
                if not (self.skill(part, only_known=True) or self.catalogued(part)):
                    self.keep(part)
        elif ":" not in fact.value and fact.line <= self.record.line + 2 and self._is_subtitle(fact.value):
            self._archetype(fact)
        elif not self.cash(read_nuyen(fact.value)):
            self.keep(fact)

    def _is_subtitle(self, text: str) -> bool:
        """`Ork street samurai`, but not `Hates every ork`."""
        words = text.split()
        first = words[1] if names.fold(words[0]) in ("male", "female") and len(words) > 1 else words[0]
        is_calling = _describes(self.content, first) or among(text, self.content.templates)
        return len(words) <= 5 and bool(is_calling)

    def _infer(self) -> None:
        """A race from a name such as `Troll Bouncer`, and a talent from spells, powers or Sorcery."""
        name, runner = self.record.name, self.runner
        named = race_named(self.content, name.value.partition(" ")[0]) if name else None
        self.set(race=self.race or named or runner.race)
        if runner.talent == "mundane":
            listed = {fact.label for fact in self.record.lists}
            if runner.spells or "Spells" in listed or {"Sorcery", "Conjuring"} & runner.skills.keys():
                self.set(talent="mage")
            elif runner.powers or ("Powers" in listed and self.record.one("Magic")):
                self.set(talent="adept")

    def _counts(self) -> None:
        threat = self._threat()
        usual = 0 if threat else karma.starting_pool(self.table, self.stats.race)
        if (pool := self.record.one("Karma Pool")) and (pair := pool.left_of()):  # `2/3`
            left, size = pair
        else:
            typed = self.optional("Karma Pool", 0, MAX_COUNT)
            left = size = usual if typed is None else typed
        cash = self.record.one("Nuyen")
        if cash and (amount := read_nuyen(cash.value)) is not None:
            self.record.values["Nuyen", cash.stage] = [cash._replace(value=str(amount))]
        earned = self.optional("Total Karma", 0, 1_000_000) or 0
        self.set(threat=threat, karma_pool=size, karma_spent=size - left, total_karma=earned)
        self.cash(self.optional("Nuyen", 0, limits.MONEY))
        self.credit(self.optional("Good Karma", 0, 1_000_000), "Good Karma")

    def _threat(self) -> int:
        """`3/2` has a Professional Rating too, for which a sheet has no place."""
        fact = self.record.one("Threat Rating")
        if own := self.record.one("Professional Rating"):
            self.keep(own)
        if not fact or "/" not in fact.value:
            return self.optional("Threat Rating", 0, MAX_RATING) or 0
        threat, _, professional = fact.value.partition("/")
        self.keep(Fact(fact.line, professional, "Professional Rating"))
        return self.number(fact._replace(value=threat.strip()), 0, MAX_RATING)


def _settle_totals(build: SheetAssembly) -> None:
    """In the order that figures depend on each other."""
    for attribute in ATTRIBUTES:
        _attribute(build, attribute)
    if essence := build.record.one("Essence"):
        number, remark = remarked(essence.value)
        if not re.fullmatch(r"[0-9]?[.,][0-9]{1,3}|[0-9]|1[0-2]", number):
            raise essence.refusal("Give Essence as one number from 0 to 12, such as 5.5.")
        if remark:
            build.keep(essence)
        build.adjust_essence(Decimal(number.replace(",", ".")))
    _armour(build)
    _initiative(build)
    for stat in _LAST:
        fact = build.record.one(stat)
        if fact and not build.adjust(stat, _total(build, fact)):
            build.keep(fact)


def _both(build: SheetAssembly, fact: Fact, low: int) -> tuple[int | None, int]:
    """The natural figure, if one is given, and the total: `6 (8)`, `6/8` or `8 (6 base +2 plating)`."""
    first, remark = remarked(fact.value)
    if pair := PAIR.fullmatch(fact.value):
        first, remark = pair.groups()
    if natural := _NATURAL.search(remark):
        return int(natural[1] or natural[2]), build.number(fact._replace(value=first), low, MAX_RATING)
    if not (raised := _RAISED.fullmatch(remark)):
        return None, build.number(fact, low, MAX_RATING)
    number = build.number(fact._replace(value=first), low, MAX_RATING)
    if int(raised[1]) < number:
        raise fact.refusal(f"Put the natural rating first, as in {raised[1]} ({number}), or give just one.")
    return number, int(raised[1])


def _total(build: SheetAssembly, fact: Fact) -> int:
    return _both(build, fact, 0)[1]


def _attribute(build: SheetAssembly, attribute: Attribute) -> None:
    base, current = build.record.one(attribute, BASE), build.record.one(attribute)
    natural, total = _both(build, current, 1) if current else (None, None)
    bonus = build.stats.bonus(attribute)
    if base:
        natural = build.number(base, 1, MAX_RATING)
    elif natural is None and total is not None:
        natural = max(1, total - bonus)
        if bonus:
            build.read.append(f"{attribute} {total} taken to include the gear's {bonus:+}")
    build.runner = build.runner.but(**{attribute.lower(): natural})
    if total is not None:
        build.adjust(attribute, total)


def _armour(build: SheetAssembly) -> None:
    """`Armour 5/3` with no piece named is a piece of its own."""
    for fact in parts(*build.record.lists):
        if fact.label == "Armour" and (match := _ARMOUR.fullmatch(fact.value)):
            ballistic, impact = int(match[1]), int(match[2])
            if not build.runner.armour and (ballistic or impact):
                build.put("armour", "Armour", Worn(described=Armour(ballistic=ballistic, impact=impact)))
            build.adjust("Ballistic", ballistic)
            build.adjust("Impact", impact)


def _initiative(build: SheetAssembly) -> None:
    typed, fact = build.record.one("Reaction"), build.record.one("Initiative")
    reaction = _total(build, typed) if typed else None
    dice = build.optional("Initiative dice", 1, 20)
    if fact:
        score, rolled = _formula(build, fact)
        if typed and score not in (None, reaction):
            build.keep(typed)
        reaction, dice = score or reaction, rolled or dice
    if reaction:
        build.adjust("Reaction", reaction)
    if dice and not build.adjust("Initiative dice", dice) and fact:
        raise fact.refusal("Initiative has 1 to 20 dice.")


def _formula(build: SheetAssembly, fact: Fact) -> tuple[int | None, int | None]:
    """`6+2D6`, `2D6+6`, `4 (6) + 1D6 (2D6)` or `4+1D6 (6+2D6)`. Brackets hold the raised figures."""
    text = fact.value[:100].upper().replace(" ", "")
    text = re.sub(r"^([0-9]{0,2}D6)\+([0-9]{1,3})\b", r"\2+\1", text)
    first, remark = remarked(text)
    if "+" in remark and _INITIATIVE.fullmatch(remark):
        text = remark
    match = _INITIATIVE.fullmatch(_SECOND.sub(r"\1", text))
    if not match and (match := _INITIATIVE.fullmatch(first)):
        build.keep(fact)
    if not match:
        raise fact.refusal("Give Initiative as Reaction and dice, such as 6+2D6.")
    return int(match[1]) if match[1] else None, None if match[2] is None else int(match[2] or 1)
