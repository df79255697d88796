import _thread
import copy
import doctest
import json
import multiprocessing
import pickle
import random
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dss_game as dss

SMALL = dss.Rules(cards=[2, 3, 4, 6, 8, 12], forfeit=True)
WITH_29 = dss.Rules(cards=[2, 3, 4, 5, 9, 29])
FIXTURE = Path(__file__).parents[2] / "tests/fixtures/records/forfeit.json"


def uniform(view):
    return [1 / len(view.legal_pairs)] * len(view.legal_pairs)


def test_a_full_solve_agrees_with_the_shipped_race():
    shipped, full = (dss.solve(rules="race", scores=[86, 85], full=full) for full in (False, True))
    assert shipped["value"] == pytest.approx(0.7144321945) == full["value"]
    assert full["method"] == "exact"
    assert full["exploitability"] < 1e-8


def test_a_position_is_given_as_rounds_or_says_what_it_assumes():
    after = dss.solve(after=["28 46", [(3, 9), "57"]])
    assert (after["hands"], after["scores"], after["assumes"]) == ([[4, 5, 6, 7], [2, 3, 8, 9]], [21, 17], [])
    assert after["value"] == dss.solve(after["hands"], scores=after["scores"])["value"]
    assert dss.solve(["23", "23"], rules="race", scores=[50, 49])["assumes"] == ["scored_in_deal"]
    with pytest.raises(ValueError, match="not both"):
        dss.solve(["2345", "2345"], after=["67 89"])


def test_rows_go_straight_into_pandas():
    best = pd.DataFrame(dss.sweep()["rows"]).iloc[0]
    assert (dss.Rules().notation(best.plan), best.wins, best.margin) == ("29 38 45 67", 1207, 0)
    assert dss.sweep(plans=[best.plan], players=np.int64(3))["rows"][0]["games"] == 2520**2
    assert pd.DataFrame(dss.solve()["moves"]).probability.sum() == pytest.approx(1)
    assert dss.solve(["2379", [2, 4, 7, 9]], scores=[15, 14])["value"] == 0.75
    assert list(pd.DataFrame(dss.arena(["29384567", "46572839"], games=2)["seats"]).mean_score) == [37, 36]


def test_games_and_records():
    game = dss.Game()
    before = game.view(1)
    assert game.play(["28", (6, 4)])["points"] == [9, 5]
    assert dss.Rules().score([[2, 8], np.array([4, 6])])["points"] == [9, 5]
    assert (len(before.hand), game.view(1).hand) == (8, [2, 3, 5, 7, 8, 9])
    assert dss.Record.from_json(dss.Record(game, ["A", "小明"]).to_json()).game == game
    assert dss.review(FIXTURE, seed=1)["winners"] == dss.Record.load(FIXTURE).game.winners == [3]
    assert dss.review(json.loads(FIXTURE.read_bytes()), seed=1) == dss.review(FIXTURE, seed=1)
    assert dss.Record.load(FIXTURE).game.shares[2:4] == [0, 1]


