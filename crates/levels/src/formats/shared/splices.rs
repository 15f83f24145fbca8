//! Changes to parts of a text, which leave all the rest of it as it is.

use std::ops::Range;

pub(crate) struct Splices<'a> {
    pub(crate) text: &'a str,
    list: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, list: Vec::new() }
    }

    /// Where a slice of the text is.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    /// The new lines get the text's own kind of ending.
    pub(crate) fn replace(&mut self, span: Range<usize>, new: impl Into<String>) {
        let mut new = new.into();
        if new.contains('\n')
            && self.text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'))
        {
            new = new.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        self.list.push((span, new));
    }

    pub(crate) fn insert(&mut self, place: usize, new: impl Into<String>) {
        self.replace(place..place, new);
    }

    /// The blanks and line ends just before a place.
    pub(crate) fn space_before(&self, place: usize) -> &'a str {
        &self.text[self.text[..place].trim_end().len()..place]
    }

    /// Takes items out of a list that has some, and adds others at its end. `comma` parts them.
    pub(crate) fn relist(
        &mut self,
        items: &[Range<usize>],
        is_removed: impl Fn(usize) -> bool,
        added: &[String],
        comma: &str,
    ) {
        let Some(last) = items.last() else { return };
        let mut has_kept = false;
        for (index, item) in items.iter().enumerate() {
            match (is_removed(index), has_kept) {
                (false, _) => has_kept = true,
                (true, true) => self.replace(items[index - 1].end..item.end, ""),
                (true, false) => {
                    self.replace(
                        item.start..items.get(index + 1).map_or(item.end, |it| it.start),
                        "",
                    );
                }
            }
        }
        let space = self.space_before(last.start);
        let line_start = Some(space).filter(|space| space.contains('\n')).unwrap_or("\n");
        for item in added {
            let separator = if has_kept { format!("{comma}{space}") } else { String::new() };
            self.insert(last.end, separator + &item.replace('\n', line_start));
            has_kept = true;
        }
    }

    /// Puts numbers in place of the whole numbers in a part of the text. Returns false, and
    /// changes nothing, if they aren't as many.
    pub(crate) fn renumber(&mut self, span: Range<usize>, numbers: &[u32]) -> bool {
        let words = self.text[span].split(|letter: char| !letter.is_ascii_digit());
        let words = words.filter(|word| !word.is_empty());
        if words.clone().count() != numbers.len() {
            return false;
        }
        for (word, &number) in words.zip(numbers).filter(|(word, it)| word.parse() != Ok(**it)) {
            self.list.push((self.span_of(word), number.to_string()));
        }
        true
    }

    /// The new text. A change within a part that is replaced as a whole is dropped.
    pub(crate) fn finish(self) -> String {
        let whole = 0..self.text.len();
        self.finish_part(whole)
    }

    /// The new text of a part in which all the changes lie.
    pub(crate) fn finish_part(mut self, part: Range<usize>) -> String {
        self.list.sort_by_key(|(span, _)| (span.start, !span.is_empty(), usize::MAX - span.end));
        let (mut text, mut done) = (String::with_capacity(part.len()), part.start);
        for (span, new) in &self.list {
            if span.start >= done {
                text.extend([&self.text[done..span.start], new]);
                done = span.end;
            }
        }
        text + &self.text[done..part.end]
    }
}
