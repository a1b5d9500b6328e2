//! Numbers in text. No function here accepts white space, `inf` or `NaN`.

/// The digits at the front, and what follows them. `None` if there are none or they exceed 64 bits.
#[inline(always)]
pub fn leading(text: &[u8]) -> Option<(u64, &[u8])> {
    let (mut value, mut rest) = (0u64, text);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        rest = tail;
    }
    match text.len() - rest.len() {
        0 => None,
        1..=19 => Some((value, rest)),
        digits => Some((str::from_utf8(&text[..digits]).ok()?.parse().ok()?, rest)),
    }
}

/// A whole text of digits that fits the type.
#[inline(always)]
pub fn integer<T: TryFrom<u64>>(text: &[u8]) -> Option<T> {
    match leading(text)? {
        (value, []) => T::try_from(value).ok(),
        _ => None,
    }
}

/// A finite number, perhaps with a sign, a fraction and an exponent.
#[inline]
pub fn decimal(text: &[u8]) -> Option<f64> {
    match integer::<u64>(text) {
        Some(value) => Some(value as f64),
        None => str::from_utf8(text).ok()?.parse().ok().filter(|value: &f64| value.is_finite()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_that_do_not_fit_are_refused() {
        assert_eq!(integer(b"18446744073709551615"), Some(u64::MAX));
        assert_eq!(integer::<u64>(b"18446744073709551616"), None);
        assert_eq!(integer::<u32>(b"4294967296"), None);
        assert_eq!([&b"1.5e3"[..], b"inf", b"NaN", b"1e999", b""].map(decimal), [Some(1500.0), None, None, None, None]);
    }
}
