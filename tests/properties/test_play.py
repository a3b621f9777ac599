"""Random evenings of legal and illegal moves. `watch` holds what must be true after each.

For a long run with a report: MOVES=3000 EVENINGS=10 SEED=2 pytest -s tests/properties/test_play.py
"""

import os

import pytest

from cogs.common.framework.buttons import ROUTES
from tests.properties import between, spoils, steward, upkeep
from tests.properties.players import Players
from tests.properties.watch import Watch

MOVES = int(os.environ.get("MOVES", 500))
EVENINGS = int(os.environ.get("EVENINGS", 1))
SEED = int(os.environ.get("SEED", 1))

_DEPTHS = {"Shadowrun": {"sr.attack", "sr.test"}, "Warhammer": {"wh.blow"}}


async def _restart(players):
    await players.club.restart()


_MOVES = {
    Players.any_command: 60,
    Players.any_control: 35,
    steward.scuffle: 10,
    steward.meddle: 4,
    steward.hold: 1.5,
    spoils.go_shopping: 1,
    spoils.rob_a_body: 1,
    steward.wind_up: 0.5,
    between.call_for_rolls: 2,
    between.let_time_pass: 0.7,
    upkeep.rewind: 3,
    upkeep.homebrew: 1,
    upkeep.toggle_pack: 1.5,
    upkeep.lend: 1.5,
    upkeep.petition: 1.5,
    upkeep.reimport: 1.5,
    upkeep.delete_someone: 0.5,
    upkeep.delete_and_restore: 0.3,
    upkeep.move_house: 0.2,
    _restart: 0.3,
}


@pytest.mark.parametrize("seed", range(SEED, SEED + EVENINGS))
@pytest.mark.parametrize("system", _DEPTHS)
async def test_no_run_of_moves_breaks_a_game(club, caplog, system, seed):
    watch = Watch(club, caplog)
    players = Players(club, watch, system, seed)
    players.places.append(await club.thread())
    moves = players.random.choices(list(_MOVES), list(_MOVES.values()), k=MOVES)
    own = [name for name in players.commands if not players.is_foreign(name)]
    moves += [lambda players, name=name: players.command(name) for name in own]
    moves += [upkeep.rewind, upkeep.homebrew, upkeep.lend, upkeep.petition, upkeep.reimport] * 3
    players.random.shuffle(moves)
    try:
        for move in [*moves, _restart, upkeep.delete_and_restore, upkeep.move_house, steward.wind_up]:
            await steward.lay_table(players)
            await move(players)
    except Exception as error:
        error.add_note("The last moves:\n" + "\n".join(players.trail))
        raise

    share = players.succeeded.total() / players.tried.total()
    foreign = {"Shadowrun": "wh.", "Warhammer": "sr."}[system]
    never = [name for name in (*own, *ROUTES) if not players.succeeded[name] and not name.startswith(foreign)]
    print(
        f"\n{system} {seed}: {share:.0%} of {players.tried.total()} succeeded; never {never}; {watch.reached}"
    )
    assert 0.55 < share < 0.95
    assert len(never) < (len(own) + len(ROUTES)) / 3
    assert {"hidden_turn", "later round", "secret kept", "lent", "pack replaced", *_DEPTHS[system]} <= set(
        +watch.reached
    )
    for name in ("undo", "redo", "undo.confirm", "choose", "import.settle", "request.answer"):
        assert players.succeeded[name] >= 2, name
