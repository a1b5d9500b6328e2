//! Every recording survives being stored, and damaged stores are refused or harmless.

mod support;

use hotcov::store;
use support::dump::dump;

#[test]
fn stored_parts_come_back_whole() {
    for fixture in support::fixtures() {
        let parts = support::read(&fixture.bytes);
        let restored: Vec<_> = parts.iter().map(|part| store::decode(&store::encode(part)).unwrap()).collect();
        assert_eq!(dump(&restored), dump(&parts), "{}", fixture.path.display());
    }
}

#[test]
fn whatever_damaged_bytes_decode_to_can_be_queried() {
    let (mut refused, mut state) = (0, 1_usize);
    for fixture in support::fixtures() {
        let bytes = store::encode(&support::read(&fixture.bytes)[0]);
        for _ in 0..20 {
            state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
            let mut damaged = bytes.clone();
            damaged[(state >> 12) % bytes.len()] ^= 1 << ((state >> 8) % 8);
            let Ok(part) = store::decode(&damaged) else {
                refused += 1;
                continue;
            };
            support::tour::tour(vec![part], &Default::default());
        }
    }
    assert!(refused > 0);
}
