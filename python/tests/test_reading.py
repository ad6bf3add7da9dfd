"""The arguments that say how a puzzle is read, and texts that carry their settings."""

import json
import pickle
import subprocess
import sys

import gridwit
import numpy as np
import pytest

TWELVE = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 11]
CORNER = "S...\n....\n....\n...T\n"


def answer(job, *puzzle, **options):
    found = getattr(gridwit, job)(*puzzle, **options)
    return found if isinstance(found, int) else found.cost


def command(job, text, *flags):
    return subprocess.run(
        [sys.executable, "-m", "gridwit", job, *flags],
        input=text,
        capture_output=True,
        text=True,
    )


def command_answer(job, text):
    reply = json.loads(command(job, text, "--json").stdout)
    assert reply["status"] in ("solved", "impossible"), reply
    return int(reply["count"]) if "count" in reply else reply.get("cost")


@pytest.mark.parametrize(
    "job, puzzle, marks, expected",
    [
        ("cave", "PB--\nWWGW", "start=P,rock=B,floor=-,wall=W,target=G", 2),
        (
            "route",
            [[1, -1, 2], [0, -1, 0], [0, 0, 0]],
            {"wall": -1, "floor": 0, "start": 1, "target": 2},
            4,
        ),
        (
            "route",
            np.array([[1, -1, 2], [0, 0, 0]], float),
            {"wall": -1.0, "floor": 0, "start": 1, "target": 2},
            2,
        ),
        ("route", ["S~T", "^^.", "..."], {"wall": ["~", "^"]}, None),
        ("slide", "A B\n? C\n\n? B\nA C", {"empty": "?"}, 1),
        ("dominoes", ["a~a", "a~a"], {"floor": "a", "wall": "~"}, 1),
        ("cycles", [[7, 7, 5], [7, 7, 5]], "floor=7,wall=5", 1),
        ("paths", "1..\n..2", {"start": 1, "target": 2}, 1),
    ],
)
def test_marks_settle_what_is_refused_without_them(job, puzzle, marks, expected):
    with pytest.raises(gridwit.InputFault):
        answer(job, puzzle)
    assert answer(job, puzzle, marks=marks) == expected
    assert command_answer(job, gridwit.echo(job, puzzle, marks=marks)) == expected


def test_a_refusal_names_marks_that_work():
    with pytest.raises(gridwit.InputFault, match='marks="wall=~"'):
        gridwit.route("S~T\n.~.\n...")
    assert gridwit.route("S~T\n.~.\n...", marks="wall=~").cost == 4


def test_marks_override_that_true_is_free():
    board = np.array([[False, False, True], [False, False, True]])
    assert gridwit.dominoes(board) == 1
    assert gridwit.dominoes(board, marks={"wall": True, "floor": False}) == 2
    with pytest.raises(gridwit.InputFault, match="a stray value"):
        gridwit.dominoes(board, marks={"wall": 1, "floor": 0})


@pytest.mark.parametrize(
    "marks",
    ["wall", {"lava": "~"}, {"rock": "o"}, {"wall": None}, {"wall": "a,floor=b"}],
)
def test_bad_marks_are_refused(marks):
    with pytest.raises(gridwit.InputFault, match="mark|role"):
        gridwit.dominoes("..", marks=marks)


def test_single_cells_that_share_a_mark():
    start = ["ABBC", "ABBC", "DEEF", "D77F", "7..7"]
    assert gridwit.slide(start, "bottom-middle", marks={"single": 7}).cost == 81


def test_size_folds_a_flat_list():
    for flat in [" ".join(map(str, TWELVE)), "\n".join(map(str, TWELVE)), [TWELVE]]:
        assert gridwit.slide(flat, "blank-last", size=(3, 4)).plan == "11:l"
        (entry,) = gridwit.read("slide", flat, goal="blank-last", size=(3, 4))
        assert entry.puzzle.rows[-1] == ("9", "10", ".", "11")
    with pytest.raises(gridwit.InputFault, match="size="):
        gridwit.slide(" ".join(map(str, TWELVE)), "blank-last")


def test_a_goal_is_given_in_any_form(tmp_path):
    start = "1 2\n- 3"
    goal = "1 2\n3 -"
    path = tmp_path / "goal.txt"
    path.write_text(goal)
    for given in [
        goal,
        goal.encode(),
        path,
        ["12", "3-"],
        np.array([["1", "2"], ["3", "-"]]),
    ]:
        assert (
            gridwit.slide(start, given).plan
            == gridwit.slide(["12", "-3"], given).plan
            == "3:l"
        )
    with pytest.raises(gridwit.InputFault):
        gridwit.slide(f"{start}\n\n{goal}", goal)


