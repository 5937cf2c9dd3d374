//! Damaged IR goes through the reader, the verifier, every pass and the printer, and nothing may panic or hang.
//!
//! `cargo xtask fuzz-reader` runs this for longer, by way of the variables that [`Plan::from_environment`] reads.

mod mutate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use fastrand::Rng;
use llume::{Pipeline, Registry, Verification, text, verify};

const QUICK_CASES: u64 = 5000;
const LARGEST_SAMPLE: usize = 40_000;
const HANG: Duration = Duration::from_secs(60);

struct Plan {
    seed: u64,
    /// Without it, the run is the quick one.
    duration: Option<Duration>,
    folders: Vec<PathBuf>,
}

impl Plan {
    fn from_environment() -> Self {
        let number = |name| env::var(name).ok().map(|value| value.parse().expect("a number"));
        let mut folders = vec![llume_lit::workspace_root().join("tests")];
        folders.extend(env::var_os("LLUME_FUZZ_FOLDERS").iter().flat_map(env::split_paths));
        let duration = number("LLUME_FUZZ_SECONDS").map(Duration::from_secs);
        Self { seed: number("LLUME_FUZZ_SEED").unwrap_or(0), duration, folders }
    }
}

/// Adds the `.ll` files below a folder, in a fixed order and without their lines of comment.
fn add_samples(folder: &Path, samples: &mut Vec<Vec<u8>>) {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add_samples(&path, samples);
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            let text = fs::read(path).unwrap();
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            let code: Vec<_> =
                lines.filter(|line| !line.trim_ascii_start().starts_with(b";")).flatten().copied().collect();
            samples.extend((code.len() <= LARGEST_SAMPLE).then_some(code));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Unreadable,
    Invalid,
    Optimized,
}

fn exercise(input: &[u8], pipeline: &Pipeline) -> Result<Fate, String> {
    let Ok((mut module, sources)) = text::parse_with_source_map(input) else { return Ok(Fate::Unreadable) };
    let printed = text::to_string(&module);
    if let Err(faults) = verify::verify(&module) {
        faults.iter().for_each(|fault| _ = sources.span(input, fault.place));
        return Ok(Fate::Invalid);
    }
    let again =
        text::parse(&printed).map_err(|error| format!("the printed module is refused: {}", error.message))?;
    // The order of new kinds of metadata, and so the numbers of nodes, depend on where each kind first appears.
    let letters = |text: &str| {
        let mut letters = Vec::from_iter(text.bytes().filter(|byte| !byte.is_ascii_digit()));
        letters.sort_unstable();
        letters
    };
    let reprinted = text::to_string(&again);
    if reprinted != printed && (!printed.contains('!') || letters(&reprinted) != letters(&printed)) {
        return Err("the printed module reads back as another".to_owned());
    }
    pipeline.run(&mut module).map_err(|error| error.to_string())?;
    text::parse(text::to_string(&module))
        .map_err(|error| format!("the optimized module is refused: {}", error.message))?;
    Ok(Fate::Optimized)
}

fn message_of(panic: Box<dyn std::any::Any + Send>) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    format!("panic: {}", formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default())
}

#[test]
fn damaged_input_is_refused_or_optimized() {
    let plan = Plan::from_environment();
    let mut samples = Vec::new();
    plan.folders.iter().for_each(|folder| add_samples(folder, &mut samples));
    let found = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz-reader");
    fs::create_dir_all(&found).unwrap();

    // The work is on a thread of its own, so that a hang can be seen.
    let (inputs, for_worker) = mpsc::channel::<Vec<u8>>();
    let (from_worker, results) = mpsc::channel();
    thread::spawn(move || {
        let mut pipeline = Pipeline::from_iter(Registry::default().passes().iter().cloned());
        (pipeline.verification, pipeline.input_is_verified) = (Verification::EachPass, true);
        for input in for_worker {
            let result = panic::catch_unwind(panic::AssertUnwindSafe(|| exercise(&input, &pipeline)));
            from_worker.send(result.unwrap_or_else(|panic| Err(message_of(panic)))).ok();
        }
    });

    let (mut rng, start) = (Rng::with_seed(plan.seed), Instant::now());
    let (mut fates, mut failures) = (BTreeMap::<Fate, u64>::new(), BTreeMap::new());
    for case in
        (0..).take_while(|&case| plan.duration.map_or(case < QUICK_CASES, |limit| start.elapsed() < limit))
    {
        let mut input = samples[rng.usize(..samples.len())].clone();
        let donor = &samples[rng.usize(..samples.len())];
        for _ in 0..rng.u8(1..4).min(rng.u8(1..4)) {
            mutate::mutate(&mut rng, &mut input, donor);
        }
        if plan.duration.is_some() {
            // All that is left after a stack overflow or a lack of memory.
            fs::write(found.join(format!("{}-last.ll", plan.seed)), &input).unwrap();
        }
        inputs.send(input.clone()).unwrap();
        let result = results.recv_timeout(HANG);
        let hangs = result == Err(RecvTimeoutError::Timeout);
        match result.unwrap_or_else(|_| Err("a hang".to_owned())) {
            Ok(fate) => *fates.entry(fate).or_default() += 1,
            Err(failure) => {
                let kind: String =
                    failure.chars().filter(|character| !character.is_ascii_digit()).take(80).collect();
                failures.entry(kind).or_insert_with(|| {
                    let path = found.join(format!("{}-{case}.ll", plan.seed));
                    fs::write(&path, &input).unwrap();
                    format!("{}: {failure}\n", path.display())
                });
            }
        }
        if hangs {
            break;
        }
    }
    println!("seed {}: {fates:?}", plan.seed);
    assert!(failures.is_empty(), "\n{}", failures.into_values().collect::<String>());
    assert_eq!(fates.len(), 3, "the mutations must reach every stage");
}
