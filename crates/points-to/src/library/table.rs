//! Where the functions of the C library, of POSIX and of the C++ runtime let pointers flow.
//!
//! A row must name every way in which the bits of an argument, or of the memory behind one, can come back
//! to the program. A result that is only a count, a position or an order carries nothing.

use super::effects::Condition::{NoKernelCode, NotExecutable, PlainSystemCall};
use super::effects::Effect::{
    CallsBack, Copies, EditsString, Fills, Keeps, Outputs, Prints, ReadsInto, Relinks, Returns, Scans,
    StartsThread, Stores, WritesOut,
};
use super::effects::Keep::{Exception, SignalHandler, ThreadValue};
use super::effects::Source::{
    Arg, Around, Bytes, Environment, Input, Kept, Listed, New, Numbers, Within, Words,
};
use super::effects::{Effect, Model, Source, model};

/// The text at an argument.
const TEXT: [Source; 3] = [Bytes(&Arg(0)), Bytes(&Arg(1)), Bytes(&Arg(2))];
/// A pointer into the same object as an argument.
const INSIDE: [Source; 2] = [Within(&Arg(0)), Within(&Arg(1))];

/// A function that the table has no row for, and that takes and returns only numbers.
pub(super) static ARITHMETIC: Model = model("", &[Returns(Numbers)]);

/// A member function of `std::string` that changes the string.
pub(super) static STRING_EDIT: Model = model("", &[EditsString]);

/// C++'s `operator new`.
pub(super) static OPERATOR_NEW: Model = model("", &[Returns(New)]);

/// A function that moves no pointer.
pub(super) static NOTHING: Model = model("", &[]);

pub(super) static ALL: &[&[Model]] = &[MEMORY, STRINGS, STREAMS, PROCESS, THREADS, EXCEPTIONS, CONTAINERS];

static MEMORY: &[Model] = &[
    model("malloc calloc aligned_alloc memalign valloc", &[Returns(New)]),
    // The old object stands for the new one's copy of its contents.
    model("realloc reallocf reallocarray", &[Returns(New), Returns(Arg(0))]),
    model("posix_memalign", &[Stores(Arg(0), 1, New)]),
    model(
        "memcpy memmove __memcpy_chk __memmove_chk",
        &[Copies { to: 0, from: 1, length: 2 }, Returns(Arg(0))],
    ),
    model("mempcpy __mempcpy_chk", &[Copies { to: 0, from: 1, length: 2 }, Returns(INSIDE[0])]),
    model("bcopy", &[Copies { to: 1, from: 0, length: 2 }]),
    model("memset wmemset __memset_chk", &[Fills(Arg(0), Arg(1)), Returns(Arg(0))]),
    model("free free_sized free_aligned_sized bzero explicit_bzero munmap madvise malloc_usable_size", &[]),
    model("strdup __strdup _strdup strndup __strndup", &[Fills(New, TEXT[0]), Returns(New)]),
    model("mmap mmap64", &[Returns(Environment), Outputs(Arg(0))]).only_if(NotExecutable(2)),
    model("mprotect", &[]).only_if(NotExecutable(2)),
    model("qsort", &[CallsBack(Arg(3), &[INSIDE[0], INSIDE[0]]), Fills(Arg(0), TEXT[0])]),
    model("bsearch", &[CallsBack(Arg(4), &[Arg(0), INSIDE[1]]), Returns(INSIDE[1])]),
];

const PARSES_NUMBER: &[Effect] = &[Returns(TEXT[0]), Stores(Arg(1), 1, INSIDE[0])];

