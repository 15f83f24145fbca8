//! Replaces parts of a text, and leaves the rest exactly as it is.

use std::cmp::Reverse;
use std::ops::Range;

/// A text and the replacements to make in it. All positions are those of the original text, since
/// nothing is replaced until [`finish`](Self::finish).
pub(crate) struct Splices<'a> {
    pub(crate) text: &'a str,
    list: Vec<Replacement>,
}

struct Replacement {
    span: Range<usize>,
    new: String,
}

impl<'a> Splices<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, list: Vec::new() }
    }

    /// The position of `part`, which must be a slice of the text itself and not a copy.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    /// Replaces a span. Line endings in `new` are changed to CRLF if the text uses that.
    pub(crate) fn replace(&mut self, span: Range<usize>, new: impl Into<String>) {
        let mut new = new.into();
        if new.contains('\n')
            && self.text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'))
        {
            new = new.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        self.list.push(Replacement { span, new });
    }

    pub(crate) fn insert(&mut self, place: usize, new: impl Into<String>) {
        self.replace(place..place, new);
    }

    /// The blanks and line ends just before a place.
    pub(crate) fn space_before(&self, place: usize) -> &'a str {
        &self.text[self.text[..place].trim_end().len()..place]
    }

    /// The indentation of whatever starts at `place`.
    pub(crate) fn indent_at(&self, place: usize) -> &'a str {
        self.space_before(place).rsplit('\n').next().unwrap_or_default()
    }

    /// Removes some of a list's items, and appends others with the same indentation. `comma` is
    /// what separates two items. Does nothing to an empty list, whose position isn't known here.
    pub(crate) fn edit_list(
        &mut self,
        items: &[Range<usize>],
        is_removed: impl Fn(usize) -> bool,
        added: &[String],
        comma: &str,
    ) {
        let Some(last) = items.last() else { return };
        let mut has_earlier_item = false;
        for (index, item) in items.iter().enumerate() {
            if !is_removed(index) {
                has_earlier_item = true;
            } else if has_earlier_item {
                // Remove the item and the separator before it.
                self.replace(items[index - 1].end..item.end, "");
            } else {
                // The item is now first in the list, so remove the separator after it.
                let end = items.get(index + 1).map_or(item.end, |next| next.start);
                self.replace(item.start..end, "");
            }
        }
        let space = self.space_before(last.start);
        let line_start = if space.contains('\n') { space } else { "\n" };
        for item in added {
            let separator =
                if has_earlier_item { format!("{comma}{space}") } else { String::new() };
            self.insert(last.end, separator + &item.replace('\n', line_start));
            has_earlier_item = true;
        }
    }

    /// Puts an item into a list before the one that starts at `next`, which must stay.
    pub(crate) fn insert_item(&mut self, next: usize, item: &str, comma: &str) {
        let space = self.space_before(next);
        let line_start = if space.contains('\n') { space } else { "\n" };
        self.insert(next, format!("{}{comma}{space}", item.replace('\n', line_start)));
    }

    /// Replaces the integers in a span with `numbers`, and keeps what stands between them. Returns
    /// false, and changes nothing, if the span has more or fewer integers than that.
    pub(crate) fn replace_numbers(&mut self, span: Range<usize>, numbers: &[u32]) -> bool {
        let words = self.text[span].split(|letter: char| !letter.is_ascii_digit());
        let words = words.filter(|word| !word.is_empty());
        if words.clone().count() != numbers.len() {
            return false;
        }
        for (word, &number) in words.zip(numbers) {
            if word.parse() != Ok(number) {
                self.list.push(Replacement { span: self.span_of(word), new: number.to_string() });
            }
        }
        true
    }

    /// The new text. A change within a part that is replaced as a whole is dropped.
    pub(crate) fn finish(self) -> String {
        let whole = 0..self.text.len();
        self.finish_part(whole)
    }

    /// The new text of just one part, which must contain all the replacements.
    pub(crate) fn finish_part(mut self, part: Range<usize>) -> String {
        // At the same position, insertions come first, and then the longest replacement.
        self.list.sort_by_key(|Replacement { span, .. }| {
            (span.start, !span.is_empty(), Reverse(span.end))
        });
        let mut text = String::with_capacity(part.len());
        let mut done = part.start;
        for Replacement { span, new } in &self.list {
            if span.start >= done {
                text.extend([&self.text[done..span.start], new]);
                done = span.end;
            }
        }
        text + &self.text[done..part.end]
    }
}

/// A part of a file without the indentation that it had there, and with LF as its line end. The last
/// line of an element or an object is indented as far as its first.
pub(crate) fn unindented(part: &str) -> String {
    let last_line = part.rsplit_once('\n').map_or("", |(_, line)| line);
    let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
    let mut text = String::new();
    for (index, line) in part.lines().enumerate() {
        if index > 0 {
            text.push('\n');
        }
        text.push_str(line.strip_prefix(indent).unwrap_or(line));
    }
    text
}
