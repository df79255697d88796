from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, final

__all__ = [
    "Bots",
    "Game",
    "Record",
    "Rules",
    "Stepper",
    "View",
    "arena",
    "balance",
    "exploitability",
    "observation",
    "review",
    "solve",
    "sweep",
]

_Pair: TypeAlias = tuple[int, int]
_Cards: TypeAlias = str | Iterable[int]
_Plan: TypeAlias = str | Iterable[_Cards]
_Path: TypeAlias = str | PathLike[str]
_Rules: TypeAlias = Rules | _Path | dict[str, Any] | None
_Result: TypeAlias = dict[str, Any]
_Policy: TypeAlias = Callable[[View], str | SupportsIndex | Iterable[float] | dict[Any, float]]
_ByAgent: TypeAlias = dict[str, Any]

@final
class Rules:
    def __new__(cls, base: _Rules = None, **keys: Any) -> Rules: ...
    @property
    def cards(self) -> list[int]: ...
    @property
    def same(self) -> Literal["discard", "split"]: ...
    @property
    def division(self) -> Literal["smallest", "coprime", "none"]: ...
    @property
    def protect_partner(self) -> bool: ...
    @property
    def forfeit(self) -> bool: ...
    @property
    def target(self) -> int | None: ...
    @property
    def tie_break(self) -> Literal["none", "latest"]: ...
    @property
    def pairs(self) -> list[_Pair]: ...
    def score(self, table: Iterable[_Cards]) -> _Result: ...
    def notation(self, pairs: _Cards | Iterable[_Cards]) -> str: ...
    def to_dict(self) -> dict[str, Any]: ...
    def to_toml(self) -> str: ...

@final
class Game:
    def __new__(
        cls,
        players: int | None = None,
        rules: _Rules = None,
        rounds: Iterable[Iterable[_Cards]] | None = None,
    ) -> Game: ...
    def play(self, table: Iterable[_Cards]) -> _Result: ...
    def view(self, seat: int) -> View: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def players(self) -> int: ...
    @property
    def hands(self) -> list[list[int]]: ...
    @property
    def scores(self) -> list[int]: ...
    @property
    def rounds(self) -> list[list[_Pair]]: ...
    @property
    def finished(self) -> bool: ...
    @property
    def winners(self) -> list[int]: ...
    @property
    def shares(self) -> list[float]: ...

@final
class View:
    @property
    def game(self) -> Game: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> list[int]: ...
    @property
    def legal_pairs(self) -> list[_Pair]: ...
    @property
    def hands(self) -> list[list[int]]: ...
    @property
    def scores(self) -> list[int]: ...
    @property
    def rounds(self) -> list[list[_Pair]]: ...

@final
class Record:
    def __new__(
        cls, game: Game, names: Sequence[str] | None = None, seats: Iterable[_Plan] | None = None
    ) -> Record: ...
    @staticmethod
    def load(path: _Path) -> Record: ...
    @staticmethod
    def from_json(text: str) -> Record: ...
    def to_json(self) -> str: ...
    @property
    def game(self) -> Game: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def seats(self) -> list[str]: ...

@final
class Bots:
    def __new__(cls, rules: _Rules = None, seed: int | None = None) -> Bots: ...
    def mix(self, bot: str, view: View) -> dict[_Pair, float]: ...

@final
class Stepper:
    def __new__(cls, game: Game, agents: Sequence[str], strict: bool) -> Stepper: ...
    @property
    def game(self) -> Game: ...
    def reset(self) -> tuple[_ByAgent, _ByAgent]: ...
    def step(self, actions: Mapping[str, Any]) -> tuple[_ByAgent, _ByAgent, _ByAgent, _ByAgent, _ByAgent]: ...

def sweep(
    *,
    players: int | None = None,
    rules: _Rules = None,
    plans: Iterable[_Plan] | None = None,
    all_orders: bool = False,
    against: _Plan | None = None,
    samples: float | None = None,
    exact: bool = False,
    top: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> _Result: ...
def balance(
    *,
    rules: _Rules = None,
    players: int | Iterable[int] | None = None,
    good_play: bool = False,
    seed: int | None = None,
    threads: int | None = None,
) -> _Result: ...
def solve(
    hands: Iterable[_Cards] | None = None,
    *,
    after: Iterable[str | Iterable[_Cards]] | None = None,
    scores: Iterable[int] | None = None,
    players: int | None = None,
    against: Literal["perfect", "random"] = "perfect",
    full: bool = False,
    rules: _Rules = None,
    seed: int | None = None,
    threads: int | None = None,
) -> _Result: ...
def arena(
    seats: Iterable[_Plan | _Policy],
    *,
    games: float | None = None,
    rules: _Rules = None,
    seed: int | None = None,
    threads: int | None = None,
) -> _Result: ...
def review(
    game: Game | Record | dict[str, Any] | _Path, *, seed: int | None = None, threads: int | None = None
) -> _Result: ...
def exploitability(policy: _Policy, *, rules: _Rules = None) -> float: ...
def observation(view: View) -> dict[str, Any]: ...
