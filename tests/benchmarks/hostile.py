"""The costliest file of each kind that is known, inside the limits and past them."""

import io
import json
import zipfile
from itertools import count, islice, product
from string import ascii_lowercase
from typing import NamedTuple

from rules.common import limits
from tests.benchmarks.tables import SHADOWRUN, WARHAMMER
from tests.samples import sample

PROFILE = {
    SHADOWRUN: "B 3 Q 3 S 3 C 3 I 3 W 3",
    WARHAMMER: "M 4, WS 30, BS 30, S 3, T 3, W 7, I 30, A 1, Dex 3, Ld 3, Int 3, Cl 3, WP 3, Fel 3",
}
SMALL_MARK = "\ufdd4"


class Case(NamedTuple):
    system: str | None
    """Of the game that the GM is in beforehand, if any."""
    steps: list
    """Each is a command and its options."""
    refused: str | bool = False
    """Words of the last step's refusal, if it has one."""


def words(number, start=0):
    """Distinct, and as short as can be."""
    every = ("".join(letters) for size in count(3) for letters in product(ascii_lowercase, repeat=size))
    return [f"q{word}" for word in islice(every, start, start + number)]


def upload(command, name, data):
    return command, {"file": (name, data.encode() if isinstance(data, str) else data)}


def as_json(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def export(characters=(), log=(), packs=()):
    game = {"name": "Night", "rules": {}, "channel": "", "rows": {}, "log": log}
    file = {"format": "closecall", "version": 1, "system": WARHAMMER, "characters": characters}
    return as_json(file | {"packs": packs, "game": game})


def npcs(number, ledger=(), **values):
    return [
        {"sheet": {"key": name, "name": name, "npc": True, "starter": {"W": 5}, **values}, "ledger": ledger}
        for name in words(number)
    ]


def logged(text):
    entry = {"at": 1, "actor": 1, "audience": "everyone", "characters": [], "faces": {}, "undone": False}
    return entry | {"summary": "", "text": text, "gm_text": ""}


def zipped(start, filling, megabytes, end=""):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder,
        folder.open("night.json", "w") as file,
    ):
        file.write(start.encode())
        for _ in range(megabytes):
            file.write(filling.encode() * (1_000_000 // len(filling)))
        file.write(end.encode())
    return packed.getvalue()


def pack(name, section, entries):
    return upload("game pack", f"{name}.toml", f"[{section}]\n" + "\n".join(entries))


def largest_packs(section, values, number):
    """Between them they have all the entries, aliases and bytes that a game's packs may."""
    each = limits.ALL_PACK_ENTRIES // 5

    def entry(word):
        return f'{word}={{{values}aliases=["{word} {"a " * 35}"]}}'.ljust(165, "#")

    return [pack(f"part {n}", section, map(entry, words(each, n * each))) for n in range(number)]


def careers(name, names):
    return {"name": name, "text": "[careers]\n" + "".join(f"{career}={{}}\n" for career in names)}


def sheets(system, number, body):
    return "".join(f"Name: {name}\n{PROFILE[system]}\n{body}\n\n" for name in words(number))


def cases(share):
    """Each is made when it is called. `share` scales down those that are inside the limits."""

    def part(number):
        return max(1, int(number * share))

    def game(text, *after, refused=False):
        return Case(None, [upload("game import", "night.json", text), *after], refused)

    def cast(system, text, refused=False, name="cast.txt"):
        return Case(system, [upload("npc import", name, text)], refused)

    save, save_log = ("game export", {}), ("log export", {})
    unended = export().removesuffix("]}}")
    long_entry, ending = as_json(logged("a " * 49_000)) + ",", as_json(logged("")) + "]}}"
    posting = {"amount": 1, "reason": "a"}
    actor = json.loads(sample(SHADOWRUN, "actor.json"))
    gear = [{"name": name, "type": "gear"} for name in words(190)]
    return {
        "Export: 1,000 sheets of short trappings, in and out": lambda: game(
            export(npcs(part(1000), trappings=words(200), skills=words(200), spells=words(200))), save
        ),
        "Export: 180,000 postings, in, an award and out": lambda: game(
            export(npcs(part(36), [posting] * 5000)), ("wh award", {"amount": 1, "who": "qaaa"}), save
        ),
        "Export: 5 MB of notes, in and out": lambda: game(
            export(npcs(part(48), notes=["🐺" + "n" * 999] * 100)), save
        ),
        "Export: a ledger of 990,000 `{}`": lambda: cast(
            WARHAMMER, export(npcs(1, [{}] * 990_000)), "amount: is missing"
        ),
        "Export: a sheet of 900,000 `{}`": lambda: game(
            export(npcs(1, injuries=[{}] * 900_000)), refused="larger than any"
        ),
        "Zip: 300 MB": lambda: game(zipped(unended, " ", 300), refused="200,000,000"),
        "Zip: 190 MB of spaces": lambda: game(zipped(unended, " ", part(190)), refused="cut short"),
        "Zip: 190 MB of one string": lambda: game(zipped(unended + '"', "a", 190), refused="larger than any"),
        "Zip: 12 MB of typed lines": lambda: cast(SHADOWRUN, zipped("", "a\n", 12), "3,000,000", "cast.zip"),
        "Zip: 100 MB of log, in and out": lambda: game(zipped(unended, long_entry, part(100), ending), save),
        "Log: 50,000 entries, in and out": lambda: game(
            export(log=[logged("A roll")] * part(50_000)), save, save_log
        ),
        "Log: entries of 100,000 marks, in and out": lambda: game(
            export(log=[logged(SMALL_MARK * 100_000)] * part(30)), save_log, ("log show", {})
        ),
        "Packs: 6,000 careers, half needing a variant": lambda: Case(
            WARHAMMER,
            [
                pack("plain", "careers", [f"{w}={{}}" for w in words(part(3000))]),
                pack("more", "careers", [f"{w}={{needs_variant=true}}" for w in words(part(3000), 3000)]),
            ],
            "no career is a variant",
        ),
        "Packs: the largest, then an NPC": lambda: Case(
            SHADOWRUN,
            [*largest_packs("gear", "cost=1,", part(5)), ("npc add", {"template": "Security Guard"})],
        ),
        "Packs: one replaced 15 times": lambda: Case(
            WARHAMMER,
            [pack("same", "careers", [f"{w}={{}}" for w in words(3000, n)]) for n in range(part(15))],
        ),
        "Pack: 26,000 entries": lambda: Case(
            WARHAMMER, [pack("long", "careers", [f"{w[1:]}={{}}" for w in words(26_000)])], "3,000 entries"
        ),
        "Pack: 29,000 nested tables": lambda: Case(
            WARHAMMER, [pack("deep", "careers", [f"[{w}{'.a' * 18}]" for w in words(1550)])], "no such field"
        ),
        "Typed: 50,000 items on 250 sheets": lambda: cast(
            SHADOWRUN, sheets(SHADOWRUN, part(250), "Gear: " + ", ".join(words(200)))
        ),
        "Typed: 3 MB of notes on 1,000 sheets": lambda: cast(
            WARHAMMER, sheets(WARHAMMER, part(1000), "Notes:\n" + f"{'far ' * 100}\n" * 7)
        ),
        "Typed: 3 MB of one item": lambda: cast(
            SHADOWRUN, sheets(SHADOWRUN, part(32), "Gear: " + "Knife, " * 13_000), "the limit is 600"
        ),
        "Typed: 3 MB of short lines": lambda: cast(
            SHADOWRUN, sheets(SHADOWRUN, 32, "a b c d e f g h i j k l m n o p\n" * 2900), "50,000 things"
        ),
        "CSV: 1,000 rows of 50 items": lambda: cast(
            SHADOWRUN,
            "Name,B,Q,S,C,I,W,Gear\n"
            + "".join(f'{name},3,3,3,3,3,3,"{",".join(words(50))}"\n' for name in words(part(1000))),
            name="cast.csv",
        ),
        "CSV: 3 MB of rows": lambda: cast(
            SHADOWRUN,
            "Name,B,Q,S,C,I,W\n" + f"{'n' * 17},3,3,3,3,3,3\n" * 99_000,
            "1000 characters",
            "cast.csv",
        ),
        "Foundry: 44,000 items on 230 actors": lambda: cast(
            SHADOWRUN,
            as_json([actor | {"name": n, "items": gear} for n in words(part(230))]),
            name="cast.json",
        ),
        "Foundry: 990,000 `{}`": lambda: cast(
            SHADOWRUN, as_json(actor | {"items": [{}] * 990_000}), "250,000 values", "actor.json"
        ),
        "Export: 30,000 careers in version 1 packs": lambda: game(
            export(packs=[careers(f"part {n}", words(part(15_000), 15_000 * n)) for n in range(2)])
        ),
    }
