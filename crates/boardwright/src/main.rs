//! The `boardwright` command.

fn main() -> std::process::ExitCode {
    boardwright::cli::run(std::env::args_os().skip(1).collect()).into()
}
