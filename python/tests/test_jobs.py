import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import gridwit
import numpy as np
import pytest

CAVE = "110131\n104040\n100101\n200000\n"
ROWS = [[int(digit) for digit in row] for row in CAVE.split()]
WIDE = np.ones((100, 18), bool)


def test_a_puzzle_comes_in_any_form(tmp_path):
    path = tmp_path / "cave.txt"
    path.write_text(CAVE, encoding="utf-16")
    for puzzle in [CAVE, path, ROWS, CAVE.split(), np.array(ROWS), np.array(ROWS, float), list(np.array(ROWS))]:
        assert gridwit.cave(puzzle).cost == 2
    assert gridwit.cave(CAVE.replace("110131", "111131")).impossible


def test_the_other_jobs():
    assert gridwit.route("S#\n#T").plan == "1,1 2,2"
    assert gridwit.route(np.ones((8, 8), bool), piece="knight", start=(1, 1), target=(8, 8)).cost == 6
    assert gridwit.slide([[1, 2, 3], [14, ".", 15]], [[1, 2, 3], [14, 15, "."]]).plan == "15:l"
    assert gridwit.slide("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", metric="steps").cost == 103
    assert gridwit.dominoes(["." * 20] * 20) == 1269984011256235834242602753102293934298576249856
    assert gridwit.cycles(np.zeros((8, 8), int), free=0, mod=1000) == 576
    made = gridwit.make_cave(7, 7, pushes=5, seed=3)
    assert made.meets_wish and gridwit.cave(made.text).cost == made.cost == 5


def test_results_pickle_print_and_draw(tmp_path):
    for result in [gridwit.cave(CAVE), gridwit.route("S.T"), gridwit.slide("A..\n\n..A", metric="steps")]:
        assert pickle.loads(pickle.dumps(result)) == result
        assert str(result) == "2" and "cost=2" in repr(result)
        assert result._repr_svg_().startswith("<svg")
        result.draw(tmp_path / "a.png")
        assert (tmp_path / "a.png").read_bytes()[1:4] == b"PNG"


@pytest.mark.parametrize(
    "job, puzzle, message",
    [
        (gridwit.cave, "23\n20", "line 2, column 1: a second explorer"),
        (gridwit.cave, [[2, 3], [0, 40]], "line 2, column 2: a stray value 40"),
        (gridwit.cave, [[2, 3], [0]], "line 2, column 2: a short row"),
        (gridwit.cave, 7, "a puzzle is text"),
        (gridwit.dominoes, [[0, 1]], "free=0 or free=1"),
    ],
)
def test_bad_input_is_a_value_error(job, puzzle, message):
    with pytest.raises(ValueError, match=message) as caught:
        job(puzzle)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_limit_is_neither_impossible_nor_zero():
    with pytest.raises(gridwit.LimitReached) as caught:
        gridwit.cave(CAVE, time_limit=0)
    assert pickle.loads(pickle.dumps(caught.value)).lower_bound == 2
    with pytest.raises(gridwit.LimitReached, match="memory"):
        gridwit.cycles(WIDE, memory_limit=1 << 20)


def test_other_threads_run_and_ctrl_c_interrupts():
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        gridwit.cycles(WIDE, time_limit=60)
    assert time.monotonic() - began < 30


def test_the_command_is_installed():
    done = subprocess.run(
        [Path(sys.executable).with_name("gridwit"), "cave"], input=CAVE, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "2\n")
