//! Uses each library that a feature selects, and checks its answers.

type Outcome = Result<(), Box<dyn std::error::Error>>;

macro_rules! libraries {
    ($($feature:literal => $module:ident,)*) => {
        $(#[cfg(feature = $feature)] mod $module;)*

        fn main() -> Outcome {
            $(#[cfg(feature = $feature)] {
                $module::check()?;
                println!("{}: ok", $feature);
            })*
            Ok(())
        }
    };
}

libraries! {
    "bzip2" => with_bzip2,
    "git2" => with_git2,
    "libz-sys" => with_zlib,
    "lz4" => with_lz4,
    "mimalloc" => with_mimalloc,
    "mlua" => with_lua,
    "onig" => with_oniguruma,
    "pcre2" => with_pcre2,
    "rquickjs" => with_quickjs,
    "rusqlite" => with_sqlite,
    "tree-sitter" => with_tree_sitter,
    "zstd" => with_zstd,
}

/// Text that repeats itself enough to compress well.
#[cfg(any(feature = "bzip2", feature = "libz-sys", feature = "lz4", feature = "zstd"))]
fn sample() -> Vec<u8> {
    (0..20_000u64).flat_map(|n| format!("line {} of {}\n", n * n % 977, n % 13).into_bytes()).collect()
}
