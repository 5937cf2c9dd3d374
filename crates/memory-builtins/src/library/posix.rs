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
    row("bcmp", INT, &[IN, IN, SIZE], SCANS),
    row("bcopy", VOID, &[IN, OUT, SIZE], COPIES),
    row("bzero", VOID, &[OUT, SIZE], FILLS),
    row("stpcpy", PTR, &[TARGET, IN.restrict()], COPIES),
    row("stpncpy mempcpy", PTR, &[TARGET, IN.restrict(), SIZE], COPIES),
    row("strlcpy strlcat", SIZE, &[LENT, IN, SIZE], COPIES),
    row("memrchr", PTR, &[BASE.read(), INT, SIZE], SCANS),
    row("strcasecmp", INT, &[IN, IN], READS),
    row("strncasecmp", INT, &[IN, IN, SIZE], READS),
    row("strtok_r", PTR, &[PTR, IN, LENT], LEAF),
    row("__xpg_strerror_r", INT, &[INT, LENT, SIZE], CANCELLABLE),
    // Streams.
    row("fdopen", FRESH, &[INT, IN], CANCELLABLE),
    row("popen", FRESH, &[IN, IN], CANCELLABLE),
    row("opendir", FRESH, &[IN], CANCELLABLE),
    row("pclose closedir", INT, &[LENT], ANYTHING.defined()),
    row("fileno ftrylockfile", INT, &[LENT], SYSTEM),
    row("flockfile funlockfile", VOID, &[LENT], SYSTEM),
    row("getc_unlocked", INT, &[LENT], IO),
    row("getchar_unlocked", INT, &[], IO),
    row("putchar_unlocked", INT, &[INT], IO),
    row("putc_unlocked", INT, &[INT, LENT], IO),
    row("fseeko", INT, &[LENT, NUM, INT], IO),
    row("ftello", NUM, &[LENT], IO),
    // Files.
    row("open", INT, &[IN, INT, REST], CANCELLABLE),
    row("read", SIZE, &[INT, LENT, SIZE], CANCELLABLE),
    row("write", SIZE, &[INT, IN, SIZE], CANCELLABLE),
    row("pread", SIZE, &[INT, LENT, SIZE, NUM], CANCELLABLE),
    row("pwrite", SIZE, &[INT, IN, SIZE, NUM], CANCELLABLE),
    row("rmdir unlink", INT, &[IN], CANCELLABLE),
    row("access", INT, &[IN, INT], CANCELLABLE),
    row("chmod mkdir", INT, &[IN, NUM], CANCELLABLE),
    row("chown lchown", INT, &[IN, NUM, NUM], CANCELLABLE),
    row("utime utimes", INT, &[IN, IN], CANCELLABLE),
    row("stat lstat statvfs", INT, &[IN, LENT], CANCELLABLE),
    row("fstat fstatvfs", INT, &[INT, LENT], CANCELLABLE),
    row("readlink", SIZE, &[IN, LENT, SIZE], CANCELLABLE),
    row("realpath", PTR, &[IN, BASE], CANCELLABLE),
    // Processes and time.
    row("unsetenv", INT, &[IN], IO),
    row("uname", INT, &[LENT], SYSTEM),
    row("times", NUM, &[LENT], SYSTEM),
    row("ctermid", PTR, &[BASE], CANCELLABLE),
    row("getlogin_r", INT, &[LENT, SIZE], CANCELLABLE),
    row("getpwnam", PTR, &[IN], IO),
    row("gettimeofday", INT, &[LENT, LENT], SYSTEM.returning()),
    row("getitimer", INT, &[INT, LENT], SYSTEM),
    row("setitimer", INT, &[INT, IN, LENT], SYSTEM.returning()),
    // It runs the handlers of `pthread_atfork`.
    row("fork", INT, &[], ANYTHING),
    row("_exit", VOID, &[INT], QUIET.never_returning()),
    row("execl execle execlp", INT, &[PTR, PTR, REST], NO_FREE),
    row("execv execvp", INT, &[PTR, PTR], NO_FREE),
    row("execve execvpe", INT, &[PTR, PTR, PTR], NO_FREE),
    row("_longjmp", VOID, &[PTR, INT], ANYTHING.never_returning()),
];

pub(super) static LINUX: &[Row] = &[
    row("fopen64", FRESH, &[IN, IN], CANCELLABLE),
    row("tmpfile64", FRESH, &[], CANCELLABLE),
    row("fseeko64", INT, &[LENT, NUM, INT], IO),
    row("ftello64", NUM, &[LENT], IO),
    row("open64", INT, &[IN, INT, REST], CANCELLABLE),
    row("stat64 lstat64 statvfs64", INT, &[IN, LENT], CANCELLABLE),
    row("fstat64 fstatvfs64", INT, &[INT, LENT], CANCELLABLE),
    row("fgetc_unlocked", INT, &[LENT], IO),
    row("fputc_unlocked", INT, &[INT, LENT], IO),
    row("fgets_unlocked", PTR, &[BASE.written(), INT, LENT], IO),
    row("fputs_unlocked", INT, &[IN, LENT], IO),
    row("fread_unlocked", SIZE, &[OUT, SIZE, SIZE, LENT], IO),
    row("fwrite_unlocked", SIZE, &[IN, SIZE, SIZE, LENT], IO),
];

pub(super) static DARWIN: &[Row] = &[
    row("execvP", INT, &[PTR, PTR, PTR], NO_FREE),
    row("memset_pattern4 memset_pattern8 memset_pattern16", VOID, &[OUT, IN, SIZE], COPIES),
    row("__sinpi __sinpif __cospi __cospif __exp10 __exp10f", FLOAT, &[FLOAT], SETS_ERRNO),
];
