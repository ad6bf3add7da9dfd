"""Stored journals must keep giving their right answers, and never their wrong ones.

tests/stored/ has one journal for each form of key that `gridwit._keys` describes. Each
was written by running the work below. The two with input keys also hold answers to
puzzles that were misread.
"""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gridwit
import numpy as np
import pytest
from gridwit import _keys, _tasks, batch

STORED = Path(__file__).parents[2] / "tests/stored"
PLAIN_KEYS = STORED / "journal-1-plain-input-keys.jsonl"
SALTED_KEYS = STORED / "journal-1-salted-input-keys.jsonl"
PUZZLE_KEYS = STORED / "journal-1-puzzle-keys.jsonl"


class RefusingExecutor(ThreadPoolExecutor):
    """Fails the test if any work is not found in the journal."""

    def submit(self, *arguments):
        raise AssertionError(f"done again: {arguments}")


def answers(records):
    """Each record's cost, or else its count, or else its status, in order of key."""
    in_order = sorted(records, key=lambda record: record.key)
    return [
        record.fields.get("cost", record.fields.get("count", record.status))
        for record in in_order
    ]


def solver(pool, journal):
    def solve(job, *puzzles, **options):
        return answers(batch.solve(job, puzzles, pool, journal=journal, **options))

    return solve


def work_under_plain_keys(pool, journal):
    solve = solver(pool, journal)
    assert solve("cave", "2400\n1131", [[2, 4, 1, 3]], np.array([[2], [3]])) == [
        2,
        None,
        0,
    ]
    assert solve("route", "S#\n#T", ["S.T"], piece="wazir") == [None, 2]
    assert solve("route", np.ones((2, 2), bool), start=(1, 1), target=(2, 2)) == [1]
    goal = [[".", 12], [1, 4]]
    assert solve("slide", [[1, 12], [".", 4]], "1 12\n. 4", goal=goal) == [1, 1]
    assert solve("slide", "A..\n\n..A", metric="steps") == [2]
    assert solve("dominoes", [[0, 0], [0, 0]], free=0, mod=7) == [2]
    strip = ["." * 6] * 60
    assert batch.count("cycles", strip, pool, journal=journal) == gridwit.cycles(strip)
    made = batch.make_caves(6, 6, range(2), pool, journal=journal, pushes=3)
    assert answers(made) == [3, 3]


