//! Output files that are descriptors or symbolic links, or that may not be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use crate::common::{CAVE, Run, gridwit};
use tempfile::TempDir;

/// A temporary folder that holds the cave `map`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.path("map"), CAVE).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    /// Runs gridwit in the folder. The shell reads `arguments`, so they may hold redirections.
    fn run(&self, arguments: &str) -> Run {
        let script = format!("umask 022; \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_gridwit")])
            .current_dir(&self.0);
        let output = shell.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The proof of `map`, as an ordinary file gets it.
    fn proof(&self) -> String {
        self.run("cave map --threads 1 --proof ordinary")
            .assert(0, "2\n");
        self.read("ordinary")
    }
}

#[test]
fn an_open_descriptor_is_written_through() {
    let folder = Folder::new();
    let proof = folder.proof();
    symlink("/dev/stdout", folder.path("link")).unwrap();
    let cases = [
        ("/dev/stdout >> log", format!("earlier\n{proof}2\n")),
        ("/dev/stdout > log", format!("{proof}2\n")),
        ("link >> log", format!("earlier\n{proof}2\n")),
        ("/dev/stderr 2>> log", format!("earlier\n{proof}")),
        ("/dev/fd/7 7>> log", format!("earlier\n{proof}")),
    ];
    for (output, log) in cases {
        fs::write(folder.path("log"), "earlier\n").unwrap();
        let run = folder.run(&format!("cave map --threads 1 --proof {output}"));
        assert_eq!(run.code, 0, "{output}: {}", run.err);
        assert_eq!(folder.read("log"), log, "{output}");
    }
    folder
        .run("cave map --threads 1 --proof /dev/stdout")
        .assert(0, &format!("{proof}2\n"));
}

#[test]
fn a_descriptor_that_is_closed_or_only_for_reading_is_refused() {
    let folder = Folder::new();
    fs::write(folder.path("log"), "earlier\n").unwrap();
    folder
        .run("cave map --proof /dev/fd/7 7< log")
        .assert_refused("cannot be written");
    assert_eq!(folder.read("log"), "earlier\n");
    folder
        .run("cave map --proof /dev/fd/9 9>&-")
        .assert_refused("it is not open");
}

#[test]
fn symbolic_links_stay_and_the_file_behind_them_is_written() {
    let folder = Folder::new();
    let proof = folder.proof();
    fs::create_dir(folder.path("inner")).unwrap();
    symlink("inner/second", folder.path("first")).unwrap();
    symlink("target", folder.path("inner/second")).unwrap();

    folder
        .run("cave map --threads 1 --proof first")
        .assert(0, "2\n");
    assert_eq!(folder.read("inner/target"), proof);
    assert_eq!(folder.mode("inner/target"), 0o644);

    fs::write(folder.path("inner/target"), "old").unwrap();
    fs::set_permissions(folder.path("inner/target"), Permissions::from_mode(0o600)).unwrap();
    folder
        .run("cave map --threads 1 --proof first")
        .assert(0, "2\n");
    assert_eq!(folder.read("inner/target"), proof);
    assert_eq!(folder.mode("inner/target"), 0o600);
    assert!(folder.path("first").is_symlink() && folder.path("inner/second").is_symlink());

    symlink("loop", folder.path("loop")).unwrap();
    folder
        .run("cave map --proof loop")
        .assert_refused("cannot be written");
    assert!(folder.path("loop").is_symlink());
}

#[test]
fn a_checkpoint_is_saved_and_removed_behind_its_link() {
    let folder = Folder::new();
    symlink("saved", folder.path("link")).unwrap();
    let count = "cycles --size 8x8 --checkpoint link";
    assert_eq!(folder.run(&format!("{count} --time-limit 0")).code, 3);
    assert!(folder.path("saved").is_file());
    folder
        .run(count)
        .assert(0, &gridwit(&["cycles", "--size", "8x8"], "").out);
    assert!(folder.path("link").is_symlink() && !folder.path("saved").exists());
    folder
        .run("cycles --size 8x8 --checkpoint /dev/stdout")
        .assert_refused("not an ordinary file");
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = Folder::new();
    fs::write(folder.path("kept.svg"), "old").unwrap();
    fs::set_permissions(folder.path("kept.svg"), Permissions::from_mode(0o444)).unwrap();
    for job in [
        "cave map --proof",
        "cave map --draw",
        "cycles --size 8x8 --checkpoint",
    ] {
        folder
            .run(&format!("{job} kept.svg"))
            .assert_refused("read-only");
        assert_eq!(folder.read("kept.svg"), "old", "{job}");
    }
}
