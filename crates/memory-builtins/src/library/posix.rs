//! The functions of POSIX, and the extensions of single platforms.
//!
//! ISO C does not reserve these names, so another file of the program may define `link` or `truncate` to mean
//! anything. A name is here only if it starts with an underscore, or if LLVM's own `TargetLibraryInfo` has it:
//! front ends then know to mark the exceptions `nobuiltin`.

use super::c::TARGET;
use super::row::*;

pub(super) static POSIX: &[Row] = &[
    row("ffs ffsl ffsll", INT, &[NUM], PURE),
    row("isascii toascii", INT, &[INT], PURE),
    row("htonl htons ntohl ntohs", NUM, &[NUM], PURE),
    row("bcmp", INT, &[IN, IN, SIZE], SCANS).flows(&[]),
    row("bcopy", VOID, &[IN, OUT, SIZE], COPIES).flows(&[Copies { to: 1, from: 0, length: 2 }]),
    row("bzero", VOID, &[OUT, SIZE], FILLS).flows(&[]),
    row("stpcpy", PTR, &[TARGET, IN.restrict()], COPIES).flows(&[Fills(Arg(0), TEXT[1]), Returns(INSIDE[0])]),
    row("stpncpy", PTR, &[TARGET, IN.restrict(), SIZE], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(INSIDE[0])]),
    row("mempcpy", PTR, &[TARGET, IN.restrict(), SIZE], COPIES)
        .flows(&[Copies { to: 0, from: 1, length: 2 }, Returns(INSIDE[0])]),
    row("strlcpy strlcat", SIZE, &[LENT, IN, SIZE], COPIES).flows(&[Fills(Arg(0), TEXT[1])]),
    row("memrchr", PTR, &[BASE.read(), INT, SIZE], SCANS).flows(&[Returns(INSIDE[0])]),
    row("strcasecmp", INT, &[IN, IN], READS).flows(&[]),
    row("strncasecmp", INT, &[IN, IN, SIZE], READS).flows(&[]),
    row("strtok_r", PTR, &[PTR, IN, LENT], LEAF).flows(&[
        Stores(Arg(2), 1, INSIDE[0]),
        Stores(Arg(2), 1, Within(&Words(&Arg(2), 1))),
        Returns(Words(&Arg(2), 1)),
    ]),
    row("__xpg_strerror_r", INT, &[INT, LENT, SIZE], CANCELLABLE).flows(&[]),
    // Streams.
    row("fdopen", FRESH, &[INT, IN], CANCELLABLE).flows(&[Returns(Environment)]),
    row("popen", FRESH, &[IN, IN], CANCELLABLE).flows(&[Outputs(TEXT[0]), Returns(Environment)]),
    row("opendir", FRESH, &[IN], CANCELLABLE).flows(&[Outputs(TEXT[0]), Returns(Environment)]),
    row("pclose closedir", INT, &[LENT], ANYTHING.defined()).flows(&[]),
    row("fileno ftrylockfile", INT, &[LENT], SYSTEM).flows(&[]),
    row("flockfile funlockfile", VOID, &[LENT], SYSTEM).flows(&[]),
    row("getc_unlocked", INT, &[LENT], IO).flows(&[Returns(Input)]),
    row("getchar_unlocked", INT, &[], IO).flows(&[Returns(Input)]),
    row("putchar_unlocked", INT, &[INT], IO).flows(&[Outputs(Arg(0)), Returns(Arg(0))]),
    row("putc_unlocked", INT, &[INT, LENT], IO).flows(&[Outputs(Arg(0)), Returns(Arg(0))]),
    row("fseeko", INT, &[LENT, NUM, INT], IO).flows(&[]),
    row("ftello", NUM, &[LENT], IO).flows(&[]),
    // Files.
    row("open", INT, &[IN, INT, REST], CANCELLABLE).flows(&[Outputs(TEXT[0])]),
    row("read", SIZE, &[INT, LENT, SIZE], CANCELLABLE).flows(&[ReadsInto { buffer: 1, length: &[2] }]),
    row("write", SIZE, &[INT, IN, SIZE], CANCELLABLE).flows(&[WritesOut { buffer: 1, length: &[2] }]),
    row("pread", SIZE, &[INT, LENT, SIZE, NUM], CANCELLABLE).flows(&[ReadsInto { buffer: 1, length: &[2] }]),
    row("pwrite", SIZE, &[INT, IN, SIZE, NUM], CANCELLABLE).flows(&[WritesOut { buffer: 1, length: &[2] }]),
    row("rmdir unlink", INT, &[IN], CANCELLABLE).flows(&[]),
    row("access", INT, &[IN, INT], CANCELLABLE).flows(&[]),
    row("chmod", INT, &[IN, NUM], CANCELLABLE).flows(&[]),
    row("mkdir", INT, &[IN, NUM], CANCELLABLE).flows(&[Outputs(TEXT[0])]),
    row("chown", INT, &[IN, NUM, NUM], CANCELLABLE).flows(&[]),
    row("lchown", INT, &[IN, NUM, NUM], CANCELLABLE),
    row("utime utimes", INT, &[IN, IN], CANCELLABLE).flows(&[]),
    row("stat lstat statvfs", INT, &[IN, LENT], CANCELLABLE).flows(&[]),
    row("fstat fstatvfs", INT, &[INT, LENT], CANCELLABLE).flows(&[]),
    row("readlink", SIZE, &[IN, LENT, SIZE], CANCELLABLE).flows(&[ReadsInto { buffer: 1, length: &[2] }]),
    row("realpath", PTR, &[IN, BASE], CANCELLABLE).flows(&[
        Outputs(TEXT[0]),
        Fills(Arg(1), Input),
        Returns(Arg(1)),
        Returns(Environment),
    ]),
    // Processes and time.
    row("unsetenv", INT, &[IN], IO),
    row("uname", INT, &[LENT], SYSTEM),
    row("times", NUM, &[LENT], SYSTEM).flows(&[]),
    row("ctermid", PTR, &[BASE], CANCELLABLE),
    row("getlogin_r", INT, &[LENT, SIZE], CANCELLABLE),
    row("getpwnam", PTR, &[IN], IO),
    row("gettimeofday", INT, &[LENT, LENT], SYSTEM.returning()).flows(&[]),
    row("getitimer", INT, &[INT, LENT], SYSTEM),
    row("setitimer", INT, &[INT, IN, LENT], SYSTEM.returning()),
    // It runs the handlers of `pthread_atfork`.
    row("fork", INT, &[], ANYTHING),
    row("_exit", VOID, &[INT], QUIET.never_returning()).flows(&[]),
    row("execl execle execlp", INT, &[PTR, PTR, REST], NO_FREE),
    row("execv execvp", INT, &[PTR, PTR], NO_FREE),
    row("execve execvpe", INT, &[PTR, PTR, PTR], NO_FREE),
    row("_longjmp", VOID, &[PTR, INT], ANYTHING.never_returning()).flows(&[Stores(Arg(0), 1, Arg(1))]),
];

