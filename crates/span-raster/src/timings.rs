//! How long each phase of a frame took, by a clock that the host supplies.

use core::time::Duration;

use serde::{Serialize, Serializer, ser::SerializeMap};

/// How long each phase of a frame took. It is serialised as an object of milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timings {
    /// Finding the spans that may be seen.
    pub visibility: Duration,
    /// Choosing the lights and the shadows to draw.
    pub lights: Duration,
    /// Putting surfaces and sprites on the screen.
    pub faces: Duration,
    /// Finding the nearest surface at each pixel.
    pub depth: Duration,
    /// Colouring those pixels, with lamps, shadows and fog.
    pub shading: Duration,
    /// Blending sprites, grates, glass and glows, and drawing a debug view's outlines.
    pub layering: Duration,
}

impl Timings {
    /// Each phase with its name, in the order of a frame.
    pub fn phases(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        let Self { visibility, lights, faces, depth, shading, layering } = *self;
        let names = ["visibility", "lights", "faces", "depth", "shading", "layering"];
        names.into_iter().zip([visibility, lights, faces, depth, shading, layering])
    }
}

impl Serialize for Timings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(self.phases().count()))?;
        for (name, time) in self.phases() {
            object.serialize_entry(name, &(time.as_nanos() as f64 / 1e6))?;
        }
        object.end()
    }
}
