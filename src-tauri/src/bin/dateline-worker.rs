//! Runs neural models for Dateline. It is the only program that links libtorch.

fn main() -> std::process::ExitCode {
    dateline_neural::serve()
}
