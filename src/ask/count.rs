//! Questions about tilings, cycles, covers and paths.

use std::io::Read;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};
use web_time::Instant;

use super::answer::{Answer, Finding, Remark};
use super::{Entries, GOES_BEYOND_PAGE, Layout, Means, Question, Row, checkpoint};
use crate::count::{Count, Family, Full, Ground, Modulus, Notation, Pattern, Recurrence, Solution, Strip, Tally};
use crate::draw::Picture;
use crate::reason::counted;
use crate::{Cell, Entry, FreeDigit, InputError, Limit, Limits, Reason, Stats};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CountJob {
    #[default]
    Dominoes,
    Cycles,
    Paths,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    #[default]
    Count,
    CountAndExample,
    /// Whether there is one, with an example and without counting.
    Example,
    /// So that the residues can be found on separate machines.
    Moduli,
    /// Only a short reason that there is no solution.
    Reason,
    Samples {
        count: usize,
        seed: u64,
    },
    /// With the count, unless that is too long to write.
    CountAndRecurrence,
    Recurrence,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CountQuestion {
    #[serde(skip)]
    pub job: CountJob,
    /// For cycles: whether there may be several.
    pub covers: bool,
    /// For paths: the ends, in place of those that the board marks.
    pub start: Option<Cell>,
    pub target: Option<Cell>,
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
    /// The file that saves the work.
    pub checkpoint: Option<PathBuf>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct CountDetail {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exists: Option<bool>,
    /// `Some(None)` says that there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Option<Solution>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub samples: Option<Vec<Solution>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recurrence: Option<Recurrence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moduli: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Reason>,
}

impl CountDetail {
    pub fn solutions(&self) -> impl Iterator<Item = &Solution> {
        self.example.iter().flatten().chain(self.samples.iter().flatten())
    }
}

type Asked = Result<Answer<CountDetail>, InputError>;

impl CountQuestion {
    pub(super) fn of_cycles<'de, D: Deserializer<'de>>(options: D) -> Result<Self, D::Error> {
        Ok(Self { job: CountJob::Cycles, ..Self::deserialize(options)? })
    }

    pub(super) fn of_paths<'de, D: Deserializer<'de>>(options: D) -> Result<Self, D::Error> {
        Ok(Self { job: CountJob::Paths, ..Self::deserialize(options)? })
    }

    fn notation(&self) -> Notation {
        match self.free {
            Some(FreeDigit::Zero) => Notation::ZeroIsFree,
            Some(FreeDigit::One) => Notation::OneIsFree,
            None if self.sizes => Notation::Sizes,
            None => Notation::Marks,
        }
    }

    /// How a size becomes a puzzle.
    fn full(&self) -> Full<Ground> {
        match self.wanted {
            Wanted::Count if self.modulus.is_none() => Ground::full_for_exact_count,
            Wanted::Count | Wanted::CountAndRecurrence | Wanted::Recurrence => Ground::full_or_endless,
            _ => Ground::full,
        }
    }

    pub fn pattern(&self, ground: &Ground) -> Pattern {
        let [from, to] = if let Ground::Board(_, ends) = ground { *ends } else { [None; 2] };
        match self.job {
            CountJob::Dominoes => Pattern::Tilings,
            CountJob::Cycles if self.covers => Pattern::Covers,
            CountJob::Cycles => Pattern::Cycles,
            CountJob::Paths => Pattern::Paths { from: self.start.or(from), to: self.target.or(to) },
        }
    }

    pub fn family<'a>(&self, ground: &'a Ground) -> Result<Family<'a>, InputError> {
        match ground {
            Ground::Board(board, _) => board.family(self.pattern(ground)),
            Ground::Endless(..) => Err(InputError::new("a board this long has only a count and a recurrence")),
        }
    }

    fn tally(&self, family: &Family<'_>, means: Means<'_>, remarks: &mut Vec<Remark>) -> Result<Tally, InputError> {
        match &self.checkpoint {
            Some(_) if self.job == CountJob::Dominoes => Err(InputError::new("a count of tilings has no checkpoints")),
            Some(path) if GOES_BEYOND_PAGE => checkpoint::count(family, self.modulus, path, means, remarks),
            _ => Ok(family.count(self.modulus, means.limits)),
        }
    }

    fn count(&self, family: &Family<'_>, means: Means<'_>) -> Asked {
        let (began, mut remarks) = (Instant::now(), Vec::new());
        let left = || means.limits.after(began.elapsed());
        // A reason is a proof, also for a board too wide to count.
        let zero = |why: Reason| {
            let example = (self.wanted == Wanted::CountAndExample).then_some(None);
            let detail = CountDetail { example, why: self.why.then_some(why), ..CountDetail::default() };
            let stats = Some(Stats { elapsed: began.elapsed(), ..Stats::default() });
            Ok(Answer { stats, ..Answer::new(Finding::Counted { count: Count(0u8.into()) }, detail) })
        };
        let reason = self.why.then(|| family.why_none(means.limits));
        if let Some(Ok(Some(why))) = reason {
            return zero(why);
        }
        let tally = self.tally(family, Means { limits: &left(), ..means }, &mut remarks)?;
        let (is_zero, is_too_wide) =
            (self.modulus.is_none() && tally.is_zero(), matches!(tally.count, Err(Limit::Memory { .. })));
        if is_too_wide && self.job != CountJob::Dominoes {
            if let Some(Ok(Some(why))) = (!self.why).then(|| family.why_none(&left())) {
                return zero(why);
            }
            let (widest, (rows, cols)) = (family.widest(self.modulus, means.limits), family.board.size());
            let widest = widest.filter(|&widest| widest < rows.min(cols));
            remarks.extend(
                widest.map(|widest| Remark::Plain(format!("a board whose shorter side is at most {widest} would fit"))),
            );
        }
        let mut answer = Answer { remarks, ..of_tally(tally) };
        if let Some(reason) = reason.filter(|_| is_zero) {
            answer.explain(reason, |detail| &mut detail.why);
        }
        if self.wanted == Wanted::CountAndExample && (is_too_wide || answer.limit().is_none()) {
            match if is_zero { Ok(None) } else { family.example(&left()) } {
                Ok(None) if is_too_wide => {
                    let count = Finding::Counted { count: Count(0u8.into()) };
                    (answer.finding, answer.remarks, answer.detail.example) = (count, Vec::new(), Some(None));
                }
                Ok(example) => answer.detail.example = Some(example),
                Err(limit) => answer.remarks.push(Remark::CutShort("no example was found", limit)),
            }
        }
        Ok(answer)
    }

    fn example(&self, family: &Family<'_>, limits: &Limits) -> Result<Answer<CountDetail>, Limit> {
        let (began, example) = (Instant::now(), family.example(limits)?);
        let exists = example.is_some();
        let detail = CountDetail { exists: Some(exists), example: Some(example), ..CountDetail::default() };
        let mut answer = Answer::new(Finding::Detailed { gist: exists.into() }, detail);
        if self.why && !exists {
            answer.explain(family.why_none(&limits.after(began.elapsed())), |detail| &mut detail.why);
        }
        Ok(answer)
    }

    fn strip(&self, ground: &Ground) -> Result<Strip, InputError> {
        if matches!(ground, Ground::Board(board, _) if !board.is_full()) {
            return Err(InputError::new("only a board without a forbidden cell has a recurrence"));
        }
        let (rows, cols) = ground.size();
        Strip::new(rows, cols, self.pattern(ground))
    }

    fn recurrence(&self, ground: &Ground, means: Means<'_>) -> Asked {
        let (began, strip) = (Instant::now(), self.strip(ground)?);
        let recurrence = match strip.recurrence(means.limits) {
            Ok(recurrence) => recurrence,
            Err(limit) => return Ok(Answer::new(Finding::unknown(limit), CountDetail::default())),
        };
        let limits = &means.limits.after(began.elapsed());
        let mut answer = match (ground, self.modulus) {
            (Ground::Board(..), _) if self.wanted != Wanted::Recurrence => {
                self.count(&self.family(ground)?, Means { limits, ..means })?
            }
            (_, Some(modulus)) => of_tally(strip.count(modulus, limits)),
            _ => described(format!("order {}", recurrence.coefficients.len()), CountDetail::default()),
        };
        answer.detail.recurrence = Some(recurrence);
        Ok(answer)
    }

    fn answer_beyond_page(&self, ground: &Ground, means: Means<'_>) -> Asked {
        let found = |gist: usize, detail| Answer::new(Finding::Detailed { gist: gist as u64 }, detail);
        let (none, limits) = (CountDetail::default, means.limits);
        let answer = match (self.wanted, self.modulus) {
            (Wanted::CountAndRecurrence | Wanted::Recurrence, _) => return self.recurrence(ground, means),
            (Wanted::Count, Some(modulus)) => Ok(of_tally(self.strip(ground)?.count(modulus, limits))),
            (Wanted::Moduli, _) => self
                .family(ground)?
                .moduli(limits)
                .map(|moduli| found(moduli.len(), CountDetail { moduli: Some(moduli), ..none() })),
            (Wanted::Reason, _) => self
                .family(ground)?
                .why_none(limits)
                .map(|why| found(why.is_some().into(), CountDetail { why, ..none() })),
            (Wanted::Samples { count, seed }, _) => self.family(ground)?.samples(count, seed, limits).map(|samples| {
                let (drawn, noun) = (samples.len(), format!("random {}", self.pattern(ground).noun()));
                let detail = CountDetail { seed: Some(seed), samples: Some(samples), ..none() };
                match drawn {
                    0 if count > 0 => Answer::new(Finding::Counted { count: Count(0u8.into()) }, detail),
                    _ => described(format!("{}, seed {seed}", counted(drawn, &noun)), detail),
                }
            }),
            _ => self.example(&self.family(ground)?, limits),
        };
        Ok(answer.unwrap_or_else(|limit| Answer::new(Finding::unknown(limit), none())))
    }
}

