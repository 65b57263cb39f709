import json
from pathlib import Path
from typing import Any

import pytest

import queens

PUZZLE = queens.Board(5, placed=[(0, 1)], blocked=[(2, 4)], excluded=[("rising", 0)])


@pytest.mark.parametrize("code", ["board", "json", "csplib"])
def test_a_shown_board_reads_back(code: str) -> None:
    assert queens.parse(format(PUZZLE, code)) == PUZZLE


def test_a_board_is_shown_as_the_command_shows_it() -> None:
    assert f"{queens.Board(4, placed=[(0, 1)]):board}" == ".Q..\n....\n....\n...."
    assert json.loads(f"{PUZZLE:json}")["rising"] == [0]
    assert f"{PUZZLE:svg}" == PUZZLE._repr_svg_()
    assert f"{PUZZLE}" == repr(PUZZLE)
    assert queens.Board(101)._repr_svg_() is None
    with pytest.raises(ValueError, match="board, json, csplib, svg"):
        format(PUZZLE, "png")
    with pytest.raises(ValueError, match="use json or csplib"):
        format(queens.Board(10**6), "board")


@pytest.mark.parametrize(
    ("text", "remedy", "options", "placed"),
    [
        (".o..\n....\n....\n....", "signs='queen=X", {"signs": "queen=o"}, [(0, 1)]),
        ("n = 4\nbase = 1\n1,1 2,3", "form='squares'", {"form": "squares"}, [(0, 0), (1, 2)]),
    ],
)
def test_a_doubt_names_the_keyword_that_settles_it(
    text: str, remedy: str, options: dict[str, Any], placed: list[tuple[int, int]]
) -> None:
    with pytest.raises(ValueError, match=remedy):
        queens.parse(text)
    assert queens.parse(text, **options).placed == placed


def test_bad_signs_and_variants_are_refused() -> None:
    with pytest.raises(ValueError, match="queen=X,free=O"):
        queens.parse("8", signs="king=K")
    with pytest.raises(ValueError, match="variant"):
        queens.parse('{"n": 8, "toroidal": true}')


def test_skipped_lines_are_named(tmp_path: Path) -> None:
    path = tmp_path / "puzzle.txt"
    path.write_text("Monday\nn = 8\n")
    assert queens.read_puzzle(path) == (queens.Board(8), [(1, "Monday")])


def test_no_solution_is_an_answer(tmp_path: Path) -> None:
    path = tmp_path / "answers.txt"
    path.write_text("n = 3\nNO SOLUTION\nn = 4\n2 4 1 3\nn = 5\nNO SOLUTION\n")
    reports = [queens.verify(*answer) for answer in queens.read_placements(path)]
    assert [bool(report) for report in reports] == [True, True, False]
    assert repr(reports[2]) == "WRONG: the 5 x 5 board has a solution"
    assert queens.verify(None, 4, placed=[(0, 0)])
    with pytest.raises(TypeError, match="without a board"):
        queens.verify(None)
