//! The window and the commands. This program never links libtorch.

fn main() -> std::process::ExitCode {
    dateline_cli::main(|project| dateline_ui::run(project).map_err(|error| error.to_string()))
}
