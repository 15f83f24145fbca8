//! What a body does when it meets the level or another body.

use crate::sweep::Response;

/// A [`Response`] to the level, and one to each of the 32 groups of bodies. By default it slides
/// along everything.
///
/// Toward a body in several groups, the gentlest counts: ignoring it, then passing through, then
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
    ignored: u32,
    passed: u32,
    bounced: u32,
    stopped: u32,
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

    /// The bodies of some groups neither block nor are reported.
    #[must_use]
    pub fn ignoring(self, groups: u32) -> Self {
        Self { ignored: self.ignored | groups, ..self.without(groups) }
    }

    /// `None` for a body that is ignored.
    #[inline]
    pub(super) fn toward(&self, groups: u32) -> Option<Response> {
        let has = |set: u32| set & groups != 0;
        match () {
            () if has(self.ignored) => None,
            () if has(self.passed) => Some(Response::PassThrough),
            () if has(self.bounced) => Some(Response::Bounce(self.elasticity)),
            () if has(self.stopped) => Some(Response::Stop),
            () => Some(Response::Slide),
        }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        self.level.is_valid() && Response::Bounce(self.elasticity).is_valid()
    }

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
