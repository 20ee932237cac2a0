//! Playing with a mouse or a finger.

use squad_core::{Agent, Aim, Cell, Order, Vec2};
use squad_view::{HEIGHT, Helmet, Notice, WIDTH};

use crate::Game;

/// A press that moves further than this many pixels is a drag, and not a click.
const DRAG: f32 = 5.0;
/// A squad that is sent into a wall or off the map goes to the nearest floor within this many cells.
const SLACK: i32 = 4;

/// What a mouse or a finger has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pointer {
    /// It moved. That turns a manual aim, and while it is down, aims by hand.
    Moved,
    /// The main button went down, or a finger touched.
    Down,
    /// The main button came up. A click inspects the agent that is there. With none, it closes the inspector, or else sends the squad.
    Up,
    /// The finger left. A tap inspects the agent that is there, and with none, sends the squad.
    Lifted,
    /// The second button was clicked, which sends the squad.
    Sent,
    /// The wheel turned by this many notches, upwards. It changes the picked parameter, if there is one.
    Wheel(isize),
}

/// What the pointer is doing while it is down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Grip {
    #[default]
    Loose,
    Pressed {
        at: Vec2,
    },
    Aiming {
        /// Whether the squad goes back to choosing its own targets afterwards.
        was_auto: bool,
    },
}

impl Game {
    /// Takes what a mouse or a finger did at a place in the picture.
    pub fn point(&mut self, pointer: Pointer, place: Vec2) {
        let is_on_floor = self.view.helmet() != Some(Helmet::Full)
            && place.cmpge(Vec2::ZERO).all()
            && place.cmplt(Vec2::new(WIDTH.into(), HEIGHT.into())).all();
        match (pointer, self.grip) {
            (Pointer::Wheel(notches), _) if self.is_editing() => self.adjust_param(notches),
            (Pointer::Down, Grip::Loose) if is_on_floor => self.grip = Grip::Pressed { at: place },
            (Pointer::Moved, Grip::Pressed { at }) if at.distance(place) > DRAG => {
                self.grip = Grip::Aiming { was_auto: self.aim() == Aim::Auto };
                self.aim_at(place);
            }
            (Pointer::Moved, Grip::Aiming { .. }) => self.aim_at(place),
            (Pointer::Moved, _) if is_on_floor && self.aim() != Aim::Auto => self.aim_at(place),
            (Pointer::Up | Pointer::Lifted, Grip::Pressed { at }) => {
                self.grip = Grip::Loose;
                match self.view.agent_at(self.session.sim(), at).map(Agent::id) {
                    None if self.hud.inspected.is_none() || pointer == Pointer::Lifted => self.send_to(at),
                    agent => self.inspect(agent.filter(|_| agent != self.hud.inspected)),
                }
            }
            (Pointer::Up | Pointer::Lifted, _) => self.loosen_grip(),
            (Pointer::Sent, _) if is_on_floor => self.send_to(place),
            _ => {}
        }
    }

    pub(crate) fn loosen_grip(&mut self) {
        if let Grip::Aiming { was_auto: true } = std::mem::take(&mut self.grip) {
            self.orders.aim = Some(Aim::Auto);
        }
    }

    fn aim_at(&mut self, place: Vec2) {
        let Some(squad) = self.squad().filter(|_| place.is_finite()) else { return };
        let aim = towards(self.view.floor_at(place) - squad.anchor());
        if aim != self.aim() {
            self.orders.aim = Some(aim);
        }
    }

    fn send_to(&mut self, place: Vec2) {
        self.send(self.view.floor_at(place));
    }

    /// Sends the player's squad to a point of the map, or to the nearest floor.
    pub fn send(&mut self, point: Vec2) {
        if self.squad().is_none() || !self.may_edit() {
            return;
        }
        let grid = self.sim().grid();
        let cell = Cell::at(point);
        let around = Cell::between(cell.offset(-SLACK, -SLACK), cell.offset(SLACK, SLACK));
        let floor = around.filter(|&cell| !grid.is_wall(cell)).map(Cell::centre);
        let nearest = floor.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        match if grid.is_wall(cell) { nearest } else { Some(point) } {
            Some(goal) => self.orders.order = Some(Order::GoTo { goal }),
            None => self.notify(Notice::Done("there is no floor there".into())),
        }
    }
}

/// A manual aim along a direction, to the nearest degree.
pub(crate) fn towards(direction: Vec2) -> Aim {
    Aim::Manual(direction.to_angle().to_degrees().round().rem_euclid(360.0))
}
