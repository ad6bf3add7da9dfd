import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import gridwit
import pytest
from gridwit import batch

ROOT = Path(__file__).parents[2]
CAVE = "110131\n104040\n100101\n200000\n"


def second_checker(*paths):
    run = subprocess.run(
        [sys.executable, "-I", "-S", ROOT / "proof/check.py", *paths],
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in run.stderr
    return run.returncode, run.stdout


def test_a_proof_is_written_and_verified(tmp_path):
    path = tmp_path / "a.proof"
    assert gridwit.cave(CAVE, proof=path).cost == 2
    assert gridwit.verify(CAVE, path) == gridwit.Verification("minimum", 2, None)
    wrong = gridwit.verify("2413", path)
    assert not wrong and "another map" in wrong.message
    assert gridwit.cave("2413", proof=path).impossible
    assert gridwit.verify("2413", path).claim == "impossible"
    path.write_text(CAVE)
    with pytest.raises(gridwit.InputFault, match="no proof file"):
        gridwit.verify(CAVE, path)
    with pytest.raises(OSError, match="cannot be written"):
        gridwit.cave(CAVE, proof=tmp_path / "none" / "a.proof")


def test_a_limit_leaves_the_proof_of_the_lower_bound(tmp_path):
    cave = ROOT / "puzzles/cave/frontier.txt"
    path = tmp_path / "a.proof"
    with pytest.raises(gridwit.LimitReached) as stop:
        gridwit.cave(cave, proof=path, time_limit=0.05)
    assert gridwit.verify(cave, path) == gridwit.Verification(
        "at_least", stop.value.lower_bound, None
    )


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/stored/proof-*/*")), ids=lambda path: path.stem
)
def test_the_second_checker_confirms_the_stored_proofs(path):
    answer = path.stem.split("-", 1)[1].replace("-", " ")
    assert second_checker(path) == (
        0,
        "\n".join([*json.loads(path.read_text())["map"], answer, ""]),
    )


def test_the_second_checker_has_the_exit_codes_of_the_first(tmp_path):
    cave = tmp_path / "cave.txt"
    path = tmp_path / "a.proof"
    cave.write_bytes(("\ufeff4 6\n" + CAVE).replace("\n", "\r\n").encode())
    gridwit.cave(cave, proof=path)
    assert second_checker(cave, path) == (0, "2\n")
    assert second_checker(ROOT / "puzzles/cave/no-way.txt", path) == (1, "")
    assert second_checker(cave, cave) == (2, "")
    (tmp_path / "longer.txt").write_text("0 0 0 0 0 0\n" + CAVE)
    assert second_checker(tmp_path / "longer.txt", path) == (1, "")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"claim": "impossible"}))
    assert second_checker(cave, path) == (1, "")


def test_a_cave_has_a_core_and_a_reach():
    result = gridwit.cave("04011\n02043", why=True)
    assert (result.core, len(result.reach)) == ([(2, 4)], 6)
    assert (gridwit.cave(CAVE).core, gridwit.cave(CAVE, why=True).reach) == (None, None)
    with ThreadPoolExecutor(1) as pool:
        assert [
            record.fields["core"]
            for record in batch.solve("cave", [CAVE], pool, why=True)
        ] == [[[2, 3], [2, 5]]]


def test_the_other_jobs_have_reasons():
    assert gridwit.why("route", "S.#T").cells == [(1, 1), (1, 2)]
    assert gridwit.why("dominoes", "...").neighbours == [(1, 2)]
    assert gridwit.why("cycles", ["..."] * 3).kind == "colours"
    assert gridwit.why("slide", [[2, 1], [3, 0]], goal="blank-last").kind == "parity"
    for job, puzzle in [
        ("route", "S.T"),
        ("dominoes", ".."),
        ("cycles", "..\n.."),
        ("slide", "A.\n\n.A"),
    ]:
        assert gridwit.why(job, puzzle) is None


def test_pictures_take_options(tmp_path):
    def drawn(thing, **options):
        thing.draw(tmp_path / "a.svg", **options)
        return (tmp_path / "a.svg").read_text()

    route = gridwit.route("S..\n..T")
    red = "#c8410b"
    way = "M0.5 0.5 1.5 1.5 2.5 1.5"
    assert way in drawn(route) and way not in drawn(route, unsolved=True)
    assert ElementTree.fromstring(drawn(route, scale=10)).get("width") == "30"
    assert (
        len({drawn(route), drawn(route, numbers=True), drawn(route, chessboard=True)})
        == 3
    )
    assert red in drawn(gridwit.why("dominoes", "..."))
    with pytest.raises(ValueError, match="scale"):
        drawn(route, scale=0)
