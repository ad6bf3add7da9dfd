//! A picture in units of cells: a ground of coloured squares, and marks in SVG on top of it.

use std::fmt::Write;
use std::io;

use base64::Engine;

use crate::Cell;

/// An index into [`PALETTE`].
pub(super) type Shade = u8;

pub(super) const FLOOR: Shade = 0;
pub(super) const WALL: Shade = 1;
pub(super) const STONE: Shade = 2;
/// The first of [`DEPTHS`] ever darker shades.
pub(super) const NEAR: Shade = 3;
pub(super) const DEPTHS: u8 = 8;

pub(super) const PALETTE: [[u8; 3]; 11] = [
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
];

pub(super) const INK: &str = "#2f3645";
pub(super) const PAPER: &str = "#faf6ee";
pub(super) const BLUE: &str = "#0b62a4";
pub(super) const SKY: &str = "#a4cbe8";
pub(super) const GOLD: &str = "#f5b921";
pub(super) const RED: &str = "#c8410b";
pub(super) const GREY: &str = "#a89f91";

/// Up to this many cells, each is drawn as a shape. Beyond, the ground is a bitmap and only the solution is drawn.
const MOST_DETAILED: usize = 10_000;
const LARGEST_GROUND: usize = 1200;

/// Lines are thinned out to this many points, which is more than a picture has pixels along them.
const MOST_POINTS: usize = 20_000;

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

pub(crate) struct Scene {
    pub(super) size: (usize, usize),
    /// Rows and columns of the ground, which on a huge board has one square for several cells.
    pub(super) ground_size: (usize, usize),
    pub(super) ground: Vec<Shade>,
    /// The size of a mark, in cells: more than 1 where a cell would be too small to see.
    unit: f64,
    marks: String,
}

fn escaped(text: &str) -> String {
    let escape = |ch: char| match ch {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(ch)),
        _ if ch.is_control() || matches!(ch, '\u{FFFE}' | '\u{FFFF}') => " ".into(),
        _ => ch.into(),
    };
    text.chars().map(escape).collect()
}

impl Scene {
    pub(super) fn new(size: (usize, usize), shade: impl Fn(Cell) -> Shade) -> Self {
        let (rows, cols) = (size.0.min(LARGEST_GROUND), size.1.min(LARGEST_GROUND));
        let ground =
            (0..rows * cols).map(|at| shade(Cell::new(at / cols * size.0 / rows, at % cols * size.1 / cols))).collect();
        let unit = if Self::is_detailed(size) {
            1.0
        } else {
            (size.0.max(size.1) as f64 / 60.0).min(size.0.min(size.1) as f64)
        };
        Self { size, ground_size: (rows, cols), ground, unit: unit.max(1.0), marks: String::new() }
    }

    pub(super) fn is_detailed((rows, cols): (usize, usize)) -> bool {
        rows * cols <= MOST_DETAILED && rows.max(cols) <= LARGEST_GROUND
    }

    /// Adds SVG that is drawn around the origin, for a cell of side 1, at `cell`.
    fn stamp(&mut self, cell: Cell, svg: &str) {
        write!(
            self.marks,
            r#"<g transform="translate({}.5 {}.5) scale({:.2})">{svg}</g>"#,
            cell.col, cell.row, self.unit
        )
        .ok();
    }

