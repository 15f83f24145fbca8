//! Enums that a replay spells out.

use alloc::format;
use alloc::string::String;

/// A word for a message: in quotes, escaped, and cut short.
pub(crate) fn quoted(word: &str) -> String {
    format!("{:?}", format!("{word:.60}"))
}

/// Declares an enum whose variants have names in text, with `ALL`, `Display` and `FromStr`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident as $what:literal { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$doc])* $variant,)*
        }

        impl $enum {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in text.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $enum {
            type Err = crate::Error;

            fn from_str(name: &str) -> Result<Self, crate::Error> {
                let found = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(name));
                found.copied().ok_or_else(|| {
                    let known = [$($name),*].join(", ");
                    let message = format_args!("unknown {} {}; use one of {known}", $what, crate::names::quoted(name));
                    crate::Error::new(tilehit::ErrorKind::NotFound, message)
                })
            }
        }
    };
}

pub(crate) use named_enum;
