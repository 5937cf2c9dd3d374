//! Functions: their headers and blocks.

use llume_ir::{ArgId, AttrPosition, BlockId, Body, CallingConv, Func, Function, GlobalId, Id, Value};

use super::locals::Locals;
use super::numbering::attachments;
use super::writer::Writer;

/// Where the comment on a block's label starts.
const COMMENT_COLUMN: usize = 50;

impl Writer<'_> {
    pub(super) fn function(&mut self, id: GlobalId, function: &Function) {
        self.attrs_comment(self.cx.attr_list(function.attrs).get(AttrPosition::Function));
        let Some(func) = self.printer.module.func(id) else {
            self.function_header(id, function).put("\n");
            return;
        };
        func.prefetch();
        let locals = Locals::new(func.body);
        let mut inside = Writer { out: std::mem::take(&mut self.out), scope: Some((func, &locals)), ..*self };
        inside.function_header(id, function).put(" {").blocks(func, &locals).put("}\n");
        self.out = inside.out;
    }

    /// A definition's header names the arguments, and so needs its scope.
    pub(super) fn function_header(&mut self, id: GlobalId, function: &Function) -> &mut Self {
        let (global, attrs) = (self.cx.global(id), self.cx.attr_list(function.attrs));
        let signature = self.cx.signature(global.value_type).expect("a function has a function type");
        let body = self.scope.map(|(func, _)| func.body);
        match body {
            Some(_) => self.put("define "),
            None => self.put("declare").attachments(" ", &attachments(global)).put(" "),
        };
        // Conventions and attributes bring their own space.
        self.linkage(global).out.pop();
        self.calling_conv(function.calling_conv).attrs(attrs.get(AttrPosition::Result));
        self.put(" ").ty(signature.result).put(" ").global_name(id).put("(");
        self.list(signature.params.iter().enumerate(), |w, (position, &ty)| {
            w.ty(ty).attrs(attrs.get(AttrPosition::Param(position)));
            if body.is_some() { w.put(" ").value(ArgId::new(position).into()) } else { w }
        });
        self.ellipsis(signature.variadic, signature.params.len()).put(")");
        if let Some(unnamed) = global.unnamed_addr {
            self.put(" ").put(unnamed.name());
        }
        self.code_space(global.addr_space).group(attrs.get(AttrPosition::Function));
        self.string_property(" section ", global.section).string_property(" partition ", global.partition);
        self.comdat_and_align(" ", global).string_property(" gc ", function.gc);
        let data = [
            (" prefix ", function.prefix),
            (" prologue ", function.prologue),
            (" personality ", function.personality),
        ];
        for (keyword, constant) in data {
            if let Some(constant) = constant {
                self.put(keyword).typed(constant);
            }
        }
        if body.is_some() { self.attachments(" ", &attachments(global)) } else { self }
    }

    /// A space and the convention, unless it is C's.
    pub(super) fn calling_conv(&mut self, convention: CallingConv) -> &mut Self {
        if convention == CallingConv::C {
            return self;
        }
        match convention.name() {
            // LLVM's spellings of these two end in a space.
            Some(name @ ("avr_intrcc" | "avr_signalcc")) => self.put(" ").put(name).put(" "),
            Some(name) => self.put(" ").put(name),
            None => self.put(" cc").int(convention.0),
        }
    }

    fn blocks(&mut self, func: Func, locals: &Locals) -> &mut Self {
        let predecessors = Predecessors::new(func.body);
        for (position, block) in func.blocks().enumerate() {
            if position > 0 || func.name(block).is_some() {
                let margin = self.put("\n").out.len();
                self.local_name(func, locals, block.into()).put(":");
                if position > 0 {
                    self.out.resize((margin + COMMENT_COLUMN).max(self.out.len() + 1), b' ');
                    let mut sources = predecessors.of(block).peekable();
                    self.put(if sources.peek().is_some() { "; preds = " } else { "; No predecessors!" });
                    self.list(sources, Self::value);
                }
            }
            self.put("\n");
            for inst in func.insts(block) {
                for record in func.debug_records(inst) {
                    self.put("    ").debug_record(func, record).put("\n");
                }
                self.put("  ").instruction(func, inst).put("\n");
            }
        }
        self
    }
}

/// For each block, a list of the edges into it. The last in the text comes first, as in LLVM.
struct Predecessors {
    first: Vec<Option<u32>>,
    edges: Vec<(BlockId, Option<u32>)>,
}

impl Predecessors {
    fn new(body: &Body) -> Self {
        let mut first = vec![None; body.block_capacity()];
        let mut edges = Vec::with_capacity(2 * first.len());
        for block in body.blocks() {
            for target in body.successors(block) {
                edges.push((block, first[target.index()].replace(edges.len() as u32)));
            }
        }
        Self { first, edges }
    }

    fn of(&self, block: BlockId) -> impl Iterator<Item = Value> {
        let edge = |index: Option<u32>| Some(self.edges[index? as usize]);
        std::iter::successors(edge(self.first[block.index()]), move |last| edge(last.1))
            .map(|edge| edge.0.into())
    }
}
