// flags: --target=aarch64-linux-gnu -emit-llvm
__float128 quad; // expect-error
