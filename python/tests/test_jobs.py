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
    for puzzle in [
        CAVE,
        path,
        ROWS,
        CAVE.split(),
        np.array(ROWS),
        np.array(ROWS, float),
        list(np.array(ROWS)),
    ]:
        assert gridwit.cave(puzzle).cost == 2
    assert gridwit.cave(CAVE.replace("110131", "111131")).impossible


def test_the_other_jobs():
    assert gridwit.route("S#\n#T").plan == "1,1 2,2"
    assert (
        gridwit.route(
            np.ones((8, 8), bool), piece="knight", start=(1, 1), target=(8, 8)
        ).cost
        == 6
    )
    assert (
        gridwit.slide([[1, 2, 3], [14, ".", 15]], [[1, 2, 3], [14, 15, "."]]).plan
        == "15:l"
    )
    assert (
        gridwit.slide("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", metric="steps").cost
        == 103
    )
    assert (
        gridwit.dominoes(["." * 20] * 20)
        == 1269984011256235834242602753102293934298576249856
    )
    assert gridwit.cycles(np.zeros((8, 8), int), free=0, mod=1000) == 576
    made = gridwit.make_cave(7, 7, pushes=5, seed=3)
    assert made.meets_wish and gridwit.cave(made.text).cost == made.cost == 5


def test_results_pickle_print_and_draw(tmp_path):
    for result in [
        gridwit.cave(CAVE),
        gridwit.route("S.T"),
        gridwit.slide("A..\n\n..A", metric="steps"),
    ]:
        assert pickle.loads(pickle.dumps(result)) == result
        assert str(result) == "2" and "cost=2" in repr(result)
        assert result._repr_svg_().startswith("<svg")
        result.draw(tmp_path / "a.png")
        assert (tmp_path / "a.png").read_bytes()[1:4] == b"PNG"
        result.draw(tmp_path / "a.gif")
        assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF")


@pytest.mark.parametrize(
    "job, puzzle, message",
    [
        (gridwit.cave, "23\n20", "line 2, column 1: a second explorer"),
        (gridwit.cave, [[2, 3], [0, 40]], "line 2, column 2: .*40"),
        (gridwit.cave, [[2, 3], [0]], "line 2, column 2: a short row"),
        (gridwit.cave, 7, "a puzzle is text"),
        (gridwit.dominoes, [[0, 1]], "free=0 or free=1"),
    ],
)
def test_bad_input_is_a_value_error(job, puzzle, message):
    with pytest.raises(ValueError, match=message) as caught:
        job(puzzle)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_result_has_its_job_and_its_time_and_can_be_hashed():
    result = gridwit.cave(
        [[2, 4, 0, 0], [1, 1, 3, 1]], time_limit=60, memory_limit=1 << 30, threads=1
    )
    assert isinstance(result, gridwit.Result)
    assert repr(result) == "Result(job='cave', cost=2, plan='RRd')"
    assert not result.impossible
    assert result.seconds >= 0
    assert {pickle.loads(pickle.dumps(result))} == {result}


def test_arguments_come_in_any_form():
    board = np.ones((3, 3), bool)
    route = gridwit.route(board, piece="1,2", start=(np.int64(1), 1), target=(2, 3))
    assert (route.job, route.plan) == ("route", "1,1 2,3")
    assert gridwit.slide("Title: t\nA..", "..A", metric="steps").plan == "A:r A:r"
    assert gridwit.slide(["A.."], goal="..A").cost == 1
    assert gridwit.slide("A..\n", goal=[[".", ".", "A"]]).cost == 1
    assert gridwit.slide(["AAo"], rush=True).cost == 1
    assert gridwit.dominoes(b"..\n..", mod=5) == 2
    assert gridwit.cycles([[1, 1], [1, 1]], free=1) == 1


def test_a_fault_in_a_goal_has_the_line_that_it_would_have_in_a_file():
    with pytest.raises(gridwit.InputFault) as caught:
        gridwit.slide([["A", "."]], [[".", "B"]])
    assert caught.value.line == 3
    assert "the start lacks" in caught.value.message