def test_rules_come_in_any_form(tmp_path):
    (tmp_path / "mine.toml").write_text(SMALL.to_toml(), encoding="utf-16")
    assert dss.Rules(tmp_path / "mine.toml") == dss.Rules(SMALL.to_dict()) == SMALL
    assert (
        dss.Rules(cards=range(2, 10))
        == dss.Rules(cards=list(np.arange(2, 10)))
        == dss.Rules("Race", target=None)
        == dss.Rules()
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dss.sweep(players=7), "the game is for 2 to 6 players, not 7"),
        (lambda: dss.sweep(players=-1), "players"),
        (lambda: dss.sweep(samples=10**30), "samples"),
        (lambda: dss.sweep(samples=5, exact=True), "not both"),
        (lambda: dss.sweep(top=0), "top"),
        (lambda: dss.sweep(against=lambda view: 0), "arena"),
        (lambda: dss.exploitability("expert"), "a function"),
        (lambda: dss.sweep(threads=0), "threads"),
        (lambda: dss.sweep(rules="standrd"), "neither a preset nor a file"),
        (lambda: dss.review("missing.json"), "cannot read missing.json"),
        (lambda: dss.Rules(forfit=True), 'the nearest is "forfeit"'),
        (lambda: dss.Rules(target=float("nan")), "float"),
        (lambda: dss.Rules().score([[-2, 9], "34"]), "card"),
        (lambda: dss.Rules().score([[29], "34"]), "no card 29 in the deck"),
        (lambda: dss.Rules().score([np.array([29]), "34"]), "no card 29 in the deck"),
        (lambda: dss.sweep(plans=[np.array([29, 38, 45, 67])]), "no card 29 in the deck"),
        (lambda: WITH_29.score([[29], [2, 9]]), "29 is one card"),
        (lambda: dss.solve([[29, 3, 4], [2, 9, 3, 4]], rules=WITH_29), "29 is one card"),
        (lambda: dss.Rules().score([[[[[29]]]], "34"]), "too many lists"),
        (lambda: dss.Rules(tie_break="first"), "latest"),
        (lambda: dss.sweep(rules={"cards": range(1, 13)}, all_orders=True), "up to 10 cards"),
        (lambda: dss.solve(["2345", "23"]), "different sizes"),
        (lambda: dss.solve(against="wise"), "perfect"),
        (lambda: dss.Game().view(2), "seat must be from 0 to 1, not 2"),
        (lambda: dss.Game(rules="legacy"), "only for"),
        (
            lambda: dss.arena([lambda view: (2, 3), "random"]),
            r"<lambda> in round 2: action 0 \(23\) is not legal.*the card 2 has been played",
        ),
        (lambda: dss.arena([lambda view: None, "random"]), "None is not a pair, an action"),
        (lambda: dss.arena([lambda view: -1, "random"]), "they are 0 to 27"),
        (lambda: dss.exploitability(lambda view: np.ones(28) / 28), "mask it out"),
        (lambda: dss.exploitability(lambda view: np.ones((1, 28)) / 28), "a flat sequence"),
        (lambda: dss.exploitability(lambda view: [0.2] * 5), "28 legal pairs, not 5"),
        (lambda: dss.exploitability(lambda view: {0: 0.5, 1: 1, 2: -0.5}), "0 to 1, not -0.5"),
        (lambda: dss.Game().play([23, 27]), "23 is not a pair"),
        (lambda: dss.Game(players="3"), "not '3'"),
        (lambda: dss.exploitability(uniform, rules="race"), "one deal of up to 8 cards"),
        (lambda: dss.exploitability(lambda view: [1] * 28), "add up to 1"),
        (lambda: dss.exploitability(lambda view: [float("nan")] * 28), "0 to 1, not NaN"),
        (lambda: dss.exploitability(lambda view: {(2, 3): 1}), "has been played"),
    ],
)
def test_bad_input_is_a_value_error_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_function_takes_a_seat_on_the_calling_thread_and_repeats():
    def run():
        rng = random.Random(1)

        def mine(view):
            assert threading.current_thread() is threading.main_thread()
            return rng.choice(view.legal_pairs)

        return dss.arena(["expert", mine], games=300, seed=2)

    assert run() == run()
    assert run()["seats"][1]["player"] == "mine"


def test_a_function_may_return_an_action():
    def lowest(view):
        return np.int64(view.rules.pairs.index(view.legal_pairs[0]))

    assert dss.arena([lowest, "23456789"], games=1)["seats"][0]["mean_score"] == 0


@pytest.mark.parametrize(
    "lowest",
    [
        lambda view: view.hand[:2],
        lambda view: np.array(view.hand[:2]),
        lambda view: view.rules.notation(view.hand[:2]),
        lambda view: {view.rules.pairs.index(view.legal_pairs[0]): 1},
        lambda view: np.eye(len(view.legal_pairs), dtype=np.float32)[0],
        lambda view: [pair == view.legal_pairs[0] for pair in view.rules.pairs],
    ],
)
def test_every_form_of_answer_serves_both_graders(lowest):
    assert dss.arena([lowest, "23456789"], games=1)["seats"][0]["mean_score"] == 0
    assert dss.exploitability(lowest) == 0.5


def test_the_arena_draws_from_chances_by_its_seed():
    bots = dss.Bots()
    first, again = (dss.arena([lambda view: bots.mix("expert", view), "random"], seed=1) for _ in range(2))
    assert first == again
    assert first["seats"][0]["share"] == pytest.approx(0.638, abs=0.05)


def everything_that_uses_threads():
    mixes = [dss.Bots().mix("expert", dss.Game(players).view(0)) for players in (2, 3)]
    return mixes, dss.sweep(top=1), dss.exploitability(uniform, rules=SMALL)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_worker_can_do_what_its_parent_has_done():
    expected = everything_that_uses_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(everything_that_uses_threads).get(120) == expected


def test_exploitability_is_exact():
    assert dss.exploitability(uniform) == pytest.approx(3743 / 5040 - 0.5, abs=1e-12)
    bots = dss.Bots()
    assert dss.exploitability(lambda view: bots.mix("expert", view)) < 1e-9


def test_a_policy_is_asked_at_every_history():
    asked = set()

    def policy(view):
        asked.add((view.seat, str(view.rounds)))
        return uniform(view)

    dss.exploitability(policy)
    assert len(asked) == 2 * (1 + 28**2 + 28**2 * 15**2)


