//! The `dss` program.

// The solvers make many small allocations on all threads, which the systems' own allocators are slower at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dss::cli::run()
}
