//! Gives the launcher its icon, which Windows shows for the shortcuts and for projects.

fn main() {
    println!("cargo::rerun-if-changed=../icons/icon.ico");
    #[cfg(windows)]
    winresource::WindowsResource::new()
        .set_icon("../icons/icon.ico")
        .set("ProductName", "Dateline")
        .set("FileDescription", "Dateline")
        .compile()
        .expect("the Windows SDK compiles resources");
}
