//! A character's keys.

/// The keys that are held during a tick. Each character reads the ones it has a use for.
///
/// ```
/// # use tilehit_characters::Input;
/// let swing = Input::default().with_direction(1).with_hook(true).with_aim([100, -200]);
/// assert!(swing.hook && !swing.jump);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Input {
    /// Negative for left, positive for right. Only the sign counts.
    pub direction: i32,
    /// Negative for up, positive for down. Down drops a platformer through one-way tiles.
    pub vertical: i32,
    /// The jump key.
    pub jump: bool,
    /// The hook key.
    pub hook: bool,
    /// Where a tee points, from its centre. `[0, 0]` counts as straight up.
    pub aim: [i32; 2],
    /// How far a stick is pushed along each axis, in percent from 1 to 99. For 0 or more than
    /// that, it is all the way. `direction` and `vertical` say which way.
    pub effort: [u8; 2],
}

impl Input {
    /// No keys. The same as the default.
    pub const NONE: Self =
        Self { direction: 0, vertical: 0, jump: false, hook: false, aim: [0; 2], effort: [0; 2] };

    /// Sets [`direction`](Self::direction).
    #[must_use]
    pub const fn with_direction(self, direction: i32) -> Self {
        Self { direction, ..self }
    }

    /// Sets [`vertical`](Self::vertical).
    #[must_use]
    pub const fn with_vertical(self, vertical: i32) -> Self {
        Self { vertical, ..self }
    }

    /// Sets `direction`, `vertical` and `effort` from an analogue stick whose axes go from -1 to 1.
    /// Up and down count from half way, so that a run doesn't drop through ledges. Apply any dead
    /// zone first.
    #[must_use]
    pub fn with_stick(self, stick: impl Into<[f32; 2]>) -> Self {
        let [x, y] = stick.into().map(|part| libm::roundf(part.clamp(-1.0, 1.0) * 100.0) as i32);
        let y = if y.abs() < 50 { 0 } else { y };
        let effort = [x, y].map(|percent| (percent.abs() % 100) as u8);
        Self { direction: x.signum(), vertical: y.signum(), effort, ..self }
    }

    /// Sets [`jump`](Self::jump).
    #[must_use]
    pub const fn with_jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// Sets [`hook`](Self::hook).
    #[must_use]
    pub const fn with_hook(self, hook: bool) -> Self {
        Self { hook, ..self }
    }

    /// Sets [`aim`](Self::aim).
    #[must_use]
    pub fn with_aim(self, aim: impl Into<[i32; 2]>) -> Self {
        Self { aim: aim.into(), ..self }
    }

    /// The unit vector of the aim, as Teeworlds computes it.
    pub fn aim_direction(self) -> tilehit::Vec2 {
        crate::geometry::unit(self.effective_aim().into())
    }

    /// How far the keys or the stick point along each axis, from -1 to 1.
    pub(crate) fn tilt(self) -> tilehit::Vec2 {
        let [x, y] = self.effort.map(|percent| match percent {
            1..100 => f32::from(percent) / 100.0,
            _ => 1.0,
        });
        tilehit::Vec2::new(self.direction.signum() as f32 * x, self.vertical.signum() as f32 * y)
    }

    pub(crate) fn effective_aim(self) -> [f32; 2] {
        if self.aim == [0, 0] { [0.0, -1.0] } else { self.aim.map(|part| part as f32) }
    }
}
