//! The Itanium C++ runtime: throwing, catching and the guards of local statics.
//!
//! A landing pad gets the thrown object itself. Any other pointer that a program unwinds with, by `resume` or
//! `_Unwind_RaiseException`, is a foreign exception, which only cleanups and catch-alls see. So is the
//! exception with which a thread unwinds when it exits or is cancelled.

use rustc_hash::FxHashMap;

use super::{Model, Progress};
use crate::Promise;
use crate::concurrency::ThreadIndex;
use crate::machine::{Machine, Run};
use crate::memory::Fill;
use crate::word::Word;

const FAMILY: &[u8] = b"__cxa_allocate_exception";

/// How many bases of a class are looked through.
const MAX_BASES: usize = 10_000;

struct Thrown {
    object: Word,
    type_info: Word,
    destructor: Word,
    /// How many handlers for it have begun and not ended.
    handlers: usize,
    in_flight: bool,
    /// Where the base that was last caught lies in the object.
    adjustment: u64,
    /// The thread that it ends, if this is a forced unwind.
    ends_thread: Option<ThreadIndex>,
}

impl Thrown {
    fn new(object: Word, type_info: Word, destructor: Word) -> Self {
        Self { object, type_info, destructor, handlers: 0, in_flight: true, adjustment: 0, ends_thread: None }
    }
}

#[derive(Default)]
pub(crate) struct Exceptions {
    thrown: Vec<Thrown>,
    /// The thread and the exception of each handler that has begun, innermost last.
    caught: Vec<(ThreadIndex, Word)>,
    /// By the address of the type's description.
    selectors: FxHashMap<u64, u32>,
}

impl Exceptions {
    pub(crate) fn selector(&mut self, type_info: u64) -> Word {
        let next = self.selectors.len() as u32 + 1;
        Word::new((*self.selectors.entry(type_info).or_insert(next)).into())
    }

    fn find(&mut self, object: &Word) -> Option<&mut Thrown> {
        self.thrown.iter_mut().rev().find(|thrown| thrown.object.bits == object.bits)
    }

    /// The position in `caught` of the thread's innermost handler.
    fn innermost_handler(&self, thread: ThreadIndex) -> Option<usize> {
        self.caught.iter().rposition(|handler| handler.0 == thread)
    }

    /// The exception with which `thread` unwinds to its end. It points to nothing.
    pub(super) fn forced_unwind(&mut self, thread: ThreadIndex) -> Word {
        let object = Word::new(16 * (thread.index() as u128 + 1));
        self.thrown.retain(|thrown| thrown.ends_thread != Some(thread));
        self.thrown.push(Thrown { ends_thread: Some(thread), ..Thrown::new(object, Word::ZERO, Word::ZERO) });
        object
    }

    pub(crate) fn is_forced(&mut self, exception: &Word) -> bool {
        self.find(exception).is_some_and(|thrown| thrown.ends_thread.is_some())
    }

    pub(super) fn forget_thread(&mut self, thread: ThreadIndex) {
        self.thrown.retain(|thrown| thrown.ends_thread != Some(thread));
        self.caught.retain(|handler| handler.0 != thread);
    }

