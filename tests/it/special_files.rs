//! Outputs that are Unix's open descriptors, named pipes or symbolic links.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;
use std::thread;

use crate::common::{Folder, GRIDWIT, Run};

/// Runs gridwit in the folder. A shell reads `arguments`, so they may hold redirections.
fn run_in_shell(folder: &Folder, arguments: &str) -> Run {
    let script = format!("umask 022; \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, GRIDWIT]);
    Run::of(shell.current_dir(folder.path(".")))
}

/// Writes the proof of the folder's cave to `output`. On one thread it is always the same proof.
fn write_proof(folder: &Folder, output: &str) -> Run {
    run_in_shell(folder, &format!("cave cave --threads 1 --proof {output}"))
}

/// The proof of the folder's cave, as an ordinary file gets it.
fn ordinary_proof(folder: &Folder) -> String {
    write_proof(folder, "ordinary").assert(0, "2\n");
    folder.read("ordinary")
}

fn permission_bits(folder: &Folder, name: &str) -> u32 {
    let metadata = fs::metadata(folder.path(name)).unwrap();
    metadata.permissions().mode() & 0o777
}

/// Opening the descriptor's file a second time would write over what `>>` is meant to keep.
#[test]
fn an_open_descriptor_is_written_through() {
    let folder = Folder::with_puzzles();
    let proof = ordinary_proof(&folder);
    symlink("/dev/stdout", folder.path("link")).unwrap();
    let cases = [
        ("/dev/stdout >> log", format!("earlier\n{proof}2\n")),
        ("/dev/stdout > log", format!("{proof}2\n")),
        ("link >> log", format!("earlier\n{proof}2\n")),
        ("/dev/stderr 2>> log", format!("earlier\n{proof}")),
        ("/dev/fd/7 7>> log", format!("earlier\n{proof}")),
    ];
    for (output, log) in cases {
        folder.write("log", "earlier\n");
        let run = write_proof(&folder, output);
        assert_eq!(run.code, 0, "{output}: {}", run.err);
        assert_eq!(folder.read("log"), log, "{output}");
    }
    write_proof(&folder, "/dev/stdout").assert(0, &format!("{proof}2\n"));
}

#[test]
fn a_descriptor_that_is_only_for_reading_is_refused() {
    let folder = Folder::with_puzzles();
    folder.write("log", "earlier\n");
    write_proof(&folder, "/dev/fd/7 7< log").assert_refused("cannot be written");
    assert_eq!(folder.read("log"), "earlier\n");
}

#[test]
fn a_closed_descriptor_is_refused() {
    let run = write_proof(&Folder::with_puzzles(), "/dev/fd/9 9>&-");
    run.assert_refused("cannot be written");
    // Another system may refuse the name before gridwit can, and in its own words.
    if cfg!(target_os = "linux") {
        run.assert_refused("it is not open");
    }
}

#[test]
fn a_proof_goes_into_a_named_pipe_and_leaves_it_a_pipe() {
    let folder = Folder::with_puzzles();
    let pipe = folder.path("pipe");
    Run::of(Command::new("mkfifo").arg(&pipe)).assert_code(0);
    let reading_end = pipe.clone();
    let reader = thread::spawn(move || fs::read(reading_end).unwrap());

    folder.run("cave cave --proof pipe").assert(0, "2\n");
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    folder.write("received", reader.join().unwrap());
    folder.run("verify cave received").assert(0, "2\n");
}

#[test]
fn symbolic_links_stay_and_the_file_behind_them_is_written() {
    let folder = Folder::with_puzzles();
    let proof = ordinary_proof(&folder);
    fs::create_dir(folder.path("inner")).unwrap();
    symlink("inner/second", folder.path("first")).unwrap();
    symlink("target", folder.path("inner/second")).unwrap();

    // A new file gets the usual permissions.
    write_proof(&folder, "first").assert(0, "2\n");
    assert_eq!(folder.read("inner/target"), proof);
    assert_eq!(permission_bits(&folder, "inner/target"), 0o644);

    // A file that is replaced keeps its own.
    folder.write("inner/target", "old");
    fs::set_permissions(folder.path("inner/target"), Permissions::from_mode(0o600)).unwrap();
    write_proof(&folder, "first").assert(0, "2\n");
    assert_eq!(folder.read("inner/target"), proof);
    assert_eq!(permission_bits(&folder, "inner/target"), 0o600);

    assert!(folder.path("first").is_symlink());
    assert!(folder.path("inner/second").is_symlink());
}

#[test]
fn a_link_to_itself_is_refused_and_stays() {
    let folder = Folder::with_puzzles();
    symlink("loop", folder.path("loop")).unwrap();
    write_proof(&folder, "loop").assert_refused("cannot be written");
    assert!(folder.path("loop").is_symlink());
}

#[test]
fn a_checkpoint_is_saved_and_removed_behind_its_link() {
    let folder = Folder::new();
    symlink("saved", folder.path("link")).unwrap();
    let stopped = folder.run("cycles --size 8x8 --checkpoint link --time-limit 0");
    stopped.assert_code(3);
    assert!(folder.path("saved").is_file());

    let resumed = folder.run("cycles --size 8x8 --checkpoint link");
    resumed.assert(0, &folder.run("cycles --size 8x8").out);
    assert!(folder.path("link").is_symlink());
    assert!(!folder.has("saved"));
}

#[test]
fn a_checkpoint_must_be_an_ordinary_file() {
    let run = Folder::new().run("cycles --size 8x8 --checkpoint /dev/stdout");
    run.assert_refused("not an ordinary file");
}
