//! Sets of tile ids, and their text form.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Error;
use crate::error::fail;
use crate::escape::quoted;

/// A set of tile ids. In text: `1-12,40`, or `any`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ids(Vec<RangeInclusive<u32>>);

impl Ids {
    /// Every id.
    pub fn any() -> Self {
        Self(vec![0..=u32::MAX])
    }

    /// Whether an id is in the set.
    pub fn contains(&self, id: u32) -> bool {
        let first_candidate = self.0.partition_point(|range| *range.end() < id);
        self.0.get(first_candidate).is_some_and(|range| range.contains(&id))
    }

    /// Sorts and merges the ranges.
    pub(super) fn from_ranges(mut ranges: Vec<RangeInclusive<u32>>) -> Self {
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let joins = *next.start() <= kept.end().saturating_add(1);
            if joins {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            joins
        });
        Self(ranges)
    }
}

impl FromIterator<u32> for Ids {
    fn from_iter<I: IntoIterator<Item = u32>>(ids: I) -> Self {
        Self::from_ranges(ids.into_iter().map(|id| id..=id).collect())
    }
}

impl FromStr for Ids {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(Self::any());
        }
        let parts = text.split([',', ';']).filter(|part| !part.trim().is_empty());
        match parts.map(parse_range).collect::<Option<Vec<_>>>() {
            Some(ranges) if !ranges.is_empty() => Ok(Self::from_ranges(ranges)),
            _ => fail!("{} is not a list of ids; write one like 1-12,40, or any", quoted(text)),
        }
    }
}

/// Parses `40` or `1-12`.
fn parse_range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let first: u32 = first.trim().parse().ok()?;
    let last: u32 = last.trim().parse().ok()?;
    if first <= last { Some(first..=last) } else { None }
}

impl fmt::Display for Ids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::any() {
            return f.write_str("any");
        }
        let part = |range: &RangeInclusive<u32>| match range.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        f.write_str(&self.0.iter().map(part).collect::<Vec<_>>().join(", "))
    }
}
