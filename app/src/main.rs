fn main() -> std::process::ExitCode {
    koma::cli::main()
}