static STRINGS: &[Model] = &[
    model(
        "strlen strnlen wcslen wcsnlen __strlen_chk strcmp strncmp strcasecmp strncasecmp strcoll memcmp bcmp \
         wcscmp wcsncmp wcscoll wmemcmp strspn strcspn wcsspn wcscspn _ZSt11_Hash_bytesPKvmm nan nanf nanl \
         isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit",
        &[],
    ),
    model(
        "strchr strrchr strchrnul strstr strpbrk memchr memrchr rawmemchr memmem wcschr wcsrchr wcsstr wcspbrk \
         wmemchr",
        &[Returns(INSIDE[0])],
    ),
    model(
        "strcpy strncpy strcat strncat wcscpy wcsncpy wcscat wcsncat wmemcpy wmemmove __strcpy_chk __strncpy_chk \
         __strcat_chk __strncat_chk",
        &[Fills(Arg(0), TEXT[1]), Returns(Arg(0))],
    ),
    model("stpcpy stpncpy memccpy __stpcpy_chk __stpncpy_chk", &[Fills(Arg(0), TEXT[1]), Returns(INSIDE[0])]),
    model("strlcpy strlcat strxfrm wcsxfrm", &[Fills(Arg(0), TEXT[1])]),
    model("strtok", &[Outputs(INSIDE[0]), Returns(Input)]),
    model(
        "strtok_r __strtok_r",
        &[
            Stores(Arg(2), 1, INSIDE[0]),
            Stores(Arg(2), 1, Within(&Words(&Arg(2), 1))),
            Returns(Words(&Arg(2), 1)),
        ],
    ),
    model("atoi atol atoll atof", &[Returns(TEXT[0])]),
    model(
        "strtod strtof strtold strtol strtoll strtoul strtoull strtoimax strtoumax __isoc23_strtol \
         __isoc23_strtoll __isoc23_strtoul __isoc23_strtoull __isoc23_strtoimax __isoc23_strtoumax",
        PARSES_NUMBER,
    ),
    model("frexp frexpf frexpl", &[Returns(Numbers)]),
    model("modf modff modfl", &[Returns(Numbers), Stores(Arg(1), 2, Numbers)]),
    model("sprintf", &[Prints { format: 1, into_buffer: true }]),
    model("snprintf", &[Prints { format: 2, into_buffer: true }]),
    model("__sprintf_chk", &[Prints { format: 3, into_buffer: true }]),
    model("__snprintf_chk", &[Prints { format: 4, into_buffer: true }]),
    model("vsprintf", &[Fills(Arg(0), TEXT[1]), Fills(Arg(0), Listed(2)), Fills(Arg(0), Bytes(&Listed(2)))]),
    model("vsnprintf", &[Fills(Arg(0), TEXT[2]), Fills(Arg(0), Listed(3)), Fills(Arg(0), Bytes(&Listed(3)))]),
    model("sscanf __isoc99_sscanf __isoc23_sscanf", &[Scans { first: 2, from: TEXT[0] }]),
];

/// The buffers of the `iovec`s that are the second argument.
const VECTORS: Source = TEXT[1];

static STREAMS: &[Model] = &[
    model("fopen fopen64 popen opendir", &[Outputs(TEXT[0]), Returns(Environment)]),
    model("freopen freopen64", &[Outputs(TEXT[0]), Returns(Arg(2))]),
    model("fdopen tmpfile tmpfile64 __acrt_iob_func", &[Returns(Environment)]),
    model(
        "fclose pclose closedir feof ferror fflush clearerr rewind fseek fseeko fseeko64 ftell ftello ftello64 \
         fgetpos fsetpos fileno flockfile funlockfile ftrylockfile close dup dup2 pipe pipe2 lseek lseek64 fsync \
         fdatasync ftruncate ftruncate64 isatty fchmod fchown poll stat stat64 lstat lstat64 fstat fstat64 statx \
         statvfs fstatvfs access chmod chown chdir rmdir unlink remove utime utimes getrandom fcntl fcntl64",
        &[],
    ),
    model("open open64 mkdir system puts fputs fputs_unlocked perror", &[Outputs(TEXT[0])]),
    model("rename", &[Outputs(TEXT[1])]),
    model(
        "fputc putc putchar ungetc _IO_putc putc_unlocked fputc_unlocked putchar_unlocked",
        &[Outputs(Arg(0)), Returns(Arg(0))],
    ),
    model("fgetc getc getchar _IO_getc getc_unlocked fgetc_unlocked getchar_unlocked", &[Returns(Input)]),
    model("fgets fgets_unlocked", &[ReadsInto { buffer: 0, length: &[1] }, Returns(Arg(0))]),
    model("fread fread_unlocked", &[ReadsInto { buffer: 0, length: &[1, 2] }]),
    model("fwrite fwrite_unlocked", &[WritesOut { buffer: 0, length: &[1, 2] }]),
    model("read pread pread64 readlink", &[ReadsInto { buffer: 1, length: &[2] }]),
    model("write pwrite pwrite64", &[WritesOut { buffer: 1, length: &[2] }]),
    model("readv", &[Fills(VECTORS, Input)]),
    model("writev", &[Outputs(Bytes(&VECTORS))]),
    model("setbuf setvbuf", &[Outputs(Arg(1)), Outputs(TEXT[1]), Fills(Arg(1), Input)]),
    model("getcwd tmpnam", &[Fills(Arg(0), Input), Returns(Arg(0)), Returns(Environment)]),
    model("realpath", &[Outputs(TEXT[0]), Fills(Arg(1), Input), Returns(Arg(1)), Returns(Environment)]),
    model("printf", &[Prints { format: 0, into_buffer: false }]),
    model("fprintf dprintf __printf_chk", &[Prints { format: 1, into_buffer: false }]),
    model("__fprintf_chk", &[Prints { format: 2, into_buffer: false }]),
    model("vprintf", &[Outputs(TEXT[0]), Outputs(Listed(1)), Outputs(Bytes(&Listed(1)))]),
    model("vfprintf", &[Outputs(TEXT[1]), Outputs(Listed(2)), Outputs(Bytes(&Listed(2)))]),
    model("scanf __isoc99_scanf __isoc23_scanf", &[Scans { first: 1, from: Input }]),
    model("fscanf __isoc99_fscanf __isoc23_fscanf", &[Scans { first: 2, from: Input }]),
];

