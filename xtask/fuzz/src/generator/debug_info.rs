//! Locations and debug records, which the passes must keep valid.

use super::builder::Builder;
use super::runtime::Runtime;
use super::values::Number;

/// The nodes that a function's locations and records refer to.
pub(super) struct DebugInfo {
    pub(super) subprogram: String,
    variable: String,
}

/// The nodes of the module as a whole. The runtime leaves their numbers free.
pub(super) const UNIT: &str = r#"!llvm.module.flags = !{!16}
!llvm.dbg.cu = !{!17}
!16 = !{i32 2, !"Debug Info Version", i32 3}
!17 = distinct !DICompileUnit(language: DW_LANG_C, file: !18, emissionKind: FullDebug)
!18 = !DIFile(filename: "generated.c", directory: "")
"#;

impl DebugInfo {
    pub(super) fn new(runtime: &mut Runtime) -> Self {
        let subprogram = runtime.node(|_| {
            "distinct !DISubprogram(name: \"f\", file: !18, unit: !17, spFlags: DISPFlagDefinition)".into()
        });
        let variable = runtime.node(|_| format!("!DILocalVariable(name: \"v\", scope: {subprogram})"));
        Self { subprogram, variable }
    }

    /// The line of a debug record of the function's variable.
    pub(super) fn record(&self, kind: &str, operand: &str) -> String {
        format!("  #dbg_{kind}({operand}, {}, !DIExpression(), {})\n", self.variable, self.location(1))
    }

    pub(super) fn location(&self, line: u32) -> String {
        format!("!DILocation(line: {line}, scope: {})", self.subprogram)
    }
}

impl Builder<'_> {
    pub(super) fn describe_value(&mut self, number: &Number) {
        self.record("value", &number.to_string());
    }

    pub(super) fn describe_slot(&mut self, slot: &str) {
        self.record("declare", &format!("ptr {slot}"));
    }

    fn record(&mut self, kind: &str, operand: &str) {
        if let Some(info) = &self.debug_info {
            let text = info.record(kind, operand);
            self.append(&text);
        }
    }
}
