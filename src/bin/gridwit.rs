//! The `gridwit` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(gridwit::cli::run(std::env::args_os()))
}
