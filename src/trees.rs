//! Collects into a `BTreeMap` or a `BTreeSet`. Their own `collect` sorts first, and each use of it adds a copy of the
//! sort to the page's download.

pub trait CollectTree: Iterator + Sized {
    fn collect_tree<T: Default + Extend<Self::Item>>(self) -> T {
        let mut tree = T::default();
        tree.extend(self);
        tree
    }
}

impl<I: Iterator> CollectTree for I {}
