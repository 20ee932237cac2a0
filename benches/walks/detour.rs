//! Detour's crowd, as a small C++ program that is built against Debian's `librecast-dev`.

use std::{
    io::Write,
    process::{Command, Stdio},
    time::Duration,
};

use squad_core::{Cell, Vec2};

use crate::{
    Leg,
    course::{Course, GROUP, LEG_TICKS, LEGS, RADIUS, SPEED},
};

pub struct Detour(tempfile::TempDir);

impl Detour {
    pub fn build() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("detour.cpp"), include_str!("detour.cpp")).unwrap();
        let flags =
            "-O2 -I/usr/include/recastnavigation detour.cpp -o detour -lDetourCrowd -lDetour -lRecast";
        let built = Command::new("c++").args(flags.split(' ')).current_dir(&folder).status();
        assert!(
            built.is_ok_and(|status| status.success()),
            "this benchmark needs a C++ compiler and librecast-dev"
        );
        Self(folder)
    }

    pub fn walk(&self, course: &Course) -> Vec<Leg> {
        let side = course.grid.width() as i32;
        let mut input = format!("{side} {} {LEGS} {LEG_TICKS} {RADIUS} {SPEED}\n", course.walkers());
        for y in 0..side {
            input.extend(
                (0..side).map(|x| if course.grid.is_wall(Cell::new(x, y)) { '#' } else { '.' }).chain(['\n']),
            );
        }
        let goals = (1..=LEGS).flat_map(|leg| course.stops.iter().flat_map(move |stops| [stops[leg]; GROUP]));
        input.extend(course.starts().chain(goals).map(|point| format!("{} {}\n", point.x, point.y)));
        let mut child = Command::new(self.0.path().join("detour"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let writer = std::thread::spawn(move || pipe.write_all(input.as_bytes()).unwrap());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && writer.join().is_ok());
        let leg = |line: &str| {
            let numbers: Vec<f32> = line.split(' ').map(|number| number.parse().unwrap()).collect();
            Leg {
                time: Duration::from_secs_f32(numbers[0]),
                ends: numbers[1..].chunks(2).map(Vec2::from_slice).collect(),
            }
        };
        String::from_utf8(output.stdout).unwrap().lines().map(leg).collect()
    }
}
