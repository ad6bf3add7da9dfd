//! Castles: a lattice of hard rooms above a row of locks, each of which opens only from two sides.
//!
//! The rooms of a row lie between *trunks*, which are upright corridors that sometimes go on to the
//! next row. Below the last row, every trunk leads to a keyhole.

use fastrand::Rng;
use gridwit::cave::{Cave, Position, Tile};
use gridwit::{Cell, Verdict};

use crate::cave_maps::{EXPLORER, FLOOR, ROCK, ROOM_SIDE, TREASURE, WALL, copy_room, rooms};
use crate::harness::one_thread;

/// A room with its wall below, and with the bent corridors that keep its rocks from the trunks.
const ROW_PITCH: usize = ROOM_SIDE + 1;
const COL_PITCH: usize = ROOM_SIDE + 7;

/// The row, counted from a room's top, in which its corridors meet the trunks.
const CORRIDOR_ROW: usize = 3;

/// The rows below the last rooms.
const LOCK_ROWS: usize = 5;

/// A trunk goes on downwards in one row of this many. In each row one trunk surely does, so
/// that the castle holds together.
const ROWS_PER_LINK: u8 = 4;

struct Digits(Vec<Vec<u8>>);

impl Digits {
    fn walls(rows: usize, cols: usize) -> Self {
        Self(vec![vec![WALL; cols]; rows])
    }

    /// Digs straight corridors from each place to the next. The places count from `origin`.
    fn dig(&mut self, origin: Cell, places: &[(usize, usize)]) {
        for pair in places.windows(2) {
            let [(row, col), (next_row, next_col)] = [pair[0], pair[1]];
            for row in row.min(next_row)..=row.max(next_row) {
                for col in col.min(next_col)..=col.max(next_col) {
                    self.0[origin.row + row][origin.col + col] = FLOOR;
                }
            }
        }
    }

    /// Places a room and its corridors. `origin` is in the room's top row, on its left trunk.
    fn add_room(&mut self, origin: Cell, room: &Cave) {
        let bottom = ROOM_SIDE - 1;
        let right = ROOM_SIDE + 4;
        copy_room(&mut self.0, room, Cell::new(origin.row, origin.col + 4));
        self.dig(
            origin,
            &[
                (CORRIDOR_ROW, 0),
                (CORRIDOR_ROW, 2),
                (bottom, 2),
                (bottom, 3),
            ],
        );
        self.dig(
            origin,
            &[
                (0, right),
                (0, right + 1),
                (CORRIDOR_ROW, right + 1),
                (CORRIDOR_ROW, COL_PITCH),
            ],
        );
    }
}

/// Whether the explorer can come back through a room after crossing it, whichever way it goes. The
/// solver's bound takes that for granted, so a castle of other rooms may end in `?`.
fn stays_open(room: &Cave) -> bool {
    let left = Cell::new(CORRIDOR_ROW, 0);
    let right = Cell::new(CORRIDOR_ROW, COL_PITCH);
    let with_ends = |mut digits: Vec<Vec<u8>>, start: Cell, treasure: Cell| {
        digits[start.row][start.col] = EXPLORER;
        digits[treasure.row][treasure.col] = TREASURE;
        Cave::from_rows(&digits).unwrap()
    };
    let mut alone = Digits::walls(ROOM_SIDE, COL_PITCH + 1);
    alone.add_room(Cell::new(0, 0), room);

    [(left, right), (right, left)]
        .into_iter()
        .all(|(near, far)| {
            let cave = with_ends(alone.0.clone(), near, far);
            let Verdict::Solved { plan, .. } = cave.solve(&one_thread()).verdict else {
                return false;
            };
            let mut position = Position::new(&cave);
            for (direction, _) in plan.steps() {
                position.play(direction).unwrap();
            }
            let mut afterwards = alone.0.clone();
            for (row, digits) in afterwards.iter_mut().enumerate() {
                for (col, digit) in digits.iter_mut().enumerate() {
                    *digit = match position.tile(Cell::new(row, col)) {
                        Some(Tile::Wall) => WALL,
                        Some(Tile::Rock) => ROCK,
                        _ => FLOOR,
                    };
                }
            }
            with_ends(afterwards, far, near).solve(&one_thread()).cost() == Some(0)
        })
}

/// A castle of so many rooms, which are all different. It has a lock for each column of rooms.
pub fn castle(rooms_down: usize, rooms_across: usize) -> Cave {
    let mut rng = Rng::with_seed(0);
    let mut rooms = rooms().filter(stays_open);
    let mut digits = Digits::walls(
        rooms_down * ROW_PITCH + LOCK_ROWS,
        rooms_across * COL_PITCH + 1,
    );
    for row in 0..rooms_down {
        let origin = |col: usize| Cell::new(row * ROW_PITCH, col * COL_PITCH);
        for col in 0..rooms_across {
            digits.add_room(origin(col), &rooms.next().unwrap());
        }
        let sure_link = rng.usize(..=rooms_across);
        for col in 0..=rooms_across {
            if row + 1 == rooms_down {
                digits.dig(origin(col), &[(CORRIDOR_ROW, 0), (ROW_PITCH, 0)]);
            } else if col == sure_link || rng.u8(..ROWS_PER_LINK) == 0 {
                digits.dig(
                    origin(col),
                    &[(CORRIDOR_ROW, 0), (ROW_PITCH + CORRIDOR_ROW, 0)],
                );
            }
        }
    }

    // Each lock's right keyhole is a trunk. Its left one is reached from the lock before.
    let origin = Cell::new(rooms_down * ROW_PITCH, 0);
    let mut way_in = (0, 0);
    for right in (1..=rooms_across).map(|col| col * COL_PITCH) {
        let riser = right - 4;
        digits.dig(
            origin,
            &[way_in, (way_in.0, riser), (0, riser), (0, right - 2)],
        );
        digits.dig(origin, &[(2, right - 2), (2, right)]);
        way_in = (4, right - 1);
        digits.dig(origin, &[(2, right - 1), way_in]);
        digits.0[origin.row + 1][right - 2..=right].fill(ROCK);
    }
    digits.0[origin.row + way_in.0][way_in.1] = TREASURE;
    digits.0[CORRIDOR_ROW][rooms_across / 2 * COL_PITCH] = EXPLORER;
    Cave::from_rows(&digits.0).unwrap()
}
