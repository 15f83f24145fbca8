//! The list of tools.

/// What the pointer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tool {
    /// Paints the cells that the pointer passes.
    #[default]
    Brush,
    /// Paints the rectangle from where the button went down to where it came up.
    Rectangle,
    /// Paints a cell, and all equal cells that connect to it.
    Fill,
    /// Clears the cells that the pointer passes. It erases only the sort of paint that is chosen.
    Eraser,
    /// Takes the paint from a cell, or a brush from a rectangle of art.
    Picker,
    /// Selects an entity or a rectangle of cells, and moves what is selected.
    Select,
    /// Each click adds a corner to an outline. A click on the first corner closes the outline, and
    /// a click on the last corner ends it as a line.
    Outline,
    /// Each click adds a stop to the selected entity's path. A click on a stop removes that stop.
    Path,
}

impl Tool {
    /// Every tool, in the order of a toolbar.
    pub const ALL: &[Self] = &[
        Self::Brush,
        Self::Rectangle,
        Self::Fill,
        Self::Eraser,
        Self::Picker,
        Self::Select,
        Self::Outline,
        Self::Path,
    ];

    /// The tool's name, for a button or a menu.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brush => "Brush",
            Self::Rectangle => "Rectangle",
            Self::Fill => "Fill",
            Self::Eraser => "Eraser",
            Self::Picker => "Picker",
            Self::Select => "Select",
            Self::Outline => "Outline",
            Self::Path => "Path",
        }
    }

    /// Whether the tool puts down the chosen paint.
    pub(crate) fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Rectangle | Self::Fill)
    }
}
