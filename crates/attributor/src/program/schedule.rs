//! Cuts the call graph into parts that a bottom-up stage can solve side by side.
//!
//! An SCC's *level* is one more than the highest among the SCCs that it calls. Those of one level cannot reach each
//! other, so a level with enough code is a *wave* of several parts. Runs of lighter levels make a wave of one part.

use llume_ir::GlobalId;

use crate::Program;

/// A part with fewer instructions than this is solved sooner than it is handed to another thread.
const LEAST_PART_SIZE: usize = 8192;

/// Whole SCCs, callees first.
type Part = Vec<GlobalId>;

/// Every function of a module, in waves of parts. A function calls only into its own part and into earlier waves.
#[derive(Default)]
pub(crate) struct Schedule {
    pub(crate) waves: Vec<Vec<Part>>,
}

impl Schedule {
    /// One part that holds everything.
    pub(crate) fn undivided(program: &Program) -> Self {
        let functions = unanalysed(program).chain(program.callees_first.iter().copied());
        Self { waves: vec![vec![functions.collect()]] }
    }

    /// It does not depend on the number of threads. A shuffle also picks the size of the parts, so that small
    /// modules test the cuts too.
    pub(crate) fn by_sccs(program: &Program) -> Self {
        let part_size = program.options.shuffle.map_or(LEAST_PART_SIZE, |seed| 1 << (seed % 16));
        // Level 0 has the functions that are not analysed.
        let levels = program.call_graph.levels();
        // How many instructions each level has.
        let mut level_sizes = vec![0; 1 + levels.values().iter().max().unwrap_or(&0)];
        program
            .callees_first
            .iter()
            .for_each(|&it| level_sizes[levels[it]] += program.func(it).inst_capacity());
        let is_divided = |level: usize| level_sizes[level] >= 2 * part_size;
        let mut wave_of_level = vec![0];
        for level in 1..level_sizes.len() {
            let starts_wave = is_divided(level) || is_divided(level - 1);
            wave_of_level.push(wave_of_level[level - 1] + usize::from(starts_wave));
        }

        let mut waves = vec![OpenWave::default(); wave_of_level[wave_of_level.len() - 1] + 1];
        waves[0].last_part.extend(unanalysed(program));
        for scc in program.call_graph.sccs() {
            let Some(level) = scc.clone().next().map(|function| levels[function]) else { continue };
            let wave = &mut waves[wave_of_level[level]];
            if is_divided(level) && wave.last_size >= part_size {
                wave.close_part();
            }
            wave.last_size += scc.clone().map(|it| program.func(it).inst_capacity()).sum::<usize>();
            wave.last_part.extend(scc);
        }
        waves.iter_mut().for_each(OpenWave::close_part);
        Self { waves: waves.into_iter().map(|wave| wave.parts).collect() }
    }

    /// All functions, part by part.
    pub(crate) fn functions(&self) -> impl Iterator<Item = GlobalId> {
        self.waves.iter().flatten().flatten().copied()
    }
}

/// A wave whose last part is still being filled.
#[derive(Clone, Default)]
struct OpenWave {
    parts: Vec<Part>,
    last_part: Part,
    /// How many instructions that has.
    last_size: usize,
}

impl OpenWave {
    fn close_part(&mut self) {
        self.parts.push(std::mem::take(&mut self.last_part));
        self.last_size = 0;
    }
}

fn unanalysed(program: &Program) -> impl Iterator<Item = GlobalId> {
    let globals = (0..program.cx().global_capacity()).map(GlobalId::new);
    globals.filter(|&id| program.cx().function(id).is_some() && !program.is_analysed(id))
}

#[cfg(test)]
mod tests {
    use llume_flow::GlobalUses;

    use super::*;
    use crate::Options;

    /// The names in each part of each wave, with parts of at least `1 << seed` instructions.
    fn waves(seed: u64) -> Vec<Vec<String>> {
        let module = llume_text::parse(
            "declare void @x()
             define void @a() { call void @x() ret void }
             define void @b() { call void @c() ret void }
             define void @c() { call void @b() ret void }
             define void @d() { call void @a() call void @b() ret void }
             define void @e() { call void @d() ret void }",
        )
        .unwrap();
        let options = Options { shuffle: Some(seed), ..Options::default() };
        let program = Program::new(&module, &GlobalUses::new(&module), options);
        let names = |part: &Part| {
            let mut names = Vec::from_iter(part.iter().map(|&id| module.context().global_name(id)[0]));
            names.sort_unstable();
            String::from_utf8(names).unwrap()
        };
        Schedule::by_sccs(&program).waves.iter().map(|parts| parts.iter().map(names).collect()).collect()
    }

    #[test]
    fn a_heavy_level_is_cut_between_its_sccs_and_light_levels_stay_together() {
        assert_eq!(waves(1), [vec!["x"], vec!["a", "bc"], vec!["de"]]);
        assert_eq!(waves(4), [["abcdex"]]);
    }
}
