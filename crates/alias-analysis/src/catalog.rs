//! The reads, or the writes, of an index, sorted by the objects that they can be in.

use llume_ir::{Components, ModRef};
use rustc_hash::FxHashMap;

use crate::AliasAnalysis;
use crate::bucket::{Bucket, List, OffsetRange};
use crate::footprint::{Footprint, Frame};
use crate::origins::Root;

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    /// Those in each identified object.
    pub objects: FxHashMap<Root, Bucket>,
    /// Those through pointers of unknown origin.
    pub unknown: Bucket,
    /// Those in identified objects that a pointer of unknown origin may point to.
    pub exposed: Bucket,
    /// Those in private globals.
    pub private: List,
    /// Those that touch whatever is within reach of the outside.
    pub shared: List,
    pub errno: List,
    pub hidden: List,
    /// Those that may touch even an object that has not been captured.
    pub anywhere: List,
}

impl Catalog {
    pub(crate) fn new(analysis: &mut AliasAnalysis, footprints: &[Footprint], kind: ModRef) -> Catalog {
        let mut catalog = Catalog::default();
        let mut objects = FxHashMap::<Root, Vec<_>>::default();
        let (mut unknown, mut exposed) = (Vec::new(), Vec::new());
        for (access, footprint) in (0..).zip(footprints) {
            let lists = [
                (footprint.shared.intersects(kind), &mut catalog.shared),
                (footprint.errno.intersects(kind), &mut catalog.errno),
                (footprint.hidden.overall().intersects(kind), &mut catalog.hidden),
                (footprint.frame != Frame::Untouched, &mut catalog.anywhere),
            ];
            lists.into_iter().filter(|(applies, _)| *applies).for_each(|(_, list)| list.push(access));
            for (location, _) in footprint.parts.iter().filter(|part| part.1.intersects(kind)) {
                let part = (access, location.tags, OffsetRange::of(analysis, location));
                for root in analysis.roots(location.pointer) {
                    match root {
                        Root::Anything => catalog.anywhere.push(access),
                        Root::Argument(_) | Root::Source(_) | Root::Outside => unknown.push(part.clone()),
                        Root::Global(id) if analysis.module.is_private(id) => catalog.private.push(access),
                        Root::Local(object)
                            if analysis
                                .captures
                                .captured_within(analysis.flow, object, Components::PROVENANCE)
                                .is_no() => {}
                        Root::Global(_) | Root::Local(_) => exposed.push(part.clone()),
                    }
                    if root.is_identified() {
                        objects.entry(root).or_default().push(part.clone());
                    }
                }
            }
        }
        catalog.objects =
            objects.into_iter().map(|(root, parts)| (root, Bucket::new(parts.into_iter()))).collect();
        catalog.unknown = Bucket::new(unknown.into_iter());
        catalog.exposed = Bucket::new(exposed.into_iter());
        catalog
    }
}
