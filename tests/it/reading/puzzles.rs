//! Seeded random puzzles of every job, in the usual marks.

use fastrand::Rng;

/// Rows of cells, each as its mark.
pub type Grid = Vec<Vec<String>>;

/// A job, or for `slide` one of its three kinds of puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PuzzleKind {
    Cave,
    Route,
    Dominoes,
    Cycles,
    Paths,
    Blocks,
    Tiles,
    RushHour,
}

impl PuzzleKind {
    /// The command's arguments for this kind.
    pub fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Cave => &["cave"],
            Self::Route => &["route"],
            Self::Dominoes => &["dominoes"],
            Self::Cycles => &["cycles"],
            Self::Paths => &["paths"],
            Self::Blocks | Self::Tiles => &["slide"],
            Self::RushHour => &["slide", "--rush"],
        }
    }

    pub fn is_slide(self) -> bool {
        matches!(self, Self::Blocks | Self::Tiles | Self::RushHour)
    }
}

/// A board, and for sliding blocks and tiles a goal after it.
pub type Puzzle = Vec<Grid>;

pub fn random(kind: PuzzleKind, rng: &mut Rng) -> Puzzle {
    let size = match (rng.usize(1..=5), rng.usize(2..=6)) {
        // A line of two numbers alone is a size line or a judge's closing `0 0`.
        (1, 2) => (1, 3),
        size => size,
    };
    match kind {
        PuzzleKind::Cave => vec![board(size, &["0", "0", "1", "4"], &["2", "3"], rng)],
        PuzzleKind::Route | PuzzleKind::Paths => {
            vec![board(size, &[".", ".", "#"], &["S", "T"], rng)]
        }
        PuzzleKind::Dominoes | PuzzleKind::Cycles => {
            vec![board(size, &[".", ".", "#"], &["."], rng)]
        }
        PuzzleKind::Blocks => blocks((size.0.max(2), size.1), rng),
        PuzzleKind::Tiles => tiles((rng.usize(2..=4), rng.usize(2..=4)), rng),
        PuzzleKind::RushHour => vec![rush_hour(rng)],
    }
}

/// A board that has each of the marks in `once`, and random ones from `others` elsewhere.
fn board((rows, cols): (usize, usize), others: &[&str], once: &[&str], rng: &mut Rng) -> Grid {
    let mut cells: Vec<String> = once.iter().map(|mark| mark.to_string()).collect();
    cells.resize_with(rows * cols, || others[rng.usize(..others.len())].to_owned());
    rng.shuffle(&mut cells);
    cells.chunks(cols).map(<[String]>::to_vec).collect()
}

/// Numbered tiles, shuffled, and their goal in order.
fn tiles((rows, cols): (usize, usize), rng: &mut Rng) -> Puzzle {
    let mut cells: Vec<String> = (1..rows * cols).map(|tile| tile.to_string()).collect();
    cells.push(".".into());
    let goal = cells.chunks(cols).map(<[String]>::to_vec).collect();
    rng.shuffle(&mut cells);
    vec![cells.chunks(cols).map(<[String]>::to_vec).collect(), goal]
}

fn empty((rows, cols): (usize, usize)) -> Grid {
    vec![vec![".".into(); cols]; rows]
}

/// Puts a rectangle at a random place, if that is empty and another cell stays so.
fn try_to_place(grid: &mut Grid, name: &str, (height, width): (usize, usize), rng: &mut Rng) {
    let top = rng.usize(..=grid.len() - height);
    let left = rng.usize(..=grid[0].len() - width);
    let is_free = grid[top..top + height]
        .iter()
        .all(|row| row[left..left + width].iter().all(|cell| cell == "."));
    let empty_cells = grid.iter().flatten().filter(|cell| *cell == ".").count();
    if is_free && empty_cells > height * width {
        for row in &mut grid[top..top + height] {
            row[left..left + width].fill(name.into());
        }
    }
}

/// Rectangular pieces, with a goal for the one called `A`.
fn blocks(size: (usize, usize), rng: &mut Rng) -> Puzzle {
    let mut start = empty(size);
    let mut goal = empty(size);
    let shape = (rng.usize(1..=2), 1);
    try_to_place(&mut start, "A", shape, rng);
    try_to_place(&mut goal, "A", shape, rng);
    for name in ["B", "C", "D", "E", "F", "G"] {
        try_to_place(&mut start, name, (rng.usize(1..=2), rng.usize(1..=2)), rng);
    }
    vec![start, goal]
}

/// Cars around the red one, `A`, and perhaps a wall.
fn rush_hour(rng: &mut Rng) -> Grid {
    let mut board = empty((6, 6));
    let left = rng.usize(..3);
    board[2][left..left + 2].fill("A".into());
    for name in ["B", "C", "D", "E", "F", "G", "H", "I", "J", "K"] {
        let length = rng.usize(2..=3);
        try_to_place(
            &mut board,
            name,
            if rng.bool() { (length, 1) } else { (1, length) },
            rng,
        );
    }
    if rng.bool() {
        try_to_place(&mut board, "#", (1, 1), rng);
    }
    board
}
