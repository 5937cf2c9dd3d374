//! Which source text is shown, and where it is underlined.

use std::fs;
use std::path::Path;

use llume_explain::Format;
use tempfile::TempDir;

use crate::{explain_with, written};

const SOURCE: &str = "\t\tp = /* 語 */ malloc(4);\n";

/// The text for an allocation at column 17 of the first line of a file, with `root` as the source root.
fn shown(file: impl AsRef<Path>, checksum: &str, root: &Path) -> String {
    let file = file.as_ref().display();
    let text = format!(
        r#"define ptr @f() !dbg !3 {{
             %p = call ptr @malloc(i64 4), !dbg !DILocation(line: 1, column: 17, scope: !3)
             ret ptr %p
           }}
           !llvm.dbg.cu = !{{!0}}
           !llvm.module.flags = !{{!2}}
           !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, emissionKind: FullDebug)
           !1 = !DIFile(filename: "{file}", directory: ""{checksum})
           !2 = !{{i32 2, !"Debug Info Version", i32 3}}
           !3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{{}}),
                                       spFlags: DISPFlagDefinition, unit: !0)"#
    );
    written(&explain_with(&text, |options| options.source_roots.push(root.into())), Format::Text)
}

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.c"), SOURCE).unwrap();
    folder
}

#[test]
fn the_column_is_the_compilers_and_the_mark_is_under_the_call() {
    let text = shown("a.c", "", folder().path());
    assert!(text.contains("a.c:1:17\n"), "{text}");
    assert!(text.contains("|         p = /* 語 */ malloc(4);\n  |                      ^^^^^^\n"), "{text}");
}

#[test]
fn source_is_shown_only_if_it_has_the_checksum() {
    let folder = folder();
    for (kind, digits) in [
        ("MD5", "1584b1c001ae3a193dea4f0725efa21e"),
        ("SHA1", "203822ddf9ab7b1622d733257473cd3161fd8442"),
        ("SHA256", "88bbf12627b73be01e0074cb6b9969f303827d7cb7539222bab62734f9abc2f8"),
    ] {
        let with = |digits: &str| {
            shown("a.c", &format!(r#", checksumkind: CSK_{kind}, checksum: "{digits}""#), folder.path())
        };
        assert!(with(digits).contains("malloc(4)"));
        let text = with(&"0".repeat(digits.len()));
        assert!(
            !text.contains("malloc(4)")
                && text.contains("do not match their checksums, and are not shown (a.c)"),
            "{text}"
        );
    }
}

#[test]
fn no_file_outside_the_roots_is_shown() {
    let folder = folder();
    let root = folder.path().join("root");
    fs::create_dir(&root).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../a.c", root.join("link.c")).unwrap();
    for file in [&folder.path().join("a.c"), Path::new("../a.c"), &root.join("../a.c"), Path::new("link.c")] {
        let text = shown(file, "", &root);
        assert!(!text.contains("malloc(4)") && text.contains("not in a source root"), "{text}");
    }
    assert!(shown(folder.path().join("a.c"), "", folder.path()).contains("malloc(4)"));
}
