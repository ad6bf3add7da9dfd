//! What a caller adds to any picture, or leaves out of it.

use super::scene::{CHOSEN, Scene, Subject};
use crate::runtime::budget::Budget;
use crate::{Limit, Reason, ReasonKind};

pub(super) struct Dressed<'a> {
    pub subject: Box<dyn Subject + 'a>,
    pub is_unsolved: bool,
    pub scale: Option<u32>,
    pub has_numbers: bool,
    pub is_chequered: bool,
    pub reason: Option<&'a Reason>,
}

impl Dressed<'_> {
    fn dress(&self, mut scene: Scene) -> Scene {
        (scene.scale, scene.is_chequered) = (self.scale, self.is_chequered);
        if self.has_numbers {
            scene.write_distances();
        }
        if let Some(reason) = self.reason.filter(|_| !self.is_unsolved) {
            scene.is_chequered |= matches!(
                reason.kind,
                ReasonKind::Colours | ReasonKind::TooFewNeighbours
            );
            match reason.kind {
                ReasonKind::Confined => scene.shade_region(&reason.cells),
                _ if scene.is_detailed() => scene.dots_and_rings(&reason.cells, &reason.neighbours),
                _ => reason
                    .cells
                    .iter()
                    .for_each(|&cell| scene.shade(cell, CHOSEN)),
            }
        }
        scene
    }
}

impl Subject for Dressed<'_> {
    fn summary(&self, budget: &Budget) -> Result<Scene, Limit> {
        let scene = if self.is_unsolved {
            self.subject.unsolved(budget)
        } else {
            self.subject.summary(budget)
        };
        Ok(self.dress(scene?))
    }

    fn moves(&self) -> usize {
        if self.is_unsolved {
            0
        } else {
            self.subject.moves()
        }
    }

    fn frame(&self, moves: usize, budget: &Budget) -> Result<Scene, Limit> {
        if self.moves() == 0 {
            self.summary(budget)
        } else {
            Ok(self.dress(self.subject.frame(moves, budget)?))
        }
    }
}
