"""Learns DSS by self-play, and grades the policy exactly as it improves."""

import argparse
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

import dss_game
from dss_game.env import observation, parallel_env

Floats = NDArray[np.float64]
TEMPERATURE = 0.1
EXPLORATION = 0.2


class Learner:
    """Smoothed fictitious play: keeps each action's mean share by observation, and leans towards the best."""

    def __init__(self, actions: int) -> None:
        # Five imagined ties for each action keep one lucky game from deciding.
        self.games: defaultdict[bytes, Floats] = defaultdict(lambda: np.full(actions, 5.0))
        self.shares: defaultdict[bytes, Floats] = defaultdict(lambda: np.full(actions, 0.5))

    def mix(self, seen: dict[str, Any]) -> Floats:
        weights: Floats = (
            np.exp(self.shares[seen["observation"].tobytes()] / TEMPERATURE) * seen["action_mask"]
        )
        return weights / float(weights.sum())

    def act(self, seen: dict[str, Any], rng: np.random.Generator) -> int:
        mask = seen["action_mask"]
        return int(
            rng.choice(len(mask), p=mask / mask.sum() if rng.random() < EXPLORATION else self.mix(seen))
        )

    def learn(self, seen: dict[str, Any], action: int, share: float) -> None:
        key = seen["observation"].tobytes()
        self.games[key][action] += 1
        self.shares[key][action] += (share - self.shares[key][action]) / self.games[key][action]


def train(rules: dss_game.Rules, games: int, seed: int) -> None:
    env, learner, rng = (
        parallel_env(rules=rules, strict=True),
        Learner(len(rules.pairs)),
        np.random.default_rng(seed),
    )
    for game in range(games + 1):
        if game % max(games // 4, 1) == 0:
            grade = dss_game.exploitability(lambda view: learner.mix(observation(view)), rules=rules)
            print(f"{game:>8} games: exploitability {grade:.4f}")
        (seen, _), choices = env.reset(), []
        while env.agents:
            actions = {agent: learner.act(seen[agent], rng) for agent in env.agents}
            choices += [(agent, seen[agent], action) for agent, action in actions.items()]
            seen, shares, *_ = env.step(actions)
        for agent, was_seen, action in choices:
            learner.learn(was_seen, action, shares[agent])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="+", default=[2, 3, 4, 6, 8, 9])
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    train(dss_game.Rules(cards=args.cards), args.games, args.seed)
