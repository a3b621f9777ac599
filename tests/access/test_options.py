"""Anyone can read the options of a public response, so they may hold nothing that its card hides.

Every command is tried with a secret in each of its options in turn.
"""

import pytest

from tests.access.cases import COMMANDS, prepare, registered
from tests.access.stage import SECRETS

_STRING, _INTEGER = 3, 4
_TEXTS = ("Kit, Lurker", "Plotter", "Coup", "2")


def variations(declared, usual):
    """The usual options, then each option in turn with a secret or a figure in it."""
    yield usual
    for name, option in declared.items():
        if option["type"] == _INTEGER and "choices" not in option:
            yield usual | {name: max(2, option.get("min_value", 2))}
        elif option["type"] == _STRING and "choices" not in option:
            yield from (usual | {name: text} for text in _TEXTS)


@pytest.mark.parametrize("name", [name for name, case in COMMANDS.items() if "file" not in case.options])
async def test_no_public_response_has_a_secret_among_its_options(club, name):
    case = COMMANDS[name]
    declared = {option["name"]: option for option in registered(club)[name].get("options", ())}
    stage, _ = await prepare(club, case)
    usual = case.options | {
        option: club.bob.actor for option in ("member", "to") if case.options.get(option) == "other"
    }
    caller = club.admin if case.allowed == {"admin"} else club.gm
    tries = [(caller, options) for options in variations(declared, usual)]
    if "who" in declared:
        as_npc = usual | {"who": "Thug"} | ({"target": "Vex"} if "target" in usual else {})
        tries += [(club.gm, options) for options in variations(declared, as_npc) if options["who"] == "Thug"]
    if "secret" in declared:
        tries.append((club.ann, usual | {"secret": "the GM alone", "label": "Picking Kit's pocket"}))
    for member, options in tries:
        async with stage.taken_back():
            answer = await member(name, refused=None, **options)
        if answer.form or answer.result.response.ephemeral:
            continue
        assert "secret" not in options, "a blind roll's options are public"
        typed = [str(value) for value in options.values() if isinstance(value, str | int)]
        assert not [word for word in SECRETS if word in str(typed) and word not in answer], (options, answer)
        if options.get("who") == "Thug":
            figures = [value for value in typed if value[0].isdigit() and value != options.get("label")]
            assert not figures, (options, answer)
