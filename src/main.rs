fn main() -> std::process::ExitCode {
    polycensus::internals::main()
}
