//! Finds libtorch, or fetches it with pip. The build script and the launcher both come here.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Error, Result};

pub const VERSION: &str = "2.11.0";

/// The wheels for one platform, with their hashes, in the form that pip reads.
struct Wheels {
    platforms: &'static [&'static str],
    requirements: &'static str,
}

/// libtorch's own build for Linux asks for these two CUDA libraries even on a CPU.
const LINUX_X86_64: Wheels = Wheels {
    platforms: &["manylinux_2_28_x86_64", "manylinux_2_25_x86_64", "manylinux2014_x86_64"],
    requirements: "\
torch==2.11.0 --hash=sha256:0f68f4ac6d95d12e896c3b7a912b5871619542ec54d3649cf48cc1edd4dd2756
nvidia-cuda-runtime==13.0.96 --hash=sha256:7f82250d7782aa23b6cfe765ecc7db554bd3c2870c43f3d1821f1d18aebf0548
nvidia-cuda-cupti==13.0.85 --hash=sha256:4eb01c08e859bf924d222250d2e8f8b8ff6d3db4721288cf35d14252a4d933c8
",
};

/// What is kept of the wheels. The layout stays, because the libraries find each other by it.
const KEPT: [&str; 6] = [
    "torch/include",
    "torch/lib/libc10.so",
    "torch/lib/libgomp.so.1",
    "torch/lib/libtorch_cpu.so",
    "nvidia/cu13/lib/libcudart.so.13",
    "nvidia/cu13/lib/libcupti.so.13",
];

/// A folder with libtorch's `lib` and `include` in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Libtorch(PathBuf);

impl Libtorch {
    /// Looks in `LIBTORCH`, then in the installed package's folder, then in the user's cache.
    pub fn find() -> Result<Option<Self>> {
        if let Some(folder) = std::env::var_os("LIBTORCH").filter(|value| !value.is_empty()) {
            let folder = PathBuf::from(folder);
            let missing = Error::Libtorch(format!(
                "LIBTORCH names {}, but there is no lib/{} in it. Point it at the folder of \
                 PyTorch {VERSION}, or unset it",
                folder.display(),
                library_file("torch_cpu"),
            ));
            return Self::at(folder).map(Some).ok_or(missing);
        }
        let program = std::env::current_exe().ok();
        let installed = program.and_then(|it| Some(it.parent()?.join("../lib/dateline/torch")));
        Ok(installed.and_then(Self::at).or_else(|| Self::at(cache().ok()?.join("torch"))))
    }

    /// Fills the user's cache. Returns `None` once `cancelled`, which is asked often, says so.
    pub fn fetch(cancelled: &mut dyn FnMut() -> bool) -> Result<Option<Self>> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err(Error::Libtorch(format!(
                "Dateline fetches libtorch only on Linux for x86-64. Install PyTorch {VERSION} \
                 and set LIBTORCH to its folder"
            )));
        }
        fill(&cache()?, &LINUX_X86_64, &pip()?, cancelled)
    }

    pub fn lib(&self) -> PathBuf {
        self.0.join("lib")
    }

    pub fn include(&self) -> PathBuf {
        self.0.join("include")
    }

    /// The library whose presence marks a whole libtorch.
    pub fn main_library(&self) -> PathBuf {
        self.lib().join(library_file("torch_cpu"))
    }

    fn at(folder: PathBuf) -> Option<Self> {
        Some(Self(folder)).filter(|found| found.main_library().is_file())
    }
}

/// The file name of a shared library on this platform.
pub fn library_file(name: &str) -> String {
    format!("{}{name}{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX)
}

fn cache() -> Result<PathBuf> {
    let folders = directories::BaseDirs::new().ok_or_else(|| {
        Error::Libtorch("There is no home folder to keep libtorch in. Set HOME".to_owned())
    })?;
    Ok(folders.cache_dir().join("dateline").join(format!("libtorch-{VERSION}")))
}

/// The first way of calling pip that works here.
fn pip() -> Result<Vec<&'static str>> {
    let works = |words: &Vec<&str>| {
        let answer = Command::new(words[0]).args(&words[1..]).arg("--version").output();
        answer.is_ok_and(|answer| answer.status.success())
    };
    [vec!["python3", "-m", "pip"], vec!["pip3"], vec!["pip"]].into_iter().find(works).ok_or_else(
        || {
            Error::Libtorch(format!(
                "Neural models need libtorch, which Dateline fetches with pip, and pip is not \
                 installed. Install it (on Debian or Ubuntu: sudo apt install python3-pip), or \
                 set LIBTORCH to the folder of PyTorch {VERSION}"
            ))
        },
    )
}

