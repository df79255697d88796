import copy
import pickle
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from dss_game import Game
from dss_game.env import observation, parallel_env

ROOT = Path(__file__).parents[2]
CUSTOM = {"cards": [2, 3, 4, 6, 8, 12], "target": 30}


@pytest.mark.parametrize(
    ("players", "rules"), [(2, "standard"), (6, "race"), (3, "original"), (4, CUSTOM), (5, "plus")]
)
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests_pass(players, rules):
    parallel_api_test(parallel_env(players, rules), num_cycles=200)
    parallel_seed_test(lambda: parallel_env(players=players, rules=rules))


def test_the_layout_is_as_documented_and_the_last_reward_is_the_share():
    env = parallel_env()
    with pytest.raises(ValueError, match="reset"):
        env.step({"player_0": 0, "player_1": 0})
    env.reset()
    pairs = env.rules.pairs
    seen, rewards, *_, infos = env.step(
        {"player_0": pairs.index((2, 8)), "player_1": np.int64(pairs.index((4, 6)))}
    )
    hands = [1, 1, 0, 1, 0, 1, 1, 1] + [0, 1, 1, 1, 1, 1, 0, 1]
    assert list(seen["player_1"]["observation"]) == pytest.approx(hands + [5 / 44, 9 / 44, 1])
    assert [pairs[action] for action in np.flatnonzero(seen["player_1"]["action_mask"])] == env.game.view(
        1
    ).legal_pairs
    assert env.observation_space("player_1").contains(seen["player_1"])
    np.testing.assert_equal(observation(env.game.view(1)), seen["player_1"])
    assert set(rewards.values()) == {0} and infos["player_0"] == {"illegal_action": False}

    env.reset()
    for _ in range(4):
        _, rewards, ended, _, infos = env.step({"player_0": 0, "player_1": 0})
    assert (rewards, env.agents) == ({"player_0": 0.5, "player_1": 0.5}, [])
    assert all(ended.values()) and infos["player_0"] == {"illegal_action": True}
    assert [table[0] for table in env.game.rounds] == [(2, 3), (4, 5), (6, 7), (8, 9)]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ({"player_0": 27, "player_1": 0}, "player_1 in round 2: action 0"),
        ({"player_0": 27}, "player_1"),
        ({"player_0": 28, "player_1": 27}, "0 to 27"),
    ],
)
def test_strict_mode_refuses_and_changes_nothing(actions, cause):
    env = parallel_env(strict=True)
    env.reset()
    env.step({"player_0": 0, "player_1": 0})
    with pytest.raises(ValueError, match=cause):
        env.step(actions)
    assert len(env.game.rounds) == 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_an_environment_survives_in_mid_game(clone):
    env = parallel_env(3, CUSTOM)
    env.reset()
    actions = dict(zip(env.agents, [1, 7, 12], strict=True))
    env.step(actions)
    twin = clone(env)
    np.testing.assert_equal(twin.step(actions), env.step(actions))
    assert len(env.game.rounds) == 2


def run(*words):
    return subprocess.run([sys.executable, *words], check=True, capture_output=True, text=True).stdout


def test_the_self_play_example_gets_harder_to_exploit():
    lines = run(ROOT / "python/examples/self_play.py", "--games", "40000").splitlines()
    assert float(lines[-1].split()[-1]) < 0.8 * float(lines[0].split()[-1])


def test_the_deck_search_example_runs_on_a_local_cluster_and_resumes(tmp_path):
    file = tmp_path / "kept.sqlite"
    flags = ["--cards", *"234689", "--sizes", "5", "--players", "2", "--survivors", "3", "--file", file]
    first = run(ROOT / "python/examples/deck_search.py", *flags).splitlines()
    assert first[0].endswith("24 of 24 variants to measure") and first[-1].split()[0].isdigit()
    with closing(sqlite3.connect(file, isolation_level=None)) as kept:
        kept.execute("DELETE FROM results WHERE rowid <= 2")
    second = run(ROOT / "python/examples/deck_search.py", *flags).splitlines()
    assert " 2 of 24 " in second[0] and " 0 of 5 " in second[1] and second[2:] == first[2:]


def test_the_code_in_the_docs_runs():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.S)
    assert "0.2426" in run("-c", "\n".join(blocks))


def test_a_reset_gives_the_same_info_keys_as_a_step():
    _, infos = parallel_env().reset()
    assert infos == {agent: {"illegal_action": False} for agent in ["player_0", "player_1"]}


def test_under_a_tie_break_the_order_among_level_seats_is_observed():
    rounds = [["23", "45", "89"], ["67", "23", "45"], ["45", "89", "23"]]
    keys = {"cards": range(2, 11), "division": "none", "same": "split"}
    plain, ordered = (Game(3, keys | {"tie_break": tie_break}, rounds) for tie_break in ("none", "latest"))
    assert ordered.scores == [27, 31, 31]
    for seat, order in enumerate([[0, 0, 0.5], [0, 0.5, 0], [0.5, 0, 0]]):
        before, now = (list(observation(game.view(seat))["observation"]) for game in (plain, ordered))
        assert (len(before), now) == (3 * 9 + 3 + 1, before + order)