def test_bad_arguments_are_refused():
    for options in [{"piece": "rook"}, {"start": (0, 1)}]:
        with pytest.raises(gridwit.InputFault):
            gridwit.route("ST", **options)
    for options in [{"free": 2}, {"mod": 0}, {"time_limit": -1}]:
        with pytest.raises(ValueError):
            gridwit.cycles("..", **options)


def test_a_limit_is_neither_impossible_nor_zero():
    with pytest.raises(gridwit.LimitReached) as caught:
        gridwit.cave(CAVE, time_limit=0)
    assert caught.value.reason == "the time limit was reached"
    assert caught.value.plan is None
    assert pickle.loads(pickle.dumps(caught.value)).lower_bound == 2
    with pytest.raises(gridwit.LimitReached, match="memory"):
        gridwit.cycles(WIDE, memory_limit=1 << 20)


def test_other_threads_run_and_ctrl_c_interrupts(request):
    # A job that a shell starts in the background inherits an ignored SIGINT.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        gridwit.cycles(WIDE, time_limit=60)
    assert time.monotonic() - began < 30


def test_the_command_is_installed():
    done = subprocess.run(
        [Path(sys.executable).with_name("gridwit"), "cave"],
        input=CAVE,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "2\n")


def test_plans_are_values_that_check_takes_back():
    for job, puzzle, moves in [
        ("cave", "2400\n1131", ["R", "R", "d"]),
        ("route", "S#\n#T", [(1, 1), (2, 2)]),
        ("slide", "A..\n\n..A", [gridwit.Move("A", "rr")]),
    ]:
        result = getattr(gridwit, job)(puzzle)
        assert result.moves == moves
        assert (
            gridwit.check(job, puzzle, moves).cost
            == gridwit.check(job, puzzle, result.plan).cost
            == result.cost
        )
    wrong = gridwit.check("cave", CAVE, "rul")
    assert (bool(wrong), wrong.move, "a wall" in wrong.message) == (False, 3, True)
    assert not gridwit.check("cave", CAVE, "1\nrurUrRu")
    assert gridwit.check("slide", ["AA.."], "A+2", rush=True, metric="steps").cost == 2


def test_everything_that_the_command_has(tmp_path):
    assert gridwit.cave(CAVE, verify=True).verified and not gridwit.cave(CAVE).verified
    assert "pennant" in gridwit.names()
    survey = gridwit.explore(gridwit.named("pennant"))
    assert (survey.result.cost, survey.positions) == (59, 1398)
    assert gridwit.slide(survey.farthest).cost == survey.farthest_cost
    table = gridwit.distances(size=(3, 3), start="a3", piece="knight")
    assert (table.farthest, table.rows) == (4, [[0, 3, 2], [3, None, 1], [2, 1, 4]])
    assert gridwit.route(start="a1", target="h8", piece="knight").cost == 6
    assert (
        gridwit.route([[0, 1], [0, 0]], free=0, start=(1, 1), target=(2, 2)).cost == 1
    )
    tiling = gridwit.example("dominoes", [".."])
    cycle = gridwit.example("cycles", size=(2, 2))
    assert tiling.cells == [((1, 1), (1, 2))] and sorted(cycle.cells) == [
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 2),
    ]
    assert gridwit.example("cycles", size=(3, 3)) is None
    eight = gridwit.slide(np.array([[1, 2, 3], [4, 5, 6], [7, 0, 8]]), "blank-last")
    assert (eight.cost, eight.notes) == (1, ["0 is taken as the empty cell"])
    for drawable in [table, tiling, cycle, gridwit.check("cave", CAVE, "rul")]:
        pickle.loads(pickle.dumps(drawable)).draw(tmp_path / "a.gif")
        assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF")