    pub(super) fn rock(&mut self, cell: Cell) {
        self.stamp(cell, &format!(r#"<path d="M-.2-.38h.4l.18 .18v.4l-.18 .18h-.4l-.18-.18v-.4z" fill="{GREY}" stroke="{INK}" stroke-width=".04"/>"#));
    }

    pub(super) fn traveller(&mut self, cell: Cell) {
        self.stamp(
            cell,
            &format!(
                r#"<circle r=".34" fill="{BLUE}" stroke="{PAPER}" stroke-width=".06"/><circle r=".12" fill="{PAPER}"/>"#
            ),
        );
    }

    pub(super) fn star(&mut self, cell: Cell) {
        let points = "0-.42 .12-.14 .42-.11 .19 .09 .26 .38 0 .22-.26 .38-.19 .09-.42-.11-.12-.14";
        self.stamp(cell, &format!(r#"<path d="M{points}z" fill="{GOLD}" stroke="{INK}" stroke-width=".05"/>"#));
    }

    /// A numbered disc on the edge that is crossed from `from` to `to`, with a point that way.
    pub(super) fn badge(&mut self, from: Cell, to: Cell, number: usize) {
        let (down, right) = (to.row as f64 - from.row as f64, to.col as f64 - from.col as f64);
        let (digits, angle) = (number.to_string(), down.atan2(right).to_degrees());
        let scale = 0.034f64.min(0.062 / digits.len() as f64);
        let glyph = |(at, digit): (usize, u8)| {
            let left = 5.6 * at as f64 - 2.8 * digits.len() as f64 + 0.8;
            format!(r#"<path transform="translate({left:.1} -4)" d="{}"/>"#, DIGITS[usize::from(digit - b'0')])
        };
        let svg = format!(
            r#"<g transform="translate({} {})"><path transform="rotate({angle})" d="M.42 0L.14 .2A.245 .245 0 1 1 .14-.2z" fill="{RED}" stroke="{PAPER}" stroke-width=".03"/><g transform="scale({scale:.4})" fill="none" stroke="white" stroke-width="1.3">{}</g></g>"#,
            right / 2.0,
            down / 2.0,
            digits.bytes().enumerate().map(glyph).collect::<String>()
        );
        self.stamp(from, &svg);
    }

    /// A line through the cells' centres.
    pub(super) fn line(&mut self, cells: &[Cell], colour: &str) {
        let points = cells.iter().step_by(cells.len().div_ceil(MOST_POINTS).max(1)).chain(cells.last());
        let path: Vec<String> = points.map(|cell| format!("{}.5 {}.5", cell.col, cell.row)).collect();
        if !path.is_empty() {
            self.stroke(&format!("M{}", path.join(" ")), colour, 0.13 * self.unit);
        }
    }

    /// Bars of a width in cells, each joining two cells' centres.
    pub(super) fn bars(&mut self, pairs: impl Iterator<Item = [Cell; 2]>, colour: &str, width: f64) {
        let path: String = pairs.map(|[a, b]| format!("M{}.5 {}.5L{}.5 {}.5", a.col, a.row, b.col, b.row)).collect();
        self.stroke(&path, colour, width);
    }

    fn stroke(&mut self, path: &str, colour: &str, width: f64) {
        write!(self.marks, r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2}"/>"#).ok();
    }

    /// A piece of any shape, with an outline and its name.
    pub(super) fn block(&mut self, cells: &[Cell], colour: &str, name: &str) {
        let mut path = String::new();
        for cell in cells {
            let has =
                |down: usize, right: usize| cells.binary_search(&Cell::new(cell.row + down, cell.col + right)).is_ok();
            let (wide, high, is_square) =
                (usize::from(has(0, 1)), usize::from(has(1, 0)), has(0, 1) && has(1, 0) && has(1, 1));
            for (wide, high) in if is_square { [(1, 1); 2] } else { [(wide, 0), (0, high)] } {
                write!(path, "M{}.2 {}.2h{wide}.6v{high}.6h-{wide}.6z", cell.col, cell.row).ok();
            }
        }
        for (colour, width) in [(INK, 0.3), (colour, 0.22)] {
            write!(self.marks, r#"<path d="{path}" fill="{colour}" stroke="{colour}" stroke-width="{width}"/>"#).ok();
        }
        let size = 44 / name.chars().count().max(2) * 2;
        self.stamp(
            cells[0],
            &format!(
                r#"<text transform="scale(.01)" y="{}" font-size="{size}" fill="{INK}">{}</text>"#,
                size * 35 / 100,
                escaped(name)
            ),
        );
    }

    pub(super) fn arrow(&mut self, cell: Cell) {
        self.stamp(
            cell,
            &format!(r#"<path d="M-.25 0h.5M.05-.2l.2 .2-.2 .2" fill="none" stroke="{PAPER}" stroke-width=".08"/>"#),
        );
    }

    /// Width and height in pixels, the longer at most `longest`.
    pub(super) fn pixels(&self, longest: usize) -> (u32, u32) {
        let exact = longest as f64 / self.size.0.max(self.size.1) as f64;
        let scale = if exact < 1.0 { exact } else { exact.floor().min(56.0) };
        let side = |cells: usize| (cells as f64 * scale).round().max(1.0) as u32;
        (side(self.size.1), side(self.size.0))
    }

    /// An SVG document of the marks, over `ground`.
    pub(super) fn document(&self, (width, height): (u32, u32), ground: &str) -> String {
        let (rows, cols) = self.size;
        let mut lines = String::new();
        if Self::is_detailed(self.size) {
            (1..rows).for_each(|row| lines += &format!("M0 {row}h{cols}"));
            (1..cols).for_each(|col| lines += &format!("M{col} 0v{rows}"));
        }
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {cols} {rows}" preserveAspectRatio="none" stroke-linejoin="round" stroke-linecap="round" text-anchor="middle" font-family="DejaVu Sans, Arial, Liberation Sans, Noto Sans, sans-serif" font-weight="bold">{ground}<path d="{lines}" stroke="{INK}" stroke-opacity=".15" stroke-width=".03"/><rect width="{cols}" height="{rows}" fill="none" stroke="{INK}" stroke-width=".08"/>{}</svg>
"#,
            self.marks
        )
    }

    pub(super) fn svg(&self, title: &str) -> io::Result<String> {
        let (rows, cols) = self.size;
        let mut ground = format!("<title>{}</title>", escaped(title));
        if Self::is_detailed(self.size) {
            let mut paths = [const { String::new() }; PALETTE.len()];
            for (row, shades) in self.ground.chunks(cols).enumerate() {
                let mut col = 0;
                for run in shades.chunk_by(|a, b| a == b) {
                    write!(paths[usize::from(run[0])], "M{col} {row}h{0}v1h-{0}z", run.len()).ok();
                    col += run.len();
                }
            }
            for (path, [red, green, blue]) in paths.iter().zip(PALETTE).filter(|(path, _)| !path.is_empty()) {
                write!(ground, r#"<path d="{path}" fill="rgb({red},{green},{blue})" shape-rendering="crispEdges"/>"#)
                    .ok();
            }
        } else {
            let data = base64::engine::general_purpose::STANDARD.encode(super::raster::ground_png(self)?);
            let style = r#"preserveAspectRatio="none" style="image-rendering:pixelated""#;
            write!(ground, r#"<image width="{cols}" height="{rows}" {style} href="data:image/png;base64,{data}"/>"#)
                .ok();
        }
        Ok(self.document(self.pixels(LARGEST_GROUND), &ground))
    }
}
