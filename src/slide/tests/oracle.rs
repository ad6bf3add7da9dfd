//! An oracle that shares no code with the solver: it slides letters about on a grid of bytes.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use crate::slide::{Metric, Puzzle};

/// The oracle gives up on a puzzle that has this many positions.
const MOST_POSITIONS: usize = 700;

/// The rows of a board one after the other. Each ends in a wall, and there is a row of wall above
/// and below, so that a step needs no test of the bounds.
pub(super) type LetterGrid = Vec<u8>;

/// A puzzle whose pieces are capital letters. Its goal may have one `?`, for any piece of a shape.
pub(super) struct LetterPuzzle {
    /// The length of a row, with its wall.
    stride: usize,
    pub start: LetterGrid,
    goal: LetterGrid,
}

impl LetterPuzzle {
    /// The grid after a piece has moved by `offset` cells, unless something is in its way.
    fn after_step(grid: &LetterGrid, name: u8, offset: isize) -> Option<LetterGrid> {
        let mut next: LetterGrid = grid
            .iter()
            .map(|&cell| if cell == name { b'.' } else { cell })
            .collect();
        for index in (0..grid.len()).filter(|&index| grid[index] == name) {
            let cell = &mut next[index.wrapping_add_signed(offset)];
            if *cell != b'.' {
                return None;
            }
            *cell = name;
        }
        Some(next)
    }

    /// The grids one move away, some more than once.
    fn neighbours(&self, grid: &LetterGrid, metric: Metric) -> Vec<LetterGrid> {
        let offsets = [1, -1, self.stride as isize, -(self.stride as isize)];
        let mut neighbours = Vec::new();
        for name in (b'A'..=b'Z').filter(|name| grid.contains(name)) {
            for first_offset in offsets {
                let further_offsets = match metric {
                    Metric::Moves => &offsets[..],
                    Metric::Slides => &[first_offset],
                    Metric::Steps => &[],
                };
                let mut reached = Vec::from_iter(Self::after_step(grid, name, first_offset));
                let mut index = 0;
                while index < reached.len() {
                    for &offset in further_offsets {
                        if let Some(next) = Self::after_step(&reached[index], name, offset)
                            && !reached.contains(&next)
                        {
                            reached.push(next);
                        }
                    }
                    index += 1;
                }
                neighbours.extend(reached);
            }
        }
        neighbours
    }

    /// Renames the pieces that the goal does not name, in reading order. Grids that differ only by
    /// a swap of equal pieces become the same.
    fn canonical(&self, grid: &LetterGrid) -> LetterGrid {
        let mut names_seen: Vec<u8> = Vec::new();
        let rename = |&cell: &u8| {
            if !cell.is_ascii_uppercase() || self.goal.contains(&cell) {
                return cell;
            }
            if !names_seen.contains(&cell) {
                names_seen.push(cell);
            }
            b'a' + names_seen.iter().position(|&name| name == cell).unwrap() as u8
        };
        grid.iter().map(rename).collect()
    }

    pub fn is_goal(&self, grid: &LetterGrid) -> bool {
        // Whatever is on the first `?` must be a piece, and cover exactly the cells with a `?`.
        let first_wildcard = self.goal.iter().position(|&cell| cell == b'?');
        let stand_in = first_wildcard.map(|index| grid[index]);
        let fits = |(&cell, &wanted): (&u8, &u8)| {
            (wanted == b'?') == (Some(cell) == stand_in)
                && (!wanted.is_ascii_uppercase() || cell == wanted)
        };
        stand_in.is_none_or(|name| name.is_ascii_uppercase())
            && grid.iter().zip(&self.goal).all(fits)
    }

    /// Every position that can be reached from `sources`, with its distance from the nearest one.
    /// Returns `None` if they are too many.
    pub fn distances(
        &self,
        sources: Vec<LetterGrid>,
        metric: Metric,
    ) -> Option<Vec<(LetterGrid, u64)>> {
        let mut queue: VecDeque<_> = sources.into_iter().map(|grid| (grid, 0)).collect();
        let mut found = HashMap::new();
        while let Some((grid, distance)) = queue.pop_front() {
            let key = self.canonical(&grid);
            if found.contains_key(&key) {
                continue;
            }
            for next in self.neighbours(&grid, metric) {
                queue.push_back((next, distance + 1));
            }
            found.insert(key, (grid, distance));
            if found.len() >= MOST_POSITIONS {
                return None;
            }
        }
        Some(found.into_values().collect())
    }

    /// The same puzzle, as the library reads it from text.
    pub fn to_puzzle(&self) -> Puzzle {
        let text = format!(
            "{}\n{}",
            self.text_of(&self.start),
            self.text_of(&self.goal)
        );
        text.parse().unwrap()
    }

    fn text_of(&self, grid: &LetterGrid) -> String {
        let mut text = String::new();
        for row in grid[self.stride..grid.len() - self.stride].chunks(self.stride) {
            text += &String::from_utf8_lossy(&row[..self.stride - 1]);
            text += "\n";
        }
        text
    }

    /// A crowded board of one of these sizes, perhaps with a wall. The goal has a random place for
    /// the first piece, and now and then for others.
    pub fn random(rng: &mut Rng, sizes: &[(usize, usize)]) -> Self {
        let (rows, cols) = sizes[rng.usize(..sizes.len())];
        let stride = cols + 1;
        let is_frame =
            |index: usize| index % stride == cols || [0, rows + 1].contains(&(index / stride));
        let mut board: LetterGrid = (0..(rows + 2) * stride)
            .map(|index| if is_frame(index) { b'#' } else { b'.' })
            .collect();
        if rng.u8(..3) == 0 {
            board[stride + rng.usize(..rows * stride)] = b'#';
        }
        let shapes: [&[usize]; 7] = [
            &[0],
            &[0],
            &[0, 1],
            &[0, stride],
            &[0, 1, stride],
            &[0, 1, stride + 1],
            &[0, 1, stride, stride + 1],
        ];

        let mut start = board.clone();
        let mut goal = board;
        let fewest_empty_cells = rng.usize(1..=4);
        for name in b'A'..=b'P' {
            let shape = shapes[rng.usize(..shapes.len())];
            let empty_cells = start.iter().filter(|&&cell| cell == b'.').count();
            if empty_cells < fewest_empty_cells + shape.len()
                || !put_anywhere(&mut start, shape, name, rng)
            {
                continue;
            }
            let is_goal_empty = goal.iter().all(|cell| b".#".contains(cell));
            if is_goal_empty || rng.u8(..8) == 0 {
                let is_wildcard = rng.u8(..3) == 0 && !goal.contains(&b'?');
                put_anywhere(&mut goal, shape, if is_wildcard { b'?' } else { name }, rng);
            }
        }
        Self {
            stride,
            start,
            goal,
        }
    }
}

/// Puts a piece, given by the offsets of its cells, on random empty cells. Says whether it fitted.
fn put_anywhere(grid: &mut LetterGrid, shape: &[usize], name: u8, rng: &mut Rng) -> bool {
    let fits = |&anchor: &usize| {
        let mut cells = shape.iter().map(|offset| grid.get(anchor + offset));
        cells.all(|cell| cell == Some(&b'.'))
    };
    let anchors: Vec<usize> = (0..grid.len()).filter(fits).collect();
    let Some(anchor) = rng.choice(anchors) else {
        return false;
    };
    for offset in shape {
        grid[anchor + offset] = name;
    }
    true
}
