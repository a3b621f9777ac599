"""Shadowrun's cog, and what the shared commands need from it."""

from cogs.common.framework import GameCogs, Sample
from cogs.shadowrun.building import builder, market
from cogs.shadowrun.character import entry_cards, sheet_card
from cogs.shadowrun.rolls.sheet_rolls import SHEET_PLAY
from cogs.shadowrun.tactics import TACTICS
from rules.shadowrun.system import SHADOWRUN

GAME = GameCogs(
    system=SHADOWRUN,
    describe=sheet_card.describe,
    sheet=sheet_card.sheet_lines,
    sheet_play=SHEET_PLAY,
    build=builder.build,
    kinds=entry_cards.KINDS,
    approach_words=market.approach_words,
    tactics=TACTICS,
    help=(
        "/sr test rolls dice, a skill or an attribute; /sr opposed rolls both sides.",
        "/sr attack plays a whole shot or melee, and remembers your weapon. /sr reload loads it.",
        "/sr cast and /sr summon work magic, with drain. /sr release ends it.",
        "/sr damage marks or resists a wound. /sr heal gives first aid or rest.",
        "/sr odds shows exact chances before you roll.",
        "Karma buttons change a roll. Their % is the chance of a better result.",
        "/karma award gives experience, and /char advance spends it.",
    ),
    sample=Sample(
        name="Seattle Nights",
        heroes=(("Marrow", "Street Samurai"), ("Wisp", "Street Mage")),
        opponent="Ganger",
        things_to_try=("/sr test pool:Firearms", "/sr attack target:Ganger 1", "/sr odds pool:8 tn:9"),
    ),
)
