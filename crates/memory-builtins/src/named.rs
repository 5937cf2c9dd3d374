//! Allocators that are declared by name, before there is a module to find them in.

use std::str::FromStr;

use llume_ir::{Align, Context, GlobalId, TypeId};

use crate::allocator::Action;
use crate::{Alignment, Allocator, Builtins, Size};

/// A language's own allocator, with the function that frees what it allocates, if any does.
///
/// Its text is `NAME,size=ARG[,count=ARG][,align=BYTES|align-arg=ARG][,zeroed|uninitialized][,free=NAME[,free-arg=ARG]]`,
/// where `ARG` is the position of an argument, from 0. Without `free`, its objects are a collector's.
///
/// ```
/// use llume_memory_builtins::NamedAllocator;
///
/// let collector: NamedAllocator = "gc_new,size=1,zeroed,align=8".parse()?;
/// # Ok::<(), llume_memory_builtins::AllocatorError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedAllocator {
    name: Box<str>,
    allocator: Allocator<'static>,
    deallocator: Option<Box<str>>,
    /// Which argument the deallocator frees. By default it is the only pointer.
    freed_argument: Option<u32>,
}

/// Why the declaration of an allocator cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AllocatorError {
    /// Its text is malformed.
    #[error(
        "{0}; write NAME,size=ARG[,count=ARG][,align=BYTES|align-arg=ARG][,zeroed|uninitialized][,free=NAME[,free-arg=ARG]]"
    )]
    Syntax(String),
    /// The module's function of that name has another prototype.
    #[error("the allocator's declaration does not fit {function:?}: {problem}")]
    Prototype {
        /// The function's name.
        function: String,
        /// What is wrong with it.
        problem: String,
    },
}

impl NamedAllocator {
    /// The function `name` does what `allocator` says.
    pub fn new(name: &str, allocator: Allocator<'static>) -> Self {
        Self { name: name.into(), allocator, deallocator: None, freed_argument: None }
    }
}

impl FromStr for NamedAllocator {
    type Err = AllocatorError;

    fn from_str(text: &str) -> Result<Self, AllocatorError> {
        let mut parts = text.split(',').map(str::trim);
        let name = parts.next().filter(|name| !name.is_empty() && !name.contains('='));
        let name = name.ok_or_else(|| AllocatorError::Syntax("the allocator's name comes first".into()))?;
        let mut named = Self::new(name.strip_prefix('@').unwrap_or(name), Allocator::allocating(""));
        let (mut size, mut count, mut given) = (None, None, Vec::new());
        for part in parts {
            let wrong = |problem: &str| AllocatorError::Syntax(format!("{part:?} {problem}"));
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            let position = || value.parse::<u32>().map_err(|_| wrong("needs the position of an argument"));
            let allocator = &mut named.allocator;
            let setting = match (key, value) {
                ("zeroed" | "uninitialized", _) => "contents",
                ("align-arg", _) => "align",
                _ => key,
            };
            match (key, value) {
                _ if given.contains(&setting) => return Err(wrong("repeats an earlier setting")),
                ("size", _) => size = Some(position()?),
                ("count", _) => count = Some(position()?),
                ("align", _) => {
                    let align = value.parse().ok().and_then(Align::new);
                    *allocator = allocator.aligned_to(align.ok_or_else(|| wrong("needs a power of two"))?);
                }
                ("align-arg", _) => *allocator = allocator.aligned(position()?),
                ("zeroed", "") => *allocator = allocator.zeroed(),
                ("uninitialized", "") => *allocator = allocator.uninitialized(),
                ("free", "") => return Err(wrong("needs the name of a function")),
                ("free", _) => named.deallocator = Some(value.strip_prefix('@').unwrap_or(value).into()),
                ("free-arg", _) => named.freed_argument = Some(position()?),
                _ => return Err(wrong("is not a setting of an allocator")),
            }
            given.push(setting);
        }
        named.allocator = match (size, count) {
            (Some(size), Some(count)) => named.allocator.size_product(count, size),
            (Some(size), None) => named.allocator.size(size),
            (None, _) => return Err(AllocatorError::Syntax("`size` is missing".into())),
        };
        if named.freed_argument.is_some() && named.deallocator.is_none() {
            return Err(AllocatorError::Syntax("`free-arg` needs `free`".into()));
        }
        Ok(named)
    }
}

