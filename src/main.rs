//! The `dss` program.

fn main() -> std::process::ExitCode {
    dss::cli::run()
}
