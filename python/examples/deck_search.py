"""Searches for decks that are as good with six players as with two, on a Dask cluster."""

import argparse
from itertools import combinations
from typing import Literal, NamedTuple

import dask.bag
from dask.distributed import Client

import dss_game


class Rated(NamedTuple):
    """A deck's figures, each at the table size where it is worst."""

    cards: tuple[int, ...]
    ties: float
    blank_rounds: float
    divisions: float
    skill: float
    """The best pairing's share, as a multiple of what random play gets."""

    def merits(self) -> list[float]:
        return [-self.ties, -self.blank_rounds, self.divisions, self.skill]


def rate(cards: tuple[int, ...], same: Literal["discard", "split"], players: list[int]) -> Rated:
    # Dask already runs a task on every core.
    rules = dss_game.Rules(cards=cards, same=same)
    tables = dss_game.balance(rules=rules, players=players, seed=1, threads=1)["tables"]

    def figures(name: str) -> list[float]:
        return [table["balance"][name]["value"] for table in tables]

    return Rated(
        cards,
        ties=max(figures("ties")),
        blank_rounds=max(figures("blank_rounds")),
        divisions=min(figures("rounds_with_division")),
        skill=min(
            share * table["players"] for share, table in zip(figures("best_pairing"), tables, strict=True)
        ),
    )


def lowest_place(deck: Rated, decks: list[Rated]) -> int:
    """How many decks are better by the measure on which this one stands lowest."""
    return max(
        sum(other.merits()[index] > merit for other in decks) for index, merit in enumerate(deck.merits())
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=8, choices=[4, 6, 8, 10], help="cards in a deck")
    parser.add_argument(
        "--highest", type=int, default=12, choices=range(4, 21), help="the highest card to try"
    )
    parser.add_argument(
        "--same", default="discard", choices=["discard", "split"], help="the rule for equal cards"
    )
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4, 6], help="the table sizes")
    parser.add_argument("--scheduler", help="a scheduler's address; a local cluster by default")
    args = parser.parse_args()

    decks = list(combinations(range(1, args.highest + 1), args.size))
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None):
        rated = dask.bag.from_sequence(decks, partition_size=10).map(rate, args.same, args.players).compute()
    print(f"Of {len(decks)} decks, these stand highest by their weakest measure, at its worst table size:")
    for deck in sorted(rated, key=lambda deck: lowest_place(deck, rated))[:5]:
        print(
            f"ties {deck.ties:5.1%}  no points {deck.blank_rounds:5.1%}  divisions {deck.divisions:5.1%}  "
            f"skill {deck.skill:.2f}  cards = {list(deck.cards)}"
        )
