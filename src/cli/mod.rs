//! The command line: arguments, files and the terminal. It is public only for the binary's sake.

mod batch;
mod cave;
mod count;
mod exit;
mod judge;
mod make;
mod options;
mod output;
mod play;
mod route;
mod search;
mod signals;
mod slide;
mod terminal;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser, Subcommand};

use crate::api::{AnyQuestion, write_whole};
use batch::Job;
use exit::{Exit, despite_closed_pipe, naming};

/// Proven answers to grid puzzles.
#[derive(Parser)]
#[command(name = "gridwit", version, max_term_width = 100, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str = "An answer is a number, X (proven impossible) or ? (a limit was reached).\n\
    Exit codes: 0 answered, 1 a check failed, 2 bad input or usage, 3 a limit was reached.";

const NOTICES: &str = include_str!("../../THIRD-PARTY-NOTICES.txt");

#[derive(Subcommand)]
enum Command {
    /// The fewest rock pushes that take the explorer to the treasure
    #[command(after_help = cave::EXAMPLE)]
    Cave(cave::CaveCommand),
    /// The fewest moves of a king, a knight or any leaper around forbidden cells
    #[command(after_help = route::EXAMPLE)]
    Route(route::RouteCommand),
    /// The fewest moves for Klotski, Rush Hour and any sliding-block puzzle
    #[command(after_help = slide::EXAMPLE)]
    Slide(slide::SlideCommand),
    /// The number of domino tilings of a board
    #[command(after_help = count::DOMINOES_EXAMPLE)]
    Dominoes(count::CountCommand),
    /// The number of Hamiltonian cycles of a board
    #[command(after_help = count::CYCLES_EXAMPLE)]
    Cycles(count::CyclesCommand),
    /// The number of Hamiltonian paths of a board
    #[command(after_help = count::PATHS_EXAMPLE)]
    Paths(count::PathsCommand),
    /// Check the proof of a cave's answer, without the solver
    #[command(after_help = verify::EXAMPLE)]
    Verify(verify::VerifyCommand),
    /// Make puzzles with proven answers
    #[command(subcommand)]
    Make(make::MakeCommand),
    /// Run programs on puzzles, and print the table of right, wrong and late
    #[command(after_help = judge::EXAMPLE)]
    Judge(judge::JudgeCommand),
    /// Check a contestant's output, as an online judge's checker
    #[command(after_help = judge::check::EXAMPLE)]
    Check(judge::check::CheckCommand),
    /// Edit, play and solve puzzles in the browser
    #[command(after_help = play::EXAMPLE)]
    Play(play::PlayCommand),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridwit completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(after_help = "Example:\n  gridwit man ~/.local/share/man/man1")]
    Man { folder: PathBuf },
    /// Print the licences of the libraries in this program
    Notices,
}

impl Command {
    /// What a job would ask; `None` if it is no job, or names files of its own.
    fn question(&self) -> Option<AnyQuestion> {
        fn of<J: Job>(job: &J) -> Option<J::Question> {
            job.common().files.is_empty().then(|| job.question())
        }
        match self {
            Self::Cave(command) => of(command).map(AnyQuestion::Cave),
            Self::Route(command) => of(command).map(AnyQuestion::Route),
            Self::Slide(command) => of(command).map(AnyQuestion::Slide),
            Self::Dominoes(command) => of(&command.dominoes()).map(AnyQuestion::Dominoes),
            Self::Cycles(command) => of(&command.job()).map(AnyQuestion::Cycles),
            Self::Paths(command) => of(&command.job()).map(AnyQuestion::Paths),
            _ => None,
        }
    }
}

/// Runs the command with these arguments, its own name first, and gives its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    crate::runtime::allocator::manage();
    let result = match Arguments::try_parse_from(arguments) {
        Ok(Arguments { command }) => match command {
            Command::Cave(command) => batch::run(&command),
            Command::Dominoes(command) => batch::run(&command.dominoes()),
            Command::Cycles(command) => batch::run(&command.job()),
            Command::Paths(command) => batch::run(&command.job()),
            Command::Route(command) => batch::run(&command),
            Command::Slide(command) => batch::run(&command),
            Command::Verify(command) => command.run(),
            Command::Judge(command) => command.run(),
            Command::Check(command) => Ok(command.run()),
            Command::Play(command) => command.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "gridwit", &mut script);
                print_whole(&script)
            }
            Command::Man { folder } => {
                let mut command = Arguments::command().disable_help_subcommand(true);
                command.build();
                let written = std::fs::create_dir_all(&folder)
                    .and_then(|()| write_man_pages(&command, &folder));
                written
                    .map(|()| Exit::Answered)
                    .map_err(|error| naming(&folder, &error))
            }
            Command::Notices => print_whole(NOTICES.as_bytes()),
            Command::Make(command) => command.run(),
        },
        Err(usage) => {
            let exit = if usage.use_stderr() {
                Exit::BadInput
            } else {
                Exit::Answered
            };
            despite_closed_pipe(usage.print()).map(|()| exit)
        }
    };
    let exit = match result.or_else(|error| Exit::Answered.unfinished_by(error)) {
        Ok(exit) => exit,
        Err(error) => {
            terminal::complain(&error.to_string());
            Exit::BadInput
        }
    };
    exit.code()
}

/// Prints a text that answers no puzzle, so that nothing is lost if the reader stops early.
fn print_whole(text: &[u8]) -> io::Result<Exit> {
    despite_closed_pipe(io::stdout().write_all(text)).map(|()| Exit::Answered)
}

fn write_man_pages(command: &clap::Command, folder: &Path) -> io::Result<()> {
    let page = clap_mangen::Man::new(command.clone());
    write_whole(&folder.join(page.get_filename()), |file| page.render(file))?;
    command
        .get_subcommands()
        .try_for_each(|command| write_man_pages(command, folder))
}