fn of_tally(Tally { count, stats }: Tally) -> Answer<CountDetail> {
    let finding = count.map_or_else(Finding::unknown, |count| Finding::Counted { count });
    Answer { stats: Some(stats), ..Answer::new(finding, CountDetail::default()) }
}

fn described(text: String, detail: CountDetail) -> Answer<CountDetail> {
    Answer::new(Finding::Described { text }, detail)
}

/// An endless board has none.
fn marked_rows(ground: &Ground) -> Vec<String> {
    let Ground::Board(board, ends) = ground else { return Vec::new() };
    let mut rows: Vec<String> = board.text_rows().collect();
    for (end, mark) in ends.iter().zip(["S", "T"]) {
        end.iter().for_each(|end| rows[end.row].replace_range(end.col..=end.col, mark));
    }
    rows
}

impl Question for CountQuestion {
    type Puzzle = Ground;
    type Detail = CountDetail;

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Ground> {
        Ground::read_all(input, self.notation(), self.job == CountJob::Paths, self.full())
    }

    fn build(&self, rows: &[Row]) -> Entry<Ground> {
        Entry::noting(|_| Ground::from_marks(rows.iter().map(Row::marks), self.notation(), self.job == CountJob::Paths))
    }

    fn own_puzzle(&self) -> Option<Entry<Ground>> {
        let (rows, cols) = self.size?;
        Some(Entry { title: Some(format!("{rows}x{cols}")), ..Entry::noting(|_| self.full()(rows, cols)) })
    }

