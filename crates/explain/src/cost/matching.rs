//! Finds the instructions of the module that a line of a profile speaks of.
//!
//! Both name a function, a file and a line. Functions are matched by their names without parameters and template
//! arguments, and files by the longest common ending of their paths, as the program may have been built elsewhere.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use llume_ir::{Func, GlobalId, InstId, Op};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::library;
use crate::names;
use crate::profile::{Position, Profile};
use crate::source::Sources;
use crate::subject::Subject;
use crate::transfer::bytes_moved;

/// The index of a function's plain name. Overloads and instantiations share one.
pub(super) type NameId = usize;
/// The index of a file of the module, and a line in it.
type SourceLine = (usize, u64);

/// The instructions of a function that have one source line, or all of them if lines cannot be matched.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Group {
    function: NameId,
    line: Option<SourceLine>,
}

pub(super) struct Matching {
    pub(super) names: IndexSet<String>,
    /// The name of each function of the profile, and of each global of the module.
    pub(super) name_in_profile: Vec<NameId>,
    pub(super) name_in_module: Vec<NameId>,
    /// The names of the functions that the module defines.
    defined: FxHashSet<NameId>,
    /// Whether each function of the profile has code from the user's files, be it in another module.
    pub(super) is_users: Vec<bool>,
    /// Each instruction that is likely to become machine code.
    pub(super) instructions: Vec<(GlobalId, InstId, Group)>,
    groups: FxHashSet<Group>,
    /// The module's file for each file of the profile.
    files: Vec<Option<usize>>,
    /// The functions with code on a line that the profile does not name, as the compiler has inlined them.
    inlined: FxHashMap<SourceLine, Vec<NameId>>,
    is_library_file: Vec<bool>,
}

impl Matching {
    pub(super) fn new(
        subject: &Subject,
        sources: &Sources,
        profile: &Profile,
        is_library: &dyn Fn(GlobalId) -> bool,
    ) -> Self {
        let (module, cx) = (subject.module(), subject.module().context());
        let mut names = IndexSet::new();
        let mut name = |symbol: &[u8]| names.insert_full(names::plain(symbol)).0;
        let name_in_profile: Vec<NameId> = profile.functions.iter().map(|it| name(it.as_bytes())).collect();
        let globals = (0..cx.global_capacity()).map(GlobalId::new);
        let name_in_module: Vec<NameId> =
            globals.map(|id| name(cx.function(id).map_or(&[][..], |_| cx.global_name(id)))).collect();
        let named = |at: &Position| name_in_profile[at.function];
        let profiled: FxHashSet<NameId> = profile.lines.keys().map(named).collect();
        let has_lines: FxHashSet<NameId> = profile.lines.keys().filter(|at| at.line > 0).map(named).collect();

        let (mut paths, mut is_library_file) = (IndexSet::<PathBuf>::new(), Vec::new());
        let mut file_of_scope = FxHashMap::default();
        let (mut instructions, mut groups, mut inlined) =
            (Vec::new(), FxHashSet::default(), FxHashMap::<_, Vec<_>>::default());
        for func in module.funcs() {
            let function = name_in_module[func.id().index()];
            let by_lines = has_lines.contains(&function) || !profiled.contains(&function);
            let has_debug_info = crate::subject::declaration(cx, func.id()).is_some();
            for inst in func.all_insts().filter(|&inst| weight(func, inst) > 0.0) {
                let location =
                    subject.debug_location(func.id(), inst).and_then(|node| cx.debug_location(node));
                let line = location.filter(|at| at.line > 0).and_then(|at| {
                    let file = file_of_scope.entry(at.scope).or_insert_with(|| {
                        let file = sources.file_of(cx, at.scope)?;
                        let (index, is_new) = paths.insert_full(file.path.clone());
                        is_library_file.extend(is_new.then_some(file.is_library));
                        Some(index)
                    });
                    Some(((*file)?, u64::from(at.line)))
                });
                if has_debug_info && by_lines && line.is_none() {
                    continue;
                }
                let group = Group { function, line: line.filter(|_| by_lines) };
                if groups.insert(group) && !profiled.contains(&function) {
                    group.line.into_iter().for_each(|line| inlined.entry(line).or_default().push(function));
                }
                instructions.push((func.id(), inst, group));
            }
        }
        let defined = module.funcs().map(|func| name_in_module[func.id().index()]).collect();
        let is_own_file: Vec<bool> =
            profile.files.iter().map(|path| sources.is_own_file(path.as_ref())).collect();
        let own = module.funcs().filter(|func| !is_library(func.id()));
        let own: FxHashSet<NameId> = own.map(|func| name_in_module[func.id().index()]).collect();
        let mut is_users: Vec<bool> = name_in_profile.iter().map(|name| own.contains(name)).collect();
        profile.lines.keys().for_each(|at| is_users[at.function] |= is_own_file[at.file]);
        let files = match_files(&profile.files, &paths);
        Self {
            names,
            name_in_profile,
            name_in_module,
            defined,
            is_users,
            instructions,
            groups,
            files,
            inlined,
            is_library_file,
        }
    }

