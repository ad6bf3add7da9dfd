//! What a caller allows one puzzle to use.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

type ProgressHook = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Time, memory and threads for one puzzle, and the means to watch or stop the work.
///
/// The default is no time limit, half of the memory of the machine or of the process's cgroup, and
/// all cores.
///
/// ```
/// use std::time::Duration;
/// let limits = gridwit::Limits::default().time(Duration::from_secs(10)).memory(2 << 30).threads(1);
/// ```
#[derive(Clone, Default)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    memory: Option<u64>,
    /// The bytes of the memory limit that are taken already, by the results of earlier work.
    pub(crate) held: u64,
    threads: Option<usize>,
    cancel: Option<Arc<AtomicBool>>,
    pub(crate) progress: Option<ProgressHook>,
}

impl Limits {
    /// Stops after this long.
    #[must_use]
    pub fn time(mut self, limit: Duration) -> Self {
        self.time = Some(limit);
        self
    }

    /// Stops rather than hold more than this many bytes of working memory.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Uses at most this many threads; 0 means all cores.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = (count > 0).then_some(count);
        self
    }

    /// Stops soon after `flag` becomes true.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Calls `hook` about ten times a second during long work, from any of the solver's threads.
    #[must_use]
    pub fn on_progress(mut self, hook: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(hook));
        self
    }

    /// The limits for further work while the caller holds that many more bytes.
    pub(crate) fn holding(&self, bytes: usize) -> Self {
        Self {
            held: self.held + bytes as u64,
            ..self.clone()
        }
    }

    /// The limits for further work after that much time is spent.
    pub(crate) fn after(&self, spent: Duration) -> Self {
        Self {
            time: self.time.map(|time| time.saturating_sub(spent)),
            ..self.clone()
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel
            .as_ref()
            .is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(crate) fn thread_count(&self) -> usize {
        /// More threads than this only cost memory, and may be more than the system will start.
        const MOST_THREADS: usize = 256;
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores =
            || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.unwrap_or_else(cores).min(MOST_THREADS)
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        static DEFAULT: OnceLock<u64> = OnceLock::new();
        self.memory
            .unwrap_or_else(|| *DEFAULT.get_or_init(|| machine_memory() / 2))
    }

    pub(crate) fn allows_memory(&self, bytes: u64) -> bool {
        let bytes = bytes.saturating_add(self.held);
        bytes <= self.surely_allowed() || bytes <= self.memory_bytes()
    }

    /// The bytes that are allowed without working out the default limit. That means asking the
    /// system, which takes longer than solving a small puzzle.
    pub(crate) fn surely_allowed(&self) -> u64 {
        const FITS_ANYWHERE: u64 = 16 << 20;
        if self.memory.is_none() {
            FITS_ANYWHERE
        } else {
            0
        }
    }
}

/// The bytes of the machine, or of the container or job that this process runs in if that is less.
fn machine_memory() -> u64 {
    /// Assumed where the system does not say, as in a browser.
    const WHEN_UNKNOWN: u64 = 4 << 30;
    let mut system = System::new();
    system.refresh_memory();
    let mut bytes = match system.total_memory() {
        0 => WHEN_UNKNOWN,
        total => total,
    };
    // A container limits the root cgroup. Slurm and systemd limit the process's own.
    let cgroups = [system.cgroup_limits(), own_cgroup_limits(&mut system)];
    for cgroup in cgroups.into_iter().flatten() {
        bytes = bytes.min(cgroup.total_memory);
    }
    bytes
}

fn own_cgroup_limits(system: &mut System) -> Option<CGroupLimits> {
    let own_id = sysinfo::get_current_pid().ok()?;
    let processes = ProcessesToUpdate::Some(&[own_id]);
    system.refresh_processes_specifics(processes, false, ProcessRefreshKind::nothing());
    system.process(own_id)?.cgroup_limits()
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// The limit that ended the work before an answer was proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    #[error("the time limit was reached")]
    Time,
    /// The memory limit is too low.
    #[error("the memory limit was reached: the work needs {} or more", Bytes(*.needed))]
    #[non_exhaustive]
    Memory {
        /// The bytes that the work needs to go on, or, if it was refused before it began, the
        /// estimate for all of it.
        needed: u64,
    },
    /// The flag given to [`Limits::cancel_on`] was raised.
    #[error("interrupted")]
    Cancelled,
    /// A search that may miss an answer has tried all that it can, and no other method fits the
    /// puzzle.
    #[error("the search gave up")]
    Effort,
    /// A maker has run all the generations that it may.
    #[error("the limit of generations was reached")]
    Generations,
}

/// How far long work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Time since the work began.
    pub elapsed: Duration,
    /// For a search: no plan is cheaper than this.
    pub lower_bound: Option<u64>,
    /// For a search: the cost of the best plan so far.
    pub upper_bound: Option<u64>,
    /// For a count: the share of the work that is done, from 0 to 1.
    pub fraction: Option<f64>,
}

/// Shows a number of bytes in binary units.
pub(crate) struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // From one KiB on there is always a decimal, as in `2.0 MiB`.
        let least_decimals = usize::from(self.0 >= 1024);
        let style = humansize::BINARY
            .decimal_places(1)
            .decimal_zeroes(least_decimals);
        humansize::SizeFormatter::new(self.0, style).fmt(f)
    }
}
