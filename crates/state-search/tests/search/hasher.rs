//! The default hasher.

use std::collections::HashSet;
use std::hash::BuildHasher;

use state_search::DefaultHasher;

#[test]
fn keys_fill_a_table_whichever_of_their_bits_differ() {
    for shift in [0, 8, 40] {
        let hashes = || (0..100_000_u64).map(|key| DefaultHasher::new().hash_one(key << shift));
        let slots: HashSet<_> = hashes().map(|hash| hash % (1 << 17)).collect();
        assert!(slots.len() > 60_000, "only {} slots used", slots.len());
        // A 32-bit target takes the tag from the top of the lower half.
        for top in [25, 57] {
            assert_eq!(HashSet::<u64>::from_iter(hashes().map(|it| it >> top & 127)).len(), 128);
        }
    }
}
