"""Discord's limits that simcord does not enforce, checked on every request that any test makes."""

import re

COMPONENTS_V2 = 1 << 15
_NAME = re.compile(r"[-_'a-z0-9]{1,32}")


def _size(text):
    return len(text.encode("utf-16-le")) // 2


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def check_command(command, depth=0):
    """Returns the characters that it spends of a top-level command's 8000."""
    assert _NAME.fullmatch(command["name"]), command["name"]
    assert 1 < _size(command["description"]) <= 100, command["name"]
    options, choices = command.get("options", []), command.get("choices", [])
    assert depth <= 3 and len(options) <= 25 and len(choices) <= 25, command["name"]
    assert len({option["name"] for option in options}) == len(options), command["name"]
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True), command["name"]
    assert not (choices and command.get("autocomplete")), command["name"]
    spent = len(command["name"]) + len(command["description"]) + check_choices(choices)
    spent += sum(check_command(option, depth + 1) for option in options)
    assert spent <= 8000, command["name"]
    return spent


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= _size(choice["name"]) <= 100 and _size(str(choice["value"])) <= 100, choice
    return sum(len(choice["name"]) + len(str(choice["value"])) for choice in choices)


def check_components(components):
    parts = list(walk(components))
    assert len(parts) <= 40
    assert sum(_size(part["content"]) for part in parts if part["type"] == 10) <= 4000
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(ids)) == len(ids) and all(1 <= len(id) <= 100 for id in ids), ids
    longest = {"label": 80, "value": 4000, "placeholder": 150, "description": 100}
    for part in parts:
        assert "emoji" not in part
        for key, limit in longest.items():
            assert _size(part.get(key) or "") <= limit, part
        if part["type"] == 1:
            assert 1 <= len(part["components"]) <= 5
        if part["type"] == 3:
            assert 1 <= len({option["value"] for option in part["options"]}) == len(part["options"]) <= 25
            assert part.get("max_values", 1) <= len(part["options"])
            for option in part["options"]:
                assert all(
                    1 <= _size(option.get(key, "-")) <= 100 for key in ("label", "value", "description")
                )
        assert not re.search(r"\\ufd[de]", ascii(part)), "a markup mark was sent raw"


def check_form(message):
    """A message is either all components, or text over five rows at most."""
    if message.get("flags", 0) & COMPONENTS_V2:
        assert not message.get("content") and not message.get("embeds")
    else:
        rows = message.get("components", [])
        assert len(rows) <= 5 and all(row["type"] == 1 for row in rows)


def check_message(message):
    check_components(message.get("components", []))
    assert _size(message.get("content") or "") <= 2000
    assert not re.search(r"\\ufd[de]", ascii(message.get("content"))), "a markup mark was sent raw"
    check_form(message)
    assert len(message.get("attachments", [])) <= 10
    mentions = message["allowed_mentions"]
    assert not mentions.get("parse") and not mentions.get("roles"), "only named members are ever pinged"


def check_request(method, path, body):
    if method == "PUT" and path.endswith("/commands"):
        assert len(body) <= 100
        for command in body:
            check_command(command)
    elif path.endswith("/callback"):
        data = body.get("data") or {}
        if body["type"] == 8:
            check_choices(data["choices"])
        elif body["type"] == 9:
            assert _size(data["title"]) <= 45 and len(data["custom_id"]) <= 100
            assert 1 <= len(data["components"]) <= 5
            check_components(data["components"])
        elif body["type"] in (4, 7):
            check_message(data)
    elif ("/webhooks/" in path or path.endswith("/messages")) and body:
        check_message(body)
