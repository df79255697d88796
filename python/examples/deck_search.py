"""Searches decks for the fewest ties and the most reward for skill, on a Dask cluster."""

import argparse
from itertools import combinations

import dask.bag
from dask.distributed import Client

import dss_game

Rated = tuple[tuple[int, ...], float, float]


def rate(cards: tuple[int, ...]) -> Rated:
    """A deck, how often random two-player games tie, and what the best play earns against random play."""
    rules = dss_game.Rules(cards=cards)
    # Dask already runs a task on every core.
    rows = dss_game.sweep(rules=rules, exact=True, threads=1)["rows"]
    ties = sum(row["ties"] for row in rows) / sum(row["games"] for row in rows)
    return cards, ties, dss_game.solve(rules=rules, against="random", threads=1)["value"]


def unbeaten(decks: list[Rated]) -> list[Rated]:
    """The decks that no other beats on both counts, by rising ties."""
    front: list[Rated] = []
    for deck in sorted(decks, key=lambda deck: (deck[1], -deck[2])):
        if not front or deck[2] > front[-1][2]:
            front.append(deck)
    return front


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=8, choices=[4, 6, 8, 10], help="cards in a deck")
    parser.add_argument(
        "--highest", type=int, default=12, choices=range(4, 21), help="the highest card to try"
    )
    parser.add_argument("--scheduler", help="a scheduler's address; a local cluster by default")
    args = parser.parse_args()

    decks = list(combinations(range(1, args.highest + 1), args.size))
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None):
        rated = dask.bag.from_sequence(decks, partition_size=20).map(rate).compute()
    print(f"Of {len(decks)} decks, no other has both fewer ties and more reward for skill than these:")
    for cards, ties, skill in unbeaten(rated):
        print(f"ties {ties:6.1%}  skill {skill:6.1%}  cards = {list(cards)}")
