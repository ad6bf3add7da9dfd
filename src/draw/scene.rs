//! A picture in units of cells: a ground of coloured squares, and marks in SVG on top of it.

use std::fmt::Write;

use svg::Node;
use svg::node::element::{Circle, Group, Path, Text};

use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// A puzzle with its solution, if it has one.
pub(super) trait Subject {
    /// The whole solution at a glance.
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit>;

    /// How many moves the solution has.
    fn moves(&self) -> usize {
        0
    }

    /// The board after that many moves.
    fn frame(&self, _moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        self.summary(budget)
    }

    /// The puzzle as it is set.
    fn unsolved(&self, budget: &Budget) -> Result<Scene, Limit> {
        self.frame(0, budget)
    }
}

/// An index into [`PALETTE`].
pub(super) type Shade = u8;

pub(super) const FLOOR: Shade = 0;
pub(super) const WALL: Shade = 1;
pub(super) const STONE: Shade = 2;
/// The first of [`DEPTHS`] ever darker shades.
pub(super) const NEAR: Shade = 3;
pub(super) const DEPTHS: u8 = 8;
/// A way or a reason on a board too large for marks.
pub(super) const CHOSEN: Shade = NEAR + DEPTHS;
/// The first of the four [`DOMINO_COLOURS`].
pub(super) const DOMINOES: Shade = CHOSEN + 1;

pub(super) const PALETTE: [[u8; 3]; 16] = [
    [0xFA, 0xF6, 0xEE],
    [0x2F, 0x36, 0x45],
    [0xA8, 0x9F, 0x91],
    [0xEA, 0xF3, 0xFA],
    [0xDA, 0xEA, 0xF6],
    [0xC9, 0xE0, 0xF2],
    [0xB7, 0xD6, 0xED],
    [0xA4, 0xCB, 0xE8],
    [0x91, 0xC0, 0xE3],
    [0x7E, 0xB5, 0xDD],
    [0x6B, 0xA9, 0xD7],
    [0xC8, 0x41, 0x0B],
    [0x0B, 0x62, 0xA4],
    [0xA4, 0xCB, 0xE8],
    [0xF5, 0xB9, 0x21],
    [0xC8, 0x41, 0x0B],
];

pub(super) const INK: &str = "#2f3645";
pub(super) const PAPER: &str = "#faf6ee";
pub(super) const BLUE: &str = "#0b62a4";
pub(super) const SKY: &str = "#a4cbe8";
pub(super) const GOLD: &str = "#f5b921";
pub(super) const RED: &str = "#c8410b";
pub(super) const GREY: &str = "#a89f91";
/// Two for lying dominoes and two for standing ones.
pub(super) const DOMINO_COLOURS: [&str; 4] = [BLUE, SKY, GOLD, RED];

/// Up to this many cells, each is drawn as a shape. Beyond, the ground is a bitmap and only the solution is drawn.
const MOST_DETAILED: usize = 10_000;
pub(super) const LARGEST_GROUND: usize = 1200;

/// The longest side in pixels that a scale can ask for.
const LARGEST_SCALED: usize = 8_000;

/// A line with more turns than this would be a blot that takes seconds to draw, so its cells are shaded instead.
const MOST_TURNS: usize = 5_000;

/// Strokes in a box 4 wide and 8 high. Numbers are drawn so, to need no font.
const DIGITS: [&str; 10] = [
    "M0 2a2 2 0 0 1 4 0v4a2 2 0 0 1-4 0z",
    "M.7 1.5L2.5 0v8",
    "M0 2a2 2 0 1 1 3.6 1.2L0 8h4",
    "M.2 0h3.6L1.7 3.3a2.35 2.35 0 1 1-1.7 4",
    "M3 8V0L0 5.6h4.3",
    "M3.7 0H.6L.3 3.5a2.4 2.4 0 1 1-.3 3.7",
    "M3 0L.3 4.9a2.05 2.05 0 1 0 .1-.1",
    "M0 0h4L1.3 8",
    "M2 3.6a1.8 1.8 0 1 1 .01 0a2.2 2.2 0 1 1-.01 0",
    "M1 8l2.7-4.9a2.05 2.05 0 1 0-.1 .1",
];

