"""DSS, a card game about division: its rules, exact analysis and bots.

Functions have the command line's names and return its JSON, as dictionaries and lists:

>>> sweep(top=1)["rows"][0]["wins"]
1207

`dss_game.env` is the PettingZoo environment.
"""

from importlib.metadata import version as _version

from ._native import Bots, Game, Record, Rules, View, arena, balance, exploitability, review, solve, sweep

__version__ = _version("dss-game")

__all__ = [
    "Bots",
    "Game",
    "Record",
    "Rules",
    "View",
    "arena",
    "balance",
    "exploitability",
    "review",
    "solve",
    "sweep",
]
