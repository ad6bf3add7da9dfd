"""Proven answers to grid puzzles.

>>> import gridwit
>>> gridwit.cave("110131\\n104040\\n100101\\n200000").cost
2

A puzzle is text, a path object, rows of cells, or a NumPy array. Every job takes `time_limit` (seconds),
`memory_limit` (bytes) and `threads`. Bad input raises `InputFault`, a `ValueError`; a limit raises `LimitReached`.
"""

from ._jobs import cave, cycles, dominoes, make_cave, route, slide
from ._results import InputFault, LimitReached, MadeCave, Result

__all__ = [
    "InputFault",
    "LimitReached",
    "MadeCave",
    "Result",
    "cave",
    "cycles",
    "dominoes",
    "make_cave",
    "route",
    "slide",
]
