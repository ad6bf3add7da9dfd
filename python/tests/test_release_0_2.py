"""A journal that release 0.2 wrote for the work below. Its keys are hashes of raw input, and must still be found."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gridwit
import numpy as np
import pytest
from gridwit import _keys, _tasks, batch

JOURNAL = Path(__file__).parents[2] / "tests/release-0.2/journal.jsonl"
TILES = [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
TWO_WIDE = [[3, 2], [1, 4], [5, 6], [".", 7]], [[3, 2], [1, 4], [".", 6], [5, 7]]
CARD = ["AA..B.", "....B.", "XX.CB.", "...C..", "..DDD.", "......"]


def solver(pool, journal):
    def solve(job, *puzzles, **options):
        records = sorted(batch.solve(job, puzzles, pool, journal=journal, **options), key=lambda record: record.key)
        return [record.fields.get("cost", record.fields.get("count", record.status)) for record in records]

    return solve


def right_work(pool, journal):
    solve = solver(pool, journal)
    assert solve("cave", "2400\n1131", "2 4\n2400\n1131\n", [[2, 4, 1, 3]], np.array([[2], [3]])) == [2, 2, None, 0]
    assert solve("cave", [[2, 0], [0, 3], [0, 0]], verify=True) == [0]
    assert solve("route", "S#\n#T", "1 3\nS.T\n", ["A.B"], piece="wazir") == [None, 2, 2]
    assert solve("route", ["S.E"], np.array([list("S#T"), list("...")])) == [2, 2]
    assert solve("route", np.array([[0, 1], [0, 0]]), free=0, start=(1, 1), target=(2, 2)) == [1]
    assert solve("slide", TILES, np.array(TILES), "123\n456\n7.8\n", goal="blank-last") == [1, 1, 1]
    assert solve("slide", TILES, goal=[[1, 2, 3], [4, 5, 6], [7, 8, 0]], metric="steps") == [1]
    assert solve("slide", "A..\n\n..A", "AB.\n...\n\n..A\n...") == [1, 1]
    assert solve("slide", CARD, "\n".join(CARD), rush=True) == [4, 4]
    assert solve("slide", ["..AA"], rush=True, exit="left") == [1]
    assert solve("dominoes", [[0, 0], [0, 0]], free=0, mod=7) == [2]
    assert solve("cycles", ["...."] * 4, "....\n" * 4, covers=True) == [18, 18]
    assert solve("paths", "S..\n..T", ["S.", "T."]) == [1, 1]
    assert batch.count("paths", ["." * 5] * 40, pool, journal=journal, start=(1, 1)) > 2**64
    assert batch.count("dominoes", np.ones((12, 12), int), pool, journal=journal, free=1) == 53060477521960000


def misread_work(pool, journal):
    solve = solver(pool, journal)
    return [
        *solve("slide", [[1, 2], [-1, 3]], goal=[[1, 2], [3, -1]]),
        *solve("slide", "1 2 3\n4 - 5\n\n1 2 3\n4 5 -"),
        *solve("slide", ["AA.B..", "...B.C", ".rrB.C", ".D...C", ".DEE..", "......"], rush=True),
        *solve("route", "# # # # #\n# S   T #\n# # # # #", piece="wazir"),
        *solve("paths", "Start: 1,1\nEnd: 2,1\n...\n..."),
    ]


class Idle(ThreadPoolExecutor):
    def submit(self, *arguments):
        raise AssertionError(f"done again: {arguments}")


def test_its_journal_is_used(tmp_path):
    right_work(Idle(), shutil.copy(JOURNAL, tmp_path))


def test_what_it_misread_is_done_again(tmp_path):
    with ThreadPoolExecutor() as pool:
        assert misread_work(pool, shutil.copy(JOURNAL, tmp_path)) == [1, 1, 11, 2, "error"]


def test_a_key_that_release_0_1_gave_to_a_misreading_is_not_used(tmp_path):
    # That release took the top row for a size, and a journal does not say which release wrote an entry.
    with pytest.raises(AssertionError, match="done again"):
        solver(Idle(), shutil.copy(JOURNAL, tmp_path))("slide", TWO_WIDE[0], goal=TWO_WIDE[1])


def test_its_answers_are_not_taken_for_a_layout_that_asks_something_else(tmp_path):
    eight = gridwit.named("eight")
    (modular,) = gridwit.read("cycles", "mod = 5\n" + "....\n" * 4)
    with ThreadPoolExecutor() as pool:
        solve = solver(pool, shutil.copy(JOURNAL, tmp_path))
        assert solve("slide", gridwit.Layout(eight.rows, goal=eight.rows), eight) == [0, 31]
        assert solve("cycles", modular.puzzle, covers=True) == [3]


@pytest.mark.parametrize("mark, is_used", [(".", True), ("0", True), ("x", True), ("-", False), ("o", False)])
def test_an_array_is_done_again_if_that_release_saw_no_empty_cell(mark, is_used):
    task = _tasks.slide([[1, 2], [mark, 3]], "blank-last")
    assert task.read()["data"]["rows"] == [["1", "2"], [".", "3"]]
    assert bool(_keys.earlier_salts(task, task.read())) == is_used
