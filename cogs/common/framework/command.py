"""Declaring a slash command as a plain function from options to a card.

    @command(KARMA, "Give Karma.", amount="How much")
    def award(scene: AnyScene, amount: Range[int, 1, 100], who: Text | None = None) -> Card: ...

Each goes through the error boundary and one of `paths`.
"""

from collections.abc import Callable, Mapping
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Any, Literal

import discord
from discord import app_commands

from bot.engine.call import Call
from cogs.common.cards.visibility import Shown
from cogs.common.framework import access, autocomplete, send
from cogs.common.framework.errors import Interaction, answer
from cogs.common.framework.registry import GAMES
from cogs.common.framework.uploads import Upload, download
from rules.common import limits
from rules.common.state.model import Audience


class _Systems(app_commands.Transformer):
    """An option whose choices are the registered games."""

    @property
    def choices(self) -> list[app_commands.Choice[str | int | float]]:
        return [app_commands.Choice(name=name, value=name) for name in GAMES]

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value


if TYPE_CHECKING:
    Text = str
    LongText = str
    SystemName = str
else:
    SystemName = app_commands.Transform[str, _Systems]
    Text = app_commands.Range[str, 1, 100]
    LongText = app_commands.Range[str, 1, 1000]

Command = app_commands.Command[Any, ..., None]

_SECRETS = {"me and the GM": Audience.ACTOR_AND_GM, "the GM alone": Audience.GM, None: Audience.EVERYONE}
_ROLL_OPTIONS = {"label": Text, "secret": Literal["me and the GM", "the GM alone"], "faces": LongText}
_USUAL_HELP = {
    "who": "Which character; by default yours, or for a GM the NPC whose turn it is",
    "target": "Whom it is aimed at",
    "label": "What the roll is for",
    "secret": "Who sees the result until it is revealed",
    "faces": "Real dice as thrown, such as 6 2 4; the bot rolls the rest",
}
_USUAL_SOURCES: dict[str, autocomplete.Source] = {"who": autocomplete.mine, "target": autocomplete.anyone}


def group(name: str, description: str, anywhere: bool = False) -> app_commands.Group:
    """`anywhere` offers it in direct messages too."""
    places = app_commands.AppCommandContext(guild=True, dm_channel=anywhere)
    return app_commands.Group(name=name, description=description, allowed_contexts=places)


def command(
    parent: app_commands.Group | None,
    description: str,
    /,
    *,
    called: str = "",
    path: access.Path = access.play,
    rolls: bool = False,
    secrets: bool = True,
    complete: Mapping[str, autocomplete.Source] | None = None,
    max_bytes: int = limits.SHEET_BYTES,
    slow: bool = False,
    **help: str,
) -> Callable[[Callable[..., Any]], Command]:
    """`called` names it if the function's name will not do, and `help` describes its options.

    `rolls` adds the options label, faces and, with `secrets`, secret. An option `file: Upload` is an
    attachment of at most `max_bytes`. `slow` defers, in private. `who` and `target` come described and
    with autocomplete.
    """

    def declare(handler: Callable[..., Any]) -> Command:
        async def callback(cog: object, interaction: Interaction, **given: Any) -> None:
            async def work(call: Call) -> Shown:
                options = dict(given)  # so that an upload is not held while the reply is sent
                call.typed = [_as_typed(*option) for option in interaction.namespace]
                call.slow = slow or bool(options.get("file"))
                if rolls:
                    call.label, call.faces = options.pop("label"), options.pop("faces")
                    call.audience = _SECRETS[options.pop("secret", None)]
                if options.get("file"):
                    options["file"] = await download(interaction, options["file"], max_bytes)
                elif slow:
                    await send.defer(interaction)
                return await path(interaction.client.engine, call, lambda first: handler(first, **options))

            await answer(interaction, work)

        declared = _signature(handler, [o for o in _ROLL_OPTIONS if rolls and (secrets or o != "secret")])
        options = list(declared.parameters)[2:]
        callback.__signature__ = declared  # type: ignore[attr-defined]
        callback.__qualname__ = f"Cog.{handler.__name__}"  # how discord.py knows to pass the cog
        texts = _USUAL_HELP | help
        sources = _USUAL_SOURCES | dict(complete or {})
        app_commands.describe(**{option: texts[option] for option in options})(callback)
        app_commands.autocomplete(**{o: autocomplete.completer(sources[o]) for o in options if o in sources})(
            callback
        )
        register: Any = parent.command if parent else app_commands.command
        made: Command = register(name=called or handler.__name__, description=description)(callback)
        return made

    return declare


def _as_typed(name: str, value: object) -> str:
    """A switch says what its name does. A card shows a member, role or channel by its id."""
    return name if isinstance(value, bool) else str(getattr(value, "id", value))


def _signature(handler: Callable[..., Any], extras: list[str]) -> Signature:
    """The handler's options as discord.py expects to read them."""
    kind = Parameter.POSITIONAL_OR_KEYWORD
    options = [
        option.replace(annotation=discord.Attachment)
        if option.annotation in (Upload, Upload | None)
        else option
        for option in list(signature(handler).parameters.values())[1:]
    ]
    options += [Parameter(name, kind, default=None, annotation=_ROLL_OPTIONS[name]) for name in extras]
    return Signature([Parameter("cog", kind), Parameter("interaction", kind), *options])
