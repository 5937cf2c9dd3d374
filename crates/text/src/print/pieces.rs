//! The order of a module's text, cut into pieces of similar size.

use std::ops::Range;

use llume_ir::ComdatId;

use super::numbering::{runs, section};
use super::seen::Seen;
use super::writer::{Printer, Writer};

/// About how many lines make a piece.
const LINES: usize = 1000;
/// Few pieces take more.
pub(super) const USUAL_BYTES: usize = 120 * LINES;

pub(super) enum Piece {
    /// The target, module assembly, named types and comdats.
    Header,
    /// Positions in the order of globals.
    Globals(Range<usize>),
    /// Attribute groups and named metadata.
    Tables,
    /// Metadata nodes, by their numbers.
    Nodes(Range<usize>),
}

pub(super) fn plan(printer: &Printer) -> Vec<Piece> {
    let numbering = &printer.numbering;
    let mut pieces = vec![Piece::Header];
    pieces.extend(runs(printer.module, &numbering.globals, LINES).into_iter().map(Piece::Globals));
    pieces.push(Piece::Tables);
    let nodes = numbering.nodes.len();
    pieces.extend((0..nodes).step_by(LINES).map(|start| Piece::Nodes(start..nodes.min(start + LINES))));
    pieces
}

impl Writer<'_> {
    pub(super) fn piece(&mut self, piece: &Piece) {
        let (cx, numbering) = (self.cx, &self.printer.numbering);
        match piece {
            Piece::Header => {
                self.target();
                self.type_definitions();
                self.comdats();
            }
            Piece::Globals(positions) => {
                let section_at = |position: usize| section(cx.global(numbering.globals[position]));
                for position in positions.clone() {
                    let id = numbering.globals[position];
                    if position == 0
                        || section_at(position - 1) != section_at(position)
                        || cx.function(id).is_some()
                    {
                        self.put("\n");
                    }
                    self.global(id);
                }
            }
            Piece::Tables => {
                self.attribute_groups();
                self.named_metadata();
            }
            Piece::Nodes(numbers) => {
                self.put_if(numbers.start == 0, "\n");
                for number in numbers.clone() {
                    self.put("!").int(number).put(" = ").node_definition(numbering.nodes[number]).put("\n");
                }
            }
        }
    }

    fn target(&mut self) {
        let cx = self.cx;
        if let Some(name) = cx.source_filename.as_ref().filter(|name| !name.is_empty()) {
            self.put("source_filename = ").quoted(name).put("\n");
        }
        for (key, value) in [("datalayout", cx.data_layout().as_str().as_bytes()), ("triple", &cx.triple)] {
            if !value.is_empty() {
                self.put("target ").put(key).put(" = ").quoted(value).put("\n");
            }
        }
        self.put_if(!cx.module_asm.is_empty(), "\n");
        for line in cx.module_asm.split_inclusive(|&byte| byte == b'\n') {
            self.put("module asm ").quoted(line.strip_suffix(b"\n").unwrap_or(line)).put("\n");
        }
    }

    /// Those in use: first by functions, then by variables.
    fn comdats(&mut self) {
        let cx = self.cx;
        let users =
            |functions| cx.globals().filter(move |(_, global)| global.as_function().is_some() == functions);
        let mut seen = Seen::<ComdatId>::default();
        for id in users(true).chain(users(false)).filter_map(|(_, global)| global.comdat) {
            if seen.insert(id) {
                let comdat = cx.comdats()[id];
                self.put("\n$")
                    .interned(comdat.name)
                    .put(" = comdat ")
                    .put(comdat.selection.name())
                    .put("\n");
            }
        }
    }
}
