//! A map's walls and treasure as planes, and the two functions in which the searches on planes
//! spend their time: the flood and the first-entry bound.
//!
//! Both are compiled once for each of several instruction sets, and the best that the processor has
//! is chosen at run time.

use multiversion::multiversion;

use super::{Bit, Plane, Push, bit, pushed, tiles};
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::terrain::opposite;
use crate::cave::{Cave, Tile};
use crate::grid::BitRow;

/// The parts of a map that never change.
pub(in crate::cave) struct TerrainPlanes<Row, const SIDE: usize> {
    /// The cells that are not walls.
    pub open: Plane<Row, SIDE>,
    /// The cells that a rock may be pushed to: the open ones, but for the treasure.
    pub landable: Plane<Row, SIDE>,
    pub treasure: Bit,
}

impl<Row: BitRow, const SIDE: usize> TerrainPlanes<Row, SIDE> {
    /// The map must have at most `SIDE` rows and columns.
    pub fn new(cave: &Cave) -> Self {
        let open = tiles(cave, |tile| tile != Tile::Wall);
        let treasure = bit(cave.treasure);
        Self {
            open,
            landable: open - Plane::only(treasure),
            treasure,
        }
    }

    /// A position, as its rocks and the region in which the explorer can walk. Two positions that
    /// differ only by a walk come out equal.
    pub fn position(&self, rocks: Plane<Row, SIDE>, explorer: Bit) -> [Plane<Row, SIDE>; 2] {
        [rocks, flood(explorer, &(self.open - rocks))]
    }

    /// The legal pushes from a region, by direction and then in reading order.
    pub fn pushes(
        &self,
        rocks: Plane<Row, SIDE>,
        region: Plane<Row, SIDE>,
    ) -> impl Iterator<Item = Push> + use<Row, SIDE> {
        let free_landings = self.landable - rocks;
        (0..4).flat_map(move |direction| {
            let movable =
                rocks & region.shifted(direction) & free_landings.shifted(opposite(direction));
            movable.bits().map(move |rock| (rock, direction))
        })
    }

    /// The position after each of [`Self::pushes`].
    pub fn after_each_push(
        &self,
        [rocks, region]: [Plane<Row, SIDE>; 2],
    ) -> impl Iterator<Item = [Plane<Row, SIDE>; 2]> {
        self.pushes(rocks, region)
            .map(move |push @ (rock, _)| self.position(pushed(rocks, push), rock))
    }
}

/// The cells that can be walked to from `from`, over the cells of `passable`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(in crate::cave::solver) fn flood<Row: BitRow, const SIDE: usize>(
    from: Bit,
    passable: &Plane<Row, SIDE>,
) -> Plane<Row, SIDE> {
    Plane::only(from).flooded(*passable)
}

/// The result of [`bound`].
pub(in crate::cave) struct FirstEntryBound<Row, const SIDE: usize> {
    /// The treasure's need. If that is above the cap, this is `cap + 1` or [`NEVER`].
    pub need: u32,
    /// The cells that the chains had entered when the work stopped.
    pub entered: Plane<Row, SIDE>,
}

/// The first-entry bound of the treasure, for an explorer among `rocks`. It stops after `cap`
/// rounds. The module `first_entry` explains the bound and its chains. Here all the chains that
/// make the same kind of move advance at once.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(in crate::cave) fn bound<Row: BitRow, const SIDE: usize>(
    ground: &TerrainPlanes<Row, SIDE>,
    rocks: &Plane<Row, SIDE>,
    explorer: Bit,
    cap: u32,
) -> FirstEntryBound<Row, SIDE> {
    let rocks = *rocks;
    let treasure = Plane::only(ground.treasure);
    let region = Plane::only(explorer).flooded(ground.open - rocks);
    // No chain needs to come back to the region, so that is left out.
    let floor = ground.open - rocks - region;

    // For each direction, the cells that a chain has entered in it by a walk, and by a push.
    let mut walked = [Plane::empty(); 4];
    let mut pushed = [Plane::empty(); 4];
    let mut entered = region;

    // Runs the body for each direction. `$from` is the set of cells from which a chain can go that
    // way without pushing a rock again: after a walk it may do anything but turn back, and after a
    // push it must turn. A direction XOR 1 or 3 is at a right angle to it.
    //
    // This is a macro because the planes stay in registers only if the directions are constants.
    macro_rules! for_each_direction {
        ($direction:ident, $from:ident, $body:block) => {
            for_each_direction!($direction, $from, $body, 0 1 2 3)
        };
        ($direction:ident, $from:ident, $body:block, $($value:literal)*) => {$({
            const $direction: usize = $value;
            let $from = walked[$direction]
                | walked[$direction ^ 1]
                | walked[$direction ^ 3]
                | pushed[$direction ^ 1]
                | pushed[$direction ^ 3];
            $body
        })*};
    }

    let mut round = 0;
    while !(entered & treasure).any() {
        round += 1;
        if round > cap {
            break;
        }

        // Make one more push wherever one is possible: into a rock, or straight on after a push.
        let free_landings = ground.landable - (rocks - entered);
        let mut new_pushes = [Plane::empty(); 4];
        for_each_direction!(DIRECTION, from, {
            let into_rock = (from | region).shifted(DIRECTION) & rocks;
            let straight_on = pushed[DIRECTION].shifted(DIRECTION) & (floor | rocks);
            let can_land = free_landings.shifted(opposite(DIRECTION));
            new_pushes[DIRECTION] = ((into_rock | straight_on) & can_land) - pushed[DIRECTION];
        });
        let mut frontier = new_pushes[0] | new_pushes[1] | new_pushes[2] | new_pushes[3];
        if !frontier.any() {
            return FirstEntryBound {
                need: NEVER,
                entered,
            };
        }
        pushed = [
            pushed[0] | new_pushes[0],
            pushed[1] | new_pushes[1],
            pushed[2] | new_pushes[2],
            pushed[3] | new_pushes[3],
        ];

        // Walk on from there as far as possible.
        while frontier.any() {
            entered = entered | frontier;
            frontier = Plane::empty();
            for_each_direction!(DIRECTION, from, {
                let new_walks = (from.shifted(DIRECTION) & floor) - walked[DIRECTION];
                walked[DIRECTION] = walked[DIRECTION] | new_walks;
                frontier = frontier | new_walks;
            });
        }
    }
    FirstEntryBound {
        need: round,
        entered,
    }
}
