//! Order without a sort. Each use of the standard sorts adds about 6 KB to the page, and collecting into a
//! `BTreeMap` is such a use.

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
