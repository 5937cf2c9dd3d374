//! What a link tells `cargo llume`. rustc hides all that a linker prints unless it fails, so this takes a socket.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;

/// How many changes each pass made.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub BTreeMap<String, u64>);

impl Changes {
    /// Counts more changes of a pass.
    pub fn add(&mut self, pass: &str, count: u64) {
        *self.0.entry(pass.to_owned()).or_default() += count;
    }
}

/// As in `12 changes (attributor 9, licm 3)`.
impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut passes: Vec<_> = self.0.iter().collect();
        passes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let passes: Vec<String> = passes.into_iter().map(|(pass, count)| format!("{pass} {count}")).collect();
        match self.0.values().sum() {
            0u64 => f.write_str("no changes"),
            1 => write!(f, "1 change ({})", passes.join(", ")),
            total => write!(f, "{total} changes ({})", passes.join(", ")),
        }
    }
}

/// A step of the link of one program.
#[derive(Debug)]
pub enum Event {
    /// The link of the program with this name begins.
    Started(String),
    /// The program has been optimized and linked.
    Finished {
        /// Its name.
        name: String,
        /// What llume did to it.
        changes: Changes,
        /// The reports that the user asked `llume-opt` for.
        reports: String,
    },
    /// llume has failed, as this message says.
    Failed(String),
}

/// An event as JSON: its variant, its name or message, its changes and its reports.
type Fields = (String, String, BTreeMap<String, u64>, String);

impl Event {
    /// Returns once the listener has dealt with the event, so that its line comes before what cargo prints next.
    pub fn send(self, socket: &Path) -> io::Result<()> {
        let fields: Fields = match self {
            Self::Started(name) => ("started".into(), name, BTreeMap::new(), String::new()),
            Self::Finished { name, changes, reports } => ("finished".into(), name, changes.0, reports),
            Self::Failed(message) => ("failed".into(), message, BTreeMap::new(), String::new()),
        };
        let mut stream = UnixStream::connect(socket)?;
        stream.write_all(&serde_json::to_vec(&fields)?)?;
        stream.shutdown(Shutdown::Write)?;
        stream.read_to_end(&mut Vec::new()).map(drop)
    }

    /// The event of one connection. Its sender waits until the stream is closed.
    pub fn receive(stream: &UnixStream) -> io::Result<Self> {
        let (variant, text, changes, reports): Fields = serde_json::from_reader(io::BufReader::new(stream))?;
        Ok(match &*variant {
            "started" => Self::Started(text),
            "finished" => Self::Finished { name: text, changes: Changes(changes), reports },
            _ => Self::Failed(text),
        })
    }
}
