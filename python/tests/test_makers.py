import dataclasses
import pickle

import gridwit
import numpy as np
import pytest


def test_a_cave_s_plans_are_counted_and_its_idle_rocks_stripped():
    result = gridwit.cave("24000\n40004\n00300", count_plans=True, strip=True)
    assert (result.plans, result.stripped) == (2, "3 5\n24000\n40000\n00300\n")
    assert gridwit.cave("243", count_plans=True).plans == 0
    assert gridwit.cave("23").plans is None


def test_a_made_cave_meets_its_wish_and_prints_and_draws_itself():
    made = gridwit.make_cave(
        6,
        6,
        seed=np.int64(1),
        walls=0.1,
        rocks=0.4,
        at_least=3,
        strip=True,
        generations=500,
    )
    assert made.meets_wish and made.cost >= 3
    assert str(made) == made.text
    assert made._repr_svg_().startswith("<svg")
    fields = list(dataclasses.asdict(made))
    assert fields == ["text", "cost", "meets_wish", "generations"]
    assert gridwit.make_cave(6, 6, wish="impossible").cost is None


def test_unique_caves_have_one_plan_and_a_pack_rises():
    pack = gridwit.make_pack(6, 6, 3, pushes=5)
    for made in [gridwit.make_cave(6, 6, pushes=4, unique=True), *pack]:
        result = gridwit.cave(made.text, count_plans=True)
        assert (result.cost, result.plans, made.meets_wish) == (made.cost, 1, True)
    assert (
        sorted(pack, key=lambda made: made.difficulty)
        == pack
        == pickle.loads(pickle.dumps(pack))
    )
    with pytest.raises(gridwit.InputFault, match="no plan"):
        gridwit.make_cave(6, 6, wish="impossible", unique=True)


def test_a_suite_has_its_groups_and_answers():
    # A test that lacks its group's property at the limit is an error, so the limit
    # allows for a busy machine.
    suite = gridwit.make_suite(8, 8, time_limit=10)
    assert {"rules", "greedy", "impossible", "dungeon", "hard"} <= {
        made.group for made in suite
    }
    assert all(gridwit.cave(made.text).cost == made.cost for made in suite)
    with pytest.raises(gridwit.InputFault, match="from 8 to 200"):
        gridwit.make_suite(5, 5)


def test_a_rival_that_is_wrong_or_raises_gets_a_small_map():
    wrong = gridwit.make_against(
        lambda text: gridwit.cave(text).cost or 0, time_limit=60
    )
    assert (wrong.verdict, wrong.answer, wrong.cost) == ("wrong", "0", None)
    assert (
        sorted("".join(wrong.text.splitlines()[1:]))[-2:] == ["2", "3"]
        and len(wrong.text) < 30
    )
    assert gridwit.make_against(lambda text: 1 // 0, time_limit=60).verdict == "crashed"


@pytest.mark.parametrize("rush", [False, True])
def test_made_sliding_blocks_have_their_answer(rush):
    made = gridwit.make_slide(rush=rush, moves=12, metric="steps")
    assert gridwit.slide(made.text, metric="steps").cost == made.cost == 12
    assert made._repr_svg_().startswith("<svg")
    with pytest.raises(ValueError, match="at most one"):
        gridwit.make_slide(moves=3, at_least=3)


def test_a_number_may_be_missed_but_no_property():
    made = gridwit.make_cave(8, 8, unique=True, pushes=14, seed=12, generations=30)
    assert (made.meets_wish, gridwit.cave(made.text, count_plans=True).plans) == (
        False,
        1,
    )
    with pytest.raises(gridwit.LimitReached, match="generations"):
        gridwit.make_cave(1, 2, wish="impossible", generations=5)


def test_a_large_board_climbs():
    made = gridwit.make_slide((7, 7), at_least=25, generations=400)
    assert gridwit.slide(made.text).cost == made.cost >= 25


def test_a_maker_repeats_none_of_the_puzzles_that_it_is_given():
    assert gridwit.make_cave(1, 3, unlike=["302", "2\n4\n3"]).text == "1 3\n213\n"
    first = gridwit.make_slide(moves=10)
    assert gridwit.make_slide(moves=10, unlike=[first]).text != first.text
    pack = gridwit.make_pack(5, 5, 4, pushes=3)
    assert (
        len(
            {
                made.text
                for made in pack + gridwit.make_pack(5, 5, 4, pushes=3, unlike=pack)
            }
        )
        == 8
    )


def test_options_that_would_do_nothing_are_refused():
    with pytest.raises(ValueError, match="its own walls"):
        gridwit.make_cave(6, 6, unique=True, walls=0.3)
    with pytest.raises(gridwit.InputFault, match="solved already"):
        gridwit.make_slide(moves=0)


def test_a_suite_keeps_the_tests_that_a_limit_lets_it_finish():
    with pytest.warns(RuntimeWarning, match=r"only \d+ of \d+ puzzles"):
        suite = gridwit.make_suite(200, 200, memory_limit=2**20, time_limit=0.2)
    assert suite
    assert all(gridwit.cave(test.text).cost == test.cost for test in suite[:3])
