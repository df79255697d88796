"""Steps a second of the environment, beside PettingZoo's rock-paper-scissors. Both include their resets."""

import time
from collections.abc import Sequence
from typing import Any

from pettingzoo.classic.rps import rps

from dss_game.env import parallel_env


def steps_a_second(env: Any, rounds: Sequence[tuple[int, int]], games: int) -> float:
    moves = [dict(zip(env.possible_agents, actions, strict=True)) for actions in rounds]
    start = time.perf_counter()
    for _ in range(games):
        env.reset()
        for actions in moves:
            env.step(actions)
    elapsed = time.perf_counter() - start
    assert not env.agents, "the moves make one whole game"
    return games * len(moves) / elapsed


if __name__ == "__main__":
    dss = max(
        steps_a_second(parallel_env(strict=True), [(6, 14), (11, 19), (13, 5), (22, 12)], 30_000)
        for _ in range(5)
    )
    baseline = max(steps_a_second(rps.parallel_env(), [(0, 1)] * 15, 1000) for _ in range(5))
    print(f"dss_v0 {dss:,.0f} steps/s, rock-paper-scissors {baseline:,.0f}: {dss / baseline:.1f} times")
