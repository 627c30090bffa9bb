#[global_allocator]
static ALLOCATOR: miniclang::HugePages = miniclang::HugePages;

fn main() -> std::process::ExitCode {
    miniclang::run_command_line(std::env::args_os().skip(1).collect())
}
