//! The graph of rooms and halls, and the places where it narrows to a single hall.
//!
//! An *area* is a room or a hall; `floor_plan` says what those are. Two areas are neighbours if
//! they touch, and a room touches only halls.

use crate::cave::solver::terrain::Spot;

/// An area's index in its floor plan.
pub(super) type AreaId = u32;

/// The area of a wall.
pub(super) const NO_AREA: AreaId = AreaId::MAX;

/// A room or a hall.
pub(super) struct Area {
    pub is_room: bool,
    pub cells: Vec<Spot>,
    /// A room's halls, or a hall's rooms, in ascending order.
    pub neighbours: Vec<AreaId>,
    pub rock_count: usize,
    /// Whether a rock can be pushed out of it, onto a gate.
    pub leaks: bool,
}

/// What an area is to the *simple paths* from the start to the treasure: those that enter no area
/// twice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathRole {
    /// It is not connected to the start.
    Unreached,
    /// No simple path passes through it.
    DeadEnd,
    /// It is a hall through which every path passes.
    Bottleneck,
    /// It lies in the *stretch* with this number. The bottlenecks cut the paths into stretches,
    /// which are numbered from 0 at the start.
    InStretch(usize),
}

/// The role of each area. The treasure must lie in a hall.
///
/// Bottlenecks and dead ends both come from the graph's cut vertices. Those are found by Hopcroft
/// and Tarjan's depth-first search.
pub(super) fn roles(areas: &[Area], start: AreaId, treasure: AreaId) -> Vec<PathRole> {
    let start = start as usize;
    let treasure = treasure as usize;
    let tree = DepthFirstTree::new(areas, start);

    let mut leads_to_treasure = vec![false; areas.len()];
    let mut on_path = treasure;
    while !leads_to_treasure[on_path] {
        leads_to_treasure[on_path] = true;
        on_path = tree.above[on_path];
    }

    let mut roles = vec![PathRole::Unreached; areas.len()];
    let mut stretches = vec![0; areas.len()];
    roles[start] = if areas[start].is_room {
        PathRole::InStretch(0)
    } else {
        PathRole::Bottleneck
    };
    for &area in &tree.preorder[1..] {
        let above = tree.above[area];
        // Whether every way from the start into this area's subtree passes the area above it.
        let is_cut_off = tree.low_link[area] >= tree.number[above];
        let follows_bottleneck = is_cut_off && leads_to_treasure[area] && !areas[above].is_room;
        let begins_stretch = follows_bottleneck && above != start;
        stretches[area] = stretches[above] + usize::from(begins_stretch);

        let begins_dead_end = is_cut_off && !leads_to_treasure[area];
        roles[area] = if begins_dead_end || roles[above] == PathRole::DeadEnd {
            PathRole::DeadEnd
        } else {
            PathRole::InStretch(stretches[area])
        };
        if follows_bottleneck {
            roles[above] = PathRole::Bottleneck;
        }
    }
    roles[treasure] = PathRole::Bottleneck;
    roles
}

/// A depth-first search tree of the areas that are connected to a root.
struct DepthFirstTree {
    /// The areas in the order in which the search found them.
    preorder: Vec<usize>,
    /// For each area, its index in `preorder`.
    number: Vec<usize>,
    /// For each area, the least `number` that an edge from its subtree leads to.
    low_link: Vec<usize>,
    /// For each area, the one from which it was found. The root and unreached areas have the root.
    above: Vec<usize>,
}

impl DepthFirstTree {
    fn new(areas: &[Area], root: usize) -> Self {
        const UNSEEN: usize = usize::MAX;
        let mut preorder = vec![root];
        let mut number = vec![UNSEEN; areas.len()];
        let mut low_link = vec![0; areas.len()];
        let mut above = vec![root; areas.len()];
        number[root] = 0;

        // Each area on the path comes with its neighbours that are still to be tried.
        let mut path = vec![(root, areas[root].neighbours.iter())];
        while let Some((area, untried)) = path.last_mut() {
            let area = *area;
            match untried.next().map(|&next| next as usize) {
                Some(next) if number[next] == UNSEEN => {
                    number[next] = preorder.len();
                    low_link[next] = preorder.len();
                    above[next] = area;
                    preorder.push(next);
                    path.push((next, areas[next].neighbours.iter()));
                }
                Some(next) => low_link[area] = low_link[area].min(number[next]),
                None => {
                    path.pop();
                    low_link[above[area]] = low_link[above[area]].min(low_link[area]);
                }
            }
        }
        Self {
            preorder,
            number,
            low_link,
            above,
        }
    }
}
