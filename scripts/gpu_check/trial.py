"""Running programs against a deadline, and saving what comes of them line by line."""

import contextlib
import math
import os
import shlex
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | int | Path]


class Failure(Exception):
    """Something went wrong, and the next step may still go right."""


class Finished(NamedTuple):
    output: str
    seconds: float


class Trial:
    """report.txt gets the findings, and log.txt everything that the programs print."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.report, self.log = folder / "report.txt", folder / "log.txt"
        for path in self.report, self.log:
            path.write_text("")
        self.deadline = math.inf
        self.failures = 0

    def say(self, line: str) -> None:
        print(line, flush=True)
        with self.report.open("a") as report:
            print(line, file=report)

    def fail(self, line: str) -> None:
        self.failures += 1
        self.say(line)

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    @contextlib.contextmanager
    def step(self) -> Iterator[None]:
        """A failure inside is reported, and ends only this step."""
        try:
            yield
        except (Failure, OSError) as failure:
            self.fail(f"FAILED: {failure}")

    @contextlib.contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """A step that also ends when its time is up."""
        outer, self.deadline = self.deadline, time.monotonic() + seconds
        try:
            with self.step():
                yield
        except subprocess.TimeoutExpired as late:
            self.fail(f"OUT OF TIME: {shlex.join(late.cmd)}")
        finally:
            self.deadline = outer

    @contextlib.contextmanager
    def start(self, command: Command) -> Iterator[subprocess.Popen[bytes]]:
        """Neither the program nor its children outlive the block."""
        words = [str(word) for word in command]
        with self.log.open("a") as log:
            print("$", shlex.join(words), file=log, flush=True)
            process = subprocess.Popen(words, stdout=log, stderr=log, start_new_session=True)
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            # A process that is stuck in the driver may not die, and must not hold up the rest.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)

    def wait(
        self, process: subprocess.Popen[bytes], until: Callable[[], bool] | None = None
    ) -> None:
        """Waits for its end, or for `until`. Popen.wait looks too seldom to time a short run."""
        while process.poll() is None and not (until and until()):
            if self.seconds_left() < 0:
                raise subprocess.TimeoutExpired(process.args, 0)
            time.sleep(0.002)

    def run(self, command: Command, any_status: bool = False) -> Finished:
        logged, begun = self.log.stat().st_size, time.monotonic()
        with self.start(command) as process:
            self.wait(process)
            status, seconds = process.returncode, time.monotonic() - begun
        line, _, output = self.log.read_bytes()[logged:].decode(errors="replace").partition("\n")
        if status != 0 and not any_status:
            ending = "\n".join(output.strip().splitlines()[-5:])
            raise Failure(f"status {status} from {line}\n{ending}")
        return Finished(output.strip(), seconds)
