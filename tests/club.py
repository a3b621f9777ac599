"""A simulated server, and members who use the bot only as people can."""

import re
from itertools import takewhile

from discord import AppCommandOptionType
from simcord.results import InteractionResult, ResponseMessage

from cogs.common.framework.interactions.delivery import RECEIPT
from cogs.warhammer.shared import WH
from tests.payloads import walk

REFUSED = 0xED4245
_TAKES_TEXT = {
    (command.qualified_name, option.name)
    for command in WH.walk_commands()
    for option in command.parameters
    if option.type is AppCommandOptionType.string
}
"""A person types 2 in the same way for a number and for an option that also takes 2d6."""


def parse(line):
    """`/sr test pool:Firearms tn:5` as the command and its options."""
    command, *rest = re.split(r" (\w+):", line)
    options = dict(zip(rest[::2], rest[1::2], strict=True))
    return command, options | {
        name: int(options[name]) for name in ("tn", "amount", "count") if name in options
    }


def _sent_after(result):
    """The messages that followed a response, oldest first."""
    if not isinstance(result, InteractionResult):
        return result.follow_ups
    env, interaction, sent = result._env, result._interaction, []
    for messages in env.backend.messages.values():
        sent += takewhile(lambda message: message.id > interaction.id, reversed(messages.values()))
    return [
        ResponseMessage(env, message)
        for message in sorted(sent, key=lambda message: message.id)
        if message.id != interaction.message_id and message.author_id == env.backend.bot_user.id
    ]


def is_receipt(message):
    return any(part.get("content") == RECEIPT for part in walk(message.components))


def is_card(message):
    """A card that pings is plain text under a bold title. A bare call has no title."""
    return bool(message.components) or (message.content or "").startswith("**")


class Posted:
    """A card, in either form. `text` follows later edits of its message, and has the Markdown taken out."""

    form = None

    def __init__(self, message, channel):
        self.message, self.channel = message, channel

    @property
    def private(self):
        return bool(self.message and self.message.ephemeral)

    @property
    def channel_id(self):
        return self.message.channel_id

    @property
    def plain(self):
        return bool(self.message and self.message.content)

    @property
    def parts(self):
        parts = list(walk(self.form["components"] if self.form else self.message.components))
        if self.plain:
            parts.insert(
                0, {"type": 10, "content": re.sub(r"^\*\*(.*)\*\*", r"### \1", self.message.content)}
            )
        return parts

    @property
    def markdown(self):
        return "\n".join(part["content"] for part in self.parts if part["type"] == 10)

    @property
    def text(self):
        return re.sub(r"\\(.)|^### |^-# |\*\*|~~|`", lambda m: m[1] or "", self.markdown, flags=re.M)

    @property
    def title(self):
        return self.text.split("\n")[0]

    @property
    def buttons(self):
        return [part["label"] for part in self.parts if part["type"] == 2]

    @property
    def picks(self):
        return [option["label"] for part in self.parts if part["type"] == 3 for option in part["options"]]

    @property
    def refused(self):
        """A refusal is private, red and has no heading."""
        if self.form or not self.private:
            return False
        return self.parts[0].get("accent_color") == REFUSED and not self.markdown.startswith("### ")

    async def file(self):
        data = await self.message.attachments[0].read()
        assert len(data) <= 10 * 2**20
        return data

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<form {self.form['title']}>" if self.form else f"<{self.text!r} {self.buttons}>"


class Answer(Posted):
    """The bot's reply.

    If the response was private and the card was posted `apart`, this is the card. `notices` are the
    cards that followed, each with its `channel_id`, and `calls` the plain messages that ping.
    """

    def __init__(self, result, channel, message=None):
        assert result.acknowledged, "the interaction went unanswered"
        self.result, self.channel = result, channel
        self.form = result.modal
        self.message = None if self.form else result.response or message
        after = list(_sent_after(result))
        self.apart = bool(after and self.message and is_receipt(self.message))
        if self.apart:
            self.message = after.pop(0)
        self.calls = [sent.content for sent in after if not is_card(sent)]
        self.notices = [Posted(sent, channel) for sent in after if is_card(sent)]


def _checked(answer, refused):
    """`refused` is False to demand success, words to demand a refusal that has them, or None for either."""
    if refused is False:
        assert not answer.refused, answer
    elif refused is not None:
        assert answer.refused and refused in answer, answer
    return answer


class Member:
    def __init__(self, actor, channel):
        self.actor, self.channel, self.id = actor, channel, actor.id

    def at(self, channel):
        return Member(self.actor, channel)

    async def __call__(self, command, /, refused=False, **options):
        """Type a slash command. A file is a (name, bytes) pair."""
        options |= {name: str(value) for name, value in options.items() if (command, name) in _TAKES_TEXT}
        return _checked(
            Answer(await self.actor.slash(self.channel, command, **options), self.channel), refused
        )

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["name"] for choice in choices]

    async def click(self, card, label, refused=False):
        """Press the first button whose label starts with `label`."""
        ids = [p["custom_id"] for p in card.parts if p["type"] == 2 and p["label"].startswith(label)]
        assert ids, f"no button {label!r} on {card!r}"
        result = await self.actor.click(card.message, custom_id=ids[0])
        return _checked(Answer(result, card.channel, card.message), refused)

    async def pick(self, card, *labels, menu="", refused=False):
        """Choose the entries whose labels start with `labels`, from the first `menu` that has them."""
        for select in (p for p in card.parts if p["type"] == 3 and p["placeholder"].startswith(menu)):
            values = [
                next((o["value"] for o in select["options"] if o["label"].startswith(w)), None)
                for w in labels
            ]
            if None not in values and len(values) <= select.get("max_values", 1):
                result = await self.actor.select(card.message, values, custom_id=select["custom_id"])
                return _checked(Answer(result, card.channel, card.message), refused)
        raise AssertionError(f"no {labels} among {card.picks}")

    async def submit(self, form, values, refused=False):
        """Fill in a form. `values` is by the start of each box's label; other boxes keep what they show."""
        filled, left = {}, dict(values)
        for label in form.form["components"]:
            box = label["component"]
            typed = left.pop(next((key for key in left if label["label"].startswith(key)), None), None)
            if box["type"] == 3:
                options = box["options"]
                chosen = [o for o in options if (o["label"].startswith(typed) if typed else o["default"])]
                filled[box["custom_id"]] = [option["value"] for option in chosen[:1]]
            else:
                filled[box["custom_id"]] = box.get("value") or "" if typed is None else typed
        assert not left, f"no boxes {list(left)}"
        return _checked(Answer(await self.actor.submit_modal(form.result, filled), form.channel), refused)
