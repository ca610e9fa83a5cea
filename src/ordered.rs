//! Order with few sorts. Each type that is sorted adds several kilobytes to the page, and so does collecting into a
//! `BTreeMap`, which sorts.

/// After any that have the same key.
pub fn insert_by_key<T, K: Ord>(list: &mut Vec<T>, item: T, key: impl Fn(&T) -> K) {
    list.insert(list.partition_point(|other| key(other) <= key(&item)), item);
}

/// As `collect`, for a map or a set.
pub fn gathered<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

/// Keeps the `most` items with the least keys, in order. No key may be negative. Ties keep their order, so the
/// result is the same on every target.
pub fn keep_least<T: Copy>(items: &mut Vec<T>, most: usize, key: impl Fn(&T) -> f32) {
    let mut ranks: Vec<u64> =
        items.iter().zip(0..).map(|(item, index)| u64::from(key(item).to_bits()) << 32 | index).collect();
    if ranks.len() > most {
        ranks.select_nth_unstable(most);
        ranks.truncate(most);
    }
    ranks.sort_unstable();
    *items = ranks.into_iter().map(|rank| items[rank as u32 as usize]).collect();
}
