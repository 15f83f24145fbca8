//! Shapes in words, for rules files, text levels and a tile's custom data.

use std::fmt;
use std::str::FromStr;

use tilehit::Outline;

use super::Figure;
use crate::error::{Error, Result, fail};
use crate::escape::quoted;
use crate::model::Frame;

const USAGE: &str =
    "rect X Y W H, floor LEFT RIGHT, ceiling LEFT RIGHT, polygon X,Y X,Y X,Y… or line X,Y X,Y…";

/// A shape such as `floor 0 8` or `rect 0 1/2 16 1/2`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TypedShape {
    form: Form,
    lengths: Vec<Length>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Rect,
    Floor,
    Ceiling,
    Polygon,
    Line,
}

const FORMS: [(Form, &str); 5] = [
    (Form::Rect, "rect"),
    (Form::Floor, "floor"),
    (Form::Ceiling, "ceiling"),
    (Form::Polygon, "polygon"),
    (Form::Line, "line"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Pixels(f32),
    /// A fraction of the tile.
    Share(f32, f32),
}

impl Length {
    fn parse(word: &str) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite());
        match word.split_once('/') {
            Some((part, whole)) => {
                Some(Self::Share(number(part)?, number(whole).filter(|whole| *whole > 0.0)?))
            }
            None => number(word).map(Self::Pixels),
        }
    }

    fn pixels(self, side: f64) -> f64 {
        match self {
            Self::Pixels(pixels) => pixels.into(),
            Self::Share(part, whole) => side * f64::from(part) / f64::from(whole),
        }
    }
}

impl TypedShape {
    /// The outline on a tile of this size, relative to the tile's top-left corner.
    pub(crate) fn on_tile(&self, size: [f64; 2]) -> Result<Outline> {
        Ok(self.figure(size).to_outline()?)
    }

    pub(crate) fn figure(&self, size @ [width, height]: [f64; 2]) -> Figure {
        let pairs = self.lengths.as_chunks::<2>().0;
        let points: Vec<_> =
            pairs.iter().map(|pair| [0, 1].map(|axis| pair[axis].pixels(size[axis]))).collect();
        let [left, right] = pairs[0].map(|length| length.pixels(height));
        let corners = match self.form {
            Form::Rect => return Figure::rectangle(points[1]).placed(&Frame::at(points[0])),
            Form::Floor => {
                vec![[0.0, height - left], [width, height - right], [width, height], [0.0, height]]
            }
            Form::Ceiling => vec![[0.0, 0.0], [width, 0.0], [width, right], [0.0, left]],
            Form::Polygon | Form::Line => points,
        };
        Figure { corners, is_closed: self.form != Form::Line }
    }
}

impl FromStr for TypedShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_separator = |letter: char| letter.is_whitespace() || letter == ',';
        let mut words = text.split(is_separator).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let form = FORMS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        let lengths: Option<Vec<_>> =
            words.take(2 * Outline::MAX_CORNERS + 2).map(Length::parse).collect();
        let fits = |form, count: usize| match form {
            Form::Rect => count == 4,
            Form::Floor | Form::Ceiling => count == 2,
            Form::Polygon | Form::Line => count >= 4 && count.is_multiple_of(2),
        };
        match (form, lengths) {
            (_, Some(lengths)) if lengths.len() > 2 * Outline::MAX_CORNERS => {
                fail!(
                    TooLarge,
                    "a shape has more corners than the limit of {}",
                    Outline::MAX_CORNERS
                )
            }
            (Some(&(form, _)), Some(lengths)) if fits(form, lengths.len()) => {
                Ok(Self { form, lengths })
            }
            _ => fail!("{} is not a shape; write {USAGE}", quoted(text)),
        }
    }
}

impl fmt::Display for TypedShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FORMS[self.form as usize].1)?;
        let has_points = matches!(self.form, Form::Polygon | Form::Line);
        for (index, length) in self.lengths.iter().enumerate() {
            f.write_str(if has_points && index % 2 == 1 { "," } else { " " })?;
            match length {
                Length::Pixels(pixels) => write!(f, "{pixels}")?,
                Length::Share(part, whole) => write!(f, "{part}/{whole}")?,
            }
        }
        Ok(())
    }
}

/// Whether a text is meant as a shape: it starts with the name of one, and has a number.
pub(crate) fn looks_like_shape(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    FORMS.iter().any(|(_, form)| form.eq_ignore_ascii_case(first))
        && text.contains(char::is_numeric)
}

/// The words that read back as an outline's corners.
pub(crate) fn outline_as_text(outline: &Outline) -> TypedShape {
    let form = if outline.has_inside() { Form::Polygon } else { Form::Line };
    let lengths = outline.corners().flat_map(|corner| corner.to_array().map(Length::Pixels));
    TypedShape { form, lengths: lengths.collect() }
}
