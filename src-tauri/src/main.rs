//! The window and the commands. This program never links libtorch.

fn main() -> std::process::ExitCode {
    dateline_cli::main(|_| Err("This build has no window.".into()))
}
