//! Questions about tilings, cycles, covers and paths.

use std::io::Read;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize};
use web_time::Instant;

use super::answer::{Answer, Finding, Remark};
use super::{Entries, GOES_BEYOND_PAGE, Means, PuzzleData, Question, checkpoint};
use crate::count::{
    Count, Ends, Family, Ground, Modulus, Notation, Pattern, Recurrence, Solution, Strip, Tally,
};
use crate::draw::Picture;
use crate::runtime::reason::counted;
use crate::text::{Job, Key, Settings};
use crate::{Cell, Entry, FreeDigit, InputError, Limit, Limits, Marks, Reason, Setting, Stats};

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
    pub job: Job,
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
    pub marks: Marks,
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
        self.example
            .iter()
            .flatten()
            .chain(self.samples.iter().flatten())
    }
}

/// What is counted, on what, and modulo what.
pub struct CountPuzzle {
    pub ground: Ground,
    pub pattern: Pattern,
    pub modulus: Option<Modulus>,
}

impl CountPuzzle {
    pub fn family(&self) -> Result<Family<'_>, InputError> {
        match &self.ground {
            Ground::Board(board) => board.family(self.pattern),
            Ground::Endless(..) => Err(InputError::new(
                "a board this long has only a count and a recurrence",
            )),
        }
    }

    fn strip(&self) -> Result<Strip, InputError> {
        if matches!(&self.ground, Ground::Board(board) if !board.is_full()) {
            return Err(InputError::new(
                "only a board without a forbidden cell has a recurrence",
            ));
        }
        let (rows, cols) = self.ground.size();
        Strip::new(rows, cols, self.pattern)
    }
}

type Asked = Result<Answer<CountDetail>, InputError>;

impl CountQuestion {
    pub(super) fn of_cycles<'de, D: Deserializer<'de>>(options: D) -> Result<Self, D::Error> {
        Ok(Self {
            job: Job::Cycles,
            ..Self::deserialize(options)?
        })
    }

    pub(super) fn of_paths<'de, D: Deserializer<'de>>(options: D) -> Result<Self, D::Error> {
        Ok(Self {
            job: Job::Paths,
            ..Self::deserialize(options)?
        })
    }

    fn notation(&self) -> Notation {
        match self.free {
            Some(FreeDigit::Zero) => Notation::ZeroIsFree,
            Some(FreeDigit::One) => Notation::OneIsFree,
            None if self.sizes => Notation::Sizes,
            None => Notation::Marks,
        }
    }

    /// Makes a puzzle of a board and its settings, and refuses what cannot be done on a board too long to hold.
    fn pose(
        &self,
        (ground, [from, to]): (Ground, Ends),
        settings: &Settings,
    ) -> Result<CountPuzzle, InputError> {
        let modulus = self.modulus.or(settings.get(Key::Mod)?);
        let pattern = match self.job {
            Job::Paths => Pattern::Paths {
                from: self.start.or(from),
                to: self.target.or(to),
            },
            Job::Cycles if self.covers || settings.is_on(Key::Covers)? => Pattern::Covers,
            Job::Cycles => Pattern::Cycles,
            _ => Pattern::Tilings,
        };
        let puzzle = CountPuzzle {
            ground,
            pattern,
            modulus,
        };
        match (&puzzle.ground, self.wanted) {
            (Ground::Board(_), _) => puzzle.family().map(drop)?,
            _ if self.checkpoint.is_some() => {
                return Err(InputError::new(
                    "a board this long is counted without checkpoints",
                ));
            }
            _ if self.why => {
                return Err(InputError::new("no reason is sought on a board this long"));
            }
            (Ground::Endless(_, error), Wanted::Count) if modulus.is_none() => {
                return Err(error.clone().settled_by(Setting::Modulus));
            }
            (_, Wanted::Count | Wanted::CountAndRecurrence | Wanted::Recurrence) => {}
            (Ground::Endless(_, error), _) => return Err(error.clone()),
        }
        Ok(puzzle)
    }

    fn tally(
        &self,
        family: &Family<'_>,
        modulus: Option<Modulus>,
        means: Means<'_>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Tally, InputError> {
        match &self.checkpoint {
            Some(_) if self.job == Job::Dominoes => {
                Err(InputError::new("a count of tilings has no checkpoints"))
            }
            Some(path) if GOES_BEYOND_PAGE => {
                checkpoint::count(family, modulus, path, means, remarks)
            }
            _ => Ok(family.count(modulus, means.limits)),
        }
    }

