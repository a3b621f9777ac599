"""The kinds of row that every game has, beside its characters and its own."""

from rules.common.play.rewards import Request, Retired
from rules.common.state.character import Seat
from rules.common.state.content import Pack
from rules.common.state.fight import Fight
from rules.common.state.game import Clock, Game
from rules.common.state.ledger import FullPage, Ledger
from rules.common.state.model import Row

SHARED_ROWS: tuple[type[Row], ...] = (Game, Seat, Ledger, FullPage, Fight, Pack, Request, Retired, Clock)