/// The handler in a `struct sigaction`, which comes first on most targets and second on the rest.
const HANDLER: Source = Words(&Arg(1), 2);

static PROCESS: &[Model] = &[
    model(
        "abort exit _exit _Exit quick_exit __stack_chk_fail __assert_fail raise pause sleep usleep nanosleep \
         sched_yield getpid gettid sysconf time clock clock_gettime clock_getres gettimeofday times \
         __xpg_strerror_r sigemptyset sigfillset sigaddset",
        &[],
    ),
    model(
        "strerror localeconv __errno_location __error _errno __ctype_b_loc __ctype_tolower_loc \
         __ctype_toupper_loc gmtime localtime asctime ctime setlocale getenv",
        &[Returns(Environment)],
    ),
    // A `struct tm` may point to the name of its time zone.
    model("mktime", &[Stores(Arg(0), 12, Environment)]),
    model("gmtime_r localtime_r", &[Stores(Arg(1), 12, Environment), Returns(Arg(1))]),
    model("strftime", &[Fills(Arg(0), TEXT[2]), Fills(Arg(0), Bytes(&Words(&Arg(3), 12)))]),
    model("setjmp _setjmp sigsetjmp __sigsetjmp", &[Returns(Words(&Arg(0), 1))]),
    model("longjmp _longjmp siglongjmp __longjmp_chk", &[Stores(Arg(0), 1, Arg(1))]),
    model("atexit at_quick_exit", &[CallsBack(Arg(0), &[])]),
    model("__cxa_atexit __cxa_thread_atexit __cxa_thread_atexit_impl", &[CallsBack(Arg(0), &[Arg(1)])]),
    model(
        "signal",
        &[CallsBack(Arg(1), &[Numbers]), Keeps(SignalHandler, Arg(1)), Returns(Kept(SignalHandler))],
    ),
    model(
        "sigaction",
        &[
            CallsBack(HANDLER, &[Numbers, Environment, Environment]),
            // A handler may resume at any function that it stores in its context.
            CallsBack(Input, &[Input; 6]),
            Keeps(SignalHandler, HANDLER),
            Stores(Arg(2), 2, Kept(SignalHandler)),
        ],
    ),
    model("sigaltstack", &[Outputs(Words(&Arg(0), 1)), Stores(Arg(1), 1, Input)]),
    model("dl_iterate_phdr", &[CallsBack(Arg(0), &[Environment, Numbers, Arg(1)])]),
    model("getauxval", &[Returns(Environment)]).only_if(NoKernelCode),
    model("syscall", &[]).only_if(PlainSystemCall),
];

