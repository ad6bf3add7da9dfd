//! A graded set of tests for a contest.

use std::ops::RangeInclusive;

use super::shortcuts::Shortcut;
use super::{Made, Recipe, Wish};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::Climb;
use crate::{InputError, Limit, Limits};

/// The smallest holds four rooms, and the largest takes some seconds.
const SIDES: RangeInclusive<usize> = 8..=200;

/// Bred maps are no larger, since a climb gains too slowly beyond.
const BRED_SIDE: usize = 15;

/// Traps are small, so that a wrong solver gives its wrong answer rather than run out of time.
const TRAP_SIDE: usize = 7;

#[derive(Clone, Copy)]
pub(super) enum Test {
    /// Of this size at most.
    Wished((usize, usize), Wish),
    /// For so many generations.
    Bred(usize, Wish, u64),
    /// One cheapest plan of so many pushes, with twists.
    Twisty(u64),
    Dungeon,
    Trap(Shortcut),
}

/// The tests that a plain search answers at once: the rules, the shortcuts, and easy maps.
pub(super) const SMALL_TESTS: [(&str, Test); 20] = [
    ("rules", Test::Wished((1, 2), Wish::AtLeast(0))),
    ("rules", Test::Wished((5, 5), Wish::Exactly(0))),
    ("rules", Test::Wished((1, 8), Wish::Exactly(0))),
    ("rules", Test::Wished((8, 2), Wish::AtLeast(2))),
    ("rules", Test::Wished((2, 8), Wish::Impossible)),
    ("rules", Test::Trap(Shortcut::OffTheMap)),
    ("easy", Test::Wished((5, 5), Wish::Exactly(1))),
    ("easy", Test::Wished((6, 6), Wish::Exactly(3))),
    ("easy", Test::Wished((7, 7), Wish::Exactly(5))),
    ("onto-treasure", Test::Trap(Shortcut::OntoTreasure)),
    ("onto-treasure", Test::Trap(Shortcut::OntoTreasure)),
    ("two-rocks", Test::Trap(Shortcut::TwoRocks)),
    ("two-rocks", Test::Trap(Shortcut::TwoRocks)),
    ("one-way", Test::Trap(Shortcut::OneWay)),
    ("one-way", Test::Trap(Shortcut::OneWay)),
    ("greedy", Test::Trap(Shortcut::Greedy)),
    ("greedy", Test::Trap(Shortcut::Greedy)),
    ("open-space", Test::Trap(Shortcut::LeaveLoneRocks)),
    ("open-space", Test::Trap(Shortcut::DropLoneRocks)),
    ("many-pushes", Test::Twisty(8)),
];

const LARGE_TESTS: [(&str, Test); 9] = [
    ("many-pushes", Test::Bred(8, Wish::MostPushes, 150)),
    ("many-pushes", Test::Bred(10, Wish::MostPushes, 100)),
    ("impossible", Test::Wished((6, 6), Wish::Impossible)),
    ("impossible", Test::Wished((10, 10), Wish::Impossible)),
    (
        "impossible",
        Test::Wished((BRED_SIDE, BRED_SIDE), Wish::Impossible),
    ),
    ("dungeon", Test::Dungeon),
    ("dungeon", Test::Dungeon),
    ("hard", Test::Bred(12, Wish::Hardest, 12)),
    ("hard", Test::Bred(BRED_SIDE, Wish::Hardest, 8)),
];

impl Recipe {
    /// Tests for a contest, from easy to hard, each with the name of its group. Each is made when it is asked for.
    ///
    /// The size is that of the largest, and each of its sides must be from 8 to 200. The wish is not used, and `limits` hold
    /// for each test. No two tests are [alike](Self::unlike). One that a limit keeps from having its group's property comes
    /// as that limit. There is only one map of two cells, so its test is left out if the suite must be unlike it.
    pub fn suite<'a>(
        &'a self,
        limits: &'a Limits,
    ) -> Result<impl ExactSizeIterator<Item = (&'static str, Result<Made, Limit>)> + 'a, InputError>
    {
        if !SIDES.contains(&self.size.0) || !SIDES.contains(&self.size.1) {
            return Err(InputError::new(format!(
                "each side of a suite is from {} to {}",
                SIDES.start(),
                SIDES.end()
            )));
        }
        let tests = [&SMALL_TESTS[..], &LARGE_TESTS]
            .concat()
            .into_iter()
            .enumerate();
        let mut recipe = self.clone();
        Ok(tests
            .skip(usize::from(self.knows_smallest_map(limits)))
            .map(move |(number, (group, test))| {
                let made = recipe.test(number as u64, test, limits);
                (group, recipe.admit(made, limits))
            }))
    }

    /// Whether the first of the [`SMALL_TESTS`] cannot be new.
    pub(super) fn knows_smallest_map(&self, limits: &Limits) -> bool {
        let smallest = "23".parse().expect("it is a cave");
        self.known.contains(&smallest, &Budget::new(limits)) == Ok(true)
    }

    pub(super) fn test(&self, number: u64, test: Test, limits: &Limits) -> Result<Made, Limit> {
        let part = |size, wish| self.part(number, size, wish);
        match test {
            Test::Wished((rows, cols), wish) => {
                match (rows.min(self.size.0), cols.min(self.size.1)) {
                    (1, 1) => part(self.size_within(2), wish).breed(limits),
                    size => part(size, wish).breed(limits),
                }
            }
            Test::Bred(side, wish, generations) => {
                let recipe = part(self.size_within(side), wish);
                Self {
                    climb: Climb {
                        generations: Some(generations),
                        ..recipe.climb
                    },
                    ..recipe
                }
                .breed(limits)
            }
            Test::Twisty(pushes) => {
                part(self.size_within(TRAP_SIDE), Wish::AtLeast(pushes)).design(limits)
            }
            Test::Dungeon => part(self.size, Wish::Any).dungeon(limits),
            Test::Trap(shortcut) => {
                part(self.size_within(TRAP_SIDE), Wish::Any).trap(shortcut, limits)
            }
        }
    }
}
