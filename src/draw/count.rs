//! A tiling, a cycle, a cover or a path.

use super::Picture;
use super::scene::{
    BLUE, DEPTHS, DOMINO_COLOURS, DOMINOES, FLOOR, NEAR, STONE, Scene, Subject, WALL,
};
use crate::count::{Family, Pattern, Solution};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

impl<'a> Family<'a> {
    /// The board with a path's given ends, and with one solution if there is one to show.
    pub fn picture(&self, solution: Option<&'a Solution>) -> Picture<'a> {
        let pattern = self.pattern;
        let links = move || {
            solution
                .into_iter()
                .flat_map(move |solution| solution.links(pattern))
        };
        Picture::new(Linked {
            family: *self,
            links: Box::new(move || Box::new(links())),
        })
    }
}

type Links<'a> = Box<dyn Iterator<Item = [Cell; 2]> + 'a>;

struct Linked<'a> {
    family: Family<'a>,
    links: Box<dyn Fn() -> Links<'a> + 'a>,
}

/// Whether a domino stands, and the chessboard's colour of its first cell. A frozen region has only one of these four.
fn kind([a, b]: [Cell; 2]) -> u8 {
    2 * u8::from(a.row != b.row) + u8::from(a.min(b).row % 2 != a.min(b).col % 2)
}

impl Subject for Linked<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        self.frame(usize::MAX, budget)
    }

    fn moves(&self) -> usize {
        (self.links)().count()
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        let (Family { board, pattern }, shown) = (self.family, || (self.links)().take(moves));
        let mut scene = Scene::new(
            board.size(),
            |cell| if board.is_free(cell) { FLOOR } else { WALL },
        );
        if !scene.is_detailed() {
            // Too many to draw one by one, they shade their cells by the way they lie.
            for (step, pair) in shown().enumerate() {
                budget.check_at(step)?;
                let line = if pair[0].row == pair[1].row {
                    NEAR + DEPTHS / 4
                } else {
                    STONE
                };
                let shade = if pattern == Pattern::Tilings {
                    DOMINOES + kind(pair)
                } else {
                    line
                };
                pair.into_iter().for_each(|cell| scene.shade(cell, shade));
            }
        } else if pattern == Pattern::Tilings {
            for (number, colour) in (0..).zip(DOMINO_COLOURS) {
                scene.bars(shown().filter(|&pair| kind(pair) == number), colour, 0.76);
            }
        } else {
            scene.bars(shown(), BLUE, 0.3);
        }
        if let Pattern::Paths { from, to } = pattern {
            // A free end is a knob.
            let ends = shown()
                .next()
                .zip(shown().last())
                .map(|([first, _], [_, last])| [[first; 2], [last; 2]]);
            scene.bars(ends.into_iter().flatten(), BLUE, 0.56);
            from.into_iter().for_each(|cell| scene.traveller(cell));
            to.into_iter().for_each(|cell| scene.star(cell));
        }
        Ok(scene)
    }
}
