//! Running `llume-opt` on the linked module. It is a process of its own, so even its crash leaves a message.

use std::path::Path;
use std::process::{Command, Stdio};

use llume::cli::Failure;
use llume::cli::linking::{Changes, Children, optimizer_flags, sibling};

use crate::flags::Flags;
use crate::inputs::starts_as_bitcode;

/// What `llume-opt -stats` prints last. Each line after it starts with a count and a pass.
const STATISTICS: &str = "=== Statistics ===\n";

/// What a run of `llume-opt` has to say.
pub(crate) struct Optimized {
    pub(crate) changes: Changes,
    /// What the user's own flags asked for, such as remarks.
    pub(crate) reports: String,
}

pub(crate) fn optimize(
    flags: &Flags,
    children: &Children,
    input: &Path,
    output: &Path,
) -> Result<Optimized, Failure> {
    let given = optimizer_flags(&flags.optimizer_flags);
    let mut command = Command::new(sibling("llume-opt")?);
    command.args(&given).arg("-stats").arg(input).arg("-o").arg(output);
    if let Some(folder) = &flags.cargo.folder {
        command.current_dir(folder);
    }
    let done = children.run(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let printed = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    if !done.status.success() {
        return Err(Failure::new(format_args!("llume-opt failed ({}):\n{printed}", done.status)));
    }
    if !starts_as_bitcode(output) {
        return Err(Failure::new(
            "llume-opt wrote no bitcode: leave -S and -disable-output out of its flags",
        ));
    }
    let (other_reports, table) = printed.rsplit_once(STATISTICS).unwrap_or((&printed, ""));
    let mut changes = Changes::default();
    for mut words in table.lines().map(str::split_whitespace) {
        if let Some((Ok(count), pass)) = words.next().map(str::parse).zip(words.next()) {
            changes.add(pass, count);
        }
    }
    let wants_table = given.iter().any(|flag| flag == "-stats" || flag == "--stats");
    Ok(Optimized { changes, reports: if wants_table { &printed } else { other_reports }.to_owned() })
}