pub(super) struct Scene {
    pub size: (usize, usize),
    /// Rows and columns of the ground, which on a huge board has one square for several cells.
    pub ground_size: (usize, usize),
    pub ground: Vec<Shade>,
    /// The size of a mark, in cells: more than 1 where a cell would be too small to see.
    unit: f64,
    pub marks: Group,
    pub names: Vec<Name>,
    pub is_chequered: bool,
    /// Pixels to a cell.
    pub scale: Option<u32>,
    /// Those that can be written into their cells.
    pub distances: Vec<(Cell, u64)>,
}

/// The name of a block. Its lengths are in hundredths of a cell.
pub(super) struct Name {
    pub cell: Cell,
    pub text: String,
    pub size: usize,
}

impl Name {
    /// How far below the middle of its cell it stands.
    pub fn baseline(&self) -> usize {
        self.size * 35 / 100
    }
}

/// XML cannot hold these characters, not even escaped.
pub(super) fn as_xml_text(text: &str) -> String {
    text.replace(
        |ch: char| ch.is_control() || matches!(ch, '\u{FFFE}' | '\u{FFFF}'),
        " ",
    )
}

fn outlined(path: impl Into<String>, fill: &str, stroke: &str, width: f64) -> Path {
    Path::new()
        .set("d", path.into())
        .set("fill", fill)
        .set("stroke", stroke)
        .set("stroke-width", width)
}

fn octagons(cells: impl Iterator<Item = Cell>) -> Path {
    let octagon = |cell: Cell| {
        format!(
            "M{}.3 {}.12h.4l.18 .18v.4l-.18 .18h-.4l-.18-.18v-.4z",
            cell.col, cell.row
        )
    };
    outlined(cells.map(octagon).collect::<String>(), GREY, INK, 0.04)
}

/// A number around the origin. `size` is an eighth of its height, and shrinks from two digits on, so that it fits.
fn numeral(number: u64, size: f64, colour: &str, stroke: f64) -> Group {
    let digits = number.to_string();
    let size = size.min(size * 1.82 / digits.len() as f64);
    let mut label = Group::new().set("transform", format!("scale({size:.4})"));
    for (at, digit) in digits.bytes().enumerate() {
        let left = 5.6 * at as f64 - 2.8 * digits.len() as f64 + 0.8;
        let glyph = outlined(DIGITS[usize::from(digit - b'0')], "none", colour, stroke);
        label.append(glyph.set("transform", format!("translate({left:.1} -4)")));
    }
    label
}

pub(super) fn is_detailed((rows, cols): (usize, usize)) -> bool {
    rows * cols <= MOST_DETAILED && rows.max(cols) <= LARGEST_GROUND
}

impl Scene {
    pub fn new(size: (usize, usize), shade: impl Fn(Cell) -> Shade) -> Self {
        let (rows, cols) = (size.0.min(LARGEST_GROUND), size.1.min(LARGEST_GROUND));
        let ground = (0..rows * cols)
            .map(|at| {
                shade(Cell::new(
                    at / cols * size.0 / rows,
                    at % cols * size.1 / cols,
                ))
            })
            .collect();
        let unit = if is_detailed(size) {
            1.0
        } else {
            (size.0.max(size.1) as f64 / 60.0).min(size.0.min(size.1) as f64)
        };
        Self {
            size,
            ground_size: (rows, cols),
            ground,
            unit: unit.max(1.0),
            marks: Group::new(),
            names: Vec::new(),
            is_chequered: false,
            scale: None,
            distances: Vec::new(),
        }
    }

