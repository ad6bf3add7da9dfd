"""A script written against release 0.1, and a journal that it wrote, whose right answers must still be found."""

import dataclasses
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gridwit
import numpy as np
import pytest
from gridwit import batch

JOURNAL = Path(__file__).parents[2] / "tests/release-0.1/journal.jsonl"
TWO_WIDE = [[3, 2], [3, 8], [6, "."], [7, 5]], [[3, 2], [3, 7], [".", 6], [5, 8]]


def test_a_script(tmp_path):
    result = gridwit.cave([[2, 4, 0, 0], [1, 1, 3, 1]], time_limit=60, memory_limit=1 << 30, threads=1)
    assert repr(result) == "Result(job='cave', cost=2, plan='RRd')" and str(result) == "2"
    assert not result.impossible and result.seconds >= 0 and result._repr_svg_().startswith("<svg")
    assert {pickle.loads(pickle.dumps(result))} == {result} and isinstance(result, gridwit.Result)
    result.draw(tmp_path / "a.gif")
    route = gridwit.route(np.ones((3, 3), bool), piece="1,2", start=(np.int64(1), 1), target=(2, 3))
    assert (route.job, route.plan) == ("route", "1,1 2,3")
    assert gridwit.slide("Title: t\nA..", "..A", metric="steps").plan == "A:r A:r"
    assert gridwit.slide(["A.."], goal="..A").cost == gridwit.slide("A..\n", goal=[[".", ".", "A"]]).cost == 1
    assert gridwit.slide(["AAo"], rush=True).cost == 1
    assert (gridwit.dominoes(b"..\n..", mod=5), gridwit.cycles([[1, 1], [1, 1]], free=1)) == (2, 1)
    made = gridwit.make_cave(6, 6, seed=np.int64(1), walls=0.1, rocks=0.4, at_least=3, strip=True, generations=500)
    assert made.meets_wish and made.cost >= 3 and str(made) == made.text and made._repr_svg_().startswith("<svg")
    assert list(dataclasses.asdict(made)) == ["text", "cost", "meets_wish", "generations"]
    assert gridwit.make_cave(6, 6, wish="impossible").cost is None
    with pytest.raises(gridwit.InputFault) as fault:
        gridwit.slide([["A", "."]], [[".", "B"]])
    assert (fault.value.line, "the start lacks" in fault.value.message) == (3, True)
    with pytest.raises(gridwit.LimitReached) as stop:
        gridwit.cave("110131\n104040\n100101\n200000", time_limit=0)
    assert (stop.value.reason, stop.value.lower_bound, stop.value.plan) == ("the time limit was reached", 2, None)
    for job, options in [(gridwit.route, {"piece": "rook"}), (gridwit.route, {"start": (0, 1)})]:
        with pytest.raises(gridwit.InputFault):
            job("ST", **options)
    for options in [{"free": 2}, {"mod": 0}, {"time_limit": -1}]:
        with pytest.raises(ValueError):
            gridwit.cycles("..", **options)


def answers(records):
    return [record.fields.get("cost", record.fields.get("count")) for record in sorted(records, key=lambda r: r.key)]


def right_work(pool, journal):
    def solve(job, *puzzles, **options):
        return answers(batch.solve(job, puzzles, pool, journal=journal, **options))

    assert solve("cave", "2400\n1131", [[2, 4, 1, 3]], np.array([[2], [3]])) == [2, None, 0]
    assert solve("route", "S#\n#T", ["S.T"], piece="wazir") == [None, 2]
    assert solve("route", np.ones((2, 2), bool), start=(1, 1), target=(2, 2)) == [1]
    assert solve("slide", [[1, 12], [".", 4]], "1 12\n. 4", goal=[[".", 12], [1, 4]]) == [1, 1]
    assert solve("slide", "A..\n\n..A", metric="steps") == [2]
    assert solve("dominoes", [[0, 0], [0, 0]], free=0, mod=7) == [2]
    assert batch.count("cycles", ["." * 6] * 60, pool, journal=journal) == gridwit.cycles(["." * 6] * 60)
    assert answers(batch.make_caves(6, 6, range(2), pool, journal=journal, pushes=3)) == [3, 3]


def misread_work(pool, journal):
    return [
        *answers(batch.solve("slide", [TWO_WIDE[0]], pool, journal=journal, goal=TWO_WIDE[1])),
        *answers(batch.solve("slide", ["123\n456\n708\n\n123\n456\n780"], pool, journal=journal)),
        *answers(batch.solve("slide", ["AA..B.....B.XX.CB....C....DDD......."], pool, journal=journal)),
        *answers(batch.solve("slide", ["413726.58\n\n12345678."], pool, journal=journal)),
    ]


class Idle(ThreadPoolExecutor):
    def submit(self, *arguments):
        raise AssertionError(f"done again: {arguments}")


def test_its_journal_is_used(tmp_path):
    right_work(Idle(), shutil.copy(JOURNAL, tmp_path))


def test_text_in_other_notations_is_done_again(tmp_path):
    journal = shutil.copy(JOURNAL, tmp_path)
    for job, text, options, cost in [
        ("cave", "#@ .#", {}, 0),
        ("slide", "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", {"metric": "steps"}, 103),
    ]:
        with pytest.raises(AssertionError, match="done again"):
            list(batch.solve(job, [text], Idle(), journal=journal, **options))
        with ThreadPoolExecutor() as pool:
            assert answers(batch.solve(job, [text], pool, journal=journal, **options)) == [cost]


def test_what_it_misread_is_done_again_once(tmp_path):
    journal = shutil.copy(JOURNAL, tmp_path)
    with ThreadPoolExecutor() as pool:
        assert misread_work(pool, journal) == misread_work(Idle(), journal) == [41, 1, 4, 6]
