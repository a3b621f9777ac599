"""The kinds of row that every game has, beside its characters and its own."""

from rules.common.character import Seat
from rules.common.content import Pack
from rules.common.fight import Fight
from rules.common.game import Game
from rules.common.ledger import FullPage, Ledger
from rules.common.model import Row
from rules.common.rewards import Request, Retired

SHARED_ROWS: tuple[type[Row], ...] = (Game, Seat, Ledger, FullPage, Fight, Pack, Request, Retired)
