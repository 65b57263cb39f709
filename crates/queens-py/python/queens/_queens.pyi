from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray
from typing_extensions import Self

from .backtrack import Problem

__all__ = [
    "Board",
    "Estimate",
    "Event",
    "Fault",
    "Mark",
    "Progress",
    "Puzzle",
    "Report",
    "Solution",
    "Solutions",
    "Steps",
    "Trace",
    "__version__",
    "count",
    "estimate",
    "generate",
    "mark",
    "parse",
    "read",
    "read_placements",
    "read_puzzle",
    "run_command",
    "sample",
    "solutions",
    "solve",
    "trace",
    "verify",
]
__version__: str

_Square: TypeAlias = tuple[int, int]
_Squares: TypeAlias = Iterable[Sequence[SupportsIndex]]
_Diagonals: TypeAlias = Iterable[tuple[str, SupportsIndex]]
_Columns: TypeAlias = Solution | list[int] | tuple[int, ...]
_Rows: TypeAlias = Sequence[str] | Sequence[Sequence[float | str]] | NDArray[Any]
_Board: TypeAlias = SupportsIndex | Board | _Rows | Sequence[int | None]
_Path: TypeAlias = str | PathLike[str]
_Star: TypeAlias = Literal["queen", "blocked"]
_Form: TypeAlias = Literal["columns", "squares", "table", "fen", "grid", "sheet"]
_Line: TypeAlias = Literal["row", "column", "rising diagonal", "falling diagonal"]
_FaultKind: TypeAlias = Literal[
    "attack", "empty", "outside", "twice", "missing", "blocked", "excluded"
]