@pytest.mark.parametrize(
    "job, rows, line, options, plain, expected",
    [
        ("route", CORNER, "piece = knight", {"piece": "knight"}, 3, 2),
        ("slide", "A..\n\n..A\n", "metric = steps", {"metric": "steps"}, 1, 2),
        ("dominoes", "....\n" * 4, "mod = 10", {"mod": 10}, 36, 6),
        ("cycles", "....\n" * 4, "covers = yes", {"covers": True}, 6, 18),
        ("paths", "...\n" * 3, "from = 1,1", {"start": (1, 1)}, 20, 8),
    ],
)
def test_a_text_carries_its_settings(job, rows, line, options, plain, expected):
    text = f"{line}\n{rows}"
    (entry,) = gridwit.read(job, text)
    assert (answer(job, rows), answer(job, rows, **options)) == (plain, expected)
    for puzzle in [
        text,
        gridwit.echo(job, text),
        entry.puzzle,
        str(entry.puzzle),
        pickle.loads(pickle.dumps(entry.puzzle)),
    ]:
        assert answer(job, puzzle) == expected
    assert command_answer(job, str(entry.puzzle)) == expected
    assert (
        gridwit.echo(job, rows, **options)
        == gridwit.echo(job, text)
        == gridwit.echo(job, entry.puzzle)
    )


def test_an_argument_overrides_a_setting():
    (entry,) = gridwit.read("route", f"piece = knight\n{CORNER}")
    assert entry.puzzle.settings == (("piece", "knight"),)
    assert gridwit.route(entry.puzzle, piece="king").cost == 3
    assert gridwit.route(f"piece = knight\n{CORNER}", piece="wazir").cost == 6
    assert gridwit.slide("metric = steps\nA..\n\n..A", metric="moves").cost == 1
    assert gridwit.dominoes("mod = 10\n" + "....\n" * 4, mod=7) == 1


def test_a_text_for_another_job_is_refused():
    with pytest.raises(gridwit.InputFault, match="for the job paths"):
        gridwit.route(f"job = paths\n{CORNER}")


def test_a_board_too_long_to_draw_has_a_layout():
    (entry,) = gridwit.read("dominoes", "mod = 1000\nfull 2x1000000000000")
    assert (entry.puzzle.rows, entry.puzzle.full) == ((), (2, 10**12))
    expected = gridwit.dominoes(size=(2, 10**12), mod=1000)
    assert (
        gridwit.dominoes(entry.puzzle)
        == gridwit.dominoes(str(entry.puzzle))
        == expected
        == 501
    )


def test_echo_prints_what_the_command_does():
    text = "Title: one\n[[0, 1], [0, 0]]\n\nTitle: two\n0 0 0\n"
    echoed = gridwit.echo("dominoes", text, free=0)
    assert echoed == (
        "Title: one\njob = dominoes\n2 2\n.#\n..\n\n"
        "Title: two\njob = dominoes\n1 3\n...\n"
    )
    assert command("dominoes", text, "--free", "0", "--echo").stdout == echoed
    with pytest.raises(gridwit.InputFault, match="line 3"):
        gridwit.echo("cave", "23\n\n22")


@pytest.mark.parametrize("name", ["o", "x"])
def test_a_car_called_o_or_x_is_read_as_the_command_reads_it(name):
    rows = [f"AA{name}", f"..{name}", "bb.", "..."]
    text = "\n".join([*rows, "Red car: A"])
    assert "looks like a car" in command("slide", text).stderr
    for puzzle in [text, rows]:
        with pytest.raises(gridwit.InputFault, match="looks like a car"):
            gridwit.slide(puzzle, rush=True, car="A")
    marked = f"marks = empty=.,wall=#\n{text}"
    (entry,) = gridwit.read("slide", marked)
    assert (
        command_answer("slide", marked)
        == command_answer("slide", str(entry.puzzle))
        == 2
    )
    for puzzle in [marked, entry.puzzle]:
        assert gridwit.slide(puzzle).plan == f"{name}:d A:r"
    assert gridwit.slide(rows, rush=True, marks={"empty": ".", "wall": "#"}).cost == 2
