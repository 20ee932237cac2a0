//! Turns a table of named fields into hashing, writing and reading.

/// Declares how a type is stored:
///
/// ```text
/// Type { how the names below make up the type } stores { name: Kind, name: Kind = default } derives { name = blank };
/// ```
///
/// The first part is used both as a pattern and as an expression, so a field that is added to the type does not
/// compile until it is listed. A field that equals its default is left out of both the snapshot and the hash. So a
/// new field with a default changes no old hash and breaks no old file. A default may use the names before it.
/// What the type `derives` is not stored: it is read as a blank, and worked out again.
///
/// A record is written as a map and not as a struct, since formats such as postcard cannot leave out a struct's field.
macro_rules! records {
    ($(
        $type:ident $shape:tt
        stores { $($name:ident: $kind:ty $(= $default:expr)?),* $(,)? }
        $(derives { $($derived:ident = $blank:expr),* $(,)? })?;
    )*) => {$(
        impl Feed for $type {
            #[inline]
            fn feed(&self, digest: &mut Digest) {
                let $type $shape = self;
                $($(let _ = $derived;)*)?
                $(if $crate::store::record::is_stored!($name: $kind $(= $default)?) {
                    const { Digest::of_name(stringify!($name)) }.feed(digest);
                    $name.feed(digest);
                })*
                Digest::END_OF_RECORD.feed(digest);
            }
        }

        #[cfg(feature = "serde")]
        $crate::store::record::written! {
            $type $shape stores { $($name: $kind $(= $default)?),* } $(derives { $($derived = $blank),* })?;
        }
    )*};
}
pub(super) use records;

/// As [`records`], for a type that is written and read but never hashed.
#[cfg(feature = "serde")]
macro_rules! written {
    ($(
        $type:ident $shape:tt
        stores { $($name:ident: $kind:ty $(= $default:expr)?),* $(,)? }
        $(derives { $($derived:ident = $blank:expr),* $(,)? })?;
    )*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let $type $shape = self;
                $($(let _ = $derived;)*)?
                let count = 0 $(+ usize::from($crate::store::record::is_stored!($name: $kind $(= $default)?)))*;
                let mut map = serializer.serialize_map(Some(count))?;
                $(if $crate::store::record::is_stored!($name: $kind $(= $default)?) {
                    map.serialize_entry(stringify!($name), $name)?;
                })*
                map.end()
            }
        }

        $crate::store::record::read! { $type $shape stores { $($name: $kind $(= $default)?),* } $(derives { $($derived = $blank),* })? }
    )*};
}
#[cfg(feature = "serde")]
pub(super) use written;

/// Declares structs of plain data that an older version wrote as [`records`], and how to read them.
#[cfg(feature = "serde")]
macro_rules! frozen {
    ($($type:ident { $($name:ident: $kind:ty $(= $default:expr)?),* $(,)? })*) => {$(
        pub(super) struct $type { $(pub $name: $kind),* }

        $crate::store::record::read! { $type { $($name),* } stores { $($name: $kind $(= $default)?),* } }
    )*};
}
#[cfg(feature = "serde")]
pub(super) use frozen;

#[cfg(feature = "serde")]
macro_rules! read {
    (
        $type:ident $shape:tt
        stores { $($name:ident: $kind:ty $(= $default:expr)?),* }
        $(derives { $($derived:ident = $blank:expr),* })?
    ) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::de::{Error, MapAccess, Visitor};
                struct Fields;

                impl<'de> Visitor<'de> for Fields {
                    type Value = $type;

                    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                        f.write_str(concat!("the fields of a stored ", stringify!($type)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$type, A::Error> {
                        $(let mut $name: Option<$kind> = None;)*
                        while let Some(key) = map.next_key::<alloc::string::String>()? {
                            match &*key {
                                $(stringify!($name) if $name.is_some() => {
                                    return Err(Error::duplicate_field(stringify!($name)));
                                })*
                                $(stringify!($name) => $name = Some(map.next_value()?),)*
                                _ => return Err(Error::unknown_field(&key, &[$(stringify!($name)),*])),
                            }
                        }
                        $(let $name: $kind = $crate::store::record::or_default!($name $(= $default)?);)*
                        $($(let $derived = $blank;)*)?
                        Ok($type $shape)
                    }
                }

                deserializer.deserialize_map(Fields)
            }
        }
    };
}
#[cfg(feature = "serde")]
pub(super) use read;

/// Whether a field, which is borrowed, differs from any default that it has.
macro_rules! is_stored {
    ($name:ident: $kind:ty) => {{
        let _: &$kind = $name;
        true
    }};
    ($name:ident: $kind:ty = $default:expr) => {{
        let default: $kind = $default;
        *$name != default
    }};
}
pub(super) use is_stored;

/// The value that was read for a field, or else its default.
#[cfg(feature = "serde")]
macro_rules! or_default {
    ($name:ident) => {
        $name.ok_or_else(|| A::Error::missing_field(stringify!($name)))?
    };
    ($name:ident = $default:expr) => {
        $name.unwrap_or($default)
    };
}
#[cfg(feature = "serde")]
pub(super) use or_default;
