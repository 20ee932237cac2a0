//! What a host's game tells its player: signs on the map, and the state of the squad.

use iso_raster::{Blend, Color, Frame, Pixel};
use squad_core::{Agent, Vec2};

use super::{
    Subject,
    text::{self, Lines, words},
};
use crate::art::palette;

/// An arrow's tip is this many tiles from where it stands.
const ARROW_REACH: f32 = 2.6;
/// A bar of health has this many marks.
const BAR: usize = 10;

/// Something that a host draws at a point of the map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sign {
    /// Where it is.
    pub pos: Vec2,
    /// Its lines of text, if it is a label.
    pub text: String,
    /// What it points to, if it is an arrow.
    pub towards: Option<Vec2>,
    /// Its colour.
    pub color: Color,
}

impl Sign {
    /// One or more lines of text above a point.
    pub fn label(pos: Vec2, text: impl Into<String>, color: Color) -> Self {
        Self { pos, text: text.into(), towards: None, color }
    }

    /// An arrow beside one point that points to another. It is left out once the two are near.
    pub fn arrow(pos: Vec2, towards: Vec2, color: Color) -> Self {
        Self { pos, text: String::new(), towards: Some(towards), color }
    }
}

impl Subject<'_> {
    pub(super) fn sign(&self, screen: &mut Frame, sign: &Sign) {
        if !self.camera.shows(self.camera.to_screen(sign.pos), 100) {
            return;
        }
        text::caption(
            screen,
            self.on_screen(sign.pos) - Pixel::new(0, 16 * i32::from(self.scale)),
            sign.color,
            &sign.text,
        );
        let Some(to) = sign.towards.filter(|to| to.distance(sign.pos) > ARROW_REACH) else { return };
        let (ahead, thickness) = ((to - sign.pos).normalize_or_zero(), i32::from(self.scale));
        for (grow, color) in [(1, Color::BLACK), (0, sign.color)] {
            for along in (-24..=24_i8).map(|step| f32::from(step) / 60.0) {
                let at =
                    self.on_screen(sign.pos + ahead * (ARROW_REACH - along.abs()) + ahead.perp() * along);
                let half = Pixel::new(thickness + grow, thickness + grow);
                screen.fill(at - half, half + half, color, Blend::Opaque);
            }
        }
    }

    /// A line for each of the followed squad's agents, with its weapon and its health.
    pub(super) fn roster(&self) -> Lines {
        let line = |agent: &Agent| {
            let (weapon, _) = self.sim.inspect().weapon(agent.weapon()).unwrap_or_default();
            let marks = (agent.health() * BAR as f32).ceil() as usize;
            let color =
                [palette::ALARM, text::WARNING, text::GOOD][usize::from(marks > 3) + usize::from(marks > 6)];
            (color, words!("{weapon:<11.11}[{:=<marks$}{:rest$}]", "", "", rest = BAR.saturating_sub(marks)))
        };
        self.squad.iter().flat_map(|squad| self.sim.members(squad.id())).map(line).collect()
    }
}
