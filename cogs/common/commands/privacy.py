"""/privacy: what is stored about the caller, on every server."""

from bot.engine import privacy
from bot.engine.departures import GRACE_DAYS
from bot.engine.records import Macros
from bot.engine.scene import AnyScene
from cogs.common.cards import downloads
from cogs.common.cards.card import GAP, Card, Line, Style, Tone
from cogs.common.cards.pages import paged
from cogs.common.framework import access
from cogs.common.framework.buttons import route
from cogs.common.framework.command import command, group
from rules.errors import RuleError
from rules.markup import bold
from rules.text import counted

PRIVACY = group("privacy", "What the bot stores about you", anywhere=True)

POLICY = (
    "The bot stores your Discord id, your characters and saved rolls, and what you did in each game's log. "
    "It stores no name of yours, reads no messages and shares nothing.",
    f"A deleted game is erased after {GRACE_DAYS} days, or at once if its GM chooses. "
    f"A server's games are erased {GRACE_DAYS} days after the bot is removed from it.",
    "Erasing leaves a game's log entries, without you. Games and characters that you made still count "
    "towards your limits, under a number that thousands of members share.",
    "/privacy export gives you a copy, and /privacy forget erases it. Report problems to the bot's host.",
)


def _describe(holding: privacy.Holding, member: int) -> str:
    macros = sum(len(row.rolls) for row in holding.rows if isinstance(row, Macros))
    parts = [
        "GM" if holding.game and member in holding.game.gms else "",
        ", ".join(character.name for character in holding.characters),
        counted(macros, "saved roll") if macros else "",
        counted(holding.entries, "log entry", "log entries"),
    ]
    place = holding.game.name if holding.game else "Outside games" if holding.scope == member else "A server"
    return f"{bold(place)}: {' · '.join(filter(None, parts))}"


@route("privacy.show", access.view)
async def privacy_page(scene: AnyScene, page: str) -> Card:
    found = [_describe(holding, scene.user) for holding in await privacy.holdings(scene.engine, scene.user)]
    card = Card("What is stored about you", private=True)
    return paged(card, [*(found or ["Nothing."]), GAP, *POLICY], page, privacy_page)


@command(PRIVACY, "See what is stored about you, and why.", path=access.view)
async def show(scene: AnyScene) -> Card:
    return await privacy_page(scene, "0")


@command(PRIVACY, "Get a copy of what is stored about you.", path=access.view, slow=True)
async def export(scene: AnyScene) -> Card:
    parts = await downloads.in_parts("my data", "json", privacy.export(scene.engine, scene.call))
    return downloads.attach(Card("Your data", private=True), parts)


@command(PRIVACY, "Erase what is stored about you, on every server. It asks first.", path=access.view)
async def forget(scene: AnyScene) -> Card:
    games = [holding.game for holding in await privacy.holdings(scene.engine, scene.user) if holding.game]
    alone = ", ".join(game.name for game in games if game.gms == (scene.user,) and not game.gm_roles)
    lines: list[Line] = [
        f"{bold('You are the only GM of')} {alone[:1000]}. Name another with /game gm first, "
        "or nobody can run it until an admin does."
        if alone
        else "",
        "On every server, this erases your saved rolls, your place as a GM and your id in each log.",
        "Characters that you leave, and NPCs lent to you, pass to their GMs.",
        "Nobody can undo it. /privacy export saves a copy first.",
    ]
    card = Card("Erase your data?", lines, tone=Tone.WAITING, private=True)
    card.controls += [
        erase.button("Erase, with my characters", scene.user, "all", style=Style.DANGER),
        erase.button("Erase, but leave my characters", scene.user, "keep", style=Style.DANGER),
    ]
    return card


@route("privacy.erase", access.view, slow=True)
async def erase(scene: AnyScene, member: str, characters: str) -> Card:
    if member != str(scene.user):
        raise RuleError("That button is another member's. Use /privacy forget.")
    await privacy.erase(scene.engine, scene.call, with_characters=characters == "all")
    return Card(
        "Your data is erased", ["Messages already in Discord are not the bot's to delete."], private=True
    )
