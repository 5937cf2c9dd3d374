//! How much the solver tells apart.

use llume_ir::Module;

use crate::Options;

/// The proxies in memory that any module may have.
const LEAST_PROXIES_IN_MEMORY: usize = 1 << 12;

/// Each counts what is the same in any order of the work.
#[derive(Clone, Copy)]
pub(super) struct Budgets {
    /// The most cells, and the most views, of an object.
    pub(super) object_ranges: usize,
    /// The same for a proxy, which hands each of them on to every object that it stands for.
    pub(super) proxy_ranges: usize,
    /// The most cells and views in which different pointers meet. Other proxies each have a value in the module.
    pub(super) proxies_in_memory: usize,
}

impl Budgets {
    pub(super) fn new(module: &Module, options: &Options) -> Self {
        let instructions: usize = module.funcs().map(|f| f.inst_capacity()).sum();
        let object_ranges = usize::from(options.max_ranges);
        Self {
            object_ranges,
            proxy_ranges: object_ranges.div_ceil(4),
            proxies_in_memory: LEAST_PROXIES_IN_MEMORY + instructions / 8,
        }
    }
}
