//! Single types, values and instructions as text, for messages.

use llume_ir::{AttrSetId, Func, GlobalId, InstId, MdId, Module, TypeId, Value};

use super::ascii;
use super::locals::Locals;
use super::writer::{Printer, Writer};

/// Spells parts of a module as they stand in its text. All that it gives is ASCII.
///
/// Making one walks the whole module, so keep it: each use after that is cheap.
///
/// ```
/// use llume_ir::{BinOp, Body, Builder, Flags, Module, TypeId};
///
/// let mut module = Module::new();
/// let signature = module.context().function_type(TypeId::I32, &[TypeId::I32]);
/// let twice = module.context_mut().add_function("twice", signature)?;
/// let mut body = Body::new(module.context(), twice);
/// let mut build = Builder::in_new_block(module.context(), &mut body);
/// let sum = build.binary(BinOp::Add, Flags::NSW, build.arg(0), build.arg(0));
/// build.ret(Some(sum));
/// module.set_body(body);
///
/// let renderer = llume_text::Renderer::new(&module);
/// let in_twice = renderer.function(module.func(twice).unwrap());
/// assert_eq!(renderer.value(twice), "@twice");
/// assert_eq!(in_twice.typed_value(sum), "i32 %2");
/// assert_eq!(in_twice.instruction(sum.as_inst().unwrap()), "%2 = add nsw i32 %0, %0");
/// # Ok::<(), llume_ir::DuplicateGlobal>(())
/// ```
pub struct Renderer<'a>(Printer<'a>);

/// Spells the values and instructions of one function. Making one walks that function.
pub struct FunctionRenderer<'a> {
    printer: &'a Printer<'a>,
    func: Func<'a>,
    locals: Locals,
}

impl<'a> Renderer<'a> {
    /// Numbers what has no name in `module`.
    pub fn new(module: &'a Module) -> Self {
        Self(Printer::new(module))
    }

    /// A renderer for what is in a body.
    pub fn function<'b>(&'b self, func: Func<'b>) -> FunctionRenderer<'b> {
        FunctionRenderer { printer: &self.0, func, locals: Locals::new(func.body) }
    }

    /// A type, such as `[4 x ptr]`.
    pub fn ty(&self, ty: TypeId) -> String {
        self.text(|w| _ = w.ty(ty))
    }

    /// A constant or the address of a global, without its type.
    pub fn value(&self, constant: impl Into<Value>) -> String {
        self.text(|w| _ = w.value(constant.into()))
    }

    /// Attributes as they stand on a parameter, such as `nonnull align 8`.
    pub fn attrs(&self, set: AttrSetId) -> String {
        self.text(|w| _ = w.attrs(set)).trim_start().to_owned()
    }

    /// A metadata node's line, such as `!3 = !{i64 8}`.
    pub fn node(&self, node: MdId) -> String {
        self.text(|w| _ = w.node(node).put(" = ").node_definition(node))
    }

    /// The line that declares or defines a global. For a function that is its header.
    pub fn global(&self, id: GlobalId) -> String {
        let module = self.0.module;
        match (module.context().function(id), module.func(id)) {
            (Some(function), Some(func)) => self.function(func).text(|w| _ = w.function_header(id, function)),
            (Some(function), None) => self.text(|w| _ = w.function_header(id, function)),
            (None, _) => self.text(|w| w.global(id)).trim_end().to_owned(),
        }
    }

    fn text(&self, write: impl FnOnce(&mut Writer)) -> String {
        let mut writer = Writer::new(&self.0, Vec::new());
        write(&mut writer);
        ascii(writer.out)
    }
}

impl FunctionRenderer<'_> {
    /// Any value or block without its type, such as `%p`, `%7`, `@g` or `null`.
    pub fn value(&self, value: impl Into<Value>) -> String {
        self.text(|w| _ = w.value(value.into()))
    }

    /// Any value or block with its type, such as `ptr %p`.
    pub fn typed_value(&self, value: impl Into<Value>) -> String {
        self.text(|w| _ = w.typed(value.into()))
    }

    /// An instruction without its indentation and metadata, on one line.
    pub fn instruction(&self, inst: InstId) -> String {
        let text = self.text(|w| _ = w.operation(self.func, inst));
        if text.contains('\n') {
            text.lines().map(str::trim_start).collect::<Vec<_>>().join(" ")
        } else {
            text
        }
    }

    /// An instruction as it stands in the module's text, but for the first line's indentation.
    pub fn full_instruction(&self, inst: InstId) -> String {
        self.text(|w| _ = w.instruction(self.func, inst))
    }

    fn text(&self, write: impl FnOnce(&mut Writer)) -> String {
        let mut writer =
            Writer { scope: Some((self.func, &self.locals)), ..Writer::new(self.printer, Vec::new()) };
        write(&mut writer);
        ascii(writer.out)
    }
}
