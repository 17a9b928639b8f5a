//! What the linkers of macOS and Windows must be told.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("apple-darwin") {
        // A signed app may be denied the loader's variables, so the worker knows the place itself.
        println!(
            "cargo::rustc-link-arg-bin=dateline-worker=-Wl,-rpath,@executable_path/../Frameworks"
        );
    } else if target.ends_with("windows-msvc") {
        // As much stack as the main thread has elsewhere. Windows would give it an eighth.
        println!("cargo::rustc-link-arg-bins=/STACK:{}", 8 << 20);
    }
}
