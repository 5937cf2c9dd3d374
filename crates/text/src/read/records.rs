//! Debug records, and the calls to `llvm.dbg.*` that they replaced.

use llume_ir::debug_schema::Keywords;
use llume_ir::{DebugAssign, DebugOperand, DebugRecord, DebugRecordKind, MdContents, MdId, MdNode};

use super::body::BodyParser;
use super::fault::Parsed;

/// How the operands of a record are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Record,
    /// Each has `metadata` before it.
    Call,
}

impl BodyParser<'_, '_> {
    /// `#dbg_value(...)` and its kin.
    pub(super) fn debug_record(&mut self) -> Parsed {
        self.pos += 1;
        let kind = self.keyword("a debug record such as '#dbg_value'", DebugRecordKind::from_name)?;
        self.expect(b'(')?;
        let operand =
            if kind == DebugRecordKind::Label { None } else { Some(self.described(Spelling::Record)?) };
        let mut record = self.record(kind, operand, Spelling::Record)?;
        self.expect(b',')?;
        record.location = self.node()?;
        self.expect(b')')?;
        self.gathered.records.push((self.next_inst(), record));
        Ok(())
    }

    /// The arguments and all that follows in a call to the intrinsic `name`.
    pub(super) fn debug_intrinsic(&mut self, kind: DebugRecordKind, name: &[u8]) -> Parsed {
        self.expect(b'(')?;
        let operand =
            if kind == DebugRecordKind::Label { None } else { Some(self.described(Spelling::Call)?) };
        // The oldest form has an offset, which no record can hold unless it is zero.
        let mut has_offset = false;
        if self.eat_word("i64") {
            has_offset = self.i64()? != 0;
            self.expect(b',')?;
        }
        let mut record = self.record(kind, operand, Spelling::Call)?;
        self.expect(b')')?;
        self.function_attrs()?;
        if name == b"llvm.dbg.addr" {
            record.expression = record.expression.map(|expression| self.dereferenced(expression));
        }
        if let (Some(location), false) = (self.attachments()?.0, has_offset) {
            self.gathered.records.push((self.next_inst(), DebugRecord { location, ..record }));
        }
        Ok(())
    }

    /// Reads the operands after the first, up to the location, which is left for the caller to set.
    fn record(
        &mut self,
        kind: DebugRecordKind,
        operand: Option<DebugOperand>,
        spelling: Spelling,
    ) -> Parsed<DebugRecord> {
        let variable = self.record_node(spelling)?;
        let (mut expression, mut assign) = (None, None);
        if kind != DebugRecordKind::Label {
            self.expect(b',')?;
            expression = Some(self.record_node(spelling)?);
        }
        if kind == DebugRecordKind::Assign {
            self.expect(b',')?;
            let id = self.record_node(spelling)?;
            self.expect(b',')?;
            let address = self.described(spelling)?;
            assign =
                Some(Box::new(DebugAssign { id, address, address_expression: self.record_node(spelling)? }));
        }
        Ok(DebugRecord { kind, operand, variable, expression, assign, location: variable })
    }

    fn record_node(&mut self, spelling: Spelling) -> Parsed<MdId> {
        if spelling == Spelling::Call {
            self.expect_word("metadata")?;
        }
        self.node()
    }

    /// The value or address that a record describes, and the comma after it.
    fn described(&mut self, spelling: Spelling) -> Parsed<DebugOperand> {
        if spelling == Spelling::Call {
            self.expect_word("metadata")?;
        }
        let operand = if self.peek() != b'!' {
            let ty = self.ty()?;
            DebugOperand::Value(self.value(ty)?)
        } else if self.eat_word("!DIArgList") {
            let mut values = Vec::new();
            self.list(b"()", |this| this.ty().and_then(|ty| this.value(ty)).map(|value| values.push(value)))?;
            DebugOperand::List(values.into())
        } else {
            DebugOperand::Node(self.node()?)
        };
        self.expect(b',').map(|()| operand)
    }

    /// An expression with `DW_OP_deref` at its end, or before its fragment.
    fn dereferenced(&self, expression: MdId) -> MdId {
        let MdContents::Expression(elements) = &self.cx.node(expression).contents else { return expression };
        let operation = |word: &str| Keywords::Operation.value(word.as_bytes());
        let is_fragment = |&start: &usize| Some(elements[start]) == operation("DW_OP_LLVM_fragment");
        let (before, after) =
            elements.split_at(elements.len().checked_sub(3).filter(is_fragment).unwrap_or(elements.len()));
        let elements = before.iter().copied().chain(operation("DW_OP_deref")).chain(after.iter().copied());
        self.cx.intern_node(MdNode { distinct: false, contents: MdContents::Expression(elements.collect()) })
    }
}
