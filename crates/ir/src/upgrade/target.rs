//! The data layout that LLVM's `opt` assumes for a module that states only its triple.

use crate::DataLayout;

const X86_SPACES: &str = "p270:32:32-p271:32:32-p272:64:64";
const SPIRV: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Elf,
    MachO,
    Coff,
}

/// The layout of the target, if it is one of the common ones.
pub fn implied_data_layout(triple: &[u8]) -> Option<DataLayout> {
    let mut parts = str::from_utf8(triple).ok()?.splitn(4, '-');
    let (arch, os, environment) = (parts.next()?, parts.nth(1).unwrap_or(""), parts.next().unwrap_or(""));
    let runs_on = |systems: &[&str]| systems.iter().any(|system| os.starts_with(system));
    let format = match () {
        () if environment.ends_with("elf") => Format::Elf,
        () if environment.ends_with("macho") => Format::MachO,
        () if runs_on(&["darwin", "macos", "ios", "tvos", "watchos", "xros", "driverkit"]) => Format::MachO,
        () if runs_on(&["windows", "win32", "uefi"]) => Format::Coff,
        () => Format::Elf,
    };
    let mangling = match format {
        Format::Elf => 'e',
        Format::MachO => 'o',
        Format::Coff => 'w',
    };
    let text = match (arch, format) {
        ("x86_64" | "amd64" | "x86_64h", _) => {
            let pointer = if environment.ends_with("x32") { "-p:32:32" } else { "" };
            format!("e-m:{mangling}{pointer}-{X86_SPACES}-i64:64-i128:128-f80:128-n8:16:32:64-S128")
        }
        ("i386" | "i486" | "i586" | "i686", Format::Coff) => {
            let f80 = if environment.is_empty() || environment.starts_with("msvc") { 128 } else { 32 };
            format!("e-m:x-p:32:32-{X86_SPACES}-i64:64-i128:128-f80:{f80}-n8:16:32-a:0:32-S32")
        }
        ("i386" | "i486" | "i586" | "i686", _) => {
            let f80 = if format == Format::MachO { 128 } else { 32 };
            format!("e-m:{mangling}-p:32:32-{X86_SPACES}-i128:128-f64:32:64-f80:{f80}-n8:16:32-S128")
        }
        ("aarch64" | "arm64" | "arm64e" | "aarch64_be" | "arm64_32", _) => {
            let order = if arch == "aarch64_be" { 'E' } else { 'e' };
            let middle = match format {
                Format::Elf => format!("{X86_SPACES}-i8:8:32-i16:16:32"),
                Format::MachO if arch == "arm64_32" => format!("p:32:32-{X86_SPACES}"),
                Format::MachO => X86_SPACES.to_owned(),
                Format::Coff => format!("{X86_SPACES}-p:64:64-i32:32"),
            };
            format!("{order}-m:{mangling}-{middle}-i64:64-i128:128-n32:64-S128-Fn32")
        }
        ("armv7k" | "thumbv7k", Format::MachO) => "e-m:o-p:32:32-Fi8-i64:64-a:0:32-n32-S128".to_owned(),
        _ if arch.starts_with("arm") || arch.starts_with("thumb") => {
            let order = if arch.contains("eb") { 'E' } else { 'e' };
            if format == Format::MachO && !arch.ends_with('m') && !environment.starts_with("eabi") {
                format!("{order}-m:o-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32")
            } else {
                format!("{order}-m:{mangling}-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64")
            }
        }
        ("wasm32" | "wasm64", _) => {
            let (bits, f128) = (&arch[4..], if runs_on(&["emscripten"]) { "-f128:64" } else { "" });
            format!("e-m:e-p:{bits}:{bits}-p10:8:8-p20:8:8-i64:64-i128:128{f128}-n32:64-S128-ni:1:10:20")
        }
        ("spirv32", _) => format!("e-p:32:32-{SPIRV}-n8:16:32:64-G1"),
        ("spirv64", _) => format!("e-{SPIRV}-n8:16:32:64-G1"),
        ("amdgcn", _) => format!(
            "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
             p8:128:128:128:48-p9:192:256:256:32-{SPIRV}-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
        ),
        (_, Format::Elf) if !runs_on(&["aix", "zos"]) => fixed_layout(arch)?.to_owned(),
        _ => return None,
    };
    text.parse().ok()
}

fn fixed_layout(arch: &str) -> Option<&'static str> {
    Some(match arch {
        "riscv32" | "loongarch32" => "e-m:e-p:32:32-i64:64-n32-S128",
        "riscv64" | "loongarch64" | "bpfel" => "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
        "bpfeb" => "E-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
        "nvptx" => "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
        "nvptx64" => "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
        "powerpc" | "ppc" => "E-m:e-p:32:32-Fn32-i64:64-n32",
        "powerpc64" | "ppc64" => "E-m:e-Fi64-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512",
        "powerpc64le" | "ppc64le" => "e-m:e-Fn32-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512",
        "mips" => "E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64",
        "mipsel" => "e-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64",
        "mips64" => "E-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
        "mips64el" => "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
        "sparc" => "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64",
        "sparcv9" | "sparc64" => "E-m:e-i64:64-i128:128-n32:64-S128",
        "s390x" => "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64",
        "avr" => "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8",
        "msp430" => "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16",
        _ => return None,
    })
}
