//! The graph of rooms and halls, and where it narrows to a single hall.

use crate::cave::solver::terrain::Spot;

/// The number of a room or a hall.
pub(super) type RegionId = u32;

pub(super) const NO_REGION: RegionId = RegionId::MAX;

pub(super) struct Region {
    pub is_room: bool,
    pub cells: Vec<Spot>,
    /// A room's halls, or a hall's rooms, ascending.
    pub neighbours: Vec<RegionId>,
    pub rocks: usize,
    /// Whether a rock can be pushed out of it, onto a gate.
    pub leaks: bool,
}

/// What a region is to the ways from the start to the treasure that enter no region twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Unreached,
    /// None of them passes it.
    DeadEnd,
    /// A hall that all of them pass.
    Bottleneck,
    /// It lies in the stretch after that many bottlenecks, not counting the start.
    Within(usize),
}

/// By Hopcroft and Tarjan's depth-first search for cut vertices.
pub(super) fn roles(regions: &[Region], start: RegionId, treasure: RegionId) -> Vec<Role> {
    const UNSEEN: usize = usize::MAX;
    let (start, treasure) = (start as usize, treasure as usize);
    let (mut index, mut low, mut parent) = (
        vec![UNSEEN; regions.len()],
        vec![0; regions.len()],
        vec![start; regions.len()],
    );
    let (mut order, mut path) = (vec![start], vec![(start, regions[start].neighbours.iter())]);
    index[start] = 0;
    while let Some((here, untried)) = path.last_mut() {
        let here = *here;
        match untried.next().map(|&next| next as usize) {
            Some(next) if index[next] == UNSEEN => {
                (index[next], low[next], parent[next]) = (order.len(), order.len(), here);
                order.push(next);
                path.push((next, regions[next].neighbours.iter()));
            }
            Some(next) => low[here] = low[here].min(index[next]),
            None => {
                path.pop();
                low[parent[here]] = low[parent[here]].min(low[here]);
            }
        }
    }
    let mut leads_on = vec![false; regions.len()];
    std::iter::successors(Some(treasure), |&at| (at != start).then(|| parent[at]))
        .for_each(|at| leads_on[at] = true);
    let (mut roles, mut stretch) = (vec![Role::Unreached; regions.len()], vec![0; regions.len()]);
    roles[start] = if regions[start].is_room {
        Role::Within(0)
    } else {
        Role::Bottleneck
    };
    for &region in &order[1..] {
        let above = parent[region];
        let is_cut_off = low[region] >= index[above];
        let follows_bottleneck = is_cut_off && leads_on[region] && !regions[above].is_room;
        stretch[region] = stretch[above] + usize::from(follows_bottleneck && above != start);
        let is_dead = roles[above] == Role::DeadEnd || (is_cut_off && !leads_on[region]);
        roles[region] = if is_dead {
            Role::DeadEnd
        } else {
            Role::Within(stretch[region])
        };
        if follows_bottleneck {
            roles[above] = Role::Bottleneck;
        }
    }
    roles[treasure] = Role::Bottleneck;
    roles
}
