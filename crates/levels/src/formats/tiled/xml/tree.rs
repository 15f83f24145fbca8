//! XML as a tree of elements. A layer's cells become ids as they are read, since a node for each
//! would take a hundred times the room.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use tilehit::Layout;

use crate::error::{Context, Error, Result, fail};
use crate::escape::quoted;
use crate::import::budget::{Budget, MAX_DEPTH};
use crate::io::lines::lines;

const DAMAGED: &str = "the XML is cut short or damaged";
/// The most tags other than cells. Each becomes a structure of hundreds of bytes.
const MAX_ELEMENTS: u64 = 600_000;

#[derive(Default)]
pub(crate) struct Element<'a> {
    pub(crate) name: String,
    pub(crate) children: Vec<Element<'a>>,
    pub(crate) text: Cow<'a, str>,
    /// For a layer's `data` or `chunk`: the ids in its CSV text or its `tile` tags.
    pub(crate) ids: Vec<u32>,
    attributes: Vec<(String, String)>,
    /// The file's text up to this element, from which an error works out its line.
    before: &'a str,
    /// Where the element ends in that file.
    end: usize,
}

impl<'a> Element<'a> {
    /// Where the element is in the file's text.
    pub(crate) fn span(&self) -> Range<usize> {
        self.before.len()..self.end
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// Takes out the children with a name.
    pub(crate) fn take_all(&mut self, name: &str) -> impl Iterator<Item = Self> {
        self.children.extract_if(.., move |child| child.name == name)
    }

    /// Takes out the first child with a name.
    pub(crate) fn take(&mut self, name: &str) -> Option<Self> {
        self.take_all(name).next()
    }

    pub(crate) fn error(&self, message: fmt::Arguments) -> Error {
        Error::malformed(format_args!("line {}: {message}", line_after(self.before)))
    }

    fn holds_cells(&self) -> bool {
        self.name == "data" || self.name == "chunk"
    }
}

/// The number of the line that whatever follows `text` is on.
fn line_after(text: &str) -> usize {
    let starts_new_line = text.is_empty() || text.ends_with('\n');
    if starts_new_line { lines(text).count() + 1 } else { lines(text).count() }
}

/// The root element.
pub(crate) fn parse(text: &str) -> Result<Element<'_>> {
    let mut builder = Builder {
        open: vec![Element::default()],
        elements: Budget::new("layers, objects and tiles in one XML file", MAX_ELEMENTS),
        attributes: Budget::new("attributes in one XML file", 8 * MAX_ELEMENTS),
        cells: Budget::new("cells in all its layers", Layout::MAX_TILES.into()),
    };
    let mut reader = Reader::from_str(text);
    loop {
        let before = text.get(..reader.buffer_position() as usize).unwrap_or_default();
        let event = reader.read_event().or_malformed(DAMAGED);
        let end = reader.buffer_position() as usize;
        match event.and_then(|event| builder.add(event, before, end)) {
            Ok(None) => {}
            Ok(Some(root)) => return Ok(root),
            Err(error) => return Err(error).at(format_args!("line {}", line_after(before))),
        }
    }
}

struct Builder<'a> {
    /// The document, and the elements whose end is still to come.
    open: Vec<Element<'a>>,
    elements: Budget,
    attributes: Budget,
    cells: Budget,
}

impl<'a> Builder<'a> {
    /// Returns the root at the end of the file.
    fn add(
        &mut self,
        event: Event<'a>,
        before: &'a str,
        end: usize,
    ) -> Result<Option<Element<'a>>> {
        match event {
            Event::Start(tag) => self.start(&tag, before)?,
            Event::Empty(tag) => {
                self.start(&tag, before)?;
                self.end(end);
            }
            Event::End(_) => self.end(end),
            Event::Text(text) => self.add_text(text.decode().or_malformed(DAMAGED)?)?,
            Event::CData(text) => self.add_text(text.decode().or_malformed(DAMAGED)?)?,
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.decode().or_malformed(DAMAGED)?);
                let text = quick_xml::escape::unescape(&reference).or_malformed(DAMAGED)?;
                self.add_text(text.into_owned().into())?;
            }
            Event::Eof => {
                let is_whole = self.open.len() == 1 && self.innermost().children.len() == 1;
                if !is_whole {
                    fail!("{DAMAGED}: it must be one element, from its start to its end");
                }
                return Ok(self.innermost().children.pop());
            }
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
        }
        Ok(None)
    }

    fn innermost(&mut self) -> &mut Element<'a> {
        self.open
            .last_mut()
            .expect("the reader matches each end with a start, so the document stays")
    }

    fn start(&mut self, tag: &BytesStart, before: &'a str) -> Result<()> {
        if self.open.len() > MAX_DEPTH {
            fail!(TooLarge, "the XML is nested deeper than the limit of {MAX_DEPTH}");
        }
        let mut element = Element { before, ..Element::default() };
        if tag.name().as_ref() == b"tile" && self.innermost().holds_cells() {
            let gid = tag.try_get_attribute("gid").or_malformed(DAMAGED)?;
            self.add_id(
                &gid.as_ref().map_or("0".into(), |gid| String::from_utf8_lossy(&gid.value)),
            )?;
        } else {
            self.elements.spend(1)?;
            element.name = String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
            for attribute in tag.attributes().with_checks(false) {
                self.attributes.spend(1)?;
                let attribute = attribute.or_malformed(DAMAGED)?;
                let name = String::from_utf8_lossy(attribute.key.as_ref());
                let value =
                    attribute.normalized_value(XmlVersion::Implicit1_0).or_malformed(DAMAGED)?;
                element.attributes.push((name.into_owned(), value.into_owned()));
            }
            element.attributes.shrink_to_fit();
        }
        self.open.push(element);
        Ok(())
    }

    /// Closes the innermost element. A cell's `tile` tag was given no name, and is dropped here,
    /// since its id is already among its layer's ids.
    fn end(&mut self, end: usize) {
        if let Some(mut element) = self.open.pop()
            && !element.name.is_empty()
        {
            element.end = end;
            element.children.shrink_to_fit();
            self.innermost().children.push(element);
        }
    }

    fn add_text(&mut self, text: Cow<'a, str>) -> Result<()> {
        if !self.innermost().holds_cells() {
            if self.innermost().name == "property" {
                self.innermost().text += text;
            }
            return Ok(());
        }
        let encoding = self.open.iter().rev().find_map(|element| element.attribute("encoding"));
        match encoding {
            Some(encoding) if encoding.eq_ignore_ascii_case("csv") => {
                for word in text.split([',', ';', ' ', '\t', '\r', '\n']) {
                    if !word.is_empty() {
                        self.add_id(word)?;
                    }
                }
            }
            Some(_) => self.innermost().text += text,
            None => {}
        }
        Ok(())
    }

    fn add_id(&mut self, word: &str) -> Result<()> {
        self.cells.spend(1)?;
        let Ok(id) = word.trim().parse() else {
            fail!("{} in the layer's data is not a tile id", quoted(word));
        };
        self.innermost().ids.push(id);
        Ok(())
    }
}
