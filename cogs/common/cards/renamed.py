"""Telling a GM that an unmet NPC has given up its name."""

from bot.engine.scene import AnyScene
from cogs.common.cards.card import Card, Line, Notice
from rules.common.play import naming
from rules.markup import small


def tell_gm(scene: AnyScene, card: Card) -> None:
    """Nothing can reach a GM in private unasked, so the news goes with their next change to the game."""
    if not (scene.rows.changes and scene.undoable and scene.is_gm):
        return
    if renamed := naming.renamed(scene.table):
        lines: list[Line] = [f"{npc.renamed_from} is now {npc.name}" for npc in renamed]
        lines.append(small("So that no name or number hints at those whom the players have not met."))
        card.notices.append(Notice(Card("New names in your cast", lines, private=True)))
        for npc in renamed:
            scene.table.put(npc.but(renamed_from=None))
