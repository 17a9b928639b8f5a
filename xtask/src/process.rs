//! Runs other programs.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub(crate) trait Run {
    /// Runs it in the foreground, and fails if it does.
    fn run(&mut self) -> Result<()>;
    /// Runs it and gives its standard output.
    fn read(&mut self) -> Result<String>;
    /// Like `read`, but its warnings are shown only if it fails.
    fn quietly(&mut self) -> Result<String>;
    /// Runs it silently, and says whether it exists and succeeds.
    fn succeeds(&mut self) -> bool;

    /// Gives its standard output and the seconds that the whole process took.
    fn timed(&mut self) -> Result<(String, f64)> {
        let began = Instant::now();
        Ok((self.read()?, began.elapsed().as_secs_f64()))
    }

    fn json(&mut self) -> Result<serde_json::Value> {
        Ok(serde_json::from_str(&self.read()?)?)
    }
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| format!("cannot start {self:?}"))?;
        ensure!(status.success(), "{self:?} failed ({status})");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start {self:?}"))?;
        ensure!(output.status.success(), "{self:?} failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }

    fn quietly(&mut self) -> Result<String> {
        let output = self.output().with_context(|| format!("cannot start {self:?}"))?;
        ensure!(
            output.status.success(),
            "{self:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    fn succeeds(&mut self) -> bool {
        self.output().is_ok_and(|output| output.status.success())
    }
}