static THREADS: &[Model] = &[
    model(
        "pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock \
         pthread_mutexattr_init pthread_mutexattr_settype pthread_mutexattr_destroy pthread_cond_init \
         pthread_cond_destroy pthread_cond_wait pthread_cond_timedwait pthread_cond_clockwait pthread_cond_signal \
         pthread_cond_broadcast pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock \
         pthread_attr_init pthread_attr_destroy pthread_attr_setstacksize pthread_attr_getguardsize \
         pthread_getattr_np pthread_setname_np pthread_detach pthread_key_delete \
         __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort",
        &[],
    ),
    model("pthread_self", &[Returns(Environment)]),
    model("pthread_attr_getstack", &[Stores(Arg(1), 1, Environment)]),
    model("pthread_create", &[StartsThread { function: 2, argument: 3 }, Stores(Arg(0), 1, Environment)]),
    model("pthread_join", &[Stores(Arg(1), 1, Kept(ThreadValue))]),
    model("pthread_exit", &[Keeps(ThreadValue, Arg(0))]),
    model("pthread_once", &[CallsBack(Arg(1), &[])]),
    model("pthread_key_create", &[CallsBack(Arg(1), &[Kept(ThreadValue)])]),
    model("pthread_setspecific", &[Keeps(ThreadValue, Arg(1))]),
    model("pthread_getspecific", &[Returns(Kept(ThreadValue))]),
];

static EXCEPTIONS: &[Model] = &[
    model("__cxa_allocate_exception", &[Returns(New)]),
    // If nothing catches the exception, the library calls its virtual function `what`.
    model(
        "__cxa_throw",
        &[Keeps(Exception, Arg(0)), CallsBack(Arg(2), &[Arg(0)]), CallsBack(Bytes(&TEXT[0]), &[INSIDE[0]])],
    ),
    // A handler of a base class gets an inner part of the exception, and one of a pointer gets its value.
    model(
        "__cxa_begin_catch __cxa_get_exception_ptr",
        &[Returns(Within(&Kept(Exception))), Returns(Within(&Words(&Kept(Exception), 1)))],
    ),
    model(
        "__cxa_free_exception __cxa_end_catch __cxa_rethrow __cxa_bad_cast __cxa_bad_typeid __cxa_pure_virtual \
         __cxa_deleted_virtual __cxa_throw_bad_array_new_length __cxa_call_unexpected _ZSt9terminatev \
         __gxx_personality_v0 __gcc_personality_v0 _ZNSt9exceptionD0Ev _ZNSt9exceptionD1Ev _ZNSt9exceptionD2Ev \
         _ZSt17__throw_bad_allocv _ZSt28__throw_bad_array_new_lengthv _ZSt25__throw_bad_function_callv \
         _ZSt16__throw_bad_castv _ZSt20__throw_system_errori _Unwind_SetIP",
        &[],
    ),
    model(
        "_ZSt19__throw_logic_errorPKc _ZSt20__throw_length_errorPKc _ZSt20__throw_out_of_rangePKc \
         _ZSt21__throw_runtime_errorPKc _ZSt24__throw_invalid_argumentPKc",
        &[Outputs(TEXT[0])],
    ),
    model("_ZSt24__throw_out_of_range_fmtPKcz", &[Prints { format: 0, into_buffer: false }]),
    model("_ZNKSt9exception4whatEv", &[Returns(Environment)]),
    model("__dynamic_cast", &[Returns(Around(&Arg(0)))]),
    model("_Unwind_RaiseException _Unwind_Resume", &[Keeps(Exception, Arg(0))]),
    model("_Unwind_SetGR", &[Keeps(Exception, Arg(2))]),
    model("_Unwind_DeleteException", &[CallsBack(Words(&Arg(0), 3), &[Numbers, Arg(0)])]),
    model("_Unwind_Backtrace", &[CallsBack(Arg(0), &[Environment, Arg(1)])]),
    model(
        "_Unwind_GetIP _Unwind_GetIPInfo _Unwind_GetCFA _Unwind_GetLanguageSpecificData _Unwind_GetRegionStart \
         _Unwind_GetTextRelBase _Unwind_GetDataRelBase",
        &[Returns(Environment)],
    ),
];

static CONTAINERS: &[Model] = &[
    model("_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_createERmm", &[Returns(New)]),
    model(
        "_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm \
         _ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm",
        &[],
    ),
    model(
        "_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base _ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base \
         _ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base _ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base \
         _ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_ \
         _ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_",
        &[Relinks { words: 4 }],
    ),
    model(
        "_ZNSt8__detail15_List_node_base7_M_hookEPS0_ _ZNSt8__detail15_List_node_base9_M_unhookEv \
         _ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_",
        &[Relinks { words: 2 }],
    ),
];
