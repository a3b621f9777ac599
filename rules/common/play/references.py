"""Moved."""

from rules.common.state.rows import Rows

drop_member = Rows.drop_member
