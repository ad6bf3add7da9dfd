//! How one lesson search differs from the others. None of it affects what is true, only how soon it is found.

use crate::cave::Method;

/// Which claim the search works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cave) enum Aim {
    /// That the best plan so far is the cheapest, or, while there is none, that there is no plan.
    Down,
    /// That the lower bound is too few.
    Up,
}

/// Which guess is looked at next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::cave) enum Order {
    /// Breadth first, which finds the general lessons before the special ones. It suits small, crowded maps.
    #[default]
    Oldest,
    /// The one nearest the start by the bound. On a large map most guesses are false for want of witnesses nearby, and
    /// this reaches the witnesses before those guesses breed.
    Earliest,
}

/// Which of the rocks that spoil a plan is put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cave) enum Pick {
    /// The last on its way: near the treasure a barrier has the fewest ways round it.
    Last,
    First,
    /// The one with the most rocks near it that are back already.
    Crowded,
    NearestTreasure,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::cave) struct Style {
    pub aim: Aim,
    pub order: Order,
    /// Varies the guesses.
    pub seed: u32,
    /// Start with the cells this near the treasure; `None` takes the whole map at once.
    pub radius: Option<usize>,
    /// A *frugal* search starts with no rocks, and puts back only those that spoil a plan.
    pub frugal: Option<Pick>,
    /// After this much work a frugal search counts as stuck, and also puts back the rocks whose absence its witnesses
    /// use most. It then waits as long again, and a quarter of all its work more.
    pub patience: Option<u64>,
}

impl Style {
    pub const PLAIN: Self = Self {
        aim: Aim::Down,
        order: Order::Oldest,
        seed: 0,
        radius: None,
        frugal: None,
        patience: None,
    };

    pub fn method(self) -> Method {
        if self.frugal.is_some() {
            Method::FrugalLessons
        } else {
            Method::Lessons
        }
    }
}