    fn count(&self, puzzle: &CountPuzzle, means: Means<'_>) -> Asked {
        let family = &puzzle.family()?;
        let (began, mut remarks) = (Instant::now(), Vec::new());
        let left = || means.limits.after(began.elapsed());
        // A reason is a proof, also for a board too wide to count.
        let zero = |why: Reason| {
            let example = (self.wanted == Wanted::CountAndExample).then_some(None);
            let detail = CountDetail {
                example,
                why: self.why.then_some(why),
                ..CountDetail::default()
            };
            let stats = Some(Stats {
                elapsed: began.elapsed(),
                ..Stats::default()
            });
            Ok(Answer {
                stats,
                ..Answer::new(
                    Finding::Counted {
                        count: Count(0u8.into()),
                    },
                    detail,
                )
            })
        };
        let reason = self.why.then(|| family.why_none(means.limits));
        if let Some(Ok(Some(why))) = reason {
            return zero(why);
        }
        let tally = self.tally(
            family,
            puzzle.modulus,
            Means {
                limits: &left(),
                ..means
            },
            &mut remarks,
        )?;
        let (is_zero, is_too_wide) = (
            puzzle.modulus.is_none() && tally.is_zero(),
            matches!(tally.count, Err(Limit::Memory { .. })),
        );
        if is_too_wide && self.job != Job::Dominoes {
            if let Some(Ok(Some(why))) = (!self.why).then(|| family.why_none(&left())) {
                return zero(why);
            }
            let (widest, (rows, cols)) = (
                family.widest(puzzle.modulus, means.limits),
                family.board.size(),
            );
            let widest = widest.filter(|&widest| widest < rows.min(cols));
            remarks.extend(widest.map(|widest| {
                Remark::Plain(format!(
                    "a board whose shorter side is at most {widest} would fit"
                ))
            }));
        }
        let mut answer = Answer {
            remarks,
            ..of_tally(tally)
        };
        if let Some(reason) = reason.filter(|_| is_zero) {
            answer.explain(reason, |detail| &mut detail.why);
        }
        if self.wanted == Wanted::CountAndExample && (is_too_wide || answer.limit().is_none()) {
            match if is_zero {
                Ok(None)
            } else {
                family.example(&left())
            } {
                Ok(None) if is_too_wide => {
                    let count = Finding::Counted {
                        count: Count(0u8.into()),
                    };
                    (answer.finding, answer.remarks, answer.detail.example) =
                        (count, Vec::new(), Some(None));
                }
                Ok(example) => answer.detail.example = Some(example),
                Err(limit) => answer
                    .remarks
                    .push(Remark::CutShort("no example was found", limit)),
            }
        }
        Ok(answer)
    }

    fn example(&self, family: &Family<'_>, limits: &Limits) -> Result<Answer<CountDetail>, Limit> {
        let (began, example) = (Instant::now(), family.example(limits)?);
        let exists = example.is_some();
        let detail = CountDetail {
            exists: Some(exists),
            example: Some(example),
            ..CountDetail::default()
        };
        let mut answer = Answer::new(
            Finding::Detailed {
                gist: exists.into(),
            },
            detail,
        );
        if self.why && !exists {
            answer.explain(family.why_none(&limits.after(began.elapsed())), |detail| {
                &mut detail.why
            });
        }
        Ok(answer)
    }

    fn recurrence(&self, puzzle: &CountPuzzle, means: Means<'_>) -> Asked {
        let (began, strip) = (Instant::now(), puzzle.strip()?);
        let recurrence = match strip.recurrence(means.limits) {
            Ok(recurrence) => recurrence,
            Err(limit) => return Ok(Answer::new(Finding::unknown(limit), CountDetail::default())),
        };
        let limits = &means.limits.after(began.elapsed());
        let mut answer = match (&puzzle.ground, puzzle.modulus) {
            (Ground::Board(..), _) if self.wanted != Wanted::Recurrence => {
                self.count(puzzle, Means { limits, ..means })?
            }
            (_, Some(modulus)) => of_tally(strip.count(modulus, limits)),
            _ => described(
                format!("order {}", recurrence.coefficients.len()),
                CountDetail::default(),
            ),
        };
        answer.detail.recurrence = Some(recurrence);
        Ok(answer)
    }

