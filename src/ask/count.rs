//! Questions about tilings and cycles.

use std::io::Read;
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::answer::{Answer, Finding, Remark};
use super::{Entries, Layout, Means, Question, Row, checkpoint};
use crate::count::{Board, Count, Modulus, Notation, Tally};
use crate::draw::Picture;
use crate::{Cell, Entry, FreeDigit, InputError, Limit, Limits, Reason, Stats};

/// What is counted.
pub trait Counted: Default + Sync {
    /// One of them is a list of these.
    type Part: Send + Serialize + DeserializeOwned + 'static;

    const NAME: &str;

    fn count(
        question: &CountQuestion<Self>,
        board: &Board,
        means: Means<'_>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Tally, InputError>;

    fn example(board: &Board, limits: &Limits) -> Result<Option<Vec<Self::Part>>, Limit>;

    fn why_not(board: &Board, limits: &Limits) -> Result<Option<Reason>, Limit>;

    /// Primes whose residues determine the count.
    fn moduli(board: &Board, limits: &Limits) -> Result<Vec<u64>, Limit>;

    /// The pairs of cells that an example joins.
    fn links(example: &[Self::Part]) -> impl Iterator<Item = [Cell; 2]>;

    fn picture<'a>(board: &'a Board, example: &'a [Self::Part]) -> Picture<'a>;
}

#[derive(Default)]
pub struct Dominoes;

#[derive(Default)]
pub struct Cycles;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    #[default]
    Count,
    CountAndExample,
    Example,
    /// So that the residues can be found on separate machines.
    Moduli,
    /// Only a short reason that there is no solution.
    Reason,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound = "")]
pub struct CountQuestion<C: Counted> {
    pub wanted: Wanted,
    /// Whether to give a reason if there is no solution.
    pub why: bool,
    #[serde(rename = "mod")]
    pub modulus: Option<Modulus>,
    pub free: Option<FreeDigit>,
    /// Whether each line of a file is the size of a full board.
    pub sizes: bool,
    /// Of a full board, as the puzzle itself.
    pub size: Option<(usize, usize)>,
    /// For cycles: the file that saves the work.
    pub checkpoint: Option<PathBuf>,
    #[serde(skip)]
    pub counted: PhantomData<C>,
}

#[derive(Serialize, Deserialize)]
pub struct CountDetail<P> {
    /// `Some(None)` says that there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Option<Vec<P>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moduli: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
}

impl<P> Default for CountDetail<P> {
    fn default() -> Self {
        Self { example: None, moduli: None, why: None }
    }
}

impl<P> CountDetail<P> {
    fn parts(&self) -> &[P] {
        self.example.as_ref().and_then(Option::as_deref).unwrap_or_default()
    }
}

impl<C: Counted> CountQuestion<C> {
    fn notation(&self) -> Notation {
        match self.free {
            Some(FreeDigit::Zero) => Notation::ZeroIsFree,
            Some(FreeDigit::One) => Notation::OneIsFree,
            None if self.sizes => Notation::Sizes,
            None => Notation::Marks,
        }
    }

    fn count(&self, board: &Board, means: Means<'_>) -> Result<Answer<CountDetail<C::Part>>, InputError> {
        let (began, mut remarks) = (Instant::now(), Vec::new());
        let reason = self.why.then(|| C::why_not(board, means.limits));
        if let Some(Ok(why @ Some(_))) = reason {
            // It is a proof, also for a board too wide to count.
            let detail = CountDetail { example: (self.wanted != Wanted::Count).then_some(None), moduli: None, why };
            let stats = Some(Stats { elapsed: began.elapsed(), ..Stats::default() });
            return Ok(Answer { stats, ..Answer::new(Finding::Counted { count: Count(0u8.into()) }, detail) });
        }
        let means = Means { limits: &means.limits.after(began.elapsed()), ..means };
        let Tally { count, stats } = C::count(self, board, means, &mut remarks)?;
        let is_zero = self.modulus.is_none() && count.as_ref().is_ok_and(|count| count.to_u64() == Some(0));
        let finding = count.map_or_else(Finding::unknown, |count| Finding::Counted { count });
        let mut answer = Answer { finding, stats: Some(stats), detail: CountDetail::default(), remarks };
        if let Some(reason) = reason.filter(|_| is_zero) {
            answer.explain(reason, |detail| &mut detail.why);
        }
        if let (Finding::Counted { .. }, Wanted::CountAndExample) = (&answer.finding, self.wanted) {
            match if is_zero { Ok(None) } else { C::example(board, &answer.left_of(means.limits)) } {
                Ok(example) => answer.detail.example = Some(example),
                Err(limit) => answer.remarks.push(Remark::CutShort("no example was found", limit)),
            }
        }
        Ok(answer)
    }
}

