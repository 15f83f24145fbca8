//! What the saved forms share.

use tilehit::ErrorKind;

use crate::Error;

/// Saves a type with a version, by way of a private list of its fields. The compiler holds that
/// list to the type, so a change that would alter the saves can't pass unseen.
macro_rules! saved_by_fields {
    ($type:ident, checked by $check:expr, { $($field:ident: $kind:ty,)* } $(, without $unsaved:ident)?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        struct Saved {
            $($field: $kind,)*
        }

        tilehit::__saved_as!(
            $type,
            Saved,
            |&$type { $($field,)* $($unsaved: _)? }| Saved { $($field),* },
            |Saved { $($field),* }| {
                let loaded = $type { $($field,)* $($unsaved: Default::default())? };
                $check(&loaded).map(|()| loaded)
            }
        );
    };
}

pub(crate) use saved_by_fields;

/// Checks one condition of a loaded save. If it doesn't hold, the error names `fault`.
pub(crate) fn demand(holds: bool, fault: &str) -> Result<(), Error> {
    if !holds {
        return Err(Error::new(ErrorKind::Malformed, format_args!("the save is damaged: {fault}")));
    }
    Ok(())
}

pub(crate) fn demand_finite<const N: usize>(vectors: [tilehit::Vec2; N]) -> Result<(), Error> {
    let is_finite = vectors.iter().all(|vector| vector.x.is_finite() && vector.y.is_finite());
    demand(is_finite, "a character's position, size or speed is not a finite number")
}