def work_under_salted_keys(pool, journal):
    solve = solver(pool, journal)
    caves = ["2400\n1131", "2 4\n2400\n1131\n", [[2, 4, 1, 3]], np.array([[2], [3]])]
    assert solve("cave", *caves) == [2, 2, None, 0]
    assert solve("cave", [[2, 0], [0, 3], [0, 0]], verify=True) == [0]

    routes = ["S#\n#T", "1 3\nS.T\n", ["A.B"]]
    assert solve("route", *routes, piece="wazir") == [None, 2, 2]
    assert solve("route", ["S.E"], np.array([list("S#T"), list("...")])) == [2, 2]
    bits = np.array([[0, 1], [0, 0]])
    assert solve("route", bits, free=0, start=(1, 1), target=(2, 2)) == [1]

    tiles = [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
    forms = [tiles, np.array(tiles), "123\n456\n7.8\n"]
    assert solve("slide", *forms, goal="blank-last") == [1, 1, 1]
    goal = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
    assert solve("slide", tiles, goal=goal, metric="steps") == [1]
    assert solve("slide", "A..\n\n..A", "AB.\n...\n\n..A\n...") == [1, 1]
    cars = ["AA..B.", "....B.", "XX.CB.", "...C..", "..DDD.", "......"]
    assert solve("slide", cars, "\n".join(cars), rush=True) == [4, 4]
    assert solve("slide", ["..AA"], rush=True, exit="left") == [1]

    assert solve("dominoes", [[0, 0], [0, 0]], free=0, mod=7) == [2]
    assert solve("cycles", ["...."] * 4, "....\n" * 4, covers=True) == [18, 18]
    assert solve("paths", "S..\n..T", ["S.", "T."]) == [1, 1]
    paths = batch.count("paths", ["." * 5] * 40, pool, journal=journal, start=(1, 1))
    assert paths > 2**64
    square = np.ones((12, 12), int)
    tilings = batch.count("dominoes", square, pool, journal=journal, free=1)
    assert tilings == 53060477521960000


@pytest.mark.parametrize(
    "stored, work",
    [
        (PLAIN_KEYS, work_under_plain_keys),
        (SALTED_KEYS, work_under_salted_keys),
        (PUZZLE_KEYS, work_under_plain_keys),
        (PUZZLE_KEYS, work_under_salted_keys),
    ],
)
def test_recorded_work_is_not_done_again(stored, work, tmp_path):
    work(RefusingExecutor(), shutil.copy(stored, tmp_path))


@pytest.mark.parametrize(
    "job, text, options, cost",
    [
        ("cave", "#@ .#", {}, 0),
        ("slide", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", {"metric": "steps"}, 103),
    ],
)
def test_text_that_is_not_plain_rows_is_done_again(job, text, options, cost, tmp_path):
    journal = shutil.copy(PLAIN_KEYS, tmp_path)
    with pytest.raises(AssertionError, match="done again"):
        solver(RefusingExecutor(), journal)(job, text, **options)
    with ThreadPoolExecutor() as pool:
        assert solver(pool, journal)(job, text, **options) == [cost]


def test_misreadings_under_plain_keys_are_done_again_once(tmp_path):
    journal = shutil.copy(PLAIN_KEYS, tmp_path)
    start = [[3, 2], [3, 8], [6, "."], [7, 5]]
    goal = [[3, 2], [3, 7], [".", 6], [5, 8]]
    with ThreadPoolExecutor() as pool:
        for executor in [pool, RefusingExecutor()]:
            solve = solver(executor, journal)
            assert solve("slide", start, goal=goal) == [41]
            assert solve("slide", "123\n456\n708\n\n123\n456\n780") == [1]
            assert solve("slide", "AA..B.....B.XX.CB....C....DDD.......") == [4]
            assert solve("slide", "413726.58\n\n12345678.") == [6]


def test_misreadings_under_salted_keys_are_done_again(tmp_path):
    cars = ["AA.B..", "...B.C", ".rrB.C", ".D...C", ".DEE..", "......"]
    with ThreadPoolExecutor() as pool:
        solve = solver(pool, shutil.copy(SALTED_KEYS, tmp_path))
        assert solve("slide", [[1, 2], [-1, 3]], goal=[[1, 2], [3, -1]]) == [1]
        assert solve("slide", "1 2 3\n4 - 5\n\n1 2 3\n4 5 -") == [1]
        assert solve("slide", cars, rush=True) == [11]
        assert solve("route", "# # # # #\n# S   T #\n# # # # #", piece="wazir") == [2]
        assert solve("paths", "Start: 1,1\nEnd: 2,1\n...\n...") == ["error"]


def test_a_plain_key_that_may_hold_a_misreading_is_not_used(tmp_path):
    # This journal has the right answer under a plain key. But another may have an
    # answer under the same key for which the top row was taken for a size.
    start = [[3, 2], [1, 4], [5, 6], [".", 7]]
    goal = [[3, 2], [1, 4], [".", 6], [5, 7]]
    solve = solver(RefusingExecutor(), shutil.copy(SALTED_KEYS, tmp_path))
    with pytest.raises(AssertionError, match="done again"):
        solve("slide", start, goal=goal)


def test_an_input_key_is_not_used_for_a_layout_that_asks_something_else(tmp_path):
    eight = gridwit.named("eight")
    (modular,) = gridwit.read("cycles", "mod = 5\n" + "....\n" * 4)
    with ThreadPoolExecutor() as pool:
        solve = solver(pool, shutil.copy(SALTED_KEYS, tmp_path))
        already_solved = gridwit.Layout(eight.rows, goal=eight.rows)
        assert solve("slide", already_solved, eight) == [0, 31]
        assert solve("cycles", modular.puzzle, covers=True) == [3]


@pytest.mark.parametrize(
    "mark, is_used", [(".", True), ("0", True), ("x", True), ("-", False), ("o", False)]
)
def test_an_input_key_is_used_only_if_its_reader_saw_the_empty_cell(mark, is_used):
    task = _tasks.slide([[1, 2], [mark, 3]], "blank-last")
    assert task.read()["data"]["rows"] == [["1", "2"], [".", "3"]]
    assert bool(_keys.trusted_salts(task, task.read())) == is_used
