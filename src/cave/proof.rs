//! Proofs as values and as files. The checker itself is the crate `gridwit-proof`.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use gridwit_proof::{self as format, Argument, Document, Fault};

use crate::cave::{Cave, Plan};
use crate::runtime::budget::Budget;
use crate::{InputError, Limit, Limits, Verdict};

/// The text, and the values that the densest text can stand for, with room to grow.
const BYTES_PER_BYTE_READ: usize = 16;
const BYTES_PER_READ: u64 = 1 << 20;

/// A map, a claim about it, and the argument for that. It counts for nothing until [`Cave::verify`] confirms it.
///
/// ```
/// use gridwit::Limits;
/// use gridwit::cave::{Cave, Claim, Proof, Verification};
///
/// let (cave, limits): (Cave, _) = ("111131\n104040\n100101\n200000".parse()?, Limits::default());
/// let mut file = Vec::new();
/// cave.prove(&limits).1.write(&mut file)?;
///
/// let proof = Proof::read(&file[..], &limits)??;
/// assert_eq!(proof.claim(), Claim::Impossible);
/// assert!(matches!(cave.verify(&proof, &limits), Verification::Confirmed { .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof {
    document: Document,
    /// The memory that it holds.
    bytes: usize,
}

/// What a proof sets out to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The fewest pushes are these. The proof holds a plan with as many.
    Minimum(u64),
    /// There is no plan.
    Impossible,
    /// No plan has fewer pushes.
    AtLeast(u64),
}

/// What the independent checker made of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// The claim is confirmed.
    #[non_exhaustive]
    Confirmed {
        /// The number of lessons, barriers and halls in the proof. It is 0 when the first-entry bound is proof enough.
        size: usize,
    },
    /// A limit was reached before the search or the check was done.
    Unfinished(Limit),
    /// The proof is faulty, for this reason. If it comes straight from the solver, that is a bug in gridwit, and the
    /// answer is not to be trusted.
    Rejected(String),
}

impl From<Limit> for Verification {
    fn from(limit: Limit) -> Self {
        Self::Unfinished(limit)
    }
}

impl Proof {
    /// What it is made of, such as `4 halls and 9 lessons`.
    pub(crate) fn contents(&self) -> String {
        let present = self
            .document
            .argument
            .contents()
            .into_iter()
            .filter(|&(_, count)| count > 0);
        let parts: Vec<String> = present
            .map(|(noun, count)| crate::runtime::reason::counted(count, noun))
            .collect();
        match parts.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} and {last}", others.join(", "))
            }
            _ => parts.concat(),
        }
    }

    /// `bytes` are those that the argument holds.
    pub(super) fn new(
        cave: &Cave,
        verdict: &Verdict<Plan>,
        argument: Argument,
        bytes: usize,
    ) -> Self {
        let narrow =
            |pushes: &u64| u32::try_from(*pushes).expect("the searches count pushes in 32 bits");
        let claim = match verdict {
            Verdict::Solved { cost, plan } => format::Claim::Minimum {
                pushes: narrow(cost),
                plan: plan.to_string(),
            },
            Verdict::Impossible => format::Claim::Impossible,
            Verdict::Unknown { lower_bound, .. } => format::Claim::AtLeast(narrow(lower_bound)),
        };
        Self {
            document: Document::new(cave.text_rows().collect(), claim, argument),
            bytes: bytes + cave.tiles.len(),
        }
    }

    /// Reads a proof file. The outer error says that it is none; the inner one, that a limit was reached.
    pub fn read(input: impl Read, limits: &Limits) -> Result<Result<Self, Limit>, InputError> {
        let budget = Budget::new(limits);
        let mut input = DecodeReaderBytesBuilder::new().strip_bom(true).build(input);
        let (mut text, mut memory) = (Vec::new(), budget.reserve_nothing());
        let unreadable = |error| InputError::new(format!("cannot be read: {error}"));
        while input
            .by_ref()
            .take(BYTES_PER_READ)
            .read_to_end(&mut text)
            .map_err(unreadable)?
            > 0
        {
            // Anything else, such as an endless device, is refused from its beginning.
            if text
                .trim_ascii_start()
                .first()
                .is_some_and(|&first| first != b'{')
            {
                break;
            } else if let Err(limit) = budget
                .check()
                .and_then(|()| memory.resize(text.len() * BYTES_PER_BYTE_READ))
            {
                return Ok(Err(limit));
            }
        }
        let document = Document::parse(&text)
            .map_err(|fault| InputError::at(fault.line, fault.column, fault.cause))?;
        Ok(Ok(Self {
            document,
            bytes: memory.bytes(),
        }))
    }

    /// Writes it as a proof file, which every later release reads.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, &self.document)?;
        writeln!(out)
    }

    /// What it sets out to show.
    pub fn claim(&self) -> Claim {
        match self.document.claim {
            format::Claim::Minimum { pushes, .. } => Claim::Minimum(pushes.into()),
            format::Claim::Impossible => Claim::Impossible,
            format::Claim::AtLeast(pushes) => Claim::AtLeast(pushes.into()),
        }
    }
}

impl Cave {
    /// Checks that a proof is about this map and that its claim holds, with a checker that shares no code with the solver.
    pub fn verify(&self, proof: &Proof, limits: &Limits) -> Verification {
        self.verify_within(proof, &Budget::new(limits))
    }

    pub(super) fn verify_within(&self, proof: &Proof, budget: &Budget) -> Verification {
        if !self
            .text_rows()
            .eq(proof.document.map.iter().map(String::as_str))
        {
            return Verification::Rejected("it is about another map".into());
        }
        let memory = RefCell::new(budget.reserve_nothing());
        let reached = Cell::new(None);
        let may_go_on = |bytes: usize| {
            let allowed = budget.check().and_then(|()| {
                memory
                    .borrow_mut()
                    .resize(bytes.saturating_add(proof.bytes))
            });
            allowed.map_err(|limit| reached.set(Some(limit))).is_ok()
        };
        match proof.document.check(&may_go_on) {
            Ok(()) => Verification::Confirmed {
                size: proof.document.argument.size(),
            },
            Err(Fault::Rejected(fault)) => Verification::Rejected(fault),
            Err(Fault::Stopped) => {
                Verification::Unfinished(reached.get().expect("only a limit stops the checker"))
            }
        }
    }
}
