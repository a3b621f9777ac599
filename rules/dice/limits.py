"""How big one roll may be. docs/dice.md lists these for users."""

LENGTH = 200
"""Characters of notation, not counting the label."""
DIGITS = 9
NESTING = 20
DICE = 10_000
EXTRA_DICE = 10_000
"""Dice that explosions and rerolls may add."""
SIDES = 1_000_000
RESULTS = 20
TOTAL_DIGITS = 15
CARD = 2400
"""Characters in all the results together."""
READINGS = 1500
"""The share of CARD for readings. The rest holds every verdict and a word on the dice."""
LABEL = 100
