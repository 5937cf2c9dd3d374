//! Names that no standard reserves, but that the runtime of the module's language is linked against. Their rows
//! promise no attribute.

use llume_ir::{Context, Value};

use self::Condition::{NoKernelCode, NotExecutable, PlainSystemCall};
use super::row::*;
use crate::Flow::StartsThread;
use crate::Keep::ThreadValue;
use crate::uses_cxx_runtime;

/// The tables that count for a module.
pub(super) fn tables(cx: &Context) -> &'static [&'static [Row]] {
    static ALL: [&[Row]; 3] = [EVERY_LANGUAGE, CXX_AND_RUST, RUST];
    if cx.is_from_rustc() {
        &ALL
    } else if uses_cxx_runtime(cx) {
        &ALL[..2]
    } else {
        &ALL[..1]
    }
}

/// What glibc's headers call `freopen`.
static EVERY_LANGUAGE: &[Row] = &[by_name("freopen64").flows(&[Outputs(TEXT[0]), Returns(Arg(2))])];

/// The C++ runtime is built on POSIX threads and clocks.
static CXX_AND_RUST: &[Row] = &[
    by_name(
        "clock_gettime pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock \
         pthread_mutex_unlock pthread_mutexattr_init pthread_mutexattr_settype pthread_mutexattr_destroy \
         pthread_cond_init pthread_cond_destroy pthread_cond_wait pthread_cond_timedwait \
         pthread_cond_clockwait pthread_cond_signal pthread_cond_broadcast pthread_rwlock_rdlock \
         pthread_rwlock_wrlock pthread_rwlock_unlock pthread_attr_init pthread_attr_destroy \
         pthread_attr_setstacksize pthread_attr_getguardsize pthread_getattr_np pthread_setname_np \
         pthread_detach pthread_key_delete",
    )
    .flows(&[]),
    by_name("pthread_self").flows(&[Returns(Environment)]),
    by_name("pthread_attr_getstack").flows(&[Stores(Arg(1), 1, Environment)]),
    by_name("pthread_create")
        .flows(&[StartsThread { function: 2, argument: 3 }, Stores(Arg(0), 1, Environment)]),
    by_name("pthread_join").flows(&[Stores(Arg(1), 1, Kept(ThreadValue))]),
    by_name("pthread_exit").flows(&[Keeps(ThreadValue, Arg(0))]),
    by_name("pthread_once").flows(&[CallsBack(Arg(1), &[])]),
    by_name("pthread_key_create").flows(&[CallsBack(Arg(1), &[Kept(ThreadValue)])]),
    by_name("pthread_setspecific").flows(&[Keeps(ThreadValue, Arg(1))]),
    by_name("pthread_getspecific").flows(&[Returns(Kept(ThreadValue))]),
];

/// The buffers of the `iovec`s that are the second argument.
const VECTORS: Source = TEXT[1];
/// The handler in a `struct sigaction`, which comes first on most targets and second on the rest.
const HANDLER: Source = Words(&Arg(1), 2);

/// Rust's runtime is built on all of the C library, and it is undefined to define such a symbol again.
static RUST: &[Row] = &[
    by_name(
        "explicit_bzero munmap madvise malloc_usable_size close dup dup2 pipe pipe2 lseek lseek64 fsync \
         fdatasync ftruncate ftruncate64 isatty fchmod fchown poll statx chdir getrandom fcntl fcntl64 \
         pause sleep usleep nanosleep sched_yield getpid gettid sysconf clock_getres sigemptyset sigfillset \
         sigaddset",
    )
    .flows(&[]),
    by_name("mmap mmap64").flows(&[Returns(Environment), Outputs(Arg(0))]).only_if(NotExecutable(2)),
    by_name("mprotect").flows(&[]).only_if(NotExecutable(2)),
    by_name("strchrnul rawmemchr memmem").flows(&[Returns(INSIDE[0])]),
    by_name("pread64").flows(&[ReadsInto { buffer: 1, length: &[2] }]),
    by_name("pwrite64").flows(&[WritesOut { buffer: 1, length: &[2] }]),
    by_name("readv").flows(&[Fills(VECTORS, Input)]),
    by_name("writev").flows(&[Outputs(Bytes(&VECTORS))]),
    by_name("getcwd").flows(&[Fills(Arg(0), Input), Returns(Arg(0)), Returns(Environment)]),
    by_name("dprintf").flows(&[Prints { format: 1, into_buffer: false }]),
    by_name("sigsetjmp").flows(&[Returns(Words(&Arg(0), 1))]),
    by_name("siglongjmp").flows(&[Stores(Arg(0), 1, Arg(1))]),
    by_name("sigaction").flows(&[
        CallsBack(HANDLER, &[Numbers, Environment, Environment]),
        // A handler may resume at any function that it stores in its context.
        CallsBack(Input, &[Input; 6]),
        Keeps(SignalHandler, HANDLER),
        Stores(Arg(2), 2, Kept(SignalHandler)),
    ]),
    by_name("sigaltstack").flows(&[Outputs(Words(&Arg(0), 1)), Stores(Arg(1), 1, Input)]),
    by_name("dl_iterate_phdr").flows(&[CallsBack(Arg(0), &[Environment, Numbers, Arg(1)])]),
    by_name("getauxval").flows(&[Returns(Environment)]).only_if(NoKernelCode),
    by_name("syscall").flows(&[]).only_if(PlainSystemCall),
];

/// A test of a call's constant arguments. A call that fails it is a call of unknown code.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    /// This argument is a constant without the bit `PROT_EXEC`.
    NotExecutable(u8),
    /// The first argument is a constant other than `AT_SYSINFO` and `AT_SYSINFO_EHDR`, which lead to code.
    NoKernelCode,
    /// The first argument is the number of a system call that moves no pointer.
    PlainSystemCall,
}

impl Condition {
    /// Whether a call with these arguments passes, of which those that are not known are left out.
    pub(crate) fn holds(self, cx: &Context, args: &[Value]) -> bool {
        const PROT_EXEC: u64 = 4;
        let constant = |position: u8| cx.as_u64(*args.get(usize::from(position))?);
        match self {
            NotExecutable(position) => constant(position).is_some_and(|it| it & PROT_EXEC == 0),
            NoKernelCode => constant(0).is_some_and(|entry| !matches!(entry, 32 | 33)),
            PlainSystemCall => constant(0).is_some_and(|it| plain_system_calls(cx).contains(&it)),
        }
    }
}

/// The numbers of `gettid`, `futex`, `getrandom` and `statx`.
fn plain_system_calls(cx: &Context) -> &'static [u64] {
    let mut parts = cx.triple.split(|&byte| byte == b'-');
    match (parts.next(), parts.any(|part| part == b"linux")) {
        (Some(b"x86_64"), true) => &[186, 202, 318, 332],
        (Some(b"aarch64" | b"riscv64"), true) => &[178, 98, 278, 291],
        _ => &[],
    }
}
