//! The worked examples in the solver's module comments. If one of these tests has to change, so
//! does that comment.

use super::*;
use crate::cave::solver::rooms::Granularity;

/// The map in `first_entry`, `lessons::prover`, `lessons::witnesses` and `barriers`. Its cells a1
/// to d1 have the numbers 0 to 3, and b2 and c2 have 5 and 6.
fn rock_in_the_way() -> Cave {
    "2403\n1001".parse().unwrap()
}

/// The map in `rooms::arrivals`, `rooms::floor_plan` and `rooms::junction`.
fn crossing_and_junction() -> Cave {
    "11131\n04000\n21110\n04010\n10000".parse().unwrap()
}

#[test]
fn the_bound_forgets_where_a_rock_has_gone() {
    let rows: Vec<String> = rock_in_the_way().text_rows().collect();
    let needs = gridwit_proof::first_entry_bound(&rows).unwrap();
    assert_eq!(needs[..4], [Some(0), Some(1), Some(1), Some(1)]);
    assert_eq!(needs[4..], [None, Some(1), Some(1), None]);
    assert_eq!(fewest_pushes(&rock_in_the_way()), None);
}

#[test]
fn the_prover_ends_with_five_lessons() {
    let (Ok(None), Argument::Lessons(proof)) = solve_alone(&rock_in_the_way(), PLAIN_LESSONS)
    else {
        panic!("the lessons show that there is no plan");
    };
    // The proof has them in the order A, B, D, C, E.
    let lessons: Vec<_> = proof
        .lessons
        .iter()
        .map(|lesson| {
            (
                lesson.free.clone(),
                lesson.zone.is_some(),
                lesson.leans_on.clone(),
            )
        })
        .collect();
    let expected = [
        (vec![3], true, vec![1]),
        (vec![2], true, vec![0, 2, 3]),
        (vec![6, 2], true, vec![0, 3, 4]),
        (vec![2, 1], false, vec![1]),
        (vec![5, 2], true, vec![2, 3]),
    ];
    assert_eq!(lessons, expected);
}

#[test]
fn the_barrier_search_ends_with_two_barriers() {
    let conclusion = solve_alone(&rock_in_the_way(), SingleSearch::Barriers);
    let (Ok(None), Argument::Barriers(proof)) = conclusion else {
        panic!("the barriers show that there is no plan");
    };
    let barriers: Vec<_> = proof
        .into_iter()
        .map(|barrier| (barrier.rocks, barrier.leads_to))
        .collect();
    assert_eq!(barriers, [(vec![1], Some(vec![1])), (vec![2], None)]);
}

#[test]
fn the_route_through_the_crossing_reaches_the_treasure_first() {
    let granularity = Granularity {
        most_rocks_solved_whole: 0,
        ..Granularity::USUAL
    };
    let conclusion = rooms::solve_by_rooms(&crossing_and_junction(), granularity);
    let Some((Ok(Some(1)), Argument::Rooms(proof))) = conclusion else {
        panic!("the rooms show that one push is needed and enough");
    };
    // The halls T and M are named by their cells d1 and e3, and the room C by a4.
    let arrivals: Vec<_> = proof
        .arrivals
        .iter()
        .map(|arrival| (arrival.hall, arrival.pushes))
        .collect();
    assert_eq!(arrivals, [(3, Some(1)), (14, Some(1))]);
    let crossed: Vec<_> = proof
        .crossings
        .iter()
        .map(|crossing| crossing.room)
        .collect();
    assert_eq!(crossed, [15]);
}

#[test]
fn a_branching_stretch_with_few_rocks_becomes_one_room() {
    assert!(rooms::solve_by_rooms(&crossing_and_junction(), Granularity::USUAL).is_none());
}
