"""Reading all of a sheet, as a person would: by its buttons."""

PARTS = ("Gear", "Advances", "Notes")


async def _pages(member, card):
    texts = [card.text]
    while "More" in card.buttons:
        card = await member.click(card, "More")
        texts.append(card.text)
    return texts


async def whole_sheet(member, **options):
    """The text of every page of every part, each line ending in a line break."""
    card = await member("char sheet", **options)
    parts = [label for label in card.buttons if label in PARTS]
    texts = await _pages(member, card)
    for label in parts:
        card = await member.click(card, label)
        texts += await _pages(member, card)
    return "\n".join([*texts, ""])
