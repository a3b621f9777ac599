"""Ruff finds private names, but takes any name between double underscores for one of Python's own."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_source_names_no_dunder_of_pydantic_or_discord():
    files = [file for package in ("bot", "cogs", "rules") for file in (ROOT / package).rglob("*.py")]
    internal = re.compile(r"__(?:pydantic|discord|cog|fields)_\w*_")
    assert files and not [file for file in files if internal.search(file.read_text("utf-8"))]
