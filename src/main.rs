// It asks for huge pages, which the kernels' scattered reads and writes gain much from.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    polycensus::internals::main()
}
