//! Numbers of pushes, extended by "any number" and "never".
//!
//! An *allowance* is the most pushes that a play may have, and a *need* is the fewest that it must
//! have to get somewhere. A place is out of reach if its need is above the allowance. That one
//! comparison also serves for impossible caves, because every number < [`UNLIMITED`] < [`NEVER`].

/// A number of pushes. The file's numbers have 32 bits, so none comes near the two constants.
pub(crate) type Pushes = u64;

/// The allowance of any number of pushes.
pub(crate) const UNLIMITED: Pushes = NEVER - 1;

/// The need that no number of pushes meets.
pub(crate) const NEVER: Pushes = Pushes::MAX;

/// An allowance as the file states it, where a missing number means any number.
pub(crate) fn allowance(stated: Option<u32>) -> Pushes {
    stated.map_or(UNLIMITED, Pushes::from)
}

/// A need as the file states it, where a missing number means never.
pub(crate) fn need(stated: Option<u32>) -> Pushes {
    stated.map_or(NEVER, Pushes::from)
}

/// What is left of an allowance when one push is spent; `None` if it allows no push.
pub(crate) fn less_one_push(allowance: Pushes) -> Option<Pushes> {
    if allowance == UNLIMITED {
        Some(UNLIMITED)
    } else {
        allowance.checked_sub(1)
    }
}
