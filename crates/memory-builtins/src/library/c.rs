//! The functions of ISO C, and those with reserved names that C libraries implement them with.

use super::row::*;

/// Each name also stands for its forms with the suffixes `f` and `l`.
pub(super) static MATH: &[Row] = &[
    row("cbrt ceil fabs floor nearbyint round roundeven trunc", REAL, &[REAL], PURE),
    row("copysign fmax fmin fmaximum fminimum fmaximum_num fminimum_num", REAL, &[REAL, REAL], PURE),
    row(
        "acos acosh asin asinh atan atanh cos cosh erf erfc exp exp10 exp2 expm1 log log10 log1p log2 logb \
         rint sin sinh sqrt tan tanh tgamma",
        REAL,
        &[REAL],
        SETS_ERRNO,
    ),
    row("cabs carg", REAL, &[REAL, REAL], SETS_ERRNO),
    row("atan2 fdim fmod hypot nextafter pow remainder", REAL, &[REAL, REAL], SETS_ERRNO),
    row("fma", REAL, &[REAL, REAL, REAL], SETS_ERRNO),
    row("nexttoward", REAL, &[REAL, FLOAT], SETS_ERRNO),
    row("ldexp scalbn", REAL, &[REAL, INT], SETS_ERRNO),
    row("scalbln", REAL, &[REAL, NUM], SETS_ERRNO),
    row("ilogb", INT, &[REAL], SETS_ERRNO),
    row("lrint llrint lround llround", NUM, &[REAL], SETS_ERRNO),
    row("frexp", REAL, &[REAL, OUT], FILLS).flows(&[Returns(Numbers)]),
    row("modf", REAL, &[REAL, OUT], FILLS).flows(&[Returns(Numbers), Stores(Arg(1), 2, Numbers)]),
    row("remquo", REAL, &[REAL, REAL, OUT], FILLS.touching(Touches::WritesArgumentsAndErrno)),
    row("sincos", VOID, &[REAL, OUT, OUT], FILLS.touching(Touches::WritesArgumentsAndErrno)),
    row("nan", REAL, &[IN], SCANS).flows(&[]),
    // It sets the global `signgam`.
    row("lgamma", REAL, &[REAL], LEAF),
];