    /// The groups that share the cost of a line of the profile.
    pub(super) fn groups_at(&self, at: Position) -> Vec<Group> {
        const MOST_OWNERS: usize = 16;
        let (function, line) =
            (self.name_in_profile[at.function], self.files[at.file].map(|file| (file, at.line)));
        if let Some(group) =
            [line, None].map(|line| Group { function, line }).into_iter().find(|it| self.groups.contains(it))
        {
            return vec![group];
        }
        // Other modules have their own copies of a library's inline functions.
        let may_be_ours =
            |&(file, _): &SourceLine| !self.is_library_file[file] || self.defined.contains(&function);
        let owners = line.filter(may_be_ours).and_then(|line| self.inlined.get(&line)).into_iter().flatten();
        owners.take(MOST_OWNERS).map(|&function| Group { function, line }).collect()
    }
}

/// About how many machine instructions an instruction becomes.
pub(super) fn weight(func: Func, inst: InstId) -> f64 {
    /// Compilers call `memcpy` for more.
    const MOST_INLINE_BYTES: u64 = 256;
    match (func.op(inst), func.call(inst)) {
        (Op::Phi | Op::Gep(_) | Op::Cast(_) | Op::Freeze | Op::Alloca(_) | Op::Unreachable, _) => 0.0,
        (_, Some(call)) if call.is_marker() => 0.0,
        (_, Some(_)) => {
            let inline_bytes = bytes_moved(func, inst).filter(|&bytes| bytes <= MOST_INLINE_BYTES);
            1.0 + inline_bytes.unwrap_or(0) as f64 / super::BYTES_PER_INSTRUCTION
        }
        _ => 1.0,
    }
}

/// For each file of the profile, the file of the module whose path ends most like it, if that has no better match.
fn match_files(in_profile: &IndexSet<String>, in_module: &IndexSet<PathBuf>) -> Vec<Option<usize>> {
    let mut by_name: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, path) in in_module.iter().enumerate() {
        by_name.entry((path.file_name(), library::is_system_file(path))).or_default().push(index);
    }
    let best_of = |path: &String| {
        let path = Path::new(path);
        let common = |&index: &usize| {
            path.components()
                .rev()
                .zip(in_module[index].components().rev())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let same_name = by_name.get(&(path.file_name(), library::is_system_file(path)))?;
        same_name.iter().map(|index| (common(index), *index)).max()
    };
    let best: Vec<Option<(usize, usize)>> = in_profile.iter().map(best_of).collect();
    let mut longest = vec![0; in_module.len()];
    best.iter().flatten().for_each(|&(common, index)| longest[index] = longest[index].max(common));
    best.into_iter()
        .map(|best| best.filter(|&(common, index)| common == longest[index]).map(|(_, index)| index))
        .collect()
}
