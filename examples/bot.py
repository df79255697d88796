"""A bot for `dss serve`. It takes a seat, plays one game and prints the totals."""

import argparse
import json
import sys
import time
from typing import Any
from urllib.request import Request, urlopen

PATIENCE = 10  # seconds; without a limit, a server that goes silent would hang the bot for ever


def call(url: str, body: object = None, token: str | None = None) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers), timeout=PATIENCE) as response:
        return json.load(response)


def choose(hand: list[int]) -> list[int]:
    """Protects the highest card with one that divides it, if there is one."""
    *others, high = hand
    return [next((card for card in others if high % card == 0), others[0]), high]


def play(link: str) -> None:
    room = link.split("?")[0].replace("/r/", "/api/rooms/")
    token = call(f"{room}/seats", {"name": "My bot"})["token"]
    while True:
        view = call(room, token=token)
        if not view["lobby"] and view["finished"]:
            print(view["scores"])
            return
        if not view["lobby"] and view["laid"] is None:
            move = {"game": view["game"], "round": view["round"], "cards": choose(view["hand"])}
            call(f"{room}/moves", move, token)
        time.sleep(0.2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("link", help="a room's link, such as http://127.0.0.1:8246/r/CODE")
    try:
        play(parser.parse_args().link)
    except ValueError as error:
        sys.exit(f"That is not a room's link: {error}")
    except OSError as error:
        sys.exit(f"The server refused, or did not answer: {error}")