    fn answer(&self, ground: &Ground, means: Means<'_>) -> Asked {
        let began = Instant::now();
        let mut answer = match (self.wanted, ground) {
            (Wanted::Count | Wanted::CountAndExample, Ground::Board(..)) => self.count(&self.family(ground)?, means)?,
            _ if GOES_BEYOND_PAGE => self.answer_beyond_page(ground, means)?,
            _ => return Err(InputError::new("the playground only counts")),
        };
        answer.stats.get_or_insert_with(|| Stats { elapsed: began.elapsed(), ..Stats::default() });
        Ok(answer)
    }

    fn picture<'a>(&self, ground: &'a Ground, detail: &'a CountDetail) -> Option<Picture<'a>> {
        Some(self.family(ground).ok()?.picture(detail.solutions().next()))
    }

    fn reason(detail: &CountDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn layout(ground: &Ground) -> Layout {
        Layout::of_marks(marked_rows(ground).into_iter())
    }

    fn text(ground: &Ground) -> String {
        let (rows, cols) = ground.size();
        marked_rows(ground).iter().fold(format!("{rows} {cols}\n"), |text, row| text + row + "\n")
    }

    fn bytes(detail: &CountDetail) -> usize {
        detail.solutions().map(Solution::bytes).sum()
    }
}
