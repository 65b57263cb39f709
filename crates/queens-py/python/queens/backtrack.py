"""Backtracking for any problem whose solutions are built one choice at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from ._queens import Steps

__all__ = ["Problem", "Steps", "count", "first", "solutions"]

Choice = TypeVar("Choice")


class Problem(ABC, Generic[Choice]):
    """What the search asks. `partial` is the list of choices so far: read it, do not change it."""

    @abstractmethod
    def choices(self, partial: list[Choice]) -> Iterable[Choice]:
        """The candidates for the next choice, in the order in which to try them."""

    @abstractmethod
    def objection(self, partial: list[Choice], choice: Choice) -> object:
        """Why the choice cannot come next, or None or False if it can."""

    @abstractmethod
    def is_solution(self, partial: list[Choice]) -> bool:
        """Whether these choices are a whole solution, which is then not extended."""

    def make(self, partial: list[Choice], choice: Choice) -> None:
        """Called just before the choice joins `partial`, for a problem that keeps state."""

    def take_back(self, partial: list[Choice], choice: Choice) -> None:
        """Called just after the choice has left `partial`, to undo `make`."""


def solutions(problem: Problem[Choice]) -> Iterator[list[Choice]]:
    """Every solution, lazily, in the order of the choices."""
    return iter(Steps(problem).next_solution, None)


def first(problem: Problem[Choice]) -> list[Choice] | None:
    """The first solution, if there is one. A problem's state is left as it is there."""
    return next(solutions(problem), None)


def count(problem: Problem[Choice]) -> int:
    """The number of solutions."""
    return sum(1 for _ in solutions(problem))
