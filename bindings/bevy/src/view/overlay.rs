//! What the solver sees, as gizmos.

use bevy::prelude::*;
use tilehit::Aabb;
use tilehit::bodies::Role;
use tilehit_editor::overlay::{self, Figure, Ink, Mark};

use super::{View, color};
use crate::physics::Physics;
use crate::{Contact, CurrentLevel, to_world};

/// This and the next are in pixels of the window.
pub(super) const TEXT_HEIGHT: f32 = 12.0;
const NORMAL_LENGTH: f32 = 28.0;

/// Draws the collision, the colliders and their contacts. F1 turns it on and off.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct OverlayPlugin;

/// The overlay's switch.
#[derive(Debug, Default, Resource)]
#[non_exhaustive]
pub struct Overlay {
    /// Whether the overlay is drawn. At first it is not.
    pub is_shown: bool,
}

impl Plugin for OverlayPlugin {
    fn build(&self, app: &mut App) {
        let is_shown = |overlay: Res<Overlay>| overlay.is_shown;
        let draw = draw.run_if(resource_exists::<CurrentLevel>).run_if(is_shown);
        app.init_resource::<Overlay>().add_systems(Update, (switch, draw).chain());
    }
}

fn switch(keys: Res<ButtonInput<KeyCode>>, mut overlay: ResMut<Overlay>) {
    if keys.just_pressed(KeyCode::F1) {
        overlay.is_shown = !overlay.is_shown;
    }
}

fn draw(
    mut gizmos: Gizmos,
    view: View,
    current: Res<CurrentLevel>,
    physics: Res<Physics>,
    contacts: Res<Messages<Contact>>,
) {
    let Some((area, pixel)) = view.area().zip(view.pixel()) else { return };
    let mut marks = overlay::collision(&current.level, area);
    marks.extend(overlay::rooms(&current.level));
    for body in physics.bodies.overlapping(area).filter_map(|id| physics.bodies.get(id)) {
        let ink = if body.role == Role::Trigger { Ink::TRIGGER } else { Ink::HITBOX };
        marks.push(ink.mark(Figure::Frame(body.aabb)));
    }
    draw_marks(&mut gizmos, marks, pixel);
    // A new cursor also has the contacts of earlier ticks, so they don't flicker in a frame that
    // has no tick.
    for Contact { hit, .. } in contacts.get_cursor().read(&contacts) {
        let tip = hit.point + hit.normal * NORMAL_LENGTH * pixel;
        gizmos.arrow_2d(hit.point, tip, color(Ink::NORMAL.color));
    }
}

/// Gizmos can't be filled, so a filled figure is drawn as its edges, with no transparency.
pub(super) fn draw_marks(gizmos: &mut Gizmos, marks: Vec<Mark>, pixel: f32) {
    for mark in marks {
        let (own, opaque) = (color(mark.color), color(mark.color).with_alpha(1.0));
        match mark.figure {
            Figure::Line([from, to]) => gizmos.line_2d(to_world(from), to_world(to), own),
            Figure::Frame(aabb) => frame(gizmos, aabb, own),
            Figure::Fill(aabb) => frame(gizmos, aabb, opaque),
            Figure::Triangle(corners) => gizmos.lineloop_2d(corners.map(to_world), opaque),
            Figure::Label(foot, text) => {
                gizmos.text_2d(
                    to_world(foot),
                    &text,
                    TEXT_HEIGHT * pixel,
                    Vec2::new(0.0, -0.5),
                    own,
                );
            }
            _ => {}
        }
    }
}

fn frame(gizmos: &mut Gizmos, aabb: Aabb, color: Color) {
    gizmos.rect_2d(to_world(aabb.center), aabb.size.to_array().into(), color);
}