    fn answer_beyond_page(&self, puzzle: &CountPuzzle, means: Means<'_>) -> Asked {
        let found =
            |gist: usize, detail| Answer::new(Finding::Detailed { gist: gist as u64 }, detail);
        let (none, limits) = (CountDetail::default, means.limits);
        let answer = match (self.wanted, puzzle.modulus) {
            (Wanted::CountAndRecurrence | Wanted::Recurrence, _) => {
                return self.recurrence(puzzle, means);
            }
            (Wanted::Count, Some(modulus)) => Ok(of_tally(puzzle.strip()?.count(modulus, limits))),
            (Wanted::Moduli, _) => puzzle.family()?.moduli(limits).map(|moduli| {
                found(
                    moduli.len(),
                    CountDetail {
                        moduli: Some(moduli),
                        ..none()
                    },
                )
            }),
            (Wanted::Reason, _) => puzzle
                .family()?
                .why_none(limits)
                .map(|why| found(why.is_some().into(), CountDetail { why, ..none() })),
            (Wanted::Samples { count, seed }, _) => puzzle
                .family()?
                .samples(count, seed, limits)
                .map(|samples| {
                    let (drawn, noun) =
                        (samples.len(), format!("random {}", puzzle.pattern.noun()));
                    let detail = CountDetail {
                        seed: Some(seed),
                        samples: Some(samples),
                        ..none()
                    };
                    match drawn {
                        0 if count > 0 => Answer::new(
                            Finding::Counted {
                                count: Count(0u8.into()),
                            },
                            detail,
                        ),
                        _ => described(format!("{}, seed {seed}", counted(drawn, &noun)), detail),
                    }
                }),
            _ => self.example(&puzzle.family()?, limits),
        };
        Ok(answer.unwrap_or_else(|limit| Answer::new(Finding::unknown(limit), none())))
    }
}

fn of_tally(Tally { count, stats }: Tally) -> Answer<CountDetail> {
    let finding = count.map_or_else(Finding::unknown, |count| Finding::Counted { count });
    Answer {
        stats: Some(stats),
        ..Answer::new(finding, CountDetail::default())
    }
}

fn described(text: String, detail: CountDetail) -> Answer<CountDetail> {
    Answer::new(Finding::Described { text }, detail)
}

impl Question for CountQuestion {
    type Puzzle = CountPuzzle;
    type Detail = CountDetail;

    fn job(&self) -> Job {
        self.job
    }

    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, CountPuzzle> {
        let jobs: &[Job] = match self.job {
            Job::Paths => &[Job::Paths],
            Job::Cycles => &[Job::Cycles],
            _ => &[Job::Dominoes],
        };
        let question = self.clone();
        let grounds = Ground::read_all(input, jobs, self.notation(), self.marks.clone());
        Box::new(
            grounds.map(move |entry| {
                entry.and_then(|ground, settings| question.pose(ground, settings))
            }),
        )
    }

    fn build(&self, data: &PuzzleData) -> Entry<CountPuzzle> {
        Entry::noting(|notes| {
            let ground = Ground::from_data(data, self.job, self.notation(), &self.marks, notes)?;
            self.pose(ground, &data.stated_settings())
        })
    }

    fn own_puzzle(&self) -> Option<Entry<CountPuzzle>> {
        let (rows, cols) = self.size?;
        let entry = self.build(&PuzzleData {
            full: self.size,
            ..PuzzleData::default()
        });
        Some(Entry {
            title: Some(format!("{rows}x{cols}")),
            ..entry
        })
    }

    fn answer(&self, puzzle: &CountPuzzle, means: Means<'_>) -> Asked {
        let began = Instant::now();
        let mut answer = match (self.wanted, &puzzle.ground) {
            (Wanted::Count | Wanted::CountAndExample, Ground::Board(..)) => {
                self.count(puzzle, means)?
            }
            _ if GOES_BEYOND_PAGE => self.answer_beyond_page(puzzle, means)?,
            _ => return Err(InputError::new("the playground only counts")),
        };
        answer.stats.get_or_insert_with(|| Stats {
            elapsed: began.elapsed(),
            ..Stats::default()
        });
        Ok(answer)
    }

    fn picture<'a>(&self, puzzle: &'a CountPuzzle, detail: &'a CountDetail) -> Option<Picture<'a>> {
        Some(puzzle.family().ok()?.picture(detail.solutions().next()))
    }

    fn reason(detail: &CountDetail) -> Option<&Reason> {
        detail.why.as_ref()
    }

    fn data(puzzle: &CountPuzzle) -> PuzzleData {
        let ends = if let Pattern::Paths { from, to } = puzzle.pattern {
            [from, to]
        } else {
            [None; 2]
        };
        let covers = (puzzle.pattern == Pattern::Covers).then_some("yes");
        puzzle
            .ground
            .data(ends)
            .with(Key::Mod, puzzle.modulus)
            .with(Key::Covers, covers)
    }

    fn bytes(detail: &CountDetail) -> usize {
        detail.solutions().map(Solution::bytes).sum()
    }
}