    pub fn is_detailed(&self) -> bool {
        is_detailed(self.size)
    }

    /// The square of the ground that holds a cell, if the board has that cell.
    fn square(&mut self, cell: Cell) -> Option<&mut Shade> {
        let ((rows, cols), (ground_rows, ground_cols)) = (self.size, self.ground_size);
        (cell.row < rows && cell.col < cols).then(|| {
            &mut self.ground
                [cell.row * ground_rows / rows * ground_cols + cell.col * ground_cols / cols]
        })
    }

    pub fn shade(&mut self, cell: Cell, shade: Shade) {
        if let Some(square) = self.square(cell) {
            *square = shade;
        }
    }

    /// Adds a mark that is drawn around the origin, for a cell of side 1, at `cell`.
    fn stamp(&mut self, cell: Cell, mark: impl Node) {
        let place = format!(
            "translate({}.5 {}.5) scale({:.2})",
            cell.col, cell.row, self.unit
        );
        self.marks
            .append(Group::new().set("transform", place).add(mark));
    }

    /// Shades the bare floor among these cells.
    pub fn shade_region(&mut self, cells: &[Cell]) {
        for &cell in cells {
            if let Some(square @ &mut FLOOR) = self.square(cell) {
                *square = NEAR + DEPTHS / 2;
            }
        }
    }

    pub fn rocks(&mut self, cells: impl Iterator<Item = Cell>) {
        self.marks.append(octagons(cells));
    }

    pub fn faded_rocks(&mut self, cells: impl Iterator<Item = Cell>) {
        self.marks.append(octagons(cells).set("opacity", 0.18));
    }

    pub fn dots_and_rings(&mut self, dots: &[Cell], rings: &[Cell]) {
        for (cells, colour, width) in [(dots, RED, 0.5), (rings, BLUE, 0.5), (rings, PAPER, 0.3)] {
            self.bars(cells.iter().map(|&cell| [cell; 2]), colour, width);
        }
    }

    /// Each has a rim of paper, so that it reads on a line as well.
    pub fn write_distances(&mut self) {
        for (cell, distance) in std::mem::take(&mut self.distances) {
            let (rim, ink) = (
                numeral(distance, 0.05, PAPER, 3.6),
                numeral(distance, 0.05, INK, 1.2),
            );
            self.stamp(cell, Group::new().add(rim).add(ink));
        }
    }

    pub fn traveller(&mut self, cell: Cell) {
        let body = Circle::new()
            .set("r", 0.34)
            .set("fill", BLUE)
            .set("stroke", PAPER)
            .set("stroke-width", 0.06);
        self.stamp(
            cell,
            Group::new()
                .add(body)
                .add(Circle::new().set("r", 0.12).set("fill", PAPER)),
        );
    }

    pub fn star(&mut self, cell: Cell) {
        let points =
            "M0-.42 .12-.14 .42-.11 .19 .09 .26 .38 0 .22-.26 .38-.19 .09-.42-.11-.12-.14z";
        self.stamp(cell, outlined(points, GOLD, INK, 0.05));
    }

    /// A numbered disc on the edge that is crossed from `from` to `to`, with a point that way.
    pub fn badge(&mut self, from: Cell, to: Cell, number: usize) {
        let (down, right) = (
            to.row as f64 - from.row as f64,
            to.col as f64 - from.col as f64,
        );
        let disc = outlined("M.42 0L.14 .2A.245 .245 0 1 1 .14-.2z", RED, PAPER, 0.03).set(
            "transform",
            format!("rotate({})", down.atan2(right).to_degrees()),
        );
        let label = numeral(number as u64, 0.034, "white", 1.3);
        self.stamp(
            from,
            Group::new()
                .set(
                    "transform",
                    format!("translate({} {})", right / 2.0, down / 2.0),
                )
                .add(disc)
                .add(label),
        );
    }

