//! What a body does when it meets the level or another body.

use crate::sweep::Response;

/// A [`Response`] to the level, and one to each of the 32 groups of bodies. By default a body
/// slides along everything.
///
/// Toward a body in several groups, the first of these counts: ignoring it, then passing through, then
/// bouncing, stopping and sliding. A move doesn't list what it passes through among its contacts:
/// [`Space::crossed`](super::Space::crossed) has those bodies.
///
/// ```
/// use tilehit::bodies::Responses;
/// use tilehit::sweep::Response;
///
/// const ENEMIES: u32 = 1 << 1;
/// const GHOSTS: u32 = 1 << 2;
/// let ball = Responses::all(Response::Bounce(0.8)).to(ENEMIES, Response::Stop).ignoring(GHOSTS);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Responses {
    pub(super) level: Response,
    // Each of the next four has a bit for each group. A group that is in none is slid along.
    ignored: u32,
    passed: u32,
    bounced: u32,
    stopped: u32,
    /// The elasticity of every bounce off a body.
    elasticity: f32,
}

impl Responses {
    /// The same response to the level and to every body.
    pub fn all(response: Response) -> Self {
        Self::default().to_level(response).to(u32::MAX, response)
    }

    /// Sets the response to tiles and outlines.
    #[must_use]
    pub fn to_level(self, response: Response) -> Self {
        Self { level: response, ..self }
    }

    /// Sets the response to the bodies of some groups. All bounces off bodies have the elasticity
    /// that was given last.
    #[must_use]
    pub fn to(self, groups: u32, response: Response) -> Self {
        let mut responses = self.without(groups);
        match response {
            Response::Slide => {}
            Response::Stop => responses.stopped |= groups,
            Response::PassThrough => responses.passed |= groups,
            Response::Bounce(elasticity) => {
                responses.bounced |= groups;
                responses.elasticity = elasticity;
            }
        }
        responses
    }

    /// Ignores the bodies of some groups: they neither block nor are reported.
    #[must_use]
    pub fn ignoring(self, groups: u32) -> Self {
        Self { ignored: self.ignored | groups, ..self.without(groups) }
    }

    /// The response to a body in some groups. Returns `None` if that body is ignored.
    #[inline]
    pub(super) fn toward(&self, groups: u32) -> Option<Response> {
        if groups & self.ignored != 0 {
            None
        } else if groups & self.passed != 0 {
            Some(Response::PassThrough)
        } else if groups & self.bounced != 0 {
            Some(Response::Bounce(self.elasticity))
        } else if groups & self.stopped != 0 {
            Some(Response::Stop)
        } else {
            Some(Response::Slide)
        }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        self.level.is_valid() && Response::Bounce(self.elasticity).is_valid()
    }

    /// Resets the response to some groups to sliding.
    fn without(self, groups: u32) -> Self {
        Self {
            ignored: self.ignored & !groups,
            passed: self.passed & !groups,
            bounced: self.bounced & !groups,
            stopped: self.stopped & !groups,
            ..self
        }
    }
}
