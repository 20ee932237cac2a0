//! Walking a span world: the lab, or a file that is loaded again whenever it is saved.

use std::{fmt::Write, path::PathBuf, time::Duration};

use json_file::Printable;
use minifb::Key;
use span_raster::View;
use span_world::{Camera, Vec2, World};
use squad_game::Clock;
use squad_scenario::{Stride, Walker};
use squad_view::{Frame, Hud, Notice, Overlay, WorldView};

use crate::{
    files::{WATCH_INTERVAL, Watch},
    keyboard::{Keyboard, Press},
    window::Screen,
};

const KEYS: &[&str] = &[
    "WASD, Up Down  walk     Left Right  turn     PgUp PgDn  look     Shift  run     E  Enter  door or lift     Space  fire",
    "Tab  next view     Backspace  the picture     C  F2  next camera     F4  counters     R  Delete  start again     Esc  quit",
];

pub struct Walk {
    world: World,
    /// The world as it was loaded, for starting again.
    fresh: World,
    file: Option<(PathBuf, Watch)>,
    since_watch: Duration,
    walker: Walker,
    /// One of the world's own cameras, by its place among them, until the walker next moves.
    watching: Option<usize>,
    view: View,
    clock: Clock,
    picture: WorldView,
    hud: Hud,
}

impl Walk {
    pub fn new(world: World, file: Option<PathBuf>) -> Self {
        let mut hud = Hud::default();
        hud.reminder = KEYS;
        Self {
            walker: Walker::new(&world),
            fresh: world.clone(),
            world,
            file: file.map(|path| (path.clone(), Watch::new(&path))),
            since_watch: Duration::ZERO,
            watching: None,
            view: View::Final,
            clock: Clock::default(),
            picture: WorldView::default(),
            hud,
        }
    }

    fn watched(&self) -> Option<(&str, Camera)> {
        self.world.cameras().nth(self.watching?)
    }

    fn reload(&mut self) {
        let Some((path, watch)) = &mut self.file else { return };
        if !watch.changed() {
            return;
        }
        self.hud.notice = match squad_scenario::load_world(path) {
            Ok(world) => {
                if world.span_at(self.walker.camera().pos).is_none() {
                    self.walker = Walker::new(&world);
                }
                (self.fresh, self.world, self.walker) =
                    (world.clone(), world, Walker::at(self.walker.camera()));
                None
            }
            Err(error) => Some(Notice::Fault(format!("{error}; the old world stays"))),
        };
    }
}

impl Screen for Walk {
    fn press(&mut self, Press { key, repeat, .. }: Press) {
        match key {
            Key::Space => self.walker.fire(&mut self.world),
            _ if repeat => {}
            Key::E | Key::Enter => _ = self.walker.work(&self.world),
            Key::Tab => {
                self.view = View::ALL
                    .iter()
                    .skip_while(|&&view| view != self.view)
                    .nth(1)
                    .copied()
                    .unwrap_or_default()
            }
            Key::Backspace => self.view = View::Final,
            Key::C | Key::F2 => {
                let next = self.watching.map_or(0, |index| index + 1);
                self.watching = (next < self.world.cameras().count()).then_some(next);
            }
            Key::F4 if self.hud.overlays.is_empty() => self.hud.overlays.push(Overlay::Metrics),
            Key::F4 => self.hud.overlays.clear(),
            Key::R | Key::Delete => {
                (self.world, self.walker, self.watching) =
                    (self.fresh.clone(), Walker::new(&self.fresh), None)
            }
            _ => {}
        }
    }

    fn update(&mut self, elapsed: Duration, keyboard: &mut Keyboard) {
        self.since_watch += elapsed;
        if self.since_watch > WATCH_INTERVAL {
            self.since_watch = Duration::ZERO;
            self.reload();
        }
        for _ in 0..self.clock.advance(elapsed) {
            let stride = stride(keyboard);
            self.watching = self.watching.filter(|_| stride == Stride::default());
            self.walker.step(&mut self.world, stride);
            keyboard.end_tick();
        }
        let timing = self.hud.timing.get_or_insert_default();
        timing.frame = (timing.frame * 15 + elapsed) / 16;
    }

    fn draw(&mut self, screen: &mut Frame, scale: u8) {
        self.hud.scale = Some(scale);
        let mut status = self.hud.status.take().unwrap_or_default();
        status.clear();
        if let Some((name, _)) = self.watched() {
            _ = write!(status, "camera {}  ", Printable(name));
        }
        status.extend((self.view != View::Final).then(|| self.view.name()));
        self.hud.status = (!status.is_empty()).then_some(status);
        let camera = self.watched().map_or(self.walker.camera(), |(_, camera)| camera);
        self.picture.draw_with_hud(&self.world, &camera, self.view, &self.hud, screen);
    }
}

fn stride(keyboard: &Keyboard) -> Stride {
    let axis = |less: &[Key], more: &[Key]| f32::from(keyboard.holds(more)) - f32::from(keyboard.holds(less));
    let forwards = axis(&[Key::S, Key::Down, Key::NumPad2, Key::NumPad5], &[Key::W, Key::Up, Key::NumPad8]);
    let walk =
        Vec2::new(forwards, axis(&[Key::A, Key::NumPad4], &[Key::D, Key::NumPad6])).normalize_or_zero();
    let pace = if keyboard.holds(&[Key::LeftShift, Key::RightShift]) { 2.0 } else { 1.0 };
    Stride::new(
        walk * pace,
        Vec2::new(axis(&[Key::Left], &[Key::Right]), 0.5 * axis(&[Key::PageDown], &[Key::PageUp])),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_world_is_loaded_again_and_a_broken_one_leaves_the_old_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.json");
        std::fs::write(&path, squad_scenario::LAB).unwrap();
        let mut walk = Walk::new(squad_scenario::load_world(&path).unwrap(), Some(path.clone()));
        let mut save = |from: &str, to: &str| {
            std::fs::write(&path, squad_scenario::LAB.replace(from, to)).unwrap();
            (0..20).for_each(|_| walk.update(Clock::TICK, &mut Keyboard::default()));
            (walk.world.doors().next().unwrap().1.to_owned(), walk.hud.notice.clone())
        };
        assert_eq!(save(r#""name": "door""#, r#""name": "hatch""#), ("hatch".into(), None));
        let (name, notice) = save(r#""travel": 112"#, r#""travel": 9999"#);
        assert!(
            name == "hatch"
                && matches!(notice, Some(Notice::Fault(text)) if text.contains("cells[14].spans[0]: its lift"))
        );
    }
}
