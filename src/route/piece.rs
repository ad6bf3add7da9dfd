//! The pieces and their moves.

use std::fmt;
use std::str::FromStr;

use crate::InputError;

/// How a piece moves. It parses from `king`, `knight`, `wazir`, or `A,B` for a leaper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    short: u16,
    long: u16,
    /// A king is a 1,1-leaper that also moves as a wazir.
    is_king: bool,
}

impl Piece {
    /// One cell in any of eight directions.
    pub const KING: Self = Self {
        short: 1,
        long: 1,
        is_king: true,
    };
    /// The 1,2-leaper.
    pub const KNIGHT: Self = Self {
        short: 1,
        long: 2,
        is_king: false,
    };
    /// One cell up, down, left or right.
    pub const WAZIR: Self = Self {
        short: 0,
        long: 1,
        is_king: false,
    };

    const NAMES: [(&str, Self); 3] = [
        ("king", Self::KING),
        ("knight", Self::KNIGHT),
        ("wazir", Self::WAZIR),
    ];

    /// The piece that jumps `a` cells along one axis and `b` along the other. They may not both be 0.
    pub fn leaper(a: u16, b: u16) -> Result<Self, InputError> {
        if (a, b) == (0, 0) {
            return Err(InputError::new("a 0,0-leaper does not move"));
        }
        Ok(Self {
            short: a.min(b),
            long: a.max(b),
            is_king: false,
        })
    }

    /// Whether one move spans that many rows and columns.
    #[inline]
    pub(super) fn spans(self, rows: usize, cols: usize) -> bool {
        let (short, long) = (rows.min(cols), rows.max(cols));
        long == usize::from(self.long) && (self.is_king || short == usize::from(self.short))
    }

    pub(super) fn moves(self) -> Vec<(isize, isize)> {
        let (short, long) = (self.short as isize, self.long as isize);
        let mut moves = vec![(short, long), (long, short)];
        moves.extend(
            self.is_king
                .then_some([(0, 1), (1, 0)])
                .into_iter()
                .flatten(),
        );
        let mut moves: Vec<_> = moves
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b)])
            .collect();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// No more than the moves needed to span that much on an open board, and changed by at most 1 by a move.
    #[inline]
    pub(super) fn at_least(self, rows: u32, cols: u32) -> u32 {
        let (long, stride) = (
            u32::from(self.long),
            u32::from(self.short) + u32::from(self.long),
        );
        let moves = rows
            .max(cols)
            .div_ceil(long)
            .max((rows + cols).div_ceil(stride));
        match (rows.min(cols), rows.max(cols)) {
            // With these two, the formula is the knight's true distance on an endless board.
            (0, 1) if self == Self::KNIGHT => 3,
            (2, 2) if self == Self::KNIGHT => 4,
            // With an odd stride, every move changes the cell's colour.
            _ => moves + (stride & (moves + rows + cols) & 1),
        }
    }
}

impl FromStr for Piece {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some(&(_, piece)) = Self::NAMES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
        {
            return Ok(piece);
        }
        let leaps = text
            .split_once(',')
            .and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        let (a, b) = leaps.ok_or_else(|| {
            InputError::new("expected king, knight, wazir, or a leaper A,B with leaps up to 65535")
        })?;
        Self::leaper(a, b)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMES.iter().find(|(_, piece)| piece == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{},{}", self.short, self.long),
        }
    }
}
