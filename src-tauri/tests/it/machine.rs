//! `doctor` and `setup gpu`, with scripts standing in for NVIDIA's driver and for pip.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

const SUITABLE: &str = "580.65.06, 8.9, Test GPU";

/// Runs a command where `nvidia-smi` answers with `gpu` and pip is offline. Gives the exit status,
/// the JSON and standard error.
fn run(gpu: &str, line: &str) -> (Option<i32>, Value, String) {
    let home = tempfile::tempdir().unwrap();
    let offline =
        "case $* in *install*) echo 'ERROR: The network is unreachable' >&2; exit 1; esac";
    for (name, script) in [("nvidia-smi", format!("echo '{gpu}'")), ("python3", offline.into())] {
        let program = home.path().join(name);
        fs::write(&program, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_dateline"));
    command.arg("--json").args(line.split(' ')).env("PATH", home.path()).env_remove("LIBTORCH");
    let output = command.env("XDG_CACHE_HOME", home.path()).output().unwrap();
    assert!(!home.path().join("dateline/libtorch-2.11.0-cuda").exists());
    let errors = String::from_utf8(output.stderr).unwrap();
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap(), errors)
}

#[test]
fn the_doctor_says_why_a_gpu_is_not_used_and_offers_only_what_would_help() {
    for (gpu, why, offered) in [
        (SUITABLE, "dateline setup gpu", true),
        ("550.120, 8.9, Test GPU", "Update it to 580", false),
        ("580.65.06, 6.1, Test GPU", "too old", false),
    ] {
        let (status, found, _) = run(gpu, "doctor");
        assert_eq!((status, found["device"].as_str()), (Some(0), Some("cpu")));
        assert!(found["why"].as_str().unwrap().contains(why), "{found}");
        assert_eq!(found["offer"].is_object(), offered);
    }
}

#[test]
fn setting_up_states_the_size_first_and_fetches_nothing_useless() {
    let (status, _, errors) = run(SUITABLE, "setup gpu");
    assert!(status == Some(1) && errors.starts_with("The download is 2.4 GB"), "{errors}");
    assert!(errors.contains("The network is unreachable"), "{errors}");

    let old = "550.120, 8.9, Test GPU";
    assert!(run(old, "setup gpu").2.contains("Nothing was fetched"));
    assert!(run(old, "setup gpu --anyway").2.contains("The network is unreachable"));
}

#[test]
fn the_doctor_asks_the_worker_and_reports_a_missing_one() {
    let doctor = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dateline"));
        command.args(["doctor", "--json"]).env("CUDA_VISIBLE_DEVICES", "");
        command
    };
    let found: Value = serde_json::from_slice(&doctor().output().unwrap().stdout).unwrap();
    assert!(found["description"].as_str().unwrap().starts_with("CPU"), "{found}");

    let output = doctor().env("DATELINE_WORKER", "nowhere").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("nowhere, is missing"));
}
