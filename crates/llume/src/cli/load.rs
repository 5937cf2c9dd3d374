//! From an input to its module, with every fault shown at its place. An input is text or bitcode, by its content.

use std::fmt::Display;

use llume_ir::{Module, Place};
use llume_text::{Renderer, SourceMap, Span};
use llume_verify::{Fault, verify};

use super::{Failure, Source, printable};
use crate::RunError;

/// More faults than this are only counted.
const FAULTS_SHOWN: usize = 20;

impl Source {
    /// The module in this input, not yet verified.
    pub fn parse(&self) -> Result<Module, Failure> {
        if self.is_bitcode() {
            return llume_bitcode::read(&*self.bytes)
                .map_err(|error| Failure::Errors(vec![self.error(None, error)]));
        }
        self.parse_with_source_map().map(|(module, _)| module)
    }

    fn is_bitcode(&self) -> bool {
        llume_bitcode::is_bitcode(&self.bytes)
    }

    /// This input as text. Bitcode becomes what `llume-opt -S` prints for it, line for line.
    pub fn into_text(self) -> Result<Self, Failure> {
        if !self.is_bitcode() {
            return Ok(self);
        }
        let mut module = self.parse()?;
        self.verify(&module)?;
        module.context_mut().source_filename.get_or_insert_with(|| self.name.clone().into());
        let mut bytes = b"; ModuleID = ''\n".to_vec();
        llume_text::print(&module, &mut bytes).map_err(Failure::new)?;
        Ok(Self { name: self.name, bytes })
    }

    /// The module in this text, and where its parts are.
    pub fn parse_with_source_map(&self) -> Result<(Module, SourceMap), Failure> {
        llume_text::parse_with_source_map(&*self.bytes)
            .map_err(|error| Failure::Errors(vec![self.error(error.span, error.message)]))
    }

    /// Checks the module that came from this input.
    pub fn verify(&self, module: &Module) -> Result<(), Failure> {
        let Err(faults) = verify(module) else { return Ok(()) };
        if self.is_bitcode() {
            return Err(quote(module, &faults, &format!("in {}", printable(self.name.as_bytes()))));
        }
        // Only a failure needs places. Ids may differ in a second reading, so its faults are found anew.
        let (module, map) = llume_text::parse_with_source_map(&*self.bytes).map_err(Failure::new)?;
        let faults = verify(&module).err().unwrap_or(faults);
        Err(list(&faults, |fault| self.error(map.span(&*self.bytes, fault.place), &fault.message)))
    }

    fn error(&self, span: Option<Span>, message: impl Display) -> String {
        match span {
            Some(span) => self.error_at(span.bytes.start, message),
            None => printable(format!("{}: error: {message}", self.name).as_bytes()),
        }
    }
}

impl Failure {
    /// What to tell the user when a pipeline stops.
    pub fn of_run(module: &Module, error: RunError) -> Self {
        let (faults, when) = match error {
            RunError::Output(error) => return Self::writing("standard error", &error),
            RunError::Allocator(error) => return Self::new(error),
            RunError::InvalidInput(faults) => (faults, "in the input".into()),
            RunError::InvalidResult { passes, faults } => (faults, format!("after {}", passes.join(","))),
        };
        quote(module, &faults, &when)
    }
}

/// Faults that have no place in any text are shown with the part of the module that they are in.
fn quote(module: &Module, faults: &[Fault], when: &str) -> Failure {
    let renderer = Renderer::new(module);
    list(faults, |fault| {
        let func = fault.place.global().and_then(|id| module.func(id));
        let quote = match (fault.place, func) {
            (Place::Inst(_, inst), Some(func)) => renderer.function(func).instruction(inst),
            (Place::Arg(_, arg), Some(func)) => renderer.function(func).typed_value(arg),
            (Place::Block(_, block), Some(func)) => renderer.function(func).typed_value(block),
            (Place::Metadata(node), _) => renderer.node(node),
            _ => String::new(),
        };
        let holder =
            fault.place.global().map(|id| format!(", in {}", renderer.value(id))).unwrap_or_default();
        let message = printable(fault.message.as_bytes());
        format!("error: {when}{holder}: {message}\n  {quote}").trim_end().to_owned()
    })
}

fn list(faults: &[Fault], show: impl FnMut(&Fault) -> String) -> Failure {
    let more = faults.len().saturating_sub(FAULTS_SHOWN);
    let rest = (more > 0).then(|| format!("and {more} more"));
    Failure::Errors(faults.iter().take(FAULTS_SHOWN).map(show).chain(rest).collect())
}
