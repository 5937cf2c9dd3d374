use llume_ir::{AddrSpace, Align, Context, DataLayout, StructType, Type, TypeId, VectorType};

fn context(layout: &str) -> Context {
    let mut cx = Context::default();
    cx.set_data_layout(layout.parse().unwrap());
    cx
}

fn literal(cx: &Context, fields: &[TypeId], packed: bool) -> TypeId {
    cx.intern_type(Type::Struct(StructType { fields: fields.into(), packed }))
}

#[test]
fn structs_are_padded_as_the_target_says() {
    let fields = [TypeId::I8, TypeId::I64, TypeId::I16];
    let mut cx = context("");
    let (padded, packed) = (literal(&cx, &fields, false), literal(&cx, &fields, true));
    assert_eq!((cx.field_offsets(padded), cx.alloc_size(padded)), (Some(&[0, 4, 12][..]), Some(16)));
    cx.set_data_layout("e-i64:64".parse().unwrap());
    assert_eq!((cx.field_offsets(padded), cx.alloc_size(padded)), (Some(&[0, 8, 16][..]), Some(24)));
    assert_eq!((cx.field_offsets(packed), cx.abi_align(packed)), (Some(&[0, 1, 9][..]), Some(Align::ONE)));
}

#[test]
fn odd_integers_and_vectors_round_up() {
    let cx = context("e-i64:64");
    let vector =
        |len, scalable| cx.intern_type(Type::Vector(VectorType { element: TypeId::I32, len, scalable }));
    assert_eq!((cx.store_size(cx.int_type(17)), cx.alloc_size(cx.int_type(17))), (Some(3), Some(4)));
    assert_eq!((cx.store_size(vector(3, false)), cx.alloc_size(vector(3, false))), (Some(12), Some(16)));
    assert_eq!((cx.store_size(vector(4, true)), cx.is_sized(vector(4, true))), (None, true));
}

#[test]
fn offsets_wrap_at_the_index_width() {
    let cx = context("p:32:32-p1:64:64");
    let index = [cx.const_i64(TypeId::I64, (1 << 30) - 1)];
    assert_eq!(cx.gep_constant_offset(TypeId::PTR, TypeId::I32, &index), Some(-4));
    assert_eq!(cx.gep_constant_offset(cx.ptr_type(AddrSpace(1)), TypeId::I32, &index), Some((1 << 32) - 4));
}

#[test]
fn deep_circular_and_huge_types_are_harmless() {
    let mut cx = context("");
    let deep = (0..200_000).fold(TypeId::I32, |inner, _| cx.array_type(inner, 1));
    assert_eq!(cx.alloc_size(deep), Some(4));
    assert_eq!(cx.alloc_size(cx.array_type(TypeId::I64, u64::MAX)), None);
    let id = cx.add_named_struct(None);
    let circular = cx.named_struct(id).ty;
    cx.set_struct_body(id, StructType { fields: [circular].into(), packed: false });
    assert!(!cx.is_sized(circular));
}

#[test]
fn bad_layouts_name_the_part_at_fault() {
    for (layout, part) in
        [("e-i64:12", "i64:12"), ("p:32:32:32:64", "p:32:32:32:64"), ("e-x", "x"), ("ni:0", "ni:0")]
    {
        let message = layout.parse::<DataLayout>().unwrap_err().to_string();
        assert!(message.contains(&format!("`{part}`")), "{message}");
    }
}
