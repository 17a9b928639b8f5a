//! What the shortcuts start on Windows. `dateline.exe` has commands too, so Windows would give it
//! a console window; started from here, it gets a hidden one, which the worker shares.
#![windows_subsystem = "windows"]

use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut dateline = Command::new(env::current_exe()?.with_file_name("dateline.exe"));
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut dateline, CREATE_NO_WINDOW);
    }
    let output = dateline.arg("open").args(env::args_os().nth(1)).output()?;
    // Nobody would see why the window did not open.
    if !output.status.success() && !output.stderr.is_empty() {
        let message = env::temp_dir().join("Dateline could not go on.txt");
        fs::write(&message, output.stderr)?;
        Command::new("notepad").arg(message).status()?;
    }
    Ok(())
}