pub(super) static LINUX: &[Row] = &[
    row("fopen64", FRESH, &[IN, IN], CANCELLABLE).flows(&[Outputs(TEXT[0]), Returns(Environment)]),
    row("tmpfile64", FRESH, &[], CANCELLABLE).flows(&[Returns(Environment)]),
    row("fseeko64", INT, &[LENT, NUM, INT], IO).flows(&[]),
    row("ftello64", NUM, &[LENT], IO).flows(&[]),
    row("open64", INT, &[IN, INT, REST], CANCELLABLE).flows(&[Outputs(TEXT[0])]),
    row("stat64 lstat64", INT, &[IN, LENT], CANCELLABLE).flows(&[]),
    row("statvfs64", INT, &[IN, LENT], CANCELLABLE),
    row("fstat64", INT, &[INT, LENT], CANCELLABLE).flows(&[]),
    row("fstatvfs64", INT, &[INT, LENT], CANCELLABLE),
    row("fgetc_unlocked", INT, &[LENT], IO).flows(&[Returns(Input)]),
    row("fputc_unlocked", INT, &[INT, LENT], IO).flows(&[Outputs(Arg(0)), Returns(Arg(0))]),
    row("fgets_unlocked", PTR, &[BASE.written(), INT, LENT], IO)
        .flows(&[ReadsInto { buffer: 0, length: &[1] }, Returns(Arg(0))]),
    row("fputs_unlocked", INT, &[IN, LENT], IO).flows(&[Outputs(TEXT[0])]),
    row("fread_unlocked", SIZE, &[OUT, SIZE, SIZE, LENT], IO)
        .flows(&[ReadsInto { buffer: 0, length: &[1, 2] }]),
    row("fwrite_unlocked", SIZE, &[IN, SIZE, SIZE, LENT], IO)
        .flows(&[WritesOut { buffer: 0, length: &[1, 2] }]),
];

pub(super) static DARWIN: &[Row] = &[
    row("execvP", INT, &[PTR, PTR, PTR], NO_FREE),
    row("memset_pattern4 memset_pattern8 memset_pattern16", VOID, &[OUT, IN, SIZE], COPIES),
    row("__sinpi __sinpif __cospi __cospif __exp10 __exp10f", FLOAT, &[FLOAT], SETS_ERRNO),
];
