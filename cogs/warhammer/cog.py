"""What the shared commands need from Warhammer. cogs/__init__.py finds the game's own commands."""

from cogs.common.framework import GameCogs, Sample
from cogs.warhammer.building import builder, market
from cogs.warhammer.character import entry_cards, sheet_card
from cogs.warhammer.harm.sheet_rolls import SHEET_PLAY
from cogs.warhammer.tactics import TACTICS
from rules.warhammer.system import WARHAMMER

GAME = GameCogs(
    system=WARHAMMER,
    describe=sheet_card.describe,
    sheet=sheet_card.sheet_lines,
    sheet_play=SHEET_PLAY,
    build=builder.build,
    kinds=entry_cards.KINDS,
    approach_words=market.approach_words,
    tactics=TACTICS,
    help=(
        "/char new rolls up a character. A template such as Soldier or Elf Hunter skips the steps.",
        "/wh test rolls d100 under a number, a characteristic or a standard test such as Fear.",
        "/wh attack is a whole blow or shot. A player who is hit gets buttons to parry or dodge.",
        "At 0 Wounds you stay up, and further damage is a critical hit.",
        "/fate spend cheats death, and the point is gone for good.",
        "/wh damage, /wh heal and /wh rest change Wounds outside a blow.",
        "/wh cast spends Magic Points. /wh odds gives exact chances.",
        "/wh award gives experience, and /char advance spends it.",
    ),
    sample=Sample(
        name="The Old World",
        heroes=(("Gerta", "Soldier"), ("Brokk", "Troll Slayer")),
        opponent="Beastman",
        things_to_try=(
            "/wh test stat:WS",
            "/wh attack target:Beastman 1",
            "/wh odds target:Beastman 1",
            "/wh damage amount:20 location:head",
        ),
    ),
)
