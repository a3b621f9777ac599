"""One interaction from dispatch to reply, and the messages that replies make."""

import asyncio
import time
from dataclasses import dataclass

from tests.club import is_receipt
from tests.loopback import shapes
from tests.payloads import check_form, walk

MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, SUGGESTIONS, FORM = 4, 5, 6, 7, 8, 9


@dataclass
class Refusal(Exception):
    """An error response. Status 0 cuts the connection instead."""

    status: int
    code: int = 0
    text: str = ""
    late: bool = False
    """The request takes effect, and only its response goes wrong."""


@dataclass
class Attachment:
    payload: dict
    data: bytes

    async def read(self):
        return self.data


class Message:
    """`cause` is the payload of the interaction that it answers, if any."""

    def __init__(self, channel, cause=None):
        self.channel, self.channel_id = channel, channel.id
        self.payload = shapes.message(shapes.snowflake(), channel.id, cause)
        self.attachments = []
        self.deleted = False

    @property
    def components(self):
        return self.payload["components"]

    @property
    def content(self):
        return self.payload["content"] or ""

    @property
    def ephemeral(self):
        return bool(self.payload["flags"] & shapes.EPHEMERAL)

    def write(self, data, files):
        payload = self.payload
        payload["flags"] = payload["flags"] & ~shapes.LOADING | data.get("flags", 0)
        payload.update({key: data[key] for key in ("content", "embeds", "components") if key in data})
        if files or "attachments" in data:
            self.attachments = files
            payload["attachments"] = [file.payload for file in files]
        for number, part in enumerate(walk(payload["components"]), 1):
            part["id"] = number
        return self

    def send(self, data, files):
        """Only a new public message notifies, and a phone shows only its plain `content`."""
        if data.get("flags", 0) & shapes.EPHEMERAL:
            return self.write(data, files)
        self.channel.post(files)
        self.write(data, files)
        text = self.content + "".join(part.get("content", "") for part in walk(self.components))
        for id in data.get("allowed_mentions", {}).get("users", ()):
            if f"<@{id}>" in text:
                self.channel.notifications.append((int(id), self.content))
        return self

    def edit(self, data, files):
        if self.deleted:
            raise Refusal(404, 10008, "Unknown Message")
        if self.channel.archived:
            raise Refusal(400, 50083, "Thread is archived")
        try:
            check_form(self.payload | data | {"flags": self.payload["flags"] | data.get("flags", 0)})
        except AssertionError as error:
            raise Refusal(400, 50035, "The edit mixes the two forms of message") from error
        return self.write(data, files)


class Interaction:
    """`response` is the message that the reply made or edited, `modal` a form, `choices` suggestions."""

    def __init__(self, payload, channel, clicked):
        self.payload, self.channel, self.clicked = payload, channel, clicked
        self.id = int(payload["id"])
        self.acknowledged = self.expired = False
        self.response = self.modal = self.choices = self.seconds = None
        self.follow_ups = []
        """What came after the response: its follow-ups, and its card if that was posted apart."""
        self.calls = 0
        """Requests that the bot has made about it, failed ones included."""
        self.faults = []
        """What its next requests meet, in order: a `Refusal`, an event to wait for, or None for nothing."""
        self._settled = asyncio.Event()
        self._sent = time.perf_counter()

    def settle(self):
        """Stop waiting: it has its final reply, or will get none."""
        if not self._settled.is_set():
            self.seconds = time.perf_counter() - self._sent
            self._settled.set()

    async def settled(self, patience=60):
        timer = asyncio.get_running_loop().call_later(patience, self.settle)
        await self._settled.wait()
        timer.cancel()
        return self

    def respond(self, body, files):
        """The first response. Returns what Discord answers the callback with."""
        if self.acknowledged:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if self.expired:
            raise Refusal(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        self._apply(kind, data, files)
        self.acknowledged = True
        if kind not in (THINKING, DEFERRED_UPDATE):
            self._settle_unless_a_card_follows()
        about, resource = {"id": self.payload["id"], "type": self.payload["type"]}, {"type": kind}
        if message := self.response:
            about["response_message_id"] = message.payload["id"]
            about["response_message_loading"] = kind == THINKING
            about["response_message_ephemeral"] = message.ephemeral
            resource["message"] = message.payload
        return {"interaction": about, "resource": resource}

    def _apply(self, kind, data, files):
        if self.channel.deleted:
            raise Refusal(404, 10003, "Unknown Channel")
        asked = self.payload["type"]
        if (kind == SUGGESTIONS) != (asked == 4) or (kind == FORM and asked == 5):
            raise Refusal(400, 50035, "That kind of response cannot answer this interaction")
        if kind == SUGGESTIONS:
            self.choices = data["choices"]
        elif kind == FORM:
            self.modal = data
        elif kind in (MESSAGE, THINKING):
            self.response = self._post(data, files)
            self.response.payload["flags"] |= shapes.LOADING * (kind == THINKING)
        elif self.clicked is None:
            raise Refusal(400, 50035, "There is no message to update")
        else:
            self.response = self.clicked.edit(data, files)

    def _post(self, data, files):
        return Message(self.channel, self.payload).send(data, files)

    def _settle_unless_a_card_follows(self):
        if self.response and is_receipt(self.response):
            self.channel.awaiting_posts.append(self)
        else:
            if self in self.channel.awaiting_posts:
                self.channel.awaiting_posts.remove(self)
            self.settle()

    def grow_old(self, seconds):
        """As if it had been made that long ago. Unanswered for over three seconds, it is dead."""
        self.id -= int(seconds * 1000) << 22
        self.payload["id"] = str(self.id)
        self.expired = seconds > 3
        return self

    def _require_token(self):
        if not self.acknowledged:
            raise Refusal(404, 10015, "Unknown Webhook")
        if self.expired:
            raise Refusal(401, 50027, "Invalid Webhook Token")

    def edit_original(self, body, files):
        self._require_token()
        self.response.edit(body, files)
        self._settle_unless_a_card_follows()
        return self.response.payload

    def follow_up(self, body, files):
        self._require_token()
        self.follow_ups.append(self._post(body, files))
        self.settle()
        return self.follow_ups[-1].payload