@final
class Board:
    def __new__(
        cls,
        board: _Board,
        placed: _Squares | None = None,
        blocked: _Squares | None = None,
        excluded: _Diagonals | None = None,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def placed(self) -> list[_Square]: ...
    @property
    def blocked(self) -> list[_Square]: ...
    @property
    def excluded(self) -> list[tuple[Literal["rising", "falling"], int]]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __format__(self, format: str) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Solution(Sequence[int]):
    def __new__(cls, columns: Iterable[SupportsIndex]) -> Self: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, key: SupportsIndex, /) -> int: ...
    @overload
    def __getitem__(self, key: slice, /) -> list[int]: ...
    def __iter__(self) -> Iterator[int]: ...
    def __contains__(self, value: object, /) -> bool: ...
    def count(self, value: object, /) -> int: ...
    def index(self, value: object, start: int = 0, stop: int = ..., /) -> int: ...
    def tolist(self) -> list[int]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: _Columns, /) -> bool: ...
    def __le__(self, other: _Columns, /) -> bool: ...
    def __gt__(self, other: _Columns, /) -> bool: ...
    def __ge__(self, other: _Columns, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __format__(self, format: str) -> str: ...
    @overload
    def __array__(self, dtype: None = None, copy: bool | None = None) -> NDArray[np.int64]: ...
    @overload
    def __array__(self, dtype: DTypeLike, copy: bool | None = None) -> NDArray[Any]: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Solutions:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Solution: ...

@final
class Estimate:
    @property
    def ln(self) -> float: ...
    @property
    def error(self) -> float: ...
    @property
    def count(self) -> str: ...
    @property
    def method(self) -> Literal["exact", "sampled", "formula"]: ...
    @property
    def rough(self) -> bool: ...

@final
class Progress:
    @property
    def fraction(self) -> float | None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def seconds(self) -> float: ...

@final
class Report:
    @property
    def faults(self) -> list[Fault]: ...
    def __bool__(self) -> bool: ...

@final
class Fault:
    @property
    def kind(self) -> _FaultKind: ...
    @property
    def squares(self) -> list[_Square]: ...

@final
class Puzzle:
    @property
    def board(self) -> Board: ...
    @property
    def solution(self) -> Solution | None: ...
    @property
    def nodes(self) -> int | None: ...
    @property
    def is_repeat(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Mark:
    @property
    def name(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def correct(self) -> bool | None: ...
    @property
    def summary(self) -> str: ...
    @property
    def faults(self) -> list[str]: ...
    def __bool__(self) -> bool: ...

@final
class Steps:
    def __new__(cls, problem: Problem[Any]) -> Self: ...
    @property
    def partial(self) -> list[Any]: ...
    def next_solution(self) -> list[Any] | None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[Literal["place", "reject", "backtrack", "solution"], Any, Any]: ...

@final
class Trace:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Event: ...
    @property
    def queens(self) -> list[_Square]: ...
    @property
    def counters(self) -> dict[str, int]: ...

@final
class Event:
    @property
    def event(self) -> Literal["place", "reject", "backtrack", "solution"]: ...
    @property
    def row(self) -> int | None: ...
    @property
    def column(self) -> int | None: ...
    @property
    def reason(self) -> Literal["attacked", "blocked", "excluded"] | None: ...
    @property
    def by(self) -> _Square | None: ...
    @property
    def line(self) -> _Line | None: ...
    @property
    def solution(self) -> Solution | None: ...

def count(
    board: _Board,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    unique: bool = False,
    method: Literal["auto", "split", "backtrack", "tightest"] = "auto",
    device: Literal["auto", "cpu", "gpu"] = "auto",
    simd: Literal["auto", "avx512", "avx2", "neon", "portable"] = "auto",
    threads: int | None = None,
    checkpoint: _Path | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> int: ...
def solve(
    board: _Board,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    first: bool = False,
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Solution | None: ...
def estimate(
    board: _Board,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    precision: float = 1.0,
    time_limit: float | None = ...,
    seed: int | None = None,
    always_sample: bool = False,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Estimate: ...
@overload
def sample(
    board: _Board,
    count: SupportsIndex = 1,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    seed: int | None = None,
    distinct: bool = False,
    as_array: Literal[False] = False,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> list[Solution]: ...
@overload
def sample(
    board: _Board,
    count: SupportsIndex = 1,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    seed: int | None = None,
    distinct: bool = False,
    as_array: Literal[True],
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> NDArray[np.int64]: ...
@overload
def solutions(
    board: _Board,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    unique: bool = False,
    as_array: Literal[False] = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Solutions: ...
@overload
def solutions(
    board: _Board,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    unique: bool = False,
    as_array: Literal[True],
    threads: int | None = None,
    time_limit: float | None = None,
) -> NDArray[np.signedinteger[Any]]: ...
def generate(
    size: SupportsIndex,
    count: SupportsIndex = 1,
    *,
    kind: Literal["unique", "unique-blocked", "placed", "blocked", "diagonals"] = "unique",
    givens: int | None = None,
    allow_spare: bool = False,
    seed: int | None = None,
    with_nodes: bool = True,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> list[Puzzle]: ...
def mark(
    paths: _Path | Iterable[_Path],
    board: _Board | None = None,
    *,
    complete: bool = False,
    time_limit: float | None = None,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: _Star | None = None,
    signs: str | None = None,
    form: _Form | None = None,
) -> list[Mark]: ...
def verify(
    placement: Iterable[SupportsIndex] | _Squares | _Rows | None,
    board: _Board | None = None,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
) -> Report: ...
def trace(
    board: _Board,
    *,
    placed: _Squares | None = None,
    blocked: _Squares | None = None,
    excluded: _Diagonals | None = None,
    all: bool = False,
    by_columns: bool = False,
) -> Trace: ...
def read(
    path: _Path,
    *,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: _Star | None = None,
    signs: str | None = None,
    form: _Form | None = None,
    diagonals: int | None = None,
) -> Board: ...
def read_puzzle(
    path: _Path,
    *,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: _Star | None = None,
    signs: str | None = None,
    form: _Form | None = None,
    diagonals: int | None = None,
) -> tuple[Board, list[tuple[int, str]]]: ...
def parse(
    text: str,
    *,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: _Star | None = None,
    signs: str | None = None,
    form: _Form | None = None,
    diagonals: int | None = None,
) -> Board: ...
def read_placements(
    path: _Path,
    *,
    size: int | None = None,
    base: Literal[0, 1] | None = None,
    star: _Star | None = None,
    signs: str | None = None,
    form: _Form | None = None,
) -> list[tuple[list[_Square] | None, Board]]: ...
def run_command(arguments: Sequence[str]) -> int: ...
