"""Reading one pool: its dice, and what `kh3`, `!!` or `ro1` does to them."""

import re

from rules.dice import limits
from rules.dice.terms import Explosion, Pool, Reroll, Selection
from rules.errors import RuleError

_DICE = re.compile(r"([0-9]*)([du!])(.*)")
_MODIFIER = re.compile(r"([a-z!]+)([<>]?)=?([0-9]*)")


def read_dice(text: str) -> Pool:
    """`3d6`, `d%`, `4df`, or Shadowrun's open-ended `4u6` and `4!`."""
    size, kind, die = _DICE.findall(text)[0]
    sides = 6 if kind == "!" else {"%": 100, "f": 3}.get(die) or int(die)
    if not 1 <= sides <= limits.SIDES:
        raise RuleError(f"A die has from 1 to {limits.SIDES:,} sides, not {sides:,}.")
    pool = Pool(int(size or 1), sides, die == "f")
    return pool if kind == "d" else modify(pool, "!!")


def modify(pool: Pool, text: str) -> Pool:
    name, sign, digits = _MODIFIER.findall(text)[0]
    number = int(digits) if digits else None
    if name[0] in "kd":
        _only_one(pool.selection, "keep or drop")
        keeps, highest = name[0] == "k", name in ("k", "kh", "dh")
        return pool._replace(selection=Selection(keeps, highest, 1 if number is None else number))
    if name == "f":
        _only_one(pool.botch, "f")
        return pool._replace(botch=number)
    if pool.fudge:
        raise RuleError("Fudge dice cannot explode or be rerolled. Roll them plain, as in 4dF.")
    if "r" in name:
        _only_one(pool.reroll, "reroll (r<2 covers 1 and 2)")
        faces = _faces(pool, sign or ("<" if name == "ir" else "="), 1 if number is None else number)
        return pool._replace(reroll=Reroll(_ending(pool, faces, name == "ro", "reroll"), name == "ro"))
    _only_one(pool.explosion, "explosion")
    faces = _faces(pool, ">" if "e" in name else "=", pool.sides if number is None else number)
    once = name == "e"
    return pool._replace(explosion=Explosion(_ending(pool, faces, once, "explode"), name == "!!", once))


def checked(pool: Pool) -> Pool:
    """`pool`, if its modifiers make sense together."""
    if pool.selection:
        keeps, _, number = pool.selection
        if keeps and not (number >= 1 and (number <= pool.size or pool.adds_dice)):
            raise RuleError(f"You cannot keep {number} of {pool.size} dice. Write it like 4d6k3.")
        if not keeps and number >= pool.size:
            raise RuleError(f"Dropping {number} of {pool.size} dice leaves none. To add dice, use +.")
    if pool.reroll and pool.explosion and not (pool.reroll.once or pool.explosion.once):
        rerolled, exploding = pool.reroll.faces, pool.explosion.faces
        both = range(max(rerolled.start, exploding.start), min(rerolled.stop, exploding.stop))
        if len(rerolled) + len(exploding) - len(both) == pool.sides:
            raise RuleError("Every face would reroll or explode, for ever. Leave a face that stands.")
    return pool


def _only_one(existing: object, what: str) -> None:
    if existing is not None:
        raise RuleError(f"A set of dice takes only one {what}. Remove the other.")


def _faces(pool: Pool, sign: str, face: int) -> range:
    if not 1 <= face <= pool.sides:
        raise RuleError(f"A d{pool.sides} has no face {face}. Choose one from 1 to {pool.sides}.")
    return range(1 if sign == "<" else face, (pool.sides if sign == ">" else face) + 1)


def _ending(pool: Pool, faces: range, once: bool, verb: str) -> range:
    if len(faces) == pool.sides and not once:
        raise RuleError(f"Every face of that d{pool.sides} would {verb}, for ever. Leave a face that stands.")
    return faces
