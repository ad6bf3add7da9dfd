//! The list of jobs.

/// What a puzzle is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Job {
    Cave,
    Route,
    Slide,
    #[default]
    Dominoes,
    Cycles,
    Paths,
}

impl Job {
    pub const ALL: [Self; 6] = [
        Self::Cave,
        Self::Route,
        Self::Slide,
        Self::Dominoes,
        Self::Cycles,
        Self::Paths,
    ];

    pub fn name(self) -> &'static str {
        ["cave", "route", "slide", "dominoes", "cycles", "paths"][self as usize]
    }

    pub fn called(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|job| job.name().eq_ignore_ascii_case(name))
    }
}