pub(super) static STRINGS: &[Row] = &[
    row("strlen wcslen", SIZE, &[IN], SCANS).flows(&[]),
    row("strnlen wcsnlen", SIZE, &[IN, SIZE], SCANS).flows(&[]),
    row("strcmp wcscmp", INT, &[IN, IN], SCANS).flows(&[]),
    row("memcmp strncmp wcsncmp wmemcmp", INT, &[IN, IN, SIZE], SCANS).flows(&[]),
    row("strspn strcspn wcsspn wcscspn", SIZE, &[IN, IN], SCANS).flows(&[]),
    row("strchr strrchr wcschr wcsrchr", PTR, &[BASE.read(), NUM], SCANS).flows(&[Returns(INSIDE[0])]),
    row("memchr wmemchr", PTR, &[BASE.read(), NUM, SIZE], SCANS).flows(&[Returns(INSIDE[0])]),
    row("strstr strpbrk wcsstr wcspbrk", PTR, &[BASE.read(), IN], SCANS).flows(&[Returns(INSIDE[0])]),
    row("strcoll wcscoll", INT, &[IN, IN], PARSES).flows(&[]),
    row("strxfrm wcsxfrm", SIZE, &[LENT, IN, SIZE], PARSES).flows(&[Fills(Arg(0), TEXT[1])]),
    row("memcpy", PTR, &[TARGET.returned(), IN.restrict(), SIZE], COPIES)
        .flows(&[Copies { to: 0, from: 1, length: 2 }, Returns(Arg(0))]),
    row("strncpy wcsncpy wmemcpy", PTR, &[TARGET.returned(), IN.restrict(), SIZE], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("memmove", PTR, &[BASE.written().returned(), IN, SIZE], COPIES)
        .flows(&[Copies { to: 0, from: 1, length: 2 }, Returns(Arg(0))]),
    row("wmemmove", PTR, &[BASE.written().returned(), IN, SIZE], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("memset wmemset", PTR, &[BASE.written().returned(), NUM, SIZE], FILLS)
        .flows(&[Fills(Arg(0), Arg(1)), Returns(Arg(0))]),
    row("memccpy", PTR, &[TARGET, IN.restrict(), INT, SIZE], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(INSIDE[0])]),
    row("strcpy wcscpy", PTR, &[TARGET.returned(), IN.restrict()], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("strcat wcscat", PTR, &[BASE.restrict().returned(), IN.restrict()], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("strncat wcsncat", PTR, &[BASE.restrict().returned(), IN.restrict(), SIZE], COPIES)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("strtok", PTR, &[PTR, IN], LEAF).flows(&[Outputs(INSIDE[0]), Returns(Input)]),
    row("__strtok_r", PTR, &[PTR, IN, LENT], LEAF).flows(&[
        Stores(Arg(2), 1, INSIDE[0]),
        Stores(Arg(2), 1, Within(&Words(&Arg(2), 1))),
        Returns(Words(&Arg(2), 1)),
    ]),
    row("strerror", PTR, &[INT], IO).flows(&[Returns(Environment)]),
    row("__memcpy_chk", PTR, &[TARGET, IN.restrict(), SIZE, SIZE], CHECKED)
        .flows(&[Copies { to: 0, from: 1, length: 2 }, Returns(Arg(0))]),
    row("__mempcpy_chk", PTR, &[TARGET, IN.restrict(), SIZE, SIZE], CHECKED)
        .flows(&[Copies { to: 0, from: 1, length: 2 }, Returns(INSIDE[0])]),
    row("__strncpy_chk", PTR, &[TARGET, IN.restrict(), SIZE, SIZE], CHECKED)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("__stpncpy_chk", PTR, &[TARGET, IN.restrict(), SIZE, SIZE], CHECKED)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(INSIDE[0])]),
    row("__memmove_chk", PTR, &[BASE.written(), IN, SIZE, SIZE], CHECKED)
        .flows(&[Copies { to: 0, from: 1, length: 2 }, Returns(Arg(0))]),
    row("__memset_chk", PTR, &[BASE.written(), INT, SIZE, SIZE], CHECKED)
        .flows(&[Fills(Arg(0), Arg(1)), Returns(Arg(0))]),
    row("__memccpy_chk", PTR, &[TARGET, IN, INT, SIZE, SIZE], CHECKED),
    row("__strcpy_chk __strcat_chk", PTR, &[BASE, IN, SIZE], CHECKED)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("__stpcpy_chk", PTR, &[BASE, IN, SIZE], CHECKED).flows(&[Fills(Arg(0), TEXT[1]), Returns(INSIDE[0])]),
    row("__strncat_chk", PTR, &[BASE, IN, SIZE, SIZE], CHECKED)
        .flows(&[Fills(Arg(0), TEXT[1]), Returns(Arg(0))]),
    row("__strlcpy_chk __strlcat_chk", SIZE, &[LENT, IN, SIZE, SIZE], CHECKED),
    row("__strlen_chk", SIZE, &[IN, SIZE], CHECKED).flows(&[]),
];

/// The destination of a copy that may not overlap its source.
pub(super) const TARGET: Operand = BASE.written().restrict();

const PARSES_NUMBER: &[Flow] = &[Returns(TEXT[0]), Stores(Arg(1), 1, INSIDE[0])];

pub(super) static UTILITIES: &[Row] = &[
    row("abs", INT, &[INT], PURE),
    row("labs llabs imaxabs", NUM, &[NUM], PURE),
    row("isdigit isxdigit", INT, &[INT], READS).flows(&[]),
    row(
        "isalnum isalpha isblank iscntrl isgraph islower isprint ispunct isspace isupper",
        INT,
        &[INT],
        READS,
    )
    .flows(&[]),
    row("tolower toupper", INT, &[INT], READS),
    row("atoi atol atoll", NUM, &[IN], READS).flows(&[Returns(TEXT[0])]),
    row("atof", FLOAT, &[IN], READS).flows(&[Returns(TEXT[0])]),
    // The string is captured through the second argument.
    row("strtod strtof strtold", FLOAT, &[PTR.read(), OUT], PARSES).flows(PARSES_NUMBER),
    row(
        "strtol strtoll strtoul strtoull strtoimax strtoumax __isoc23_strtol __isoc23_strtoll \
         __isoc23_strtoul __isoc23_strtoull",
        NUM,
        &[PTR.read(), OUT, INT],
        PARSES,
    )
    .flows(PARSES_NUMBER),
    row("__isoc23_strtoimax __isoc23_strtoumax", NUM, &[PTR, PTR, INT], ANYTHING).flows(PARSES_NUMBER),
    row("getenv", PTR, &[IN], READS.defined()).flows(&[Returns(Environment)]),
    row("system", INT, &[IN], CANCELLABLE).flows(&[Outputs(TEXT[0])]),
    // The comparison function may do anything, also keep the pointers that it is given.
    row("qsort", VOID, &[PTR, SIZE, SIZE, LENT], ANYTHING.defined())
        .flows(&[CallsBack(Arg(3), &[INSIDE[0], INSIDE[0]]), Fills(Arg(0), TEXT[0])]),
    row("bsearch", PTR, &[PTR, PTR, SIZE, SIZE, LENT], ANYTHING.defined())
        .flows(&[CallsBack(Arg(4), &[Arg(0), INSIDE[1]]), Returns(INSIDE[1])]),
    row("rand", INT, &[], LEAF.defined()),
    row("srand", VOID, &[INT], LEAF.defined()),
    row("abort", VOID, &[], QUIET.never_returning().cold()).flows(&[]),
    row("__stack_chk_fail", VOID, &[], QUIET.never_returning().cold()).flows(&[]),
    row("__assert_fail", VOID, &[PTR, PTR, INT, PTR], NO_FREE.never_returning().cold()).flows(&[]),
    // These two run the handlers that the program has registered.
    row("exit quick_exit", VOID, &[INT], ANYTHING.never_returning()).flows(&[]),
    row("_Exit", VOID, &[INT], QUIET.never_returning()).flows(&[]),
    row("atexit at_quick_exit", INT, &[PTR], QUIET).flows(&[CallsBack(Arg(0), &[])]),
    row("raise", INT, &[INT], ANYTHING).flows(&[]),
    // Rust declares the handler as an integer.
    by_name("signal").flows(&[
        CallsBack(Arg(1), &[Numbers]),
        Keeps(SignalHandler, Arg(1)),
        Returns(Kept(SignalHandler)),
    ]),
    // Their parameters differ between C libraries.
    by_name("setjmp _setjmp __sigsetjmp").flows(&[Returns(Words(&Arg(0), 1))]),
    row("__longjmp_chk", VOID, &[PTR, INT], ANYTHING).flows(&[Stores(Arg(0), 1, Arg(1))]),
    row("longjmp", VOID, &[PTR, INT], ANYTHING.never_returning()).flows(&[Stores(Arg(0), 1, Arg(1))]),
    row("__errno_location __error", NON_NULL, &[], PURE.defined()).flows(&[Returns(Environment)]),
    row("__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc", NON_NULL, &[], PURE.defined())
        .flows(&[Returns(Environment)]),
    row("_errno", PTR, &[], ANYTHING).flows(&[Returns(Environment)]),
    row("setlocale", PTR, &[INT, PTR.read()], NO_UNWIND.defined()).flows(&[Returns(Environment)]),
    row("localeconv", PTR, &[], LEAF.defined()).flows(&[Returns(Environment)]),
    row("clock", NUM, &[], LEAF.defined()).flows(&[]),
    row("time", NUM, &[OUT], LEAF.defined()).flows(&[]),
    row("difftime", FLOAT, &[NUM, NUM], PURE),
    // A `struct tm` may point to the name of its time zone.
    row("mktime", NUM, &[LENT], CANCELLABLE).flows(&[Stores(Arg(0), 12, Environment)]),
    row("gmtime localtime asctime ctime", PTR, &[IN], CANCELLABLE).flows(&[Returns(Environment)]),
    row("gmtime_r localtime_r", PTR, &[PTR, PTR], ANYTHING)
        .flows(&[Stores(Arg(1), 12, Environment), Returns(Arg(1))]),
    row("strftime", SIZE, &[LENT, SIZE, IN, IN], CANCELLABLE)
        .flows(&[Fills(Arg(0), TEXT[2]), Fills(Arg(0), Bytes(&Words(&Arg(3), 12)))]),
    row("__atomic_load __atomic_store", VOID, &[SIZE, PTR, PTR, INT], QUIET),
];

pub(super) static STREAMS: &[Row] = &[
    row("fopen", FRESH, &[IN, IN], CANCELLABLE).flows(&[Outputs(TEXT[0]), Returns(Environment)]),
    row("tmpfile", FRESH, &[], CANCELLABLE).flows(&[Returns(Environment)]),
    row("__acrt_iob_func", PTR, &[INT], ANYTHING).flows(&[Returns(Environment)]),
    row("tmpnam", PTR, &[BASE], CANCELLABLE).flows(&[
        Fills(Arg(0), Input),
        Returns(Arg(0)),
        Returns(Environment),
    ]),
    // These two free the stream.
    row("fclose", INT, &[LENT], ANYTHING.defined()).flows(&[]),
    row("freopen", PTR, &[IN, IN, BASE], ANYTHING.defined()).flows(&[Outputs(TEXT[0]), Returns(Arg(2))]),
    row("fflush", INT, &[LENT], IO).flows(&[]),
    row("fgetc getc _IO_getc", INT, &[LENT], IO).flows(&[Returns(Input)]),
    row("feof ferror", INT, &[LENT], SYSTEM).flows(&[]),
    row("clearerr", VOID, &[LENT], SYSTEM).flows(&[]),
    row("rewind", VOID, &[LENT], IO).flows(&[]),
    row("fputc putc ungetc _IO_putc", INT, &[INT, LENT], IO).flows(&[Outputs(Arg(0)), Returns(Arg(0))]),
    row("getchar", INT, &[], IO).flows(&[Returns(Input)]),
    row("putchar", INT, &[INT], IO).flows(&[Outputs(Arg(0)), Returns(Arg(0))]),
    row("gets", PTR, &[BASE], IO),
    row("fgets", PTR, &[BASE.written(), INT, LENT], IO)
        .flows(&[ReadsInto { buffer: 0, length: &[1] }, Returns(Arg(0))]),
    row("puts", INT, &[IN], IO).flows(&[Outputs(TEXT[0])]),
    row("remove", INT, &[IN], CANCELLABLE).flows(&[]),
    row("fputs", INT, &[IN, LENT], IO).flows(&[Outputs(TEXT[0])]),
    row("rename", INT, &[IN, IN], CANCELLABLE).flows(&[Outputs(TEXT[1])]),
    row("perror", VOID, &[IN], IO).flows(&[Outputs(TEXT[0])]),
    row("fread", SIZE, &[OUT, SIZE, SIZE, LENT], IO).flows(&[ReadsInto { buffer: 0, length: &[1, 2] }]),
    row("fwrite", SIZE, &[IN, SIZE, SIZE, LENT], IO).flows(&[WritesOut { buffer: 0, length: &[1, 2] }]),
    row("fseek", INT, &[LENT, NUM, INT], IO).flows(&[]),
    row("ftell", NUM, &[LENT], IO).flows(&[]),
    row("fgetpos fsetpos", INT, &[LENT, LENT], IO).flows(&[]),
    row("setbuf", VOID, &[LENT, PTR], IO).flows(&[Outputs(Arg(1)), Outputs(TEXT[1]), Fills(Arg(1), Input)]),
    row("setvbuf", INT, &[LENT, PTR, INT, SIZE], IO).flows(&[
        Outputs(Arg(1)),
        Outputs(TEXT[1]),
        Fills(Arg(1), Input),
    ]),
    row("printf", INT, &[IN, REST], IO).flows(&[Prints { format: 0, into_buffer: false }]),
    row("scanf __isoc99_scanf __isoc23_scanf", INT, &[IN, REST], IO)
        .flows(&[Scans { first: 1, from: Input }]),
    row("fprintf", INT, &[LENT, IN, REST], IO).flows(&[Prints { format: 1, into_buffer: false }]),
    row("fscanf __isoc99_fscanf __isoc23_fscanf", INT, &[LENT, IN, REST], IO)
        .flows(&[Scans { first: 2, from: Input }]),
    row("sscanf __isoc99_sscanf __isoc23_sscanf", INT, &[IN, IN, REST], SYSTEM)
        .flows(&[Scans { first: 2, from: TEXT[0] }]),
    row("sprintf", INT, &[OUT.restrict(), IN, REST], SYSTEM)
        .flows(&[Prints { format: 1, into_buffer: true }]),
    row("snprintf", INT, &[OUT.restrict(), SIZE, IN, REST], SYSTEM)
        .flows(&[Prints { format: 2, into_buffer: true }]),
    row("vprintf", INT, &[IN, PTR], IO).flows(&[
        Outputs(TEXT[0]),
        Outputs(Listed(1)),
        Outputs(Bytes(&Listed(1))),
    ]),
    row("vscanf", INT, &[IN, PTR], IO),
    row("vfprintf", INT, &[LENT, IN, PTR], IO).flows(&[
        Outputs(TEXT[1]),
        Outputs(Listed(2)),
        Outputs(Bytes(&Listed(2))),
    ]),
    row("vfscanf", INT, &[LENT, IN, PTR], IO),
    row("vsprintf", INT, &[LENT, IN, PTR], SYSTEM).flows(&[
        Fills(Arg(0), TEXT[1]),
        Fills(Arg(0), Listed(2)),
        Fills(Arg(0), Bytes(&Listed(2))),
    ]),
    row("vsscanf", INT, &[IN, IN, PTR], SYSTEM),
    row("vsnprintf", INT, &[LENT, SIZE, IN, PTR], SYSTEM).flows(&[
        Fills(Arg(0), TEXT[2]),
        Fills(Arg(0), Listed(3)),
        Fills(Arg(0), Bytes(&Listed(3))),
    ]),
    row("__printf_chk", INT, &[INT, IN, REST], IO).flows(&[Prints { format: 1, into_buffer: false }]),
    row("__fprintf_chk", INT, &[LENT, INT, IN, REST], IO).flows(&[Prints { format: 2, into_buffer: false }]),
    row("__sprintf_chk", INT, &[LENT, INT, SIZE, IN, REST], SYSTEM)
        .flows(&[Prints { format: 3, into_buffer: true }]),
    row("__snprintf_chk", INT, &[LENT, SIZE, INT, SIZE, IN, REST], SYSTEM)
        .flows(&[Prints { format: 4, into_buffer: true }]),
    row("__vsprintf_chk", INT, &[LENT, INT, SIZE, IN, PTR], SYSTEM),
    row("__vsnprintf_chk", INT, &[LENT, SIZE, INT, SIZE, IN, PTR], SYSTEM),
];
