use llume_ir::{Align, Attr, AttrSet, Attribute, Context, Type, TypeId, Value, VectorType};

#[test]
fn threads_agree_on_what_they_intern() {
    let cx = Context::default();
    let intern = || (0..5000).map(|int| cx.const_i64(cx.int_type(33), int)).collect::<Vec<Value>>();
    let (first, second) = std::thread::scope(|scope| {
        let other = scope.spawn(intern);
        (intern(), other.join().unwrap())
    });
    assert_eq!(first, second);
    assert_eq!(cx.as_i64(first[4321]), Some(4321));
}

#[test]
fn a_constant_has_one_spelling() {
    let cx = Context::default();
    let byte = |int| cx.const_i64(TypeId::I8, int);
    let array = cx.array_type(TypeId::I8, 2);
    let vector = cx.intern_type(Type::Vector(VectorType { element: TypeId::I8, len: 2, scalable: false }));
    assert_eq!(cx.const_aggregate(array, &[byte(104), byte(105)]), cx.const_bytes(b"hi"));
    assert_eq!(cx.const_aggregate(array, &[byte(0); 2]), cx.const_zero(array));
    assert_eq!(cx.const_aggregate(vector, &[byte(7); 2]), cx.const_i64(vector, 7));
    assert_eq!(cx.const_aggregate(vector, &[cx.poison(TypeId::I8); 2]), cx.poison(vector));
    assert_eq!(cx.const_element(cx.const_bytes(b"hi"), 1), Some(byte(105)));
    assert_eq!(cx.const_i64(TypeId::I1, 1), Value::TRUE);
}

#[test]
fn a_set_holds_one_attribute_of_each_kind_in_order() {
    let align = |bytes| Attribute::Align(Align::of(bytes));
    let written =
        [Attribute::Dereferenceable(8), align(4), Attr::NonNull.into(), align(16), Attr::NoUndef.into()];
    let set: AttrSet = written.into_iter().collect();
    assert!(set.iter().eq([
        Attr::NoUndef.into(),
        Attr::NonNull.into(),
        align(16),
        Attribute::Dereferenceable(8)
    ]));
}

#[test]
fn global_names_are_unique_until_removal() {
    let (mut module, body) = crate::empty_function();
    let (function, signature) = (body.function(), module.context().global(body.function()).value_type);
    assert_eq!(module.context_mut().add_function("f", signature).unwrap_err().existing, function);
    module.remove_global(function);
    let again = module.context_mut().add_function("f", signature).unwrap();
    assert_eq!(module.context().find_global("f"), Some(again));
    assert_eq!(module.context().globals().count(), 1);
}

#[test]
fn a_clone_has_the_same_ids_and_grows_apart() {
    let cx = Context::default();
    let (number, name) = (cx.const_i64(TypeId::I32, 1234), cx.intern_name("name"));
    let clone = cx.clone();
    assert_eq!((clone.const_i64(TypeId::I32, 1234), clone.intern_name("name")), (number, name));
    assert_eq!(clone.as_i64(clone.const_i64(TypeId::I32, 5678)), Some(5678));
    assert_eq!(clone.constant_capacity(), cx.constant_capacity() + 1);
}
