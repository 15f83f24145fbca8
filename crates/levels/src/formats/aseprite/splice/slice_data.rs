//! Changing the class or one property in a slice's user data, while all else in it stays.

use std::ops::Range;

use super::frames::text;
use super::typed_values::{Members, Typed, fits_a_string, members_to_bytes, read_members};
use crate::Value;
use crate::error::Result;
use crate::formats::aseprite::user_data::{self, HAS_COLOR, HAS_PROPERTIES, HAS_TEXT};
use crate::formats::shared::bytes::Reader;
use crate::model::Like;
use crate::vocabulary::split_user_text;

/// The key of the map that has the user's properties. Any other key names an extension.
const USER_MAP: u32 = 0;
const SEPARATORS: [char; 3] = [',', ';', '\n'];

/// A chunk of user data, taken apart.
#[derive(Clone, Default)]
pub(super) struct SliceData {
    /// Names, notes and settings, such as `door, opens late, delay=2`.
    text: String,
    color: Option<[u8; 4]>,
    maps: Vec<(u32, Members)>,
}

impl SliceData {
    /// What Aseprite gives a new slice.
    pub(super) fn blue() -> Self {
        Self { color: Some([0, 0, 255, 255]), ..Self::default() }
    }

    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let (mut reader, mut data) = (Reader::new(bytes), Self::default());
        let flags = reader.u32()?;
        if flags & HAS_TEXT != 0 {
            data.text = user_data::text(&mut reader)?;
        }
        if flags & HAS_COLOR != 0 {
            data.color = Some(reader.array()?);
        }
        if flags & HAS_PROPERTIES != 0 {
            let _bytes = reader.u32()?;
            for _ in 0..reader.u32()? {
                data.maps.push((reader.u32()?, read_members(&mut reader)?));
            }
        }
        Ok(data)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let (mut flags, mut parts) = (0, Vec::new());
        if !self.text.is_empty() {
            flags |= HAS_TEXT;
            parts.extend(text(&self.text));
        }
        if let Some(color) = self.color {
            flags |= HAS_COLOR;
            parts.extend(color);
        }
        if !self.maps.is_empty() {
            flags |= HAS_PROPERTIES;
            let mut maps = (self.maps.len() as u32).to_le_bytes().to_vec();
            for (key, members) in &self.maps {
                maps.extend(key.to_le_bytes());
                maps.extend(members_to_bytes(members));
            }
            // The size counts its own four bytes.
            parts.extend((maps.len() as u32 + 4).to_le_bytes());
            parts.extend(maps);
        }
        [&flags.to_le_bytes()[..], &parts].concat()
    }

    /// Drops the properties of the extensions that a file doesn't list, which Aseprite would report.
    pub(super) fn keep_extensions(&mut self, is_listed: impl Fn(u32) -> bool) {
        self.maps.retain(|&(key, _)| key == USER_MAP || is_listed(key));
    }

    /// Sets the class, which is the first part of the text that is no setting. Returns false, and
    /// changes nothing, if the text can't say that.
    pub(super) fn set_class(&mut self, class: &str) -> bool {
        let mut names = self.parts();
        names.retain(|part| setting_in(&self.text[part.clone()]).is_none());
        if class.is_empty() {
            // A note that follows would become the class.
            if let [only] = &names[..] {
                self.remove_part(only.clone());
            }
            return names.len() <= 1;
        }
        if split_user_text(class).0 != [class] {
            return false;
        }
        match names.first() {
            Some(first) => self.replace(first.clone(), class),
            None if self.text.is_empty() => self.replace(0..0, class),
            None => self.replace(0..0, &format!("{class}, ")),
        }
    }

    /// Sets a property where it is. A new one goes into the text, which the artist can see, if it can
    /// be read back from there. Returns false, and changes nothing, if no type can hold the value.
    pub(super) fn set(&mut self, name: &str, value: &Value) -> bool {
        let setting = self.settings_named(name).into_iter().next();
        let mut members = self.maps.iter().flat_map(|(_, members)| members);
        let old = members.find(|(known, _)| known == name).map(|(_, typed)| typed.clone());
        if let Some(words) = as_setting(name, value) {
            let is_written = match setting {
                Some(part) => {
                    let old_words = setting_in(&self.text[part.clone()]).map_or("", |it| it.1);
                    self.replace(part.end - old_words.len()..part.end, &words)
                }
                None if old.is_none() => self.append(&format!("{name}={words}")),
                None => false,
            };
            if is_written {
                return true;
            }
        }

        let Some(typed) = Typed::new(value, old.as_ref()).filter(|_| fits_a_string(name)) else {
            return false;
        };
        self.remove_settings(name);
        let mut members = self.maps.iter_mut().flat_map(|(_, members)| members);
        if let Some((_, place)) = members.find(|(known, _)| known == name) {
            *place = typed;
        } else if let Some((_, own)) = self.maps.iter_mut().find(|(key, _)| *key == USER_MAP) {
            own.push((name.to_owned(), typed));
        } else {
            self.maps.insert(0, (USER_MAP, vec![(name.to_owned(), typed)]));
        }
        true
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.remove_settings(name);
        for (_, members) in &mut self.maps {
            members.retain(|(known, _)| known != name);
        }
        self.maps.retain(|(_, members)| !members.is_empty());
    }

    /// Where the parts of the text are, without the spaces around them.
    fn parts(&self) -> Vec<Range<usize>> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for part in self.text.split(SEPARATORS) {
            if !part.trim().is_empty() {
                let first = start + part.len() - part.trim_start().len();
                parts.push(first..start + part.trim_end().len());
            }
            start += part.len() + 1;
        }
        parts
    }

    fn settings_named(&self, name: &str) -> Vec<Range<usize>> {
        let mut parts = self.parts();
        parts.retain(|part| setting_in(&self.text[part.clone()]).is_some_and(|it| it.0 == name));
        parts
    }

    fn remove_settings(&mut self, name: &str) {
        for part in self.settings_named(name).into_iter().rev() {
            self.remove_part(part);
        }
    }

    /// Removes a part with the separator after it, or, if it is the last, with the one before it.
    fn remove_part(&mut self, part: Range<usize>) {
        let is_gap = |letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter);
        let after = self.text[part.end..].trim_start_matches(is_gap).len();
        if after > 0 {
            self.text.drain(part.start..self.text.len() - after);
        } else {
            self.text.truncate(self.text[..part.start].trim_end_matches(is_gap).len());
        }
    }

    fn append(&mut self, part: &str) -> bool {
        let separator = if self.text.is_empty() { "" } else { ", " };
        self.replace(self.text.len()..self.text.len(), &format!("{separator}{part}"))
    }

    /// Returns false, and changes nothing, if the text would get too long.
    fn replace(&mut self, range: Range<usize>, words: &str) -> bool {
        let fits = self.text.len() - range.len() + words.len() <= u16::MAX.into();
        if fits {
            self.text.replace_range(range, words);
        }
        fits
    }
}

/// The name and the value of a part of the text, if it is a setting.
fn setting_in(part: &str) -> Option<(&str, &str)> {
    part.split_once(['=', ':']).map(|(name, value)| (name.trim(), value.trim()))
}

/// A value as it is written after `name=`. `None` if that would be read as something else.
fn as_setting(name: &str, value: &Value) -> Option<String> {
    let words = match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Text(words) => words.clone(),
        _ => return None,
    };
    let (_, settings) = split_user_text(&format!("{name}={words}"));
    let is_one_setting = settings == [(name.to_owned(), words.clone())];
    (is_one_setting && Value::guessed(&words).is_like(value)).then_some(words)
}
