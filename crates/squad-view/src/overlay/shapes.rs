//! The overlays' marks on the world: lanes, candidates, slots and labels.

use std::f32::consts::SQRT_2;

use arrayvec::ArrayVec;
use iso_raster::{Blend, Color, Frame, Pixel};
use squad_core::{
    Agent, BodyId, BodyState, Bystander, Order, Param, Squad, Stat, Vec2, WalkStatus,
    rules::{Lane, Verdict},
};

use super::{
    Subject, panels,
    text::{self, words},
};
use crate::art::{GUN_HEIGHT, Size, palette};

/// The room that an agent's label takes.
const LABEL: Pixel = Pixel::new(58, 28);
const WORST: Color = Color::hex(0x1E46E6);

pub(super) fn verdict_color(verdict: Verdict) -> Color {
    match verdict {
        Verdict::Clear => text::GOOD,
        Verdict::Ally(_) | Verdict::Guard(_) => text::WARNING,
        Verdict::Wall | Verdict::Foe(_) => palette::ALARM,
        _ => text::DIM,
    }
}

/// The nearest position to a point at which an agent's label overlaps no label already placed.
fn clear_of(placed: &[Pixel], wanted: Pixel) -> Pixel {
    let mut tries =
        (0..6).flat_map(|up| [0, 1, -1].map(|aside| wanted + Pixel::new(aside * LABEL.x, -up * LABEL.y)));
    let is_clear = |at: &Pixel| {
        placed.iter().all(|other| (at.x - other.x).abs() >= LABEL.x || (at.y - other.y).abs() >= LABEL.y)
    };
    tries.find(is_clear).unwrap_or(wanted)
}

