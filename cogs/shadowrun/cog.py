"""Shadowrun's cog, and what the shared commands need from it."""

from discord.ext.commands import Cog

from cogs.common.framework.registry import GameCogs, Sample
from cogs.shadowrun import shared
from cogs.shadowrun.building import builder
from cogs.shadowrun.character import events, sheet_card  # noqa: F401
from cogs.shadowrun.combat import (
    attack,  # noqa: F401
    odds,  # noqa: F401
)
from cogs.shadowrun.harm import healing  # noqa: F401
from cogs.shadowrun.magic import casting  # noqa: F401
from cogs.shadowrun.rolls import (
    karma,  # noqa: F401
    success_tests,  # noqa: F401
)
from rules.shadowrun.system import SHADOWRUN


class Shadowrun(Cog):
    sr = shared.SR
    karma_group = shared.KARMA


GAME = GameCogs(
    system=SHADOWRUN,
    cog=Shadowrun,
    describe=sheet_card.describe,
    sheet=sheet_card.sheet_lines,
    build=builder.build,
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
