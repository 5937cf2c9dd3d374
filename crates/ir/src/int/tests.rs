use super::ApInt;

/// Compares every operation at one width with Rust's own integers.
macro_rules! agrees_with {
    ($name:ident, $u:ty, $s:ty) => {
        #[test]
        fn $name() {
            let int = |value: $u| ApInt::from_u128(<$u>::BITS, value as u128);
            let powers = (0..<$u>::BITS).filter(|n| n % 32 < 2 || n % 8 > 5).map(|n| (1 as $u) << n);
            let samples: Vec<$u> =
                powers.flat_map(|p| [p, p - 1, !p, p.wrapping_neg(), p.wrapping_mul(77)]).collect();
            for &a in &samples {
                let (x, sa) = (int(a), a as $s);
                assert_eq!((x.to_u128(), x.to_i128()), (Some(a as u128), Some(sa as i128)));
                assert_eq!(
                    (x.to_u64(), x.to_i64()),
                    ((a as u128).try_into().ok(), (sa as i128).try_into().ok())
                );
                assert_eq!(x.to_le_bytes(), a.to_le_bytes());
                assert_eq!(x.to_string(), sa.to_string());
                assert_eq!(ApInt::parse_decimal(x.width(), &sa.to_string()), Some(int(a)));
                assert_eq!(ApInt::parse_hex(x.width(), &format!("{a:x}")), Some(int(a)));
                assert_eq!((x.leading_zeros(), x.trailing_zeros()), (a.leading_zeros(), a.trailing_zeros()));
                assert_eq!(x.count_ones(), a.count_ones());
                assert_eq!((x.swap_bytes(), x.reverse_bits()), (int(a.swap_bytes()), int(a.reverse_bits())));
                assert_eq!(x.zext(200), ApInt::from_u128(200, a as u128));
                assert_eq!(x.sext(200), ApInt::from_i128(200, sa as i128));
                for n in 0..<$u>::BITS {
                    assert_eq!(
                        (x.shl(n), x.lshr(n), x.ashr(n)),
                        (int(a << n), int(a >> n), int((sa >> n) as $u))
                    );
                    assert_eq!(
                        (x.ushl_overflows(n), x.sshl_overflows(n)),
                        (a << n >> n != a, sa << n >> n != sa)
                    );
                    assert_eq!(x.bit(n), a >> n & 1 == 1);
                }
                for &b in &samples {
                    let (y, sb) = (int(b), b as $s);
                    assert_eq!((x.add(&y), x.sub(&y)), (int(a.wrapping_add(b)), int(a.wrapping_sub(b))));
                    assert_eq!(x.mul(&y), int(a.wrapping_mul(b)));
                    assert_eq!((x.and(&y), x.or(&y), x.xor(&y)), (int(a & b), int(a | b), int(a ^ b)));
                    assert_eq!(
                        (x.udiv(&y), x.urem(&y)),
                        (a.checked_div(b).map(int), a.checked_rem(b).map(int))
                    );
                    assert_eq!(x.sdiv(&y), sa.checked_div(sb).map(|q| int(q as $u)));
                    assert_eq!(x.srem(&y), sa.checked_rem(sb).map(|r| int(r as $u)));
                    assert_eq!((x.ucmp(&y), x.scmp(&y)), (a.cmp(&b), sa.cmp(&sb)));
                    assert_eq!(x.uadd_overflows(&y), a.checked_add(b).is_none());
                    assert_eq!(x.usub_overflows(&y), a.checked_sub(b).is_none());
                    assert_eq!(x.umul_overflows(&y), a.checked_mul(b).is_none());
                    assert_eq!(x.sadd_overflows(&y), sa.checked_add(sb).is_none());
                    assert_eq!(x.ssub_overflows(&y), sa.checked_sub(sb).is_none());
                    assert_eq!(x.smul_overflows(&y), sa.checked_mul(sb).is_none());
                }
            }
        }
    };
}

agrees_with!(eight_bits, u8, i8);
agrees_with!(sixty_four_bits, u64, i64);
agrees_with!(one_hundred_and_twenty_eight_bits, u128, i128);

#[test]
fn one_bit_is_one_and_minus_one() {
    let set = ApInt::one(1);
    assert!(set.is_one() && set.is_all_ones() && set.is_signed_min());
    assert_eq!(set.sdiv(&set), None);
}

#[test]
fn small_values_of_huge_widths_stay_inline() {
    let value = ApInt::parse_decimal(1 << 23, "-5").unwrap();
    assert_eq!(value.mul(&value).not().to_i64(), Some(-26));
    assert_eq!(size_of::<ApInt>(), 16);
}

#[test]
fn parsing_refuses_what_is_not_digits() {
    for text in ["", "-", "+1", "--1", "1_0", "1a"] {
        assert_eq!(ApInt::parse_decimal(8, text), None, "{text}");
    }
}
