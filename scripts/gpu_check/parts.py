"""What is checked and timed, in the order of how much it tells."""

import os
import re
import signal
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .trial import Command, Failure, Trial

SANITIZERS = ["memcheck", "racecheck", "initcheck", "synccheck"]
# A sanitizer is slow, so it gets the few tests that between them reach all of the kernels.
SANITIZED_TESTS = ["tests::busy_blocks", "extremes::lanes_carry", "extremes::tall_quarters"]
# Where the sampled shards lie. However few there is time for, they are spread out.
SAMPLE_PLACES = [0.5, 0.17, 0.83, 0.33, 0.67]
# What an 8 GB card has free.
SMALL_CARD_BYTES = 7 << 30
SECONDS_TO_STOP = 2


@dataclass
class Setup:
    queens: Path
    tests: Path
    yardstick: Path | None
    checkpoint: Path
    counted: list[int]
    timed: list[int]
    # Sizes, each with the number of shards to cut it into.
    projected: list[tuple[int, int]]

    def count(self, size: int) -> Command:
        """The command itself compares each total with the published one."""
        return [self.queens, "count", size, "--device", "gpu"]

    def shard(self, size: int, index: int, shards: int) -> Command:
        self.checkpoint.unlink(missing_ok=True)
        return [*self.count(size), "--shard", f"{index}/{shards}", "--checkpoint", self.checkpoint]


def describe_machine(trial: Trial) -> None:
    trial.say(f"{len(os.sched_getaffinity(0))} processor threads")
    query = "--query-gpu=name,driver_version,memory.total"
    trial.say(trial.run(["nvidia-smi", query, "--format=csv,noheader"]).output)


def passed_tests(output: str) -> int:
    return sum(map(int, re.findall(r"test result: ok\. (\d+) passed", output)))


def units(trial: Trial, setup: Setup) -> None:
    output, seconds = trial.run([setup.tests, "--ignored", "split::gpu"])
    if not (passed := passed_tests(output)):
        raise Failure(f"{setup.tests} has no tests for a card")
    trial.say(f"{passed} tests passed in {seconds:.1f} s")


def count(trial: Trial, setup: Setup, size: int) -> float:
    output, seconds = trial.run(setup.count(size))
    trial.say(f"n = {size}: {output.splitlines()[-1]} in {seconds:.2f} s")
    return seconds


def counts(trial: Trial, setup: Setup) -> None:
    for size in setup.counted:
        with trial.step():
            count(trial, setup, size)


def timings(trial: Trial, setup: Setup) -> None:
    # The first run compiles the PTX, and the driver keeps the result.
    trial.run(setup.count(8))
    for size in setup.timed:
        with trial.step():
            ours = count(trial, setup, size)
            if setup.yardstick:
                theirs = trial.run([setup.yardstick, size]).seconds
                trial.say(f"    yardstick: {theirs:.2f} s, {theirs / ours:.2f} times as long")


def project(trial: Trial, setup: Setup, size: int, shards: int) -> None:
    """Each shard starts the driver and builds its lists afresh, so the hours come out high."""
    samples: list[float] = []
    their_hours = None
    for place in SAMPLE_PLACES:
        index = int(place * shards)
        samples.append(trial.run(setup.shard(size, index, shards)).seconds)
        hours = statistics.mean(samples) * shards / 3600
        shard = f"shard {index}/{shards} in {samples[-1]:.1f} s"
        trial.say(f"n = {size}: {shard}; {hours:.3g} hours in all, by the mean of {len(samples)}")
        if setup.yardstick and their_hours is None:
            output = trial.run([setup.yardstick, size, 12]).output
            if not (found := re.search(r"about ([0-9.e+]+) s", output)):
                raise Failure("the yardstick did not print 'about SECONDS s'")
            their_hours = float(found[1]) / 3600
        if their_hours is not None:
            ratio = their_hours / hours
            trial.say(f"    yardstick: {their_hours:.3g} hours, {ratio:.2f} times as long")
        if trial.seconds_left() < 1.5 * max(samples):
            return


def projections(trial: Trial, setup: Setup) -> None:
    for done, (size, shards) in enumerate(setup.projected):
        with trial.within(trial.seconds_left() / (len(setup.projected) - done)):
            project(trial, setup, size, shards)


def sanitizers(trial: Trial, setup: Setup) -> None:
    tests: Command = [setup.tests, "--ignored", "--test-threads", 1, *SANITIZED_TESTS]
    for done, tool in enumerate(SANITIZERS):
        with trial.within(trial.seconds_left() / (len(SANITIZERS) - done)):
            sanitizer: Command = ["compute-sanitizer", "--tool", tool, "--error-exitcode", 1]
            output, seconds = trial.run([*sanitizer, *tests])
            if passed_tests(output) != len(SANITIZED_TESTS):
                raise Failure(f"{tool} did not run each of {SANITIZED_TESTS} once")
            trial.say(f"{tool} found nothing in {seconds:.1f} s")


def profile(trial: Trial, setup: Setup) -> None:
    # By default ncu would change the card's clocks. The start-up check's launches are skipped.
    options = "--clock-control none --kernel-name count_pairs --launch-skip 40 --launch-count 1"
    sections = ["SpeedOfLight", "MemoryWorkloadAnalysis", "Occupancy", "WarpStateStats"]
    ncu = ["ncu", *options.split(), "--kill", "yes", *(f"--section={name}" for name in sections)]
    output = trial.run([*ncu, *setup.shard(max(setup.timed), 8, 16)], any_status=True).output
    trial.say(output)
    if "Speed Of Light" not in output:
        raise Failure("ncu gave no profile")


def memory(trial: Trial, setup: Setup) -> None:
    """A shard has a piece of every level."""
    size, shards = setup.projected[0]
    ballast: Command = [sys.executable, Path(__file__).with_name("ballast.py"), SMALL_CARD_BYTES]
    seconds = trial.run([*ballast, *setup.shard(size, shards, 2 * shards)]).seconds
    free = f"{SMALL_CARD_BYTES >> 30} GiB"
    trial.say(f"n = {size}: shard {shards}/{2 * shards} with {free} free, in {seconds:.1f} s")


def stop(trial: Trial, setup: Setup) -> None:
    def has_records() -> bool:
        """They follow the header's three lines, and show that the card is hard at work."""
        saved = setup.checkpoint.read_bytes() if setup.checkpoint.exists() else b""
        return any(saved.split(b"\n", 3)[3:])

    with trial.start(setup.shard(setup.projected[0][0], 1, 2)) as process:
        trial.wait(process, until=has_records)
        signalled = time.monotonic()
        process.terminate()
        trial.wait(process)
        status, late = process.returncode, time.monotonic() - signalled
    finding = f"stopped with status {status}, {late:.2f} s after the signal"
    if status != 128 + signal.SIGTERM or late > SECONDS_TO_STOP:
        raise Failure(finding)
    trial.say(finding)


@dataclass
class Part:
    run: Callable[[Trial, Setup], None]
    # Its seconds out of 570, if no earlier part leaves any over.
    share: int


PARTS = {
    "units": Part(units, 30),
    "counts": Part(counts, 35),
    "timings": Part(timings, 250),
    "projections": Part(projections, 100),
    "sanitizers": Part(sanitizers, 80),
    "profile": Part(profile, 25),
    "memory": Part(memory, 30),
    "stop": Part(stop, 20),
}
