"""Playing a fight with buttons and menus alone."""

import re

_OUT = re.compile("dead|dying|down|unconscious|awaiting Fate")


def attack_menu(card):
    """The last that the card offers, which makes the most attacks."""
    menus = [part for part in card.parts if part["type"] == 3 and part["placeholder"].startswith("Attack")]
    return menus[-1] if menus else None


class Tapper:
    """`players` are the members by their characters' names. The GM plays everyone else."""

    def __init__(self, gm, players):
        self.gm, self.players = gm, players
        self.taps = 0

    async def click(self, member, card, label):
        self.taps += 1
        assert self.taps < 300, f"the taps go round in a circle at {card!r}"
        return await member.click(card, label)

    async def pick(self, member, card, *labels, menu):
        self.taps += 1
        return await member.pick(card, *labels, menu=menu)

    async def take_turn(self, turn):
        """Make every attack that the turn allows, and pass it. Returns the next turn's card.

        A player attacks the first foe listed, and the GM spreads a group over all who stand.
        """
        name = turn.title.removesuffix("'s turn")
        member, card = self.players.get(name, self.gm), turn
        while menu := attack_menu(card):
            standing = [pick for pick in menu["options"] if not _OUT.search(pick.get("description", ""))]
            picked = (standing or menu["options"])[: 1 if name in self.players else menu["max_values"]]
            labels = [pick["label"] for pick in picked]
            card = await self.pick(member, card, *labels, menu=menu["placeholder"])
            await self._answer(card)
        return await self.click(member, card, "Next")

    async def _answer(self, card):
        """Whoever the card waits for takes their first option, on it or on a card of their own."""
        answered_apart = set()
        while awaited := [n for n in re.findall(r"Waiting for (\w+)", card.text) if n not in answered_apart]:
            name = awaited[0]
            member = self.players.get(name, self.gm)
            own = [label for label in card.buttons if label.endswith(f" · {name}")]
            if own:
                await self.click(member, card, own[0])
                answered_apart.add(name)
            elif card.buttons[0] != "Next":
                await self.click(member, card, card.buttons[0])
            else:
                for blow in [label for label in card.picks if f"→ {name}" in label]:
                    await self._answer(await self.pick(member, card, blow, menu="Answer one blow"))
                answered_apart.add(name)
