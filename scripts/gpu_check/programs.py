"""Building the two programs that are run, so that a machine without cargo can be given them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "target/check-gpu"
CARGO_ARGUMENTS = {"queens": ["build", "--release"], "tests": ["test", "--lib", "--no-run"]}


def build(name: str) -> None:
    command = ["cargo", *CARGO_ARGUMENTS[name], "--locked", "--message-format=json"]
    built = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if built.returncode != 0:
        sys.exit(f"{' '.join(command)} failed")
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    programs = {m["target"]["name"]: m["executable"] for m in messages if m.get("executable")}
    FOLDER.mkdir(parents=True, exist_ok=True)
    subprocess.run(["strip", "--strip-debug", "-o", FOLDER / name, programs["queens"]], check=True)


def find(name: str) -> Path:
    """The program that the environment names, or else a fresh one, or else one built earlier."""
    if given := os.environ.get(name.upper()):
        return Path(given)
    if shutil.which("cargo"):
        build(name)
    if not (FOLDER / name).exists():
        sys.exit(f"there is no cargo: run scripts/check-gpu --build elsewhere, and bring {FOLDER}")
    return FOLDER / name
