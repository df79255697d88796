//! The `dss` program.

// musl's own allocator takes one lock for all threads, which would slow the solvers.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dss::cli::run()
}
