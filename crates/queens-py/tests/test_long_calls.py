"""Progress, time limits, Ctrl-C and the GIL. The boards here would take days."""

import collections
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path

import pytest

import queens


class EnoughError(Exception):
    pass


def interrupt(call: Callable[[], object]) -> None:
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()


@pytest.mark.parametrize("call", [lambda: queens.count(25), lambda: queens.solve(5000, first=True)])
def test_ctrl_c_from_another_thread_stops_a_job(call: Callable[[], object]) -> None:
    interrupt(call)


@pytest.mark.parametrize("size", [24, 5000])
def test_an_interrupted_list_does_not_pass_for_a_whole_one(size: int) -> None:
    solutions = queens.solutions(size)
    interrupt(lambda: collections.deque(solutions, maxlen=0))
    with pytest.raises(RuntimeError, match="interrupted"):
        next(solutions)


def test_a_signal_stops_a_trace() -> None:
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        collections.deque(queens.trace(24, all=True), maxlen=0)
    signal.signal(signal.SIGALRM, previous)


def test_time_limits() -> None:
    with pytest.raises(TimeoutError):
        queens.solve(5000, first=True, time_limit=0.05)
    with pytest.raises(TimeoutError):
        queens.count(25, time_limit=0.05)


def test_progress_ends_at_one() -> None:
    seen: list[queens.Progress] = []
    assert queens.count(8, progress=seen.append) == 92
    assert seen[-1].fraction == 1


def test_an_exception_from_progress_stops_the_count_and_frees_its_checkpoint(
    tmp_path: Path,
) -> None:
    def stop(progress: queens.Progress) -> None:
        if progress.fraction:
            assert progress.fraction < 1
            raise EnoughError

    for _ in range(2):
        with pytest.raises(EnoughError):
            queens.count(22, checkpoint=tmp_path / "22.ckpt", progress=stop)


def test_checkpoints(tmp_path: Path) -> None:
    path = tmp_path / "12.ckpt"
    assert queens.count(12, checkpoint=path) == queens.count(12, checkpoint=str(path)) == 14200
    with pytest.raises(ValueError, match=r"12\.ckpt"):
        queens.count(13, checkpoint=path)
    with pytest.raises(OSError, match="cannot open"):
        queens.count(12, checkpoint=tmp_path / "absent" / "12.ckpt")


def test_a_list_has_a_time_limit() -> None:
    with pytest.raises(TimeoutError):
        next(queens.solutions(90, time_limit=0.05))


def test_a_large_completion_is_counted() -> None:
    placed = list(enumerate(queens.solve(300, seed=1)))[20:]
    assert queens.count(300, placed=placed) == sum(1 for _ in queens.solutions(300, placed=placed))
