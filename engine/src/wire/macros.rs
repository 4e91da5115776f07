//! Says how a struct or an enum is written, once for both directions.
//!
//! Each names every field and variant, so a new one does not compile until it has been given its
//! place. `field < table` refuses an id that is not below the size of that table.

/// A struct that can gain fields. It is written as a number with a bit for each `optional` field
/// that is there, then its other fields, then those. A `derived` field is not written.
macro_rules! record {
    (
        $type:ty { $($field:ident $(< $table:ident)?),* $(,)? }
        $(optional { $($bit:literal $extra:ident $(< $extra_table:ident)?),* $(,)? })?
        $(derived { $($derived:ident),* $(,)? })?
    ) => {
        impl $crate::wire::Stored for $type {
            fn put(&self, to: &mut $crate::wire::Writer) {
                let Self { $($field,)* $($($extra,)*)? $($($derived: _,)*)? } = self;
                to.number(0 $($(| u64::from($crate::wire::Optional::is_there($extra)) << $bit)*)?);
                $($crate::wire::Stored::put($field, to);)*
                $($($crate::wire::Optional::put_if_there($extra, to);)*)?
            }

            #[inline]
            fn get(from: &mut $crate::wire::Reader<'_>) -> Option<Self> {
                let known: u64 = 0 $($(| 1 << $bit)*)?;
                let _there = from.number().filter(|there| there & !known == 0)?;
                $(let $field = $crate::wire::Stored::get(from)?;)*
                $($(let $extra = match _there & 1 << $bit {
                    0 => Default::default(),
                    _ => $crate::wire::Optional::get_there(from)?,
                };)*)?
                $($($crate::wire::Within::check(&$field, from.sizes.$table)?;)?)*
                $($($($crate::wire::Within::check(&$extra, from.sizes.$extra_table)?;)?)*)?
                Some(Self { $($field,)* $($($extra,)*)? $($($derived: Default::default(),)*)? })
            }
        }
    };
}

/// A struct that is only its fields, in order. For what is never kept, or has a version of its own.
macro_rules! bare_record {
    ($type:ty { $($field:ident $(< $table:ident)?),* $(,)? }) => {
        impl $crate::wire::Stored for $type {
            #[inline]
            fn put(&self, to: &mut $crate::wire::Writer) {
                let Self { $($field),* } = self;
                $($crate::wire::Stored::put($field, to);)*
            }

            #[inline]
            fn get(from: &mut $crate::wire::Reader<'_>) -> Option<Self> {
                $(let $field = $crate::wire::Stored::get(from)?;)*
                $($($crate::wire::Within::check(&$field, from.sizes.$table)?;)?)*
                Some(Self { $($field),* })
            }
        }
    };
}

/// An enum, as the code of its variant and then that variant's fields.
macro_rules! variants {
    (
        $type:ty {
            $($code:literal $variant:ident
                $(($($item:ident $(< $item_table:ident)?),*))?
                $({ $($field:ident $(< $field_table:ident)?),* })?
            ),* $(,)?
        }
        $(never $never:pat)?
    ) => {
        impl $crate::wire::Stored for $type {
            #[inline]
            fn put(&self, to: &mut $crate::wire::Writer) {
                match self {
                    $(Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        to.number($code);
                        $($($crate::wire::Stored::put($item, to);)*)?
                        $($($crate::wire::Stored::put($field, to);)*)?
                    })*
                    $($never => unreachable!("no deck holds {self:?}"),)?
                }
            }

            #[inline]
            #[deny(unreachable_patterns, reason = "no two variants may share a code")]
            fn get(from: &mut $crate::wire::Reader<'_>) -> Option<Self> {
                match from.number()? {
                    $($code => {
                        $($(
                            let $item = $crate::wire::Stored::get(from)?;
                            $($crate::wire::Within::check(&$item, from.sizes.$item_table)?;)?
                        )*)?
                        $($(
                            let $field = $crate::wire::Stored::get(from)?;
                            $($crate::wire::Within::check(&$field, from.sizes.$field_table)?;)?
                        )*)?
                        Some(Self::$variant $(($($item),*))? $({ $($field),* })?)
                    })*
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use {bare_record, record, variants};