fn fill(
    cache: &Path,
    wheels: &Wheels,
    pip: &[&str],
    cancelled: &mut dyn FnMut() -> bool,
) -> Result<Option<Libtorch>> {
    let parent = cache.parent().unwrap_or(cache);
    fs::create_dir_all(parent).map_err(Error::io(parent))?;
    let lock = parent.join("libtorch.lock");
    let lock = File::create(&lock).map_err(Error::io(&lock))?;
    while matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        if rest_unless(cancelled) {
            return Ok(None);
        }
    }
    if let Some(fetched_meanwhile) = Libtorch::at(cache.join("torch")) {
        return Ok(Some(fetched_meanwhile));
    }

    let scratch = tempfile::tempdir_in(parent).map_err(Error::io(parent))?;
    if !install(scratch.path(), wheels, pip, cancelled)? {
        return Ok(None);
    }
    let whole = scratch.path().join("whole");
    for part in KEPT {
        let (from, to) = (scratch.path().join("wheels").join(part), whole.join(part));
        fs::create_dir_all(to.parent().unwrap_or(&whole)).map_err(Error::io(&to))?;
        fs::rename(&from, to).map_err(Error::io(&from))?;
    }
    if cache.exists() {
        fs::remove_dir_all(cache).map_err(Error::io(cache))?;
    }
    fs::rename(whole, cache).map_err(Error::io(cache))?;
    Ok(Some(Libtorch(cache.join("torch"))))
}

/// Has pip download, check and unpack the wheels into `scratch/wheels`. False if cancelled.
fn install(
    scratch: &Path,
    wheels: &Wheels,
    pip: &[&str],
    cancelled: &mut dyn FnMut() -> bool,
) -> Result<bool> {
    let (requirements, log) = (scratch.join("requirements.txt"), scratch.join("pip.log"));
    fs::write(&requirements, wheels.requirements).map_err(Error::io(&requirements))?;
    let mut child = Command::new(pip[0])
        .args(&pip[1..])
        .args(["install", "--quiet", "--no-deps", "--no-compile", "--no-input", "--no-user"])
        .args(["--require-hashes", "--only-binary", ":all:", "--python-version", "3.12"])
        .args(["--retries", "2", "--disable-pip-version-check"])
        .args(wheels.platforms.iter().flat_map(|platform| ["--platform", platform]))
        .arg("--target")
        .arg(scratch.join("wheels"))
        .arg("--requirement")
        .arg(requirements)
        // The system's temporary folder may be small, and a killed pip leaves its files there.
        .env("TMPDIR", scratch)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(&log).map_err(Error::io(&log))?)
        .spawn()
        .map_err(Error::io(Path::new(pip[0])))?;
    let status = loop {
        if let Some(status) = child.try_wait().map_err(Error::io(Path::new(pip[0])))? {
            break status;
        }
        if rest_unless(cancelled) {
            // It may have ended by itself just now, which serves as well.
            let _ = child.kill().and_then(|()| child.wait());
            return Ok(false);
        }
    };
    if status.success() {
        return Ok(true);
    }
    let log = fs::read_to_string(&log).unwrap_or_default();
    let reason = log.lines().rfind(|line| line.starts_with("ERROR")).unwrap_or("no reason given");
    Err(Error::Libtorch(format!(
        "Could not fetch libtorch, which neural models need (550 MB, once). Check the network \
         connection and the free disk space, and try again; or set LIBTORCH to the folder of \
         PyTorch {VERSION}. pip said: {reason}"
    )))
}

/// Waits a moment, unless the work was cancelled. Returns whether it was.
fn rest_unless(cancelled: &mut dyn FnMut() -> bool) -> bool {
    let stop = cancelled();
    if !stop {
        std::thread::sleep(Duration::from_millis(100));
    }
    stop
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    /// Fills a fresh cache with a shell script standing in for pip.
    fn fill_with(script: &str, cancel: bool) -> (Result<Option<Libtorch>>, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let pip = ["sh", "-c", script, "pip"];
        let result = fill(&folder.path().join("cache"), &LINUX_X86_64, &pip, &mut || cancel);
        let entries = fs::read_dir(folder.path()).unwrap();
        let mut left: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        left.sort();
        (result, left)
    }

    #[test]
    fn a_fetch_leaves_only_the_cache() {
        let script = format!(
            "cd \"$TMPDIR\"; mkdir -p wheels/torch/lib wheels/nvidia/cu13/lib; cd wheels; touch {}",
            KEPT.join(" ")
        );
        let (result, left) = fill_with(&script, false);
        assert!(result.unwrap().unwrap().lib().ends_with("cache/torch/lib"));
        assert_eq!(left, ["cache", "libtorch.lock"]);
    }

    #[test]
    fn a_failed_fetch_says_what_to_do_and_leaves_no_cache() {
        let (result, left) = fill_with("echo 'ERROR: No matching distribution' >&2; exit 1", false);
        let message = result.unwrap_err().to_string();
        assert!(message.contains("Check the network") && message.contains("No matching"));
        assert_eq!(left, ["libtorch.lock"]);
    }

    #[test]
    fn a_cancelled_fetch_leaves_no_cache() {
        let (result, left) = fill_with("exec sleep 60", true);
        assert_eq!(result.unwrap(), None);
        assert_eq!(left, ["libtorch.lock"]);
    }
}
