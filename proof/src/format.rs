//! A proof file, field by field. Nothing here is trusted: the checker validates every number before it uses it.

use serde::{Deserialize, Serialize};

pub const FORMAT: &str = "gridwit cave proof";
pub const VERSION: u32 = 1;

/// A cell's place in reading order, from 0.
pub type Cell = u32;

/// A set of cells, as ascending runs: the first cell, and how many follow one another from it on.
pub type Runs = Vec<[u32; 2]>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    format: String,
    version: u32,
    /// Rows of the digits 0 to 4.
    pub map: Vec<String>,
    pub claim: Claim,
    pub argument: Argument,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Claim {
    Minimum { pushes: u32, plan: String },
    Impossible,
    AtLeast(u32),
}

/// Why fewer pushes will not do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    Lessons(Lessons),
    /// The first covers the start.
    Barriers(Vec<Barrier>),
    Rooms(Rooms),
}

/// The first lesson covers the treasure. With none, the first-entry bound alone must do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lessons {
    pub zones: Vec<Runs>,
    pub lessons: Vec<Lesson>,
}

/// "No play of at most `within` pushes has all of `free` free of rocks while the explorer is in the zone."
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// `None` for any number of pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
    pub free: Vec<Cell>,
    /// `None` for anywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<u32>,
    /// Where to look for the lessons that cover the positions one step earlier.
    pub leans_on: Vec<u32>,
}

/// "With at least these rocks, from wherever one can walk to from `inside`, `within` pushes are too few."
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Barrier {
    /// `None` for any number of pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
    pub rocks: Vec<Cell>,
    pub inside: Cell,
    /// Where to look for the barriers that its pushes lead to; `None` if the bound is to prove it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leads_to: Option<Vec<u32>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rooms {
    /// Each connected part of these is a room, and each of the other open cells a hall.
    pub cells: Runs,
    /// A hall that is left out has the arrival 0.
    pub arrivals: Vec<Arrival>,
    pub crossings: Vec<Crossing>,
    pub parts: Vec<Part>,
}

/// "The explorer is never in the hall of this cell with fewer pushes"; `None` for never at all.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub hall: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<u32>,
}

/// "This part, laid on the map so, stands for going through the room of this cell."
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crossing {
    pub room: Cell,
    pub part: u32,
    /// Where the part's first cell lies.
    pub origin: Cell,
    /// The steps on the map, as rows and columns, that a step down and a step right in the part come to.
    pub down: [i8; 2],
    pub right: [i8; 2],
}

/// A small cave, and the proof that it needs so many pushes; `None` if no number will do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub map: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<u32>,
    pub argument: Argument,
}

/// Why a text is no proof file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl Document {
    pub fn new(map: Vec<String>, claim: Claim, argument: Argument) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            map,
            claim,
            argument,
        }
    }

    pub fn parse(text: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Heading {
            format: String,
            version: u32,
        }
        let malformed = |error: serde_json::Error| {
            let (line, column, words) = (error.line(), error.column(), error.to_string());
            let cause = words.trim_end_matches(&format!(" at line {line} column {column}"));
            Unreadable {
                line: line.max(1),
                column: column.max(1),
                cause: format!("no proof file: {cause}"),
            }
        };
        // The heading is read alone first, since another version may have other fields.
        let cause = match serde_json::from_slice(text).map_err(malformed)? {
            Heading { format, .. } if format != FORMAT => {
                format!("no proof file: its format is not \"{FORMAT}\"")
            }
            Heading {
                version: VERSION, ..
            } => return serde_json::from_slice(text).map_err(malformed),
            Heading { version, .. } => {
                format!("the proof has version {version}, and this checker reads {VERSION}")
            }
        };
        Err(Unreadable {
            line: 1,
            column: 1,
            cause,
        })
    }
}

impl Argument {
    /// The number of lessons, barriers and halls that it speaks of.
    pub fn size(&self) -> usize {
        self.contents().iter().map(|(_, count)| count).sum()
    }

    /// The same numbers one by one, each after its noun.
    pub fn contents(&self) -> [(&'static str, usize); 3] {
        let [mut halls, mut lessons, mut barriers] = [0; 3];
        match self {
            Self::Lessons(proof) => lessons = proof.lessons.len(),
            Self::Barriers(proof) => barriers = proof.len(),
            Self::Rooms(proof) => {
                halls = proof.arrivals.len();
                for part in &proof.parts {
                    let [(_, part_halls), (_, part_lessons), (_, part_barriers)] =
                        part.argument.contents();
                    halls += part_halls;
                    lessons += part_lessons;
                    barriers += part_barriers;
                }
            }
        }
        [("hall", halls), ("lesson", lessons), ("barrier", barriers)]
    }
}

impl Default for Argument {
    /// The first-entry bound alone.
    fn default() -> Self {
        Self::Lessons(Lessons::default())
    }
}

/// The runs of ascending cells.
pub fn runs(cells: impl IntoIterator<Item = Cell>) -> Runs {
    let mut runs = Runs::new();
    for cell in cells {
        match runs.last_mut() {
            Some([first, count]) if *first + *count == cell => *count += 1,
            _ => runs.push([cell, 1]),
        }
    }
    runs
}
