"""The values that cross to and from `_native`. The tests hold real ones against these types."""

from collections.abc import Callable
from typing import Any, Literal, TypedDict

Cell = tuple[int, int]
Side = Literal["left", "right", "top", "bottom"]
Row = str | list[str]
# The bytes of a file, rows, or None where the question says which puzzle it is about.
Source = bytes | list[Row] | None
# A job's name over its options, as `AnyQuestion` in src/ask/ takes them.
Question = dict[str, dict[str, Any]]


class Running(TypedDict):
    status: Literal["running"]
    seconds: float
    lower_bound: int | None
    upper_bound: int | None
    fraction: float | None


class Allowance(TypedDict):
    time_limit: float | None
    memory_limit: int | None
    threads: int | None
    progress: Callable[[Running], object] | None


class BlockMove(TypedDict):
    piece: str
    path: str


Plan = str | list[Cell] | list[BlockMove]
Solution = list[Cell] | list[tuple[Cell, Cell]] | list[list[Cell]]


class Recurrence(TypedDict):
    width: int
    coefficients: list[str]
    first_length: int
    first_terms: list[str]


class Farthest(TypedDict):
    cost: int
    puzzle: str


class Reason(TypedDict):
    kind: str
    text: str
    cells: list[Cell]
    neighbours: list[Cell]


class _EveryReply(TypedDict):
    status: Literal["solved", "impossible", "bounded", "unknown", "valid", "invalid"]
    plan_text: str | None
    reason: str | None
    notes: list[str]
    alarm: bool


class Reply(_EveryReply, total=False):
    """The command's JSON, and what the command says in words."""

    seconds: float
    cost: int
    lower_bound: int
    upper_bound: int
    limit: Literal["time", "memory", "interrupted", "effort"]
    bytes_needed: int
    plan: Plan
    message: str
    move: int
    verified: bool
    core: list[Cell]
    core_is_minimal: bool
    reach: list[Cell]
    plans: str
    stripped: str
    why: Reason
    metric: str
    car: str
    states: int
    farthest: int | Farthest
    distances: list[list[int | None]]
    count: str
    exists: bool
    example: Solution | None
    seed: int
    samples: list[Solution]
    recurrence: Recurrence
    moduli: list[int]


class Drawing(TypedDict):
    extension: str
    unsolved: bool
    scale: int | None
    numbers: bool
    chessboard: bool


class Data(TypedDict):
    """`PuzzleData` of src/text/data.rs."""

    job: str | None
    title: str | None
    rows: list[Row]
    goal: list[Row] | None
    full: tuple[int, int] | None
    settings: dict[str, str]


class _EveryRefusal(TypedDict):
    status: Literal["error"]
    message: str


class Refusal(_EveryRefusal, total=False):
    line: int
    column: int


class Reading(TypedDict):
    title: str | None
    data: Data | None
    error: Refusal | None
    notes: list[str]


class State(TypedDict):
    cost: int
    won: bool


class History(TypedDict):
    plan_text: str
    plan: Plan


Wish = str | dict[str, int]
Ruling = Literal["right", "wrong", "late", "crashed"]


class Order(TypedDict, total=False):
    rows: int
    cols: int
    seed: int
    densities: tuple[float, float]
    wish: Wish
    strip: bool
    unique: bool
    generations: int | None
    unlike: list[str]


class SlideOrder(TypedDict, total=False):
    size: tuple[int, int] | None
    rush: bool
    metric: str
    seed: int
    wish: Wish
    generations: int | None
    unlike: list[str]


class Rival(TypedDict):
    verdict: Ruling
    answer: str | None
    seconds: float


class _EveryDelivery(TypedDict):
    map: str
    status: Literal["solved", "impossible"]
    seed: int
    generations: int
    meets_wish: bool


class Delivery(_EveryDelivery, total=False):
    cost: int
    metric: str
    difficulty: int
    group: str
    rival: Rival