    pub(super) fn held_values(&self) -> impl Iterator<Item = &Word> {
        self.thrown
            .iter()
            .flat_map(|thrown| [&thrown.object, &thrown.type_info, &thrown.destructor])
            .chain(self.caught.iter().map(|handler| &handler.1))
    }
}

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::{Control, Plain};
    Some(match name {
        "__cxa_allocate_exception" => Plain(|machine| {
            machine.unsigned(0).and_then(|size| machine.allocate_on_heap(FAMILY, size, 1, 1, Fill::Undef))
        }),
        "__cxa_free_exception" => {
            Plain(|machine| machine.argument(0).and_then(|object| free(machine, object)))
        }
        "__cxa_throw" => Control(|machine| {
            let (object, type_info, destructor) =
                (machine.argument(0)?, machine.argument(1)?, machine.argument(2)?);
            machine.throw_new(Thrown::new(object, type_info, destructor))
        }),
        "__cxa_rethrow" => Control(|machine| {
            let exceptions = &mut machine.library.exceptions;
            let Some(handler) = exceptions.innermost_handler(machine.threads.current) else {
                return Err(machine.abort("there is no exception to rethrow"));
            };
            let object = exceptions.caught[handler].1;
            if let Some(thrown) = exceptions.find(&object) {
                thrown.in_flight = true;
            }
            machine.throw(object)
        }),
        "_Unwind_RaiseException" => Control(|machine| {
            const END_OF_STACK: Word = Word::new(5);
            let object = machine.argument(0)?;
            if machine.has_handler(&object)? {
                machine.unwind(object)
            } else {
                machine.return_word(END_OF_STACK)
            }
        }),
        "_Unwind_Resume" => Control(|machine| machine.argument(0).and_then(|object| machine.unwind(object))),
        "__cxa_get_exception_ptr" => Plain(caught_value),
        "__cxa_begin_catch" => Plain(|machine| {
            let object = machine.raw_argument(0)?;
            machine.charge(size_of::<Word>() as u64)?;
            machine.library.exceptions.caught.push((machine.threads.current, object));
            if let Some(thrown) = machine.library.exceptions.find(&object) {
                (thrown.handlers, thrown.in_flight) = (thrown.handlers + 1, false);
            }
            caught_value(machine)
        }),
        "__cxa_end_catch" => Control(end_catch),
        // The destructors of `std::exception` have nothing to do.
        "_ZNSt9exceptionD1Ev" | "_ZNSt9exceptionD2Ev" => Plain(|_| Ok(Word::ZERO)),
        "_ZSt9terminatev" | "__cxa_call_unexpected" => {
            Control(|machine| Err(machine.abort("`std::terminate` is called")))
        }
        "__cxa_pure_virtual" => {
            Control(|machine| Err(machine.fatal(Promise::Target, "a pure virtual function is called")))
        }
        _ => return None,
    })
}

fn free(machine: &mut Machine, object: Word) -> Run<Word> {
    if let Some(slot) = machine.allocation_to_free(&object, FAMILY)? {
        // The allocation belongs to the runtime, whatever the calls under way have promised.
        let site = machine.trace();
        machine.memory.free(slot, site);
    }
    Ok(Word::ZERO)
}

/// What a handler binds: the base that it caught, or the pointer that was thrown.
fn caught_value(machine: &mut Machine) -> Run<Word> {
    let object = machine.raw_argument(0)?;
    let Some(&mut Thrown { type_info, adjustment, .. }) = machine.library.exceptions.find(&object) else {
        return Ok(object);
    };
    let is_pointer = machine.symbol_of(&type_info).starts_with(b"_ZTIP");
    Ok(if is_pointer { machine.peek_pointer(&object) } else { object.offset(adjustment) })
}

fn end_catch(machine: &mut Machine) -> Run {
    let progress = machine.resume();
    let exceptions = &mut machine.library.exceptions;
    let Some(handler) = exceptions.innermost_handler(machine.threads.current) else {
        return Err(machine.abort("no handler has begun"));
    };
    let object = exceptions.caught[handler].1;
    if let Some(thrown) = exceptions.find(&object) {
        let (is_done, destructor) = (thrown.handlers == 1 && !thrown.in_flight, thrown.destructor);
        if is_done && thrown.ends_thread.is_some() {
            return Err(machine.abort("a thread that must end catches that and does not rethrow"));
        } else if is_done && destructor.bits != 0 && matches!(progress, Progress::Start) {
            return machine.call_back(destructor, &[object]);
        }
        thrown.handlers = thrown.handlers.saturating_sub(1);
        if is_done {
            exceptions.thrown.retain(|thrown| thrown.object.bits != object.bits);
            machine.memory.refund(size_of::<Thrown>() as u64);
            free(machine, object)?;
        }
    }
    machine.library.exceptions.caught.remove(handler);
    machine.memory.refund(size_of::<Word>() as u64);
    machine.return_word(Word::ZERO)
}

