"""Place n queens on an n x n board so that none attacks another.

Rows and columns count from 0, and row 0 is at the top.

>>> count(8)
92
>>> solve(4, first=True)
Solution([1, 3, 0, 2])
"""

from . import backtrack
from ._queens import (
    Board,
    Estimate,
    Event,
    Fault,
    Mark,
    Progress,
    Puzzle,
    Report,
    Solution,
    Solutions,
    Trace,
    __version__,
    count,
    estimate,
    generate,
    mark,
    parse,
    read,
    read_placements,
    read_puzzle,
    sample,
    solutions,
    solve,
    trace,
    verify,
)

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
    "Trace",
    "__version__",
    "backtrack",
    "count",
    "estimate",
    "generate",
    "mark",
    "parse",
    "read",
    "read_placements",
    "read_puzzle",
    "sample",
    "solutions",
    "solve",
    "trace",
    "verify",
]
