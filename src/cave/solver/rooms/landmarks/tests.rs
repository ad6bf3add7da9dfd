//! The programme against trying every choice, on small random networks.

use fastrand::Rng;

use super::network::Network;
use super::programme::{self, Node};
use crate::Limits;
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::rooms::areas::AreaId;
use crate::runtime::budget::Budget;

/// Hall 0 has the start, and the last hall the treasure. An opening mostly leads on from earlier
/// halls, so that the treasure is far away and can often be reached.
fn random_network(rng: &mut Rng) -> Network {
    let halls = rng.u32(4..9);
    let rooms = rng.u32(6..12);
    let mut network = Network::new((halls + rooms) as usize, 0, halls - 1);
    for room in halls..halls + rooms {
        for _ in 0..rng.u32(1..3) {
            network.add_history(room, rng.u32(0..5));
            let count = rng.usize(1..3);
            for hall in rng.choose_multiple(1..halls, count) {
                let end = if rng.u8(..5) == 0 { halls } else { hall };
                let others: Vec<AreaId> = (0..end).filter(|&other| other != hall).collect();
                let count = rng.usize(1..4);
                network.add_opening(rng.choose_multiple(others, count), hall);
            }
        }
    }
    network
}

/// The fewest pushes of any choice that extends `is_chosen`, which settles the earlier histories.
fn fewest_pushes(network: &Network, is_chosen: &mut Vec<bool>) -> u32 {
    let Some(next) = network.histories.get(is_chosen.len()) else {
        return if enters_treasure(network, is_chosen) {
            0
        } else {
            NEVER
        };
    };
    let mut earlier = network.histories.iter().zip(is_chosen.iter());
    let is_room_used = earlier.any(|(history, &is_chosen)| is_chosen && history.room == next.room);
    let mut fewest = NEVER;
    for takes_it in [false, !is_room_used] {
        is_chosen.push(takes_it);
        let own = if takes_it { next.pushes } else { 0 };
        fewest = fewest.min(fewest_pushes(network, is_chosen).saturating_add(own));
        is_chosen.pop();
        if is_room_used {
            break;
        }
    }
    fewest
}

fn enters_treasure(network: &Network, is_chosen: &[bool]) -> bool {
    let mut entered = vec![network.start];
    while let Some(opening) = network.openings.iter().find(|opening| {
        is_chosen[opening.history as usize]
            && !entered.contains(&opening.hall)
            && opening
                .prerequisites
                .iter()
                .all(|hall| entered.contains(hall))
    }) {
        entered.push(opening.hall);
    }
    entered.contains(&network.treasure)
}

#[test]
fn the_programme_is_never_above_the_best_choice_and_nearly_always_finds_it() {
    const NETWORKS: u64 = 1500;
    let limits = Limits::default();
    let budget = Budget::new(&limits);
    let mut exact = 0;
    let mut with_splits = 0;
    for seed in 0..NETWORKS {
        let network = random_network(&mut Rng::with_seed(seed));
        let expected = fewest_pushes(&network, &mut Vec::new());
        let solution = programme::solve(&network, &[], NEVER, u64::MAX, 1, &budget).unwrap();
        assert!(solution.bound <= expected, "seed {seed}");

        let mut pushes = NEVER;
        if let Some(choice) = &solution.choice {
            let all = 0..network.histories.len() as u32;
            let is_chosen: Vec<bool> = all.map(|id| choice.contains(&id)).collect();
            assert!(enters_treasure(&network, &is_chosen), "seed {seed}");
            pushes = choice
                .iter()
                .map(|&id| network.histories[id as usize].pushes)
                .sum();
        }
        assert!(pushes >= expected, "seed {seed}");
        exact += u64::from(solution.bound == pushes);
        with_splits += u64::from(matches!(solution.cases[0], Node::Split(_)));
    }
    assert!(
        exact >= NETWORKS * 95 / 100 && with_splits >= 5,
        "{exact} {with_splits}"
    );
}