impl<'a> Machine<'a> {
    fn throw_new(&mut self, thrown: Thrown) -> Run {
        let object = thrown.object;
        self.charge(size_of::<Thrown>() as u64)?;
        self.library.exceptions.thrown.push(thrown);
        self.throw(object)
    }

    /// Throws a `std::bad_alloc`. The object is all zeros, so a handler cannot call its `what`.
    pub(super) fn throw_bad_alloc(&mut self) -> Run {
        let object = self.allocate_on_heap(FAMILY, self.program.pointer_size(), 1, 1, Fill::Zero)?;
        // If the module does not name the class, it can only catch the base.
        let named = ["_ZTISt9bad_alloc", "_ZTISt9exception"]
            .iter()
            .find_map(|name| self.program.cx.find_global(name));
        let type_info = named.map_or(Ok(Word::ZERO), |global| self.constant(global.into()))?;
        self.throw_new(Thrown::new(object, type_info, Word::ZERO))
    }

    /// The name of the global that `pointer` is based on.
    fn symbol_of(&self, pointer: &Word) -> &'a [u8] {
        let global = self.memory.target(pointer).and_then(|slot| self.memory[slot].global);
        global.map_or(&[], |global| self.program.cx.global_name(global))
    }

    /// Reads as the runtime does, outside the program's promises. What is not there is zero.
    fn peek_word(&self, place: &Word, width: u32) -> Word {
        let spot = self.memory.locate(place, width.div_ceil(8).into());
        spot.map_or(Word::ZERO, |(slot, offset)| {
            self.memory[slot].contents.read(offset, width, self.memory.endian)
        })
    }

    fn peek_pointer(&self, place: &Word) -> Word {
        self.peek_word(place, self.program.pointer_width)
    }

    /// Whether a handler for the type `handler` takes the exception.
    pub(crate) fn catches(&mut self, handler: &Word, exception: &Word) -> Run<bool> {
        let Some(thrown) = self.library.exceptions.find(exception).map(|thrown| thrown.type_info) else {
            return Ok(handler.bits == 0);
        };
        let adjustment = if handler.bits == 0 { Some(0) } else { self.find_base(thrown, handler)? };
        if let (Some(adjustment), Some(thrown)) = (adjustment, self.library.exceptions.find(exception)) {
            thrown.adjustment = adjustment;
        }
        Ok(adjustment.is_some())
    }

    /// The offset of `base` in the class that `derived` describes, if it is that class or a public base.
    fn find_base(&mut self, derived: Word, base: &Word) -> Run<Option<u64>> {
        let word = self.program.pointer_size();
        let mut pending = vec![(derived, 0u64)];
        for _ in 0..MAX_BASES {
            let Some((class, offset)) = pending.pop() else { break };
            let is_known_base =
                self.symbol_of(&class) == b"_ZTISt9bad_alloc" && self.symbol_of(base) == b"_ZTISt9exception";
            if class.bits == base.bits || is_known_base {
                return Ok(Some(offset));
            }
            let fields = class.offset(2 * word);
            match self.symbol_of(&self.peek_pointer(&class)) {
                b"_ZTVN10__cxxabiv120__si_class_type_infoE" => {
                    pending.push((self.peek_pointer(&fields), offset))
                }
                b"_ZTVN10__cxxabiv121__vmi_class_type_infoE" => {
                    const VIRTUAL: u64 = 1;
                    const PUBLIC: u64 = 2;
                    for index in 0..self.peek_word(&fields.offset(4), 32).address().min(MAX_BASES as u64) {
                        let entry = fields.offset(8 + 2 * word * index);
                        let flags = self.peek_pointer(&entry.offset(word)).address();
                        if flags & VIRTUAL != 0 {
                            return Err(self.unsupported("exceptions with virtual bases".into()));
                        } else if flags & PUBLIC != 0 {
                            pending.push((self.peek_pointer(&entry), offset.wrapping_add(flags >> 8)));
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }
}
