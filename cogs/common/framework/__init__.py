"""The one path from an interaction to a card."""

from cogs.common.framework.autocomplete import Source, anyone
from cogs.common.framework.buttons import route
from cogs.common.framework.interactions.uploads import Upload
from cogs.common.framework.open_choices import card_of, summary_of, take
from cogs.common.framework.options import LongText, SystemName
from cogs.common.framework.registry import GAMES, GameCogs, Sample, game_of
from cogs.common.framework.slash import command, group