impl<C: Counted> Question for CountQuestion<C> {
    type Puzzle = Board;
    type Detail = CountDetail<C::Part>;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Board> {
        Box::new(Board::read_all(input, self.notation()))
    }

    fn build(&self, rows: &[Row]) -> Entry<Board> {
        Entry::noting(|_| Board::from_marks(rows.iter().map(Row::marks), self.notation()))
    }

    fn own_puzzle(&self) -> Option<Entry<Board>> {
        let (rows, cols) = self.size?;
        Some(Entry { title: Some(format!("{rows}x{cols}")), ..Entry::noting(|_| Board::full(rows, cols)) })
    }

    fn answer(&self, board: &Board, means: Means<'_>) -> Result<Answer<Self::Detail>, InputError> {
        let found = match self.wanted {
            Wanted::Count | Wanted::CountAndExample => return self.count(board, means),
            Wanted::Example => C::example(board, means.limits).map(|example| {
                (usize::from(example.is_some()), CountDetail { example: Some(example), ..CountDetail::default() })
            }),
            Wanted::Moduli => C::moduli(board, means.limits)
                .map(|moduli| (moduli.len(), CountDetail { moduli: Some(moduli), ..CountDetail::default() })),
            Wanted::Reason => C::why_not(board, means.limits)
                .map(|why| (usize::from(why.is_some()), CountDetail { why, ..CountDetail::default() })),
        };
        Ok(match found {
            Ok((gist, detail)) => Answer::new(Finding::Detailed { gist: gist as u64 }, detail),
            Err(limit) => Answer::new(Finding::unknown(limit), CountDetail::default()),
        })
    }

    fn picture<'a>(&self, board: &'a Board, detail: &'a Self::Detail) -> Option<Picture<'a>> {
        Some(C::picture(board, detail.parts()))
    }

    fn reason(detail: &Self::Detail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn layout(board: &Board) -> Layout {
        Layout::of_marks(board.text_rows())
    }

    fn bytes(detail: &Self::Detail) -> usize {
        size_of_val(detail.parts())
    }
}

impl Counted for Dominoes {
    type Part = [Cell; 2];

    const NAME: &str = "tiling";

    fn count(
        question: &CountQuestion<Self>,
        board: &Board,
        means: Means<'_>,
        _: &mut Vec<Remark>,
    ) -> Result<Tally, InputError> {
        match question.checkpoint {
            Some(_) => Err(InputError::new("only a count of cycles has checkpoints")),
            None => Ok(board.count_dominoes(question.modulus, means.limits)),
        }
    }

    fn example(board: &Board, limits: &Limits) -> Result<Option<Vec<[Cell; 2]>>, Limit> {
        board.example_tiling(limits)
    }

    fn why_not(board: &Board, limits: &Limits) -> Result<Option<Reason>, Limit> {
        board.why_no_tiling(limits)
    }

    fn moduli(board: &Board, _: &Limits) -> Result<Vec<u64>, Limit> {
        Ok(board.domino_moduli())
    }

    fn links(dominoes: &[[Cell; 2]]) -> impl Iterator<Item = [Cell; 2]> {
        dominoes.iter().copied()
    }

    fn picture<'a>(board: &'a Board, dominoes: &'a [[Cell; 2]]) -> Picture<'a> {
        board.picture_tiling(dominoes)
    }
}

impl Counted for Cycles {
    type Part = Cell;

    const NAME: &str = "cycle";

    fn count(
        question: &CountQuestion<Self>,
        board: &Board,
        means: Means<'_>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Tally, InputError> {
        let tally = match &question.checkpoint {
            Some(path) => checkpoint::count_cycles(board, question.modulus, path, means, remarks)?,
            None => board.count_cycles(question.modulus, means.limits),
        };
        if let Err(Limit::Memory { .. }) = tally.count
            && let Some(widest) = Board::widest_for_cycles(question.modulus, means.limits)
            && widest < board.size().0.min(board.size().1)
        {
            remarks.push(Remark::Plain(format!("a board whose shorter side is at most {widest} would fit")));
        }
        Ok(tally)
    }

    fn example(board: &Board, limits: &Limits) -> Result<Option<Vec<Cell>>, Limit> {
        board.example_cycle(limits)
    }

    fn why_not(board: &Board, limits: &Limits) -> Result<Option<Reason>, Limit> {
        board.why_no_cycle(limits)
    }

    fn moduli(board: &Board, limits: &Limits) -> Result<Vec<u64>, Limit> {
        board.cycle_moduli(limits)
    }

    fn links(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
        cells.iter().zip(cells.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    fn picture<'a>(board: &'a Board, cells: &'a [Cell]) -> Picture<'a> {
        board.picture_cycle(cells)
    }
}
