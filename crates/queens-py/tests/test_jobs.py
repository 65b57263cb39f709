"""Answers, against a search by brute force, and the errors of bad arguments."""

import itertools
import pickle
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import queens

BOARDS = [
    *map(queens.Board, range(9)),
    queens.Board(7, placed=[(1, 2)]),
    queens.Board(7, placed=[(0, 0), (1, 1)]),
    queens.Board(7, blocked=[(0, 1), (5, 2)]),
    queens.Board(7, excluded=[("rising", 4), ("falling", 3)]),
]


def brute_force(board: queens.Board) -> list[tuple[int, ...]]:
    def is_solution(columns: tuple[int, ...]) -> bool:
        squares = set(enumerate(columns))
        diagonals = {("rising", row + column) for row, column in squares}
        diagonals |= {("falling", row - column + board.size - 1) for row, column in squares}
        return (
            len(diagonals) == 2 * board.size
            and diagonals.isdisjoint(board.excluded)
            and squares.isdisjoint(board.blocked)
            and squares.issuperset(board.placed)
        )

    return list(filter(is_solution, itertools.permutations(range(board.size))))


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_every_job_agrees_with_brute_force(board: queens.Board) -> None:
    expected = brute_force(board)
    size = board.size
    given = {"placed": board.placed, "blocked": board.blocked, "excluded": board.excluded}
    assert queens.count(board) == queens.count(size, **given) == len(expected)
    assert list(queens.solutions(size, **given)) == expected
    assert queens.solve(size, first=True, **given) == next(iter(expected), None)
    assert queens.solve(board) in (expected or [None])
    events = queens.trace(size, all=True, **given)
    assert [event.solution for event in events if event.event == "solution"] == expected
    for columns in brute_force(queens.Board(size)):
        assert bool(queens.verify(columns, size, **given)) == (columns in expected)
    assert pickle.loads(pickle.dumps(board)) == eval(f"queens.{board!r}") == board


def test_options_of_count_and_solutions() -> None:
    assert queens.count(8, unique=True) == len(list(queens.solutions(8, unique=True))) == 12
    assert queens.count(12, method="split", device="cpu", simd="portable", threads=1) == 14200
    assert queens.count(np.int64(8), placed=np.array([[4, 1], [3, 3]])) == 2
    assert list(queens.solutions(13, threads=3)) == list(queens.solutions(13, threads=1))


def test_solutions_are_lazy() -> None:
    assert next(queens.solutions(26)) == queens.solve(26, first=True)


def test_seeds_and_completion() -> None:
    assert queens.solve(100, seed=1) == queens.solve(100, seed=1) != queens.solve(100, seed=2)
    solution = queens.solve(1000, placed=[(3, 7)])
    assert solution[3] == 7
    assert queens.verify(solution)


def test_verify_names_faults() -> None:
    report = queens.verify([1, 3, 0, 1])
    assert not report
    assert ("attack", [(0, 1), (3, 1)]) in [(f.kind, f.squares) for f in report.faults]
    assert "(row 0, column 1) attacks (row 3, column 1) along a column" in str(report)
    assert [fault.kind for fault in queens.verify([2, 4, 1, 3]).faults] == ["outside"]
    assert [fault.kind for fault in queens.verify([1, 3, 0, 2], 5).faults] == ["empty"]
    assert queens.verify([(3, 2), (0, 1), (2, 0), (1, 3)])
    assert queens.verify(np.array([1, 3, 0, 2])).faults == []


def test_trace() -> None:
    trace = queens.trace(8)
    _, reject, *rest = trace
    assert (reject.event, reject.row, reject.column) == ("reject", 1, 0)
    assert (reject.reason, reject.by, reject.line) == ("attacked", (0, 0), "column")
    assert trace.queens == list(enumerate(rest[-1].solution))
    assert trace.counters["tried"] == 876
    _, reject, *_ = queens.trace(4, by_columns=True)
    assert (reject.row, reject.column, reject.line) == (0, 1, "row")


def test_reading(tmp_path: Path) -> None:
    path = tmp_path / "board.txt"
    path.write_text(".Q..\n....\n..#.\n....")
    assert queens.read(path) == queens.Board(4, placed=[(0, 1)], blocked=[(2, 2)])
    assert queens.parse("2,3", size=8, base=1).placed == [(1, 2)]
    assert queens.parse("*.\n..", star="blocked").blocked == [(0, 0)]
    text = "n = 10\nnumdiags = 2\ndiags = [[4,1], [14,0]]"
    assert queens.parse(text, diagonals=1).excluded == [("rising", 4)]
    path.write_text("2 4 1 3\n1 2 3 4\n")
    assert [bool(queens.verify(*each)) for each in queens.read_placements(path)] == [True, False]
    with pytest.raises(FileNotFoundError, match="absent"):
        queens.read(tmp_path / "absent")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: queens.count(-1), ValueError, "board size must be a whole number"),
        (lambda: queens.solve(10**30), ValueError, "from 0 to 1000000000"),
        (lambda: queens.count(8.0), TypeError, "not float"),
        (lambda: queens.count(33), ValueError, "up to size 32"),
        (lambda: queens.solutions(10**7), ValueError, "from 0 to 1000000,"),
        (lambda: queens.solve(10**7, first=True), ValueError, "from 0 to 1000000"),
        (lambda: queens.solve(8, first=True, seed=1), ValueError, "not both"),
        (lambda: queens.solve(8, time_limit=-1), ValueError, "time_limit"),
        (lambda: queens.solve(8, placed=[(8, 0)]), ValueError, "outside the 8 x 8 board"),
        (lambda: queens.solve(8, placed=(3, 7)), TypeError, "(row, column) pairs"),
        (lambda: queens.solve(8, excluded=[("up", 1)]), ValueError, "'rising'"),
        (lambda: queens.count(8, method="magic"), ValueError, "auto, split, backtrack"),
        (lambda: queens.count(8, threads=-1), ValueError, "threads"),
        (lambda: queens.count(8, progress=True), TypeError, "progress must be a function"),
        (lambda: queens.verify({0: 0}), TypeError, "not dict"),
        (lambda: queens.verify([1, -1]), ValueError, "not -1"),
        (lambda: queens.parse("*.\n.."), ValueError, "star='queen'"),
    ],
)
def test_bad_arguments(call: Callable[[], object], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=re.escape(words)):
        call()
