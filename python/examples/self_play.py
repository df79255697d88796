"""Learns DSS by self-play with regret matching, and grades the policy exactly as it improves."""

import argparse
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

import dss_game
from dss_game.env import observation, parallel_env

Floats = NDArray[np.float64]
EXPLORATION = 0.1


def normalised(weights: Floats, mask: Floats) -> Floats:
    weights = weights * mask if (weights * mask).any() else mask
    return weights / float(weights.sum())


class Learner:
    """A table of regrets by observation. It plays by its regrets, and is graded on the average of its play."""

    def __init__(self, actions: int) -> None:
        self.regrets: defaultdict[bytes, Floats] = defaultdict(lambda: np.zeros(actions))
        self.played: defaultdict[bytes, Floats] = defaultdict(lambda: np.zeros(actions))

    def mix(self, seen: dict[str, Any]) -> Floats:
        key, mask = seen["observation"].tobytes(), seen["action_mask"]
        mix = normalised(self.regrets[key].clip(min=0), mask)
        self.played[key] += mix
        return (1 - EXPLORATION) * mix + EXPLORATION * normalised(mask, mask)

    def learn(self, seen: dict[str, Any], action: int, chance: float, share: float) -> None:
        regrets, surprise = self.regrets[seen["observation"].tobytes()], share - 0.5
        regrets[action] += surprise / chance
        regrets -= surprise

    def policy(self, view: dss_game.View) -> Floats:
        seen = observation(view)
        return normalised(self.played[seen["observation"].tobytes()], seen["action_mask"])


def train(rules: dss_game.Rules, games: int, seed: int) -> None:
    env, learner, rng = parallel_env(rules=rules, strict=True), Learner(len(rules.pairs)), np.random.default_rng(seed)
    for game in range(games + 1):
        if game % max(games // 4, 1) == 0:
            print(f"{game:>8} games: exploitability {dss_game.exploitability(learner.policy, rules=rules):.4f}")
        (seen, _), choices = env.reset(), []
        while env.agents:
            mixes = {agent: learner.mix(seen[agent]) for agent in env.agents}
            actions = {agent: int(rng.choice(len(mix), p=mix)) for agent, mix in mixes.items()}
            choices += [(agent, seen[agent], action, mixes[agent][action]) for agent, action in actions.items()]
            seen, shares, *_ = env.step(actions)
        for agent, was_seen, action, chance in choices:
            learner.learn(was_seen, action, chance, shares[agent])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="+", default=[2, 3, 4, 6, 8, 9])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    train(dss_game.Rules(cards=args.cards), args.games, args.seed)