impl Subject<'_> {
    pub(super) fn lane(&self, screen: &mut Frame, agent: &Agent) {
        let Some(lane) = agent.lane().filter(|_| !agent.is_reloading()) else { return };
        if lane.is_swing {
            return self.sector(screen, agent, lane);
        }
        let (from, to) = (
            self.on_screen(lane.path.start()) + self.raised(),
            self.on_screen(lane.path.end()) + self.raised(),
        );
        for thickness in [Pixel::new(0, 0), Pixel::new(0, 1), Pixel::new(1, 0)] {
            screen.line(from + thickness, to + thickness, verdict_color(lane.verdict));
        }
        if lane.spread() > 0.0 {
            let (axis, color) = (lane.path.end() - lane.path.start(), verdict_color(lane.verdict));
            self.fan(screen, lane.path.start(), axis, lane.spread().to_radians(), self.raised(), color);
        }
        if lane.blast_radius() > 0.0 {
            self.blast_reach(screen, lane);
        }
    }

    pub(super) fn reserved_lane(&self, screen: &mut Frame, hero: &Bystander) {
        if let Some(to) = hero.reserved_lane() {
            let to = hero.pos().move_towards(to, *Param::WeaponRange.range().end());
            screen.line(
                self.on_screen(hero.pos()) + self.raised(),
                self.on_screen(to) + self.raised(),
                Color::WHITE,
            );
        }
    }

    /// All that a shell could burst over: a circle at each end of the stretch on which it is armed, and the sides.
    fn blast_reach(&self, screen: &mut Frame, lane: &Lane) {
        let armed = if lane.is_lobbed() { lane.path.end() } else { lane.path.at(lane.arming_distance()) };
        let radius = lane.blast_radius();
        let (color, side) = (verdict_color(lane.verdict), lane.path.direction().perp() * radius);
        self.circle(screen, lane.path.end(), radius, color);
        self.circle(screen, armed, radius, color.scaled(50));
        for side in [side, -side] {
            screen.line(
                self.on_screen(armed + side),
                self.on_screen(lane.path.end() + side),
                color.scaled(50),
            );
        }
    }

    fn sector(&self, screen: &mut Frame, agent: &Agent, lane: &Lane) {
        let half_angle = self.sim.figure(agent.id(), Stat::HalfAngle).unwrap_or_default().to_radians();
        let axis =
            agent.swing().map_or(lane.path.direction(), |swing| swing.direction()) * lane.path.length();
        self.fan(screen, self.pos(agent), axis, half_angle, Pixel::default(), verdict_color(lane.verdict));
    }

    /// The outline of a slice of a circle, moved on the screen by `shift`.
    fn fan(&self, screen: &mut Frame, apex: Vec2, axis: Vec2, half_angle: f32, shift: Pixel, color: Color) {
        let rim = (-6..=6_i8).map(|step| Vec2::from_angle(half_angle * f32::from(step) / 6.0).rotate(axis));
        let mut from = self.on_screen(apex) + shift;
        for to in rim.chain([Vec2::ZERO]).map(|offset| self.on_screen(apex + offset) + shift) {
            screen.line(from, to, color);
            from = to;
        }
    }

    /// The candidates of one agent, or else of whichever of the followed squad's agents was solved last.
    pub(super) fn candidates(&self, screen: &mut Frame, inspected: Option<&Agent>) {
        let agents = self.squad.map_or(&[][..], |squad| self.sim.members(squad.id())).iter();
        let solved =
            agents.filter_map(|agent| Some((self.sim.inspect().last_decision(agent.id())?.0, agent)));
        let agent = inspected.or_else(|| solved.max_by_key(|&(tick, _)| tick).map(|(_, agent)| agent));
        let Some((_, decision)) = agent.and_then(|agent| self.sim.inspect().last_decision(agent.id())) else {
            return;
        };

        let scores =
            || decision.candidates().iter().filter_map(|candidate| Some(candidate.score.ok()?.total()));
        let (low, high) = (scores().fold(f32::MAX, f32::min), scores().fold(f32::MIN, f32::max));
        for candidate in decision.candidates() {
            let (half, color) = match candidate.score {
                Ok(terms) => (
                    4,
                    WORST.mix(Color::WHITE, ((terms.total() - low) / (high - low).max(1.0) * 255.0) as u8),
                ),
                Err(_) => (2, Color::hex(0x6A3038)),
            };
            let corner = self.on_screen(candidate.pos) - Pixel::new(half, half);
            screen.fill(corner, Pixel::new(2 * half, 2 * half), color, Blend::Opaque);
        }
        for radius in [10.0, 11.0] {
            screen.ellipse(self.on_screen(decision.chosen().pos), Vec2::splat(radius), Color::WHITE);
        }
    }

    pub(super) fn squad_marks(&self, screen: &mut Frame, squad: &Squad) {
        let anchor = squad.previous_anchor().lerp(squad.anchor(), self.blend);
        if !self.camera.shows(self.camera.to_screen(anchor), 200) {
            return;
        }
        self.circle(screen, anchor, self.sim.tuning().get(Param::CohesionRadius), text::DIM);
        for arm in [Vec2::X, Vec2::Y] {
            screen.line(
                self.on_screen(anchor - arm * 0.25),
                self.on_screen(anchor + arm * 0.25),
                Color::WHITE,
            );
        }
        let mut placed = ArrayVec::<Pixel, { Squad::MAX_AGENTS }>::new();
        for agent in self.sim.members(squad.id()) {
            let suit = palette::color_of(agent, self.sim);
            self.circle(screen, agent.slot(), 0.14, suit);
            if let Some(post) = agent.post() {
                screen.line(self.on_screen(self.pos(agent)), self.on_screen(post), suit);
            }
            let target = match agent.foe() {
                Some(BodyId::Target(id)) => words!("t{}", id.number()),
                Some(BodyId::Agent(id)) => words!("a{}", id.number()),
                Some(BodyId::Bystander(id)) => words!("b{}", id.number()),
                _ => words!("-"),
            };
            let head = self.on_screen(self.pos(agent))
                - Pixel::new(
                    0,
                    (16.0 * f32::from(self.scale) * Size::of_person(agent.radius()).scale()) as i32,
                );
            let head = clear_of(&placed, head);
            placed.push(head);
            screen.line(
                head + Pixel::new(0, 6),
                self.on_screen(self.pos(agent)) + self.raised(),
                suit.scaled(60),
            );
            text::label(screen, head - Pixel::new(0, 13), suit, &words!("{} {target}", agent.id().number()));
            let awaited = agent.waiting_for().and_then(|other| self.sim.agent(other));
            if let Some(other) = awaited {
                screen.line(self.on_screen(self.pos(agent)), self.on_screen(self.pos(other)), text::WARNING);
            }
            let whom = awaited.map(|other| words!(" {}", other.id().number())).unwrap_or_default();
            text::label(screen, head, suit, &words!("{}{whom}", panels::errand_word(agent, squad)));
        }
    }

    /// A line to a walker's waypoint, which is red if it has no way to its goal. One that is there has a ring.
    pub(super) fn walk(&self, screen: &mut Frame, body: &BodyState) {
        let pos = body.previous_pos().lerp(body.pos(), self.blend);
        let is_shown = body.is_alive() && self.camera.shows(self.camera.to_screen(pos), 100);
        let Some(walking) = body.walking().filter(|_| is_shown) else { return };
        if walking.status() == WalkStatus::There {
            return self.circle(screen, pos, body.radius(), text::GOOD);
        }
        let color = if walking.status() == WalkStatus::NoWay { palette::ALARM } else { palette::SCREEN };
        screen.line(self.on_screen(pos), self.on_screen(walking.waypoint()), color.scaled(70));
        self.circle(screen, walking.waypoint(), 0.08, color);
    }

    pub(super) fn ring(&self, screen: &mut Frame, agent: &Agent) {
        for gap in [0.12, 0.14] {
            self.circle(screen, self.pos(agent), agent.radius() + gap, Color::WHITE);
        }
    }

    pub(super) fn goal(&self, screen: &mut Frame, squad: &Squad) {
        if let Some(Order::GoTo { goal } | Order::Engage { goal }) = squad.order() {
            let color = if squad.has_no_way() { palette::ALARM } else { text::GOOD };
            [0.1, 0.35].into_iter().for_each(|radius| self.circle(screen, goal, radius, color));
        }
    }

    /// From the floor to the height of a gun.
    fn raised(&self) -> Pixel {
        Pixel::new(0, -GUN_HEIGHT * i32::from(self.scale))
    }

    /// A circle on the floor.
    fn circle(&self, screen: &mut Frame, centre: Vec2, radius: f32, color: Color) {
        screen.ellipse(
            self.on_screen(centre),
            Vec2::new(16.0, 8.0) * (radius * SQRT_2 * f32::from(self.scale)),
            color,
        );
    }

    fn pos(&self, agent: &Agent) -> Vec2 {
        agent.previous_pos().lerp(agent.pos(), self.blend)
    }

    pub(super) fn on_screen(&self, world: Vec2) -> Pixel {
        Pixel::nearest(self.camera.to_screen_exact(world) * f32::from(self.scale))
    }
}
