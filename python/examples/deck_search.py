"""Searches for the best game at each table size, on a Dask cluster: over decks, equal cards, the tie-break
and the spare card. Random play screens all the variants, and good play rates those that pass."""

import argparse
import json
import sqlite3
from collections.abc import Iterable
from itertools import combinations, product
from typing import Any, NamedTuple

from dask.distributed import Client, as_completed

import dss_game

Figures = dict[str, Any]

# Each measure, with 1 if more of it is better and -1 if less is.
SCREENING = {"ties": -1, "blank_rounds": -1, "rounds_with_division": 1, "comebacks": 1, "best_pairing": 1}
RATING = {"ties": -1, "blank_rounds": -1, "rounds_with_division": 1, "comebacks": 1, "newcomer": -1}

# Nobody at a table would notice a smaller difference.
NOTICEABLE = 0.01


class Variant(NamedTuple):
    cards: tuple[int, ...]
    same: str
    tie_break: str

    def __str__(self) -> str:
        return f"cards = {list(self.cards)}, same = {self.same}, tie_break = {self.tie_break}"


PRESETS = {
    Variant(tuple(range(2, 10)), "discard", "none"): "standard",
    Variant(tuple(range(2, 11)), "split", "latest"): "plus",
}


def measure(variant: Variant, players: int, good_play: bool) -> Figures:
    # Dask already runs a task on every core.
    result = dss_game.balance(
        rules=variant._asdict(), players=players, good_play=good_play, seed=1, threads=1
    )
    figures: Figures = result["tables"][0]["good_play" if good_play else "balance"]
    return figures


class Search:
    """Keeps each result in a file as it arrives, so that an interrupted search goes on where it stopped."""

    def __init__(self, client: Client, path: str) -> None:
        self.client = client
        self.file = sqlite3.connect(path, isolation_level=None)
        self.file.execute("CREATE TABLE IF NOT EXISTS results (task TEXT PRIMARY KEY, figures TEXT NOT NULL)")

    def figures(self, variants: Iterable[Variant], players: int, good_play: bool) -> dict[Variant, Figures]:
        tasks = {variant: json.dumps([variant, players, good_play]) for variant in variants}
        kept = dict(self.file.execute("SELECT task, figures FROM results"))
        running = {
            self.client.submit(measure, variant, players, good_play): task
            for variant, task in tasks.items()
            if task not in kept
        }
        play = "good" if good_play else "random"
        print(
            f"{players} players, {play} play: {len(running)} of {len(tasks)} variants to measure", flush=True
        )
        for future, figures in as_completed(running, with_results=True):
            kept[running[future]] = json.dumps(figures)
            self.file.execute("INSERT INTO results VALUES (?, ?)", (running[future], kept[running[future]]))
        return {variant: json.loads(kept[task]) for variant, task in tasks.items()}


def ranked(figures: dict[Variant, Figures], measures: dict[str, int]) -> list[Variant]:
    """Best first, by how many rivals are clearly better: in a variant's weakest measure, and then in all."""

    def beaten_by(own: Figures, name: str) -> int:
        return sum(
            measures[name] * (rival[name]["value"] - own[name]["value"])
            > max(NOTICEABLE, rival[name]["margin"] + own[name]["margin"])
            for rival in figures.values()
        )

    def standing(variant: Variant) -> tuple[int, int]:
        counts = [beaten_by(figures[variant], name) for name in measures]
        return max(counts), sum(counts)

    return sorted(figures, key=standing)


def search_table(search: Search, variants: list[Variant], players: int, survivors: int) -> None:
    passed = ranked(search.figures(variants, players, good_play=False), SCREENING)[:survivors]
    rated = search.figures(dict.fromkeys([*passed, *PRESETS]), players, good_play=True)
    print("Place   Ties  No points  Divisions  Comebacks   Newcomer")
    for place, variant in enumerate(ranked(rated, RATING), start=1):
        if place <= 3 or variant in PRESETS:
            cells = "".join(f"{rated[variant][name]['value']:11.1%}" for name in RATING)
            print(f"{place:<5}{cells[4:]}  {PRESETS.get(variant, variant)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cards", type=int, nargs="+", default=[*range(2, 11), 12], help="the cards to choose from"
    )
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[8, 9], choices=range(4, 11), help="cards in a deck"
    )
    parser.add_argument(
        "--players", type=int, nargs="+", default=[2, 4, 6], choices=range(2, 7), help="the table sizes"
    )
    parser.add_argument("--survivors", type=int, default=12, help="how many variants good play rates")
    parser.add_argument("--file", default="deck_search.sqlite", help="where results are kept between runs")
    parser.add_argument("--scheduler", help="a scheduler's address; a local cluster by default")
    args = parser.parse_args()

    decks = [deck for size in args.sizes for deck in combinations(sorted(set(args.cards)), size)]
    if not decks:
        parser.error("--cards has too few cards for these sizes")
    variants = [Variant(*keys) for keys in product(decks, ["discard", "split"], ["none", "latest"])]
    with Client(args.scheduler) if args.scheduler else Client(dashboard_address=None) as client:
        search = Search(client, args.file)
        for players in args.players:
            search_table(search, variants, players, args.survivors)


if __name__ == "__main__":
    main()
