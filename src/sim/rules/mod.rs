//! The arithmetic of one bullet, enemy or pickup, written once for every layout.
//!
//! It uses only `+ - * /` and `sqrt`, which give the same bits in scalar and vector code on every target.

mod fate;
mod guidance;
mod motion;
mod touch;

pub use fate::*;
pub use guidance::*;
pub use motion::*;
pub use touch::*;

/// A struct that is also one variant of the enum `E`. A table stores the struct; a record holds the enum.
pub trait Variant<E>: Copy + Into<E> + 'static {
    fn of(any: &E) -> Self;
}

/// Declares an enum with one variant for each of the structs named.
macro_rules! variants {
    ($(#[$doc:meta])* $any:ident: $($name:ident),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Hash)]
        pub enum $any { $($name($name)),+ }

        $(
            impl From<$name> for $any {
                #[inline]
                fn from(one: $name) -> $any {
                    $any::$name(one)
                }
            }

            impl super::Variant<$any> for $name {
                #[inline]
                fn of(any: &$any) -> $name {
                    let $any::$name(one) = any else { unreachable!("a table holds one kind of motion and role") };
                    *one
                }
            }
        )+
    };
}
use variants;