/// One function of the module, whose prototype is held against a declaration.
struct Prototype<'a> {
    cx: &'a Context,
    function: GlobalId,
    result: TypeId,
    params: &'a [TypeId],
}

impl<'a> Prototype<'a> {
    fn find(cx: &'a Context, name: &str) -> Option<Self> {
        let function = cx.find_global(name).filter(|&id| cx.function(id).is_some())?;
        let signature = cx.signature(cx.global(function).value_type)?;
        Some(Self { cx, function, result: signature.result, params: &signature.params })
    }

    fn require(&self, holds: bool, problem: impl Into<String>) -> Result<(), AllocatorError> {
        let function = || String::from_utf8_lossy(self.cx.global_name(self.function)).into_owned();
        if holds {
            Ok(())
        } else {
            Err(AllocatorError::Prototype { function: function(), problem: problem.into() })
        }
    }

    fn require_integer(&self, position: u32) -> Result<(), AllocatorError> {
        let is_integer =
            self.params.get(position as usize).is_some_and(|&ty| self.cx.int_width(ty).is_some());
        self.require(is_integer, format!("it has no integer argument at position {position}"))
    }

    fn require_pointer(&self, position: u32) -> Result<(), AllocatorError> {
        let is_pointer = self.params.get(position as usize).is_some_and(|&ty| self.cx.is_ptr(ty));
        self.require(is_pointer, format!("it has no pointer argument at position {position}"))
    }

    fn check(&self, allocator: &Allocator) -> Result<(), AllocatorError> {
        if let Action::AllocateInto(pointer) | Action::Reallocate(pointer) | Action::Free(pointer) =
            allocator.action
        {
            self.require_pointer(pointer)?;
        }
        if let Action::Allocate | Action::Reallocate(_) = allocator.action {
            self.require(self.cx.is_ptr(self.result), "it does not return a pointer")?;
        }
        if let Alignment::Given(alignment) = allocator.alignment {
            self.require_integer(alignment)?;
        }
        match allocator.size {
            Size::Bytes(bytes) => self.require_integer(bytes),
            Size::Product(count, each) => self.require_integer(count).and(self.require_integer(each)),
            Size::Unknown | Size::String(_) => Ok(()),
        }
    }

    fn freed_argument(&self, given: Option<u32>) -> Result<u32, AllocatorError> {
        if let Some(position) = given {
            return self.require_pointer(position).map(|()| position);
        }
        let pointers =
            (0..).zip(self.params).filter(|(_, ty)| self.cx.is_ptr(**ty)).map(|(position, _)| position);
        let pointers: Vec<u32> = pointers.collect();
        self.require(
            pointers.len() == 1,
            "it has not just one pointer argument, so `free-arg` must say which is freed",
        )?;
        Ok(pointers[0])
    }
}

impl Builtins {
    /// Registers an allocator, if the module has a function of that name. One declaration can so serve all the
    /// modules of a build.
    ///
    /// # Errors
    /// If a function has the name but not the arguments that the declaration speaks of.
    pub fn register_named(&mut self, cx: &Context, named: &NamedAllocator) -> Result<(), AllocatorError> {
        let Some(prototype) = Prototype::find(cx, &named.name) else { return Ok(()) };
        prototype.check(&named.allocator)?;
        match named.deallocator.as_ref().and_then(|name| Prototype::find(cx, name)) {
            Some(free) => {
                let position = free.freed_argument(named.freed_argument)?;
                let fits = self
                    .known_action(free.function)
                    .is_none_or(|known| known == Some(Action::Free(position)));
                free.require(fits, "it is known to do something other than free that argument")?;
                self.register_pair(prototype.function, named.allocator, free.function, position);
            }
            None => self.register(prototype.function, named.allocator),
        }
        Ok(())
    }
}
