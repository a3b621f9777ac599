"""Conditions in words."""

from math import ceil

from rules.common.state.clock import DAY, HOUR
from rules.text import counted
from rules.warhammer.catalogue.conditions import ActiveCondition
from rules.warhammer.profile import SMALL

_HALTS = -20
"""A shift that leaves no creature any Movement."""
_STATES = {
    "holding": "counts as prone",
    "parry only": "may only defend",
    "stunned": "no actions",
    "prone": "helpless",
    "unconscious": "helpless",
}
_CURES = {
    "treatment": "until treated",
    "setting": "until set by Surgery",
    "surgery": "within a day",
    None: "for good",
}


def _does(injury: ActiveCondition) -> list[str]:
    shifted = ["M 0" if s == "M" and by <= _HALTS else f"{s} {by:+}" for s, by in injury.shift.items()]
    wide = "percentages" if SMALL.isdisjoint(injury.shift) else "profile"
    amounts = "/".join(dict.fromkeys(f"{by:+}" for by in injury.shift.values()))
    halved = " and ".join(injury.halves) if len(injury.halves) < 5 else "profile"
    words = [
        _STATES.get(injury.state or "", ""),
        "arm useless" if injury.useless else "",
        "shield parries only" if injury.shield_only else "",
        f"{injury.hit:+} to hit" if injury.hit else "",
        f"{injury.damage:+} damage" if injury.damage else "",
        *(shifted if len(shifted) < 5 else [f"{wide} {amounts}"]),
        f"{halved} halved" if halved else "",
        f"no {', '.join(injury.loses)}" if injury.loses else "",
        f"{injury.bleed} W a round" if injury.bleed else "",
        f"{injury.each_round} test each round" if injury.each_round else "",
    ]
    return [word for word in words if word]


def _how_long(injury: ActiveCondition) -> str:
    if injury.state == "dying" and injury.rounds_to_live:
        return f"dead in {counted(injury.rounds_to_live, 'round')} unless treated"
    if injury.state == "dying":
        return "dies this round unless treated"
    if injury.lasts == "turns":
        return counted(injury.left, "round") if injury.left else "this round"
    if injury.lasts == "time" and injury.cure:
        return f"{counted(ceil(injury.left / HOUR), 'hour')} or until treated"
    if injury.lasts == "time":
        return counted(ceil(injury.left / DAY), "day")
    return "until the fight or scene is over" if injury.lasts == "fight" else _CURES[injury.cure]


def described(injury: ActiveCondition) -> str:
    """`Broken jaw: -10 to hit, until set by Surgery`."""
    return f"{injury.title}: {', '.join([*_does(injury), _how_long(injury)])}"
