//! The C++ runtime: the Itanium ABI with its unwinder, and the parts of libstdc++ that are not inline.

use super::row::*;

pub(super) static ABI: &[Row] = &[
    row("__cxa_atexit __cxa_thread_atexit __cxa_thread_atexit_impl", INT, &[PTR, PTR, PTR], QUIET)
        .flows(&[CallsBack(Arg(0), &[Arg(1)])]),
    row("__cxa_guard_acquire", INT, &[PTR], NO_FREE).flows(&[]),
    row("__cxa_guard_release __cxa_guard_abort", VOID, &[PTR], QUIET).flows(&[]),
    row("__cxa_allocate_exception", NON_NULL, &[SIZE], NO_UNWIND).flows(&[Returns(New)]),
    row("__cxa_free_exception", VOID, &[PTR], NO_UNWIND).flows(&[]),
    // A handler of a base class gets an inner part of the exception, and one of a pointer gets its value.
    row("__cxa_begin_catch __cxa_get_exception_ptr", PTR, &[PTR], QUIET)
        .flows(&[Returns(Within(&Kept(Exception))), Returns(Within(&Words(&Kept(Exception), 1)))]),
    // If nothing catches the exception, the library calls its virtual function `what`.
    row("__cxa_throw", VOID, &[PTR, PTR, PTR], ANYTHING.never_returning().cold()).flows(&[
        Keeps(Exception, Arg(0)),
        CallsBack(Arg(2), &[Arg(0)]),
        CallsBack(Bytes(&TEXT[0]), &[INSIDE[0]]),
    ]),
    row(
        "__cxa_rethrow __cxa_bad_cast __cxa_bad_typeid __cxa_throw_bad_array_new_length __cxa_pure_virtual \
         __cxa_deleted_virtual",
        VOID,
        &[],
        ANYTHING.never_returning().cold(),
    )
    .flows(&[]),
    // It runs the handler that the program has set.
    row("_ZSt9terminatev", VOID, &[], ANYTHING.never_returning().cold()).flows(&[]),
    row("__dynamic_cast", PTR, &[PTR.read(), PTR.read(), PTR.read(), NUM], READS)
        .flows(&[Returns(Around(&Arg(0)))]),
    row("_ZSt11_Hash_bytesPKvmm", SIZE, &[IN, SIZE, SIZE], SCANS).flows(&[]),
    by_name("__cxa_end_catch __cxa_call_unexpected __gxx_personality_v0 __gcc_personality_v0 _Unwind_SetIP")
        .flows(&[]),
    by_name("_Unwind_RaiseException _Unwind_Resume").flows(&[Keeps(Exception, Arg(0))]),
    by_name("_Unwind_SetGR").flows(&[Keeps(Exception, Arg(2))]),
    by_name("_Unwind_DeleteException").flows(&[CallsBack(Words(&Arg(0), 3), &[Numbers, Arg(0)])]),
    by_name("_Unwind_Backtrace").flows(&[CallsBack(Arg(0), &[Environment, Arg(1)])]),
    by_name(
        "_Unwind_GetIP _Unwind_GetIPInfo _Unwind_GetCFA _Unwind_GetLanguageSpecificData \
         _Unwind_GetRegionStart _Unwind_GetTextRelBase _Unwind_GetDataRelBase",
    )
    .flows(&[Returns(Environment)]),
];

pub(super) static STANDARD_LIBRARY: &[Row] = &[
    by_name(
        "_ZNSt9exceptionD0Ev _ZNSt9exceptionD1Ev _ZNSt9exceptionD2Ev _ZSt17__throw_bad_allocv \
         _ZSt28__throw_bad_array_new_lengthv _ZSt25__throw_bad_function_callv _ZSt16__throw_bad_castv \
         _ZSt20__throw_system_errori _ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm \
         _ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm",
    )
    .flows(&[]),
    by_name(
        "_ZSt19__throw_logic_errorPKc _ZSt20__throw_length_errorPKc _ZSt20__throw_out_of_rangePKc \
         _ZSt21__throw_runtime_errorPKc _ZSt24__throw_invalid_argumentPKc",
    )
    .flows(&[Outputs(TEXT[0])]),
    by_name("_ZSt24__throw_out_of_range_fmtPKcz").flows(&[Prints { format: 0, into_buffer: false }]),
    by_name("_ZNKSt9exception4whatEv").flows(&[Returns(Environment)]),
    by_name("_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE9_M_createERmm").flows(&[Returns(New)]),
    by_name(
        "_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base _ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base \
         _ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base _ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base \
         _ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_ \
         _ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_",
    )
    .flows(&[Relinks { words: 4 }]),
    by_name(
        "_ZNSt8__detail15_List_node_base7_M_hookEPS0_ _ZNSt8__detail15_List_node_base9_M_unhookEv \
         _ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_",
    )
    .flows(&[Relinks { words: 2 }]),
];

/// The start of the mangled name of a member of libstdc++'s `std::string`, after `_ZN` or `_ZNK`.
const STRING_CLASS: &[u8] = b"St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE";
const STRING_EDITS: &str = "6resize 7reserve 6append 6assign 6insert 5erase 7replace 9push_back 9_M_mutate 8_M_erase \
                            9_M_append 9_M_assign 10_M_replace 14_M_replace_aux 12_M_construct 10_M_dispose";
const STRING_SEARCHES: &str = "7compare 4find 5rfind 13find_first_of 12find_last_of 17find_first_not_of \
                               16find_last_not_of";

/// Describes the member function of `std::string` of this name, if it is a known one.
pub(super) fn string_member(name: &[u8]) -> Option<Row> {
    let is_among = |prefix: &[u8], members: &str| {
        let member = name.strip_prefix(prefix).and_then(|rest| rest.strip_prefix(STRING_CLASS));
        member.is_some_and(|member| {
            members.split_ascii_whitespace().any(|it| member.starts_with(it.as_bytes()))
        })
    };
    // One that takes an rvalue also takes over its text.
    if is_among(b"_ZN", STRING_EDITS) && !name.ends_with(b"EOS4_") {
        Some(by_name(STRING_EDITS).flows(&[EditsString]))
    } else {
        is_among(b"_ZNK", STRING_SEARCHES).then_some(by_name(STRING_SEARCHES).flows(&[]))
    }
}