def test_a_file_is_read_with_its_titles():
    good, bad = gridwit.read("slide", "Title: one\nXX.\n\nTitle: two\nA.", rush=True)
    assert (good.title, good.puzzle.car, gridwit.slide(good.puzzle).cost) == (
        "one",
        "X",
        1,
    )
    assert (bad.title, bad.puzzle, bad.error.line) == ("two", None, 5)
    assert [
        gridwit.dominoes(entry.puzzle)
        for entry in gridwit.read("dominoes", "2 3\n4", sizes=True)
    ] == [3, 36]


def test_a_count_goes_on_from_its_checkpoint_and_reports_progress(tmp_path):
    saved = tmp_path / "saved"
    reports = []

    def stop_soon(progress):
        # It is 0 while the count is set up, or its checkpoint is read.
        if progress.fraction > 0:
            reports.append(progress.fraction)
            if len(set(reports)) % 3 == 0:
                raise InterruptedError

    for _ in range(2):
        with pytest.raises(InterruptedError):
            gridwit.cycles(
                size=(100_000, 12), mod=7, checkpoint=saved, progress=stop_soon
            )
    assert saved.exists() and reports == sorted(reports) and reports[-1] < 1


def test_a_count_has_any_number_of_digits():
    assert gridwit.cycles(size=(3, 29_000)) == 2**14_499


@pytest.mark.parametrize(
    "call, advice",
    [
        (lambda: gridwit.slide("12\n3."), "goal="),
        (lambda: gridwit.slide(["AA."]), "rush=True"),
        (lambda: gridwit.slide("BB.", rush=True), "car="),
        (lambda: gridwit.route("010\n000"), "free=0"),
        (lambda: gridwit.route("..T"), "start="),
        (lambda: gridwit.route("S.T", piece="rook"), "piece: expected king"),
        (lambda: gridwit.dominoes("3 8"), "size="),
        (lambda: gridwit.dominoes("..", mod=0), "mod: a modulus"),
    ],
)
def test_errors_name_arguments_not_flags(call, advice):
    with pytest.raises(gridwit.InputFault, match=advice) as caught:
        call()
    assert "--" not in str(caught.value)


@pytest.mark.parametrize(
    "job, puzzle, first, illegal",
    [
        ("cave", "2400\n1131", "r", "u"),
        ("route", "S..T", (1, 2), (1, 4)),
        ("slide", "A.\n#.\n\n..\n.A", gridwit.Move("A", "r"), gridwit.Move("A", "d")),
    ],
)
def test_a_position_is_played_undone_and_solved(job, puzzle, first, illegal):
    position = gridwit.Position(job, puzzle)
    best = getattr(gridwit, job)(puzzle)
    start = position.rows, position._repr_svg_()
    assert position.legal_moves()[0] == first and position.undo() is None
    with pytest.raises(gridwit.IllegalMove, match="move 1"):
        position.play(illegal)
    position.play(first)
    assert position.rows != start[0] and position._repr_svg_() != start[1]
    rest = position.solve()
    copy = pickle.loads(pickle.dumps(position))
    assert (
        position.cost + rest.cost == best.cost
        and rest._repr_svg_() == best._repr_svg_()
    )
    for move in rest.moves[job == "route" :]:
        copy.play(move)
    assert (
        copy.won
        and not position.won
        and gridwit.check(job, puzzle, copy.moves).cost == copy.cost == best.cost
    )
    assert position.undo() == first and (position.rows, position._repr_svg_()) == start


def test_gates_and_exits_are_given_or_read():
    start = ["AB.", "#.#"]
    goal = ["..A", "..."]
    assert (
        gridwit.slide(start, goal).cost,
        gridwit.slide(start, goal, gates=[(2, 2)]).cost,
    ) == (2, 4)
    gated, left = gridwit.read(
        "slide", "AB.\n#.#\n\n..A\n...\ngates = 2,2\n\n.BAA\n.B..\n....\nexit = left"
    )
    assert (gated.puzzle.gates, left.puzzle.exit) == (((2, 2),), "left")
    assert (gridwit.slide(gated.puzzle).cost, gridwit.slide(left.puzzle).cost) == (4, 2)
    assert gridwit.slide([".", "A", "A"], exit="top").cost == 1
