//! A program with all the processes that it starts.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, kill_process_group,
    waitid, waitpid,
};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

pub(super) struct Family {
    /// The children that this process had before, as a shell's `exec` leaves them.
    spared: Vec<Pid>,
}

fn children() -> Vec<Pid> {
    // Listing all processes takes milliseconds, and mostly there is no child to find.
    if waitid(
        WaitId::All,
        WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
    )
    .is_err()
    {
        return Vec::new();
    }
    let (mut system, own) = (
        System::new(),
        sysinfo::Pid::from_u32(getpid().as_raw_pid() as u32),
    );
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let children = system
        .processes()
        .values()
        .filter(|process| process.parent() == Some(own));
    children
        .filter_map(|child| Pid::from_raw(child.pid().as_u32() as i32))
        .collect()
}

impl Family {
    pub fn new() -> io::Result<Self> {
        // A process may leave its group. On Linux it then still falls to this one, once its parents are gone.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(getpid()))?;
        Ok(Self { spared: children() })
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// A signal fails where no process is left to get it, and that is the aim.
    pub fn end(&self, head: &mut Child) -> io::Result<()> {
        kill_process_group(Pid::from_child(head), Signal::KILL).ok();
        head.kill().and_then(|()| head.wait())?;
        loop {
            let mut strays = children();
            strays.retain(|&stray| {
                !self.spared.contains(&stray) && kill_process(stray, Signal::KILL).is_ok()
            });
            if strays.is_empty() {
                return Ok(());
            }
            for stray in strays {
                kill_process_group(stray, Signal::KILL).ok();
                waitpid(Some(stray), WaitOptions::empty())?;
            }
        }
    }
}
