//! The reader, through its public API.

mod errors;
mod layout;
mod limits;
mod metadata;
mod upgrades;

/// The module in `text` as it prints, without comments, empty lines and indentation.
#[track_caller]
fn reprint(text: impl AsRef<[u8]>) -> Vec<String> {
    let printed = llume_text::to_string(&llume_text::parse(text).unwrap());
    let lines = printed.lines().map(|line| line.split("; preds").next().unwrap_or(line).trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with(';')).map(str::to_owned).collect()
}

/// Checks that `text` prints with these lines, in this order, among others.
#[track_caller]
fn assert_prints(text: &str, expected: &[&str]) {
    let printed = reprint(text);
    let mut lines = printed.iter();
    for line in expected {
        assert!(lines.any(|printed| printed == line), "no `{line}` in its place in\n{}", printed.join("\n"));
    }
}

#[track_caller]
fn error(text: impl AsRef<[u8]>) -> String {
    llume_text::parse(text).unwrap_err().to_string()
}