    /// A line through the centres of the cells that `way` gives.
    pub fn line<I: Iterator<Item = Cell>>(
        &mut self,
        way: impl Fn() -> I,
        colour: &str,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let leap =
            |from: Cell, to: Cell| (to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col));
        let (mut turns, mut heading) = (Vec::<Cell>::new(), None);
        for (step, cell) in way().enumerate() {
            budget.check_at(step)?;
            let onward = turns.last().map(|&last| leap(last, cell));
            if onward.is_some() && std::mem::replace(&mut heading, onward) == onward {
                turns.pop();
            }
            turns.push(cell);
            if turns.len() > MOST_TURNS && !self.is_detailed() {
                return way().enumerate().try_for_each(|(step, cell)| {
                    budget.check_at(step).map(|()| self.shade(cell, CHOSEN))
                });
            }
        }
        let points: Vec<String> = turns
            .iter()
            .map(|cell| format!("{}.5 {}.5", cell.col, cell.row))
            .collect();
        if points.len() > 1 {
            self.stroke(format!("M{}", points.join(" ")), colour, 0.13 * self.unit);
        }
        Ok(())
    }

    /// Bars of a width in cells, each joining two cells' centres.
    pub fn bars(&mut self, pairs: impl Iterator<Item = [Cell; 2]>, colour: &str, width: f64) {
        let path = pairs
            .map(|[a, b]| format!("M{}.5 {}.5L{}.5 {}.5", a.col, a.row, b.col, b.row))
            .collect();
        self.stroke(path, colour, width);
    }

    fn stroke(&mut self, path: String, colour: &str, width: f64) {
        self.marks.append(outlined(
            path,
            "none",
            colour,
            (width * 100.0).round() / 100.0,
        ));
    }

    /// A piece of any shape, with an outline and its name.
    pub fn block(&mut self, cells: &[Cell], colour: &str, name: &str) {
        let mut path = String::new();
        for cell in cells {
            let has = |down: usize, right: usize| {
                cells
                    .binary_search(&Cell::new(cell.row + down, cell.col + right))
                    .is_ok()
            };
            let (wide, high, is_square) = (
                usize::from(has(0, 1)),
                usize::from(has(1, 0)),
                has(0, 1) && has(1, 0) && has(1, 1),
            );
            for (wide, high) in if is_square {
                [(1, 1); 2]
            } else {
                [(wide, 0), (0, high)]
            } {
                write!(
                    path,
                    "M{}.2 {}.2h{wide}.6v{high}.6h-{wide}.6z",
                    cell.col, cell.row
                )
                .ok();
            }
        }
        for (colour, width) in [(INK, 0.3), (colour, 0.22)] {
            self.marks.append(outlined(&path, colour, colour, width));
        }
        let name = Name {
            cell: cells[0],
            text: as_xml_text(name),
            size: 44 / name.chars().count().max(2) * 2,
        };
        let label = Text::new(&name.text)
            .set("transform", "scale(.01)")
            .set("y", name.baseline());
        self.stamp(
            name.cell,
            label.set("font-size", name.size).set("fill", INK),
        );
        self.names.push(name);
    }

    pub fn arrow(&mut self, cell: Cell) {
        self.stamp(
            cell,
            outlined("M-.25 0h.5M.05-.2l.2 .2-.2 .2", "none", PAPER, 0.08),
        );
    }

    /// Width and height in pixels. Without a scale, the longer is at most `longest`.
    pub fn pixels(&self, longest: usize) -> (u32, u32) {
        let (longest, most) = self
            .scale
            .map_or((longest, 56.0), |scale| (LARGEST_SCALED, scale.into()));
        let exact = longest as f64 / self.size.0.max(self.size.1) as f64;
        let scale = if exact < 1.0 {
            exact
        } else {
            exact.floor().min(most)
        };
        let side = |cells: usize| (cells as f64 * scale).round().max(1.0) as u32;
        (side(self.size.1), side(self.size.0))
    }
}
