//! The colour of each thing that is drawn over a level.

/// Red, green, blue and straight alpha.
pub type Color = [u8; 4];

/// How wide a line is on the screen. The width doesn't change with the zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    /// About one pixel, for the editor's guides.
    Fine,
    /// One and a half to two pixels.
    Normal,
    /// About three pixels, for a cell that has to catch the eye.
    Heavy,
}

/// What a mark stands for, and how that looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ink {
    /// The name to show in a legend.
    pub name: &'static str,
    /// The colour.
    pub color: Color,
    /// The width of lines and frames.
    pub weight: Weight,
}

impl Ink {
    /// An ink of a game's own.
    pub const fn new(name: &'static str, color: Color, weight: Weight) -> Self {
        Self { name, color, weight }
    }

    /// The same ink in another colour.
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// Declares a constant for each row of `CONSTANT "name in a legend" colour weight;`.
macro_rules! inks {
    ($($constant:ident $name:literal $color:tt $weight:ident;)*) => {
        impl Ink {$(
            #[doc = concat!("The ink that a legend calls \"", $name, "\".")]
            pub const $constant: Self = Self::new($name, $color, Weight::$weight);
        )*}
    };
}

inks! {
    // The editor.
    TOOL "tool" [255, 255, 255, 230] Fine;
    SELECTION "selection" [90, 210, 255, 255] Fine;
    ENTITY "entity" [225, 230, 240, 220] Fine;
    SPAWN "spawn" [120, 240, 140, 255] Fine;
    ROOM "room" [255, 214, 70, 170] Fine;
    GRID "grid" [128, 128, 140, 70] Fine;
    EXTENT "size and path" [200, 208, 222, 200] Normal;

    // Findings.
    MISSING "missing collision" [255, 235, 40, 255] Heavy;
    STRAY "stray collision" [40, 235, 255, 255] Heavy;
    MISTAKE "other mistake" [255, 130, 30, 255] Heavy;
    NOTE "way out" [190, 200, 215, 255] Heavy;

    // Characters and bodies.
    PATH "path" [255, 255, 255, 235] Normal;
    BODY "sprite" [255, 224, 170, 190] Normal;
    FROZEN "frozen" [120, 170, 255, 220] Normal;
    HITBOX "hitbox" [110, 255, 150, 255] Normal;
    POSITION "position" [255, 255, 255, 255] Normal;
    OCCUPIED "occupied tile" [255, 40, 40, 255] Heavy;
    PROBE "ground probe" [255, 240, 90, 255] Normal;
    VELOCITY "velocity" [90, 210, 255, 255] Normal;
    HOOK "hook" [255, 190, 110, 210] Normal;
    LASER "laser" [110, 225, 255, 255] Normal;
    PROJECTILE "projectile" [255, 240, 90, 255] Normal;
    PLATFORM "platform" [200, 170, 255, 255] Normal;
    CRATE "body" [205, 150, 90, 255] Normal;
    TRIGGER "trigger" [186, 140, 255, 255] Normal;

    // Queries and their answers.
    LINE "line" [110, 225, 255, 170] Normal;
    BOX "box" [110, 255, 150, 220] Normal;
    BLOCKED "blocked" [255, 90, 70, 255] Normal;
    HIT "hit" [255, 70, 50, 255] Normal;
    BEFORE "before the hit" [255, 255, 255, 255] Normal;
    NORMAL "normal" [255, 150, 50, 255] Normal;

    // The things of a DDNet map.
    DOOR "door" [255, 200, 90, 255] Normal;
    FREEZE_RAY "freeze ray" [130, 160, 255, 255] Normal;
    DRAGGER "dragger" [210, 150, 255, 255] Normal;
    TURRET "turret" [255, 120, 120, 255] Normal;
    PICKUP "pickup" [255, 255, 255, 150] Normal;
}
