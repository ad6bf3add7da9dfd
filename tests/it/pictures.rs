//! What pictures show, read from their pixels.

use std::fs;
use std::io::Cursor;

use crate::common::gridwit;

type Colour = [u8; 3];

const FLOOR: Colour = [0xFA, 0xF6, 0xEE];
const INK: Colour = [0x2F, 0x36, 0x45];
const ROCK: Colour = [0xA8, 0x9F, 0x91];
const SHADE: Colour = [0xA4, 0xCB, 0xE8];
const RED: Colour = [0xC8, 0x41, 0x0B];
const BLUE: Colour = [0x0B, 0x62, 0xA4];
const GOLD: Colour = [0xF5, 0xB9, 0x21];

const SCALE: usize = 40;

struct Image {
    rows: Vec<Vec<Colour>>,
}

impl Image {
    fn new(arguments: &[&str], puzzle: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (path, scale) = (folder.path().join("a.png"), SCALE.to_string());
        let run = gridwit(
            &[
                arguments,
                &["--draw", path.to_str().unwrap(), "--scale", &scale],
            ]
            .concat(),
            puzzle,
        );
        assert_eq!(run.code, 0, "{}", run.err);
        let mut decoder = png::Decoder::new(Cursor::new(fs::read(path).unwrap()));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let row = |line: &[u8]| {
            line.chunks(frame.color_type.samples())
                .map(|it| [it[0], it[1], it[2]])
                .collect()
        };
        Self {
            rows: bytes.chunks(frame.line_size).map(row).collect(),
        }
    }

    /// Without its edge, where the grid and the frame are.
    fn cell(&self, row: usize, col: usize) -> Vec<Colour> {
        let inner = |at: usize| at * SCALE + 3..(at + 1) * SCALE - 3;
        self.rows[inner(row)]
            .iter()
            .flat_map(|line| &line[inner(col)])
            .copied()
            .collect()
    }

    /// A mark for each cell, by its pixels.
    fn read(&self, mark: impl Fn(&[Colour]) -> char) -> String {
        let row = |row| {
            (0..self.rows[0].len() / SCALE)
                .map(|col| mark(&self.cell(row, col)))
                .collect::<String>()
        };
        (0..self.rows.len() / SCALE)
            .map(row)
            .collect::<Vec<_>>()
            .join("/")
    }

    /// `x` on the cells that have more than a few pixels of a colour.
    fn places(&self, colour: Colour) -> String {
        self.read(|pixels| {
            if pixels.iter().filter(|&&pixel| pixel == colour).count() > 12 {
                'x'
            } else {
                '.'
            }
        })
    }

    /// `x` on the cells whose corner, which no mark covers, is darker than floor.
    fn dark_squares(&self) -> String {
        self.read(|pixels| if pixels[0] == FLOOR { '.' } else { 'x' })
    }
}

#[test]
fn a_cave_has_its_things_in_their_places() {
    let cave = "2400\n1131";
    let (solved, unsolved) = (
        Image::new(&["cave"], cave),
        Image::new(&["cave", "--unsolved"], cave),
    );
    assert_eq!(
        (solved.rows.len(), solved.rows[0].len()),
        (2 * SCALE, 4 * SCALE)
    );
    for image in [&solved, &unsolved] {
        assert_eq!(
            [image.places(ROCK), image.places(GOLD), image.dark_squares()],
            [".x../....", "..../..x.", "..../xx.x"]
        );
    }
    assert_eq!(
        [solved.places(BLUE), solved.places(RED)],
        ["xxx./....", "xxx./...."]
    );
    assert_eq!(
        [unsolved.places(BLUE), unsolved.places(RED)],
        ["x.../....", "..../...."]
    );
}

#[test]
fn a_core_stands_out_on_the_ground_that_can_be_reached() {
    let cave = "040110\n020430";
    let (plain, why) = (
        Image::new(&["cave"], cave),
        Image::new(&["cave", "--why"], cave),
    );
    assert_eq!(
        [plain.places(ROCK), plain.places(SHADE)],
        [".x..../...x..", "....../......"]
    );
    assert_eq!(
        [why.places(ROCK), why.places(SHADE)],
        ["....../...x..", "xxx.../xxx..."]
    );
    assert_ne!(
        why.cell(0, 1),
        why.cell(0, 0),
        "the idle rock is faded, not gone"
    );
}

#[test]
fn distances_are_written_and_equal_ones_look_alike() {
    let arguments = ["route", "--distances"];
    let board = "S..\n...\n...";
    assert_eq!(Image::new(&arguments, board).places(INK), ".../.../...");
    let image = Image::new(&[&arguments[..], &["--numbers"]].concat(), board);
    assert_eq!(image.places(INK), ".xx/xxx/xxx");
    let inked = |pixels: &[Colour]| pixels.iter().map(|&pixel| pixel == INK).collect::<Vec<_>>();
    let (one, two) = (inked(&image.cell(0, 1)), inked(&image.cell(0, 2)));
    let like = |pixels: &[Colour]| {
        [(&one, '1'), (&two, '2')]
            .iter()
            .find(|it| *it.0 == inked(pixels))
            .map_or('S', |it| it.1)
    };
    assert_eq!(image.read(like), "S12/112/222");
}

#[test]
fn a_chessboard_has_a_dark_square_at_the_bottom_left() {
    assert_eq!(
        Image::new(&["dominoes", "--unsolved", "--chessboard"], "...\n...").dark_squares(),
        ".x./x.x"
    );
    let odd_rows = Image::new(&["route", "--unsolved", "--chessboard"], "S.\n..\n.T");
    assert_eq!(odd_rows.dark_squares(), "x./.x/x.");
}

#[test]
fn an_unsolved_board_gives_nothing_away() {
    for job in ["dominoes", "cycles"] {
        let bare = |options: &[&str]| {
            let mark = |pixels: &[Colour]| {
                if pixels.iter().all(|&pixel| pixel == FLOOR) {
                    '.'
                } else {
                    'x'
                }
            };
            Image::new(&[&[job], options].concat(), "...\n...").read(mark)
        };
        assert_eq!(
            [bare(&[]), bare(&["--unsolved"])],
            ["xxx/xxx", ".../..."],
            "{job}"
        );
    }
    assert_eq!(Image::new(&["route"], "S..T").places(RED), ".xx.");
    let route = Image::new(&["route", "--unsolved"], "S..T");
    assert_eq!([route.places(RED), route.dark_squares()], ["....", "...."]);
    let blocks =
        |options: &[&str]| Image::new(&[&["slide"], options].concat(), "A..\n\n..A").places(GOLD);
    assert_eq!([blocks(&[]), blocks(&["--unsolved"])], ["x.....x", "x.."]);
}

#[test]
fn reasons_are_marked() {
    let crowded = Image::new(&["dominoes", "--why"], "...");
    assert_eq!([crowded.places(RED), crowded.places(BLUE)], ["x.x", ".x."]);
    assert_eq!(
        Image::new(&["cycles", "--why"], "..##\n....\n##..").places(RED),
        "..../..x./...."
    );
    assert_eq!(
        Image::new(&["route", "--why"], "S.#.T").places(SHADE),
        ".x..."
    );
}
