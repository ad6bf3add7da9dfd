"""Proven answers to grid puzzles.

>>> import gridwit
>>> gridwit.cave("110131\\n104040\\n100101\\n200000").cost
2

A puzzle is text, a path object, rows of cells, or a NumPy array. Every job takes `marks`, `time_limit` (seconds),
`memory_limit` (bytes), `threads` and a `progress` callback.
Bad input raises `InputFault`, a `ValueError`; a limit raises `LimitReached`.
"""

from ._errors import IllegalMove, InputFault, LimitReached
from ._extras import check, distances, echo, explore, named, names, read, verify, why
from ._input import Layout
from ._jobs import cave, cycles, dominoes, paths, route, slide
from ._makers import make_against, make_cave, make_pack, make_slide, make_suite
from ._position import Position
from ._results import (
    Challenge,
    Check,
    Distances,
    Entry,
    Example,
    Exploration,
    MadeCave,
    MadeSlide,
    Move,
    PackCave,
    Reason,
    Recurrence,
    Result,
    SuiteCave,
    Verification,
)
from ._solutions import example, recurrence, sample, solutions
from ._tasks import Progress

__all__ = [
    "Challenge",
    "Check",
    "Distances",
    "Entry",
    "Example",
    "Exploration",
    "IllegalMove",
    "InputFault",
    "Layout",
    "LimitReached",
    "MadeCave",
    "MadeSlide",
    "Move",
    "PackCave",
    "Position",
    "Progress",
    "Reason",
    "Recurrence",
    "Result",
    "SuiteCave",
    "Verification",
    "cave",
    "check",
    "cycles",
    "distances",
    "dominoes",
    "echo",
    "example",
    "explore",
    "make_against",
    "make_cave",
    "make_pack",
    "make_slide",
    "make_suite",
    "named",
    "names",
    "paths",
    "read",
    "recurrence",
    "route",
    "sample",
    "slide",
    "solutions",
    "verify",
    "why",
]
