fn main() -> std::process::ExitCode {
    jumptape::cli::main()
}
