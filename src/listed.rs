//! Enums that know their own variants, so that no second list can fall behind.

/// Declares a plain enum with a constant that lists its variants.
macro_rules! listed {
    (
        $(#[$about:meta])* pub enum $name:ident { $($(#[$about_variant:meta])* $variant:ident,)* }
        $(#[$about_all:meta])* $visibility:vis const ALL;
    ) => {
        $(#[$about])*
        pub enum $name { $($(#[$about_variant])* $variant,)* }

        impl $name {
            $(#[$about_all])*
            $visibility const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}
pub(crate) use listed;
