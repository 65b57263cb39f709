import itertools

import numpy as np
import pytest

import queens
from queens import backtrack

ROWS = [".Q..", "...Q", "Q...", "..Q."]
MATRIX = [[int(sign == "Q") for sign in row] for row in ROWS]


@pytest.mark.parametrize(
    "drawn",
    [ROWS, [list(row) for row in ROWS], MATRIX, np.array([1, 3, 0, 2]), np.array(ROWS)]
    + [np.array(MATRIX, dtype=dtype) for dtype in (int, bool, float)],
)
def test_a_board_may_be_drawn_in_any_usual_way(drawn):
    assert queens.verify(drawn)
    assert not queens.verify(drawn, 5)
    assert not queens.verify(drawn, blocked=[(0, 1)])
    assert queens.Board(drawn) == queens.Board(4, placed=[(0, 1), (1, 3), (2, 0), (3, 2)])


def test_a_wrong_or_partial_drawing():
    assert {fault.kind for fault in queens.verify(np.eye(4)).faults} == {"attack"}
    assert not queens.verify(np.zeros((4, 4)))
    assert not queens.verify([".Q..", "...Q", "Q...", "...."])
    assert not queens.verify([])
    assert queens.verify([], 0)
    assert queens.Board([".Q..", "....", "..#.", "...."]) == queens.Board(4, [(0, 1)], [(2, 2)])
    assert queens.Board([1, None, -1, 2]) == queens.Board(4, [(0, 1), (3, 2)])
    for bad in [[0, 1, 0], [1, 0, 0]], [[0, 2, 0]] * 3:
        with pytest.raises(ValueError, match="matrix"):
            queens.verify(bad)


def test_all_solutions_come_as_one_array():
    for size in 0, 3, 8:
        array = queens.solutions(size, as_array=True)
        assert array.shape == (queens.count(size), size)
        assert array.tolist() == list(queens.solutions(size))
    last = queens.solutions(8, as_array=True)[-1]
    last += 1
    assert queens.solutions(8, as_array=True)[-1].tolist() == (last - 1).tolist()
    [puzzle] = queens.generate(300, seed=1)
    assert queens.solutions(puzzle.board, as_array=True).tolist() == [puzzle.solution]
    with pytest.raises(TimeoutError):
        queens.solutions(30, as_array=True, time_limit=0.01)


def test_puzzles_have_one_solution():
    puzzles = queens.generate(9, 5, seed=3)
    assert puzzles == queens.generate(9, 5, seed=3, threads=1)
    assert all(list(queens.solutions(p.board)) == [p.solution] and p.nodes > 9 for p in puzzles)
    assert len(queens.generate(9, kind="blocked", givens=30)[0].board.blocked) == 30
    with pytest.raises(ValueError, match="found none"):
        queens.generate(8, givens=8)


def test_a_class_is_marked(tmp_path):
    sheet, absent = tmp_path / "class.txt", tmp_path / "absent.txt"
    sheet.write_text("Ann: 2 4 1 3\nBo: 1 2 3 4\n")
    marks = queens.mark([absent, sheet], 4)
    assert [(mark.name, mark.correct) for mark in marks] == [
        (str(absent), None),
        ("Ann", True),
        ("Bo", False),
    ]
    assert queens.mark(sheet, complete=True)[0].faults == ["the solution 3 1 4 2 is missing"]


class Permutations(backtrack.Problem):
    def __init__(self, size):
        self.size, self.used = size, set()

    def choices(self, partial):
        return range(self.size)

    def objection(self, partial, choice):
        assert self.used == set(partial)
        return choice in self.used and "used"

    def is_solution(self, partial):
        return len(partial) == self.size

    def make(self, partial, choice):
        self.used.add(choice)

    def take_back(self, partial, choice):
        self.used.remove(choice)


def test_the_template_searches_a_problem_with_state():
    assert list(backtrack.solutions(Permutations(4))) == [
        list(order) for order in itertools.permutations(range(4))
    ]
    assert (backtrack.first(Permutations(3)), backtrack.count(Permutations(0))) == ([0, 1, 2], 1)
    assert list(backtrack.Steps(Permutations(2)))[:5] == [
        ("place", 0, None),
        ("reject", 0, "used"),
        ("place", 1, None),
        ("solution", None, None),
        ("backtrack", 1, None),
    ]


@pytest.mark.parametrize("method", ["choices", "objection", "is_solution", "make", "take_back"])
@pytest.mark.parametrize("error", [KeyError, StopIteration])
def test_an_exception_in_a_problem_never_passes_for_the_end(method, error):
    def fail(*_):
        raise error

    problem = Permutations(3)
    setattr(problem, method, fail)
    with pytest.raises(KeyError if error is KeyError else RuntimeError):
        backtrack.count(problem)
