//! What `memset`, `memcpy` and a `byval` argument do to memory.

use llume_ir::{Call, Func, InstId, Intrinsic, Step, Value};

use super::contents::{Content, Reading};
use super::solver::Solver;
use super::{Extent, NodeId, State, causes, constant_source};

/// `memset`, `memcpy` or `memmove`, not volatile.
#[derive(Clone, Copy)]
pub(crate) enum MemoryIntrinsic {
    Fill { target: Value, byte: Value, len: Value },
    Copy { target: Value, source: Value, len: Value },
}

impl MemoryIntrinsic {
    pub(crate) fn of(call: &Call) -> Option<Self> {
        let &[target, second, len, Value::FALSE] = call.args else { return None };
        match call.intrinsic().filter(|_| !call.has_bundles())? {
            Intrinsic::Memset | Intrinsic::MemsetInline => Some(Self::Fill { target, byte: second, len }),
            Intrinsic::Memcpy | Intrinsic::MemcpyInline | Intrinsic::Memmove => {
                Some(Self::Copy { target, source: second, len })
            }
            _ => None,
        }
    }
}

/// The accesses of one fill or copy to tracked memory.
#[derive(Default)]
pub(super) struct Move {
    source: Option<NodeId>,
    /// A read that cannot be followed to the target.
    read: Option<(NodeId, Extent)>,
    write: Option<(NodeId, Extent, Content)>,
}

impl Solver<'_> {
    pub(super) fn move_bytes(&mut self, f: Func, inst: InstId, intrinsic: MemoryIntrinsic) {
        let (MemoryIntrinsic::Fill { target, byte: input, len }
        | MemoryIntrinsic::Copy { target, source: input, len }) = intrinsic;
        let operands = f.operands(inst);
        if self.waits(f, inst, operands) || operands.iter().any(|&it| self.waits_on_null(f, inst, it)) {
            return;
        }
        let is_provisional = [input, len].into_iter().any(|it| self.is_constant_so_far(f, it));
        let [target, input, len] = [target, input, len].map(|operand| self.state(f, operand));
        if target.is_vacant() || len == State::Poison {
            return;
        }
        let size = len.constant().and_then(|len| self.cx.as_u64(len));
        let accesses = match intrinsic {
            MemoryIntrinsic::Copy { .. } => self.copying(target, input, size),
            MemoryIntrinsic::Fill { .. } => self.filling(target, input, size),
        };
        if (is_provisional || accesses.source.is_some()) && self.waits_to_move(f, inst, &accesses) {
            return;
        }
        if let (State::Pointer(target), Some(_)) = (target, accesses.write) {
            self.note_write(f, target);
        }
        self.record(&accesses, Step::new(f.place(inst), &causes::KEPT));
    }

    /// Whether accesses that may yet turn out otherwise must wait. They would count against budgets even then.
    pub(super) fn waits_to_move(&mut self, f: Func, inst: InstId, accesses: &Move) -> bool {
        let reads =
            accesses.read.is_some_and(|(node, at)| self.known_view(node, at, Reading::Opaque).is_none());
        let writes = accesses.write.is_some_and(|(node, at, content)| !self.is_recorded(node, at, content));
        let waits = (reads || writes) && self.waits.until_quiet(f, inst);
        if waits {
            // Once one end has escaped, the other is accessed in ways unknown, and at once.
            for node in accesses.source.into_iter().chain(accesses.write.map(|write| write.0)) {
                self.waits.revisit_on_escape(node, f, inst);
            }
        }
        waits
    }

    pub(super) fn record(&mut self, accesses: &Move, step: Step) {
        if let Some((node, extent)) = accesses.read {
            self.read(node, extent, Reading::Opaque);
        }
        if let Some((node, extent, content)) = accesses.write {
            self.write(node, extent, content, step);
        }
    }

    fn filling(&self, target: State, byte: State, size: Option<u64>) -> Move {
        let content = match byte.constant().and_then(|byte| self.cx.as_u64(byte)) {
            Some(byte) => Content::Fill(byte as u8),
            None if byte.is_vacant() => Content::Undef,
            None => Content::Unknown,
        };
        Move { write: target.pointer().map(|it| (it.node, it.extent(size), content)), ..Move::default() }
    }

    pub(super) fn copying(&self, target: State, source: State, size: Option<u64>) -> Move {
        let target = target.pointer().map(|target| (target.node, target.extent(size)));
        let start = target.filter(|(_, extent)| extent.exact).map(|(_, extent)| extent.start);
        let mut read = None;
        let content = match source {
            State::Poison | State::Undef => return Move::default(),
            State::Unknown => None,
            State::Constant(source) => constant_source(self.cx, source).and_then(|(constant, offset)| {
                let bytes = start.map(|start| Content::Bytes { constant, shift: offset - start });
                if self.cx.is_zero(constant) { Some(Content::Fill(0)) } else { bytes }
            }),
            State::Pointer(source) => {
                let extent = source.extent(size);
                let shift = start.filter(|_| extent.exact).map(|start| extent.start - start);
                read = shift.is_none().then_some((source.node, extent));
                shift.map(|shift| Content::Copy { source: source.node, shift })
            }
        };
        let write = target.map(|(node, extent)| (node, extent, content.unwrap_or(Content::Unknown)));
        Move { source: source.pointer().map(|source| source.node), read, write }
    }
}
