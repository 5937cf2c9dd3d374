//! Keeps the analyses of a body's edges, such as its dominator tree, from one pass to the next.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::Body;

/// `ir` does not know those analyses, so it holds them without their type.
#[derive(Default)]
pub(super) struct EdgeCache(OnceLock<Arc<dyn Any + Send + Sync>>);

/// A copy of a body is edited apart from the original, and so shares nothing with it.
impl Clone for EdgeCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Body {
    /// A value that is kept with the body until an edit changes its basic blocks or the edges between them.
    /// `llume-flow` keeps its graphs here. There is room for one type: any other gets a new value each time.
    pub fn cached_until_edges_change<T: Any + Send + Sync + Default>(&self) -> Arc<T> {
        Arc::clone(self.edge_cache.0.get_or_init(|| Arc::new(T::default()))).downcast().unwrap_or_default()
    }

    #[inline]
    pub(super) fn edges_changed(&mut self) {
        self.edge_cache.0.take();
    }
}