@pytest.mark.parametrize("call", [lambda broken: dss.arena([broken, "random"]), dss.exploitability])
def test_a_users_exception_comes_back_itself(call):
    error = KeyError("mine")

    def broken(view):
        raise error

    with pytest.raises(KeyError) as raised:
        call(broken)
    assert raised.value is error


@pytest.fixture
def ctrl_c_interrupts():
    # A process that a script starts in the background ignores Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c_interrupts")
@pytest.mark.parametrize(
    "call",
    [
        lambda: dss.sweep(samples=10**12),
        lambda: dss.arena(["random"] * 2, games=10**12),
        lambda: dss.solve(rules={"cards": range(1, 11), "division": "coprime"}, threads=1),
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    # The timer's thread can only run while the GIL is free.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    time.sleep(0.5)
    used = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - used < 0.1, "the work has stopped too"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_everything_survives_pickle_and_deepcopy_in_mid_game(clone):
    game = dss.Game(3, dss.Rules(SMALL, target=50), [["2+12", "3+4", "6+8"]])
    for value in [
        SMALL,
        dss.Rules("legacy"),
        game,
        game.view(2),
        dss.Record(game, seats=["human", "habit", "2 3 4 6 8 12"]),
    ]:
        assert clone(value) == value
    assert clone(dss.Bots(game.rules)).mix("random", game.view(0)) == dict.fromkeys(
        game.view(0).legal_pairs, 1 / 6
    )
    twin = clone(game)
    twin.play(["3+4", "6+8", "2+12"])
    assert (len(twin.rounds), len(game.rounds)) == (2, 1)


def test_the_packages_own_example_runs():
    assert doctest.testmod(dss) == (0, 1)


def test_split_and_high_cards_score_and_survive_a_copy():
    rules = dss.Rules("split", cards=[7, 8, 14, 56])
    assert (rules.same, dss.Rules().same) == ("split", "discard")
    assert rules.score([(7, 8), (8, 56)])["points"] == [5, 12]
    assert dss.Rules(rules.to_dict()) == rules != dss.Rules(rules, same="discard")


def test_balance_measures_each_table_size_once():
    two, three = dss.balance(players=[3, 2, 3], seed=1)["tables"]
    assert dss.balance(players=3, seed=1) == {"rules": dss.Rules().to_dict(), "seed": 1, "tables": [three]}
    assert (two["players"], three["players"]) == (2, 3)
    assert two["balance"]["blank_rounds"] == {"value": pytest.approx(1 / 28), "margin": 0}
    assert three["balance"]["expert"] is None
    with pytest.raises(ValueError, match="7"):
        dss.balance(players=[7])


def test_good_play_and_sweeps_against_a_player():
    (table,) = dss.balance(rules=SMALL, players=2, good_play=True)["tables"]
    swept = dss.sweep(rules=SMALL, against="expert")
    assert (table["good_play"]["method"], swept["method"], swept["against"]) == ("exact", "exact", "expert")
    assert pd.DataFrame(swept["rows"]).share.mean() == pytest.approx(table["good_play"]["newcomer"]["value"])
    assert dss.sweep(against=[(2, 9), (3, 8), (4, 5), (6, 7)], plans=["46572839"])["rows"][0]["losses"] == 1


def test_plus_has_a_tie_break_and_order_matters_under_it():
    plus = dss.Rules("plus")
    assert (plus.tie_break, dss.Rules().tie_break, plus.cards[-1]) == ("latest", "none", 10)
    assert (
        plus == dss.Rules("split", cards=range(2, 11), tie_break="latest") == pickle.loads(pickle.dumps(plus))
    )
    rows = dss.sweep(rules=plus, plans=[[(2, 9), (6, 10), (3, 7), (4, 8)]], all_orders=True)["rows"]
    wins = {plus.notation(row["plan"]): row["wins"] for row in rows}
    assert (len(wins), wins["2+9 6+10 3+7 4+8"]) == (24, 13093)
    assert len(set(wins.values())) > 1


@pytest.mark.parametrize("cards", [[2, 3, 4, 6, 8], [2, 3, 4, 6, 8, 9]])
def test_exploitability_knows_the_tie_break_and_the_last_choice_of_an_odd_deck(cards):
    rules = dss.Rules(cards=cards, tie_break="latest")
    bots = dss.Bots(rules)
    assert dss.exploitability(lambda view: bots.mix("expert", view), rules=rules) < 1e-9
    best = dss.solve(rules=rules, against="random")["value"]
    assert dss.exploitability(uniform, rules=rules) == pytest.approx(best - 0.5)
