//! Walls and treasure as planes, with the two kernels of the searches on planes: the flood and the first-entry bound.

use multiversion::multiversion;

use super::{Bit, BitRow, Plane, Push, bit, pushed, tiles};
use crate::cave::solver::first_entry::NEVER;
use crate::cave::{Cave, Tile};

pub(in crate::cave) struct Ground<L, const N: usize> {
    /// The cells that are no wall.
    pub open: Plane<L, N>,
    /// Those that a rock may be pushed to.
    pub landable: Plane<L, N>,
    pub treasure: Bit,
}

impl<L: BitRow, const N: usize> Ground<L, N> {
    pub fn new(cave: &Cave) -> Self {
        let (open, treasure) = (tiles(cave, |tile| tile != Tile::Wall), bit(cave.treasure));
        Self {
            open,
            landable: open - Plane::only(treasure),
            treasure,
        }
    }

    /// The rocks, and the region that an explorer `at` can walk in.
    pub fn position(&self, rocks: Plane<L, N>, at: Bit) -> [Plane<L, N>; 2] {
        [rocks, flood(at, &(self.open - rocks))]
    }

    pub fn pushes(
        &self,
        rocks: Plane<L, N>,
        region: Plane<L, N>,
    ) -> impl Iterator<Item = Push> + use<L, N> {
        let clear = self.landable - rocks;
        let movable = move |direction: usize| {
            rocks & region.shifted(direction) & clear.shifted(direction ^ 2)
        };
        (0..4)
            .flat_map(move |direction| movable(direction).bits().map(move |rock| (rock, direction)))
    }

    pub fn after_each_push(
        &self,
        [rocks, region]: [Plane<L, N>; 2],
    ) -> impl Iterator<Item = [Plane<L, N>; 2]> {
        self.pushes(rocks, region)
            .map(move |push| self.position(pushed(rocks, push), push.0))
    }
}

/// The cells of `ground` that can be walked to from `from`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(in crate::cave) fn flood<L: BitRow, const N: usize>(
    from: Bit,
    ground: &Plane<L, N>,
) -> Plane<L, N> {
    Plane::only(from).flooded(*ground)
}

/// The first-entry bound of the treasure (see `first_entry`) for an explorer `at` among `rocks`, or `cap + 1` if it is
/// larger. With it come the cells entered until then.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(in crate::cave) fn bound<L: BitRow, const N: usize>(
    ground: &Ground<L, N>,
    rocks: &Plane<L, N>,
    at: Bit,
    cap: u32,
) -> (u32, Plane<L, N>) {
    let (rocks, treasure) = (*rocks, Plane::only(ground.treasure));
    let region = Plane::only(at).flooded(ground.open - rocks);
    let floor = ground.open - rocks - region;
    // By the direction of the last step: where chains have walked to, and pushed to.
    let (mut walked, mut pushed, mut entered) = ([Plane::empty(); 4], [Plane::empty(); 4], region);
    // A macro, because the directions must be constants for the planes to stay in registers.
    macro_rules! each_direction {
        ($d:ident, $from:ident, $body:block) => {
            each_direction!($d, $from, $body, 0 1 2 3)
        };
        ($d:ident, $from:ident, $body:block, $($value:literal)*) => {$({
            const $d: usize = $value;
            let $from = walked[$d] | walked[$d ^ 1] | walked[$d ^ 3] | pushed[$d ^ 1] | pushed[$d ^ 3];
            $body
        })*};
    }
    let mut round = 0;
    while !(entered & treasure).any() {
        round += 1;
        if round > cap {
            break;
        }
        let (clear, mut fresh) = (ground.landable - (rocks - entered), [Plane::empty(); 4]);
        each_direction!(D, from, {
            let wished =
                ((from | region).shifted(D) & rocks) | (pushed[D].shifted(D) & (floor | rocks));
            fresh[D] = (wished & clear.shifted(D ^ 2)) - pushed[D];
        });
        let mut news = fresh[0] | fresh[1] | fresh[2] | fresh[3];
        if !news.any() {
            return (NEVER, entered);
        }
        pushed = [
            pushed[0] | fresh[0],
            pushed[1] | fresh[1],
            pushed[2] | fresh[2],
            pushed[3] | fresh[3],
        ];
        while news.any() {
            entered = entered | news;
            news = Plane::empty();
            each_direction!(D, from, {
                let steps = (from.shifted(D) & floor) - walked[D];
                walked[D] = walked[D] | steps;
                news = news | steps;
            });
        }
    }
    (round, entered)
}
