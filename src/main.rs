/// Small commands spend much of their time in the system allocator's page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    jumptape::cli::main()
}
