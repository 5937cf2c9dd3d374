//! Unwinding, in the two phases of the Itanium ABI.
//!
//! The *search phase* looks for a handler and changes nothing. It passes the frames that only clean up, even if
//! their landing pads never resume. Only if it finds a handler does the *cleanup phase* take frames off the stack
//! and enter landing pads. A *forced* unwind, which ends a thread, has no search phase.

use std::rc::Rc;

use super::frames::Exit;
use super::target::Definition;
use super::{Machine, Run};
use crate::code::{Clause, Code, Landing, Op};
use crate::memory::Depth;
use crate::word::Word;
use crate::{End, Promise};

/// Where the call that a frame is in unwinds to, if that call is an `invoke`.
fn landing(code: &Code, pc: usize) -> Option<&Landing> {
    if let Op::Call(call) = &code.ops[pc - 1] { call.landing.as_ref() } else { None }
}

impl Machine<'_> {
    fn code_at(&self, depth: Depth) -> Option<Rc<Code>> {
        if let Definition::Code(code) = &self.frame_at(depth).target.definition {
            Some(code.clone())
        } else {
            None
        }
    }

    /// The search phase, from the library function that throws: whether some frame handles `exception`.
    pub(crate) fn has_handler(&mut self, exception: &Word) -> Run<bool> {
        for depth in (1..=self.depth()).rev() {
            let code = self.code_at(depth);
            match code.as_ref().and_then(|code| landing(code, self.frame_at(depth).pc)) {
                Some(Landing::Funclet) => return Err(self.unsupported("unwinding into a funclet".into())),
                Some(Landing::Pad { clauses, .. }) if self.select(exception, clauses)?.is_some() => {
                    return Ok(true);
                }
                _ if self.frame_at(depth).contract().nounwind => {
                    self.forbid(depth, Promise::NoUnwind, "the search for a handler passes")?;
                }
                _ => {}
            }
        }
        Ok(false)
    }

    /// Both phases. Without a handler the program is terminated, and no cleanup runs.
    pub(crate) fn throw(&mut self, exception: Word) -> Run {
        if self.library.exceptions.is_forced(&exception) || self.has_handler(&exception)? {
            return self.unwind(exception);
        }
        Err(self.stop(End::Abort { reason: "an exception is not caught".into(), stack: self.backtrace() }))
    }

    /// The cleanup phase: unwinds from the innermost frame to the first landing pad that wants `exception`.
    pub(crate) fn unwind(&mut self, exception: Word) -> Run {
        let (thrown_at, is_forced) = (self.backtrace(), self.library.exceptions.is_forced(&exception));
        loop {
            let contract = self.frame().contract();
            let (function, nounwind, willreturn) =
                (self.frame().function(), contract.nounwind, contract.willreturn);
            // Every C function is `nounwind`, and yet a thread may end in one. That breaks the promise only where
            // something depends on it: the call is sure to return, or its `invoke` has a landing pad to run.
            if nounwind && !is_forced {
                self.forbid(self.depth(), Promise::NoUnwind, "an exception escapes")?;
            } else if nounwind && willreturn {
                self.forbid(self.depth(), Promise::WillReturn, "the thread ends")?;
            }
            self.leave(Exit::Unwind)?;
            if self.stack.frames.is_empty() && !is_forced {
                let reason = "an exception is not caught".into();
                return Err(self.stop(End::Abort { reason, stack: thrown_at }));
            } else if self.stack.frames.is_empty() || is_forced && self.enter_cleanup_handler()? {
                return Ok(());
            }
            let Some(code) = self.code_at(self.depth()) else { continue };
            let (edge, cleanup, clauses) = match landing(&code, self.stack.pc) {
                None => continue,
                Some(Landing::Funclet) => return Err(self.unsupported("unwinding into a funclet".into())),
                Some(Landing::Pad { edge, cleanup, clauses }) => (*edge, *cleanup, clauses),
            };
            let Some(selector) = self.select(&exception, clauses)?.or(cleanup.then_some(Word::ZERO)) else {
                continue;
            };
            if nounwind && is_forced {
                self.breach(Promise::NoUnwind, |machine| {
                    format!(
                        "a thread that ends unwinds from {} to a landing pad",
                        machine.program.name(function)
                    )
                })?;
            }
            self.stack.landed = [exception, selector];
            self.leave_scopes();
            return self.take(&code, edge);
        }
    }

    /// The selector of the first clause that applies.
    fn select(&mut self, exception: &Word, clauses: &[Clause]) -> Run<Option<Word>> {
        for clause in clauses {
            match clause {
                Clause::Catch(type_info) if self.catches(type_info, exception)? => {
                    return Ok(Some(self.library.exceptions.selector(type_info.address())));
                }
                Clause::Catch(_) => {}
                Clause::Filter(allowed) => {
                    let mut is_allowed = false;
                    for type_info in allowed {
                        is_allowed |= self.catches(type_info, exception)?;
                    }
                    if !is_allowed {
                        return Ok(Some(Word::new(u32::MAX.into())));
                    }
                }
            }
        }
        Ok(None)
    }
}
