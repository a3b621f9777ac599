"""SQLite and its numbered migrations. The only place with SQL."""

from bot.store.database import Database
from bot.store.errors import Repeated, StoreError
from bot.store.priors import Change
from bot.store.writes import UNDO_WINDOW, Entry, Write
