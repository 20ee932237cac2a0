//! Pictures of a run: taking them, and writing them as PNG.

use std::{io, path::Path};

use anyhow::Context;
use json_file::WholeFile;
use squad_core::{AgentId, Metrics, Sim};
use squad_scenario::Session;
use squad_view::{Frame, Helmet, Hud, Look, Overlay, View};

/// Watches a run, and takes pictures of it with or without overlays.
pub struct Photographer {
    view: View,
    hud: Hud,
    stage: descent::Stage,
    screen: Frame,
}

impl Photographer {
    pub fn new(session: &Session, overlays: &[Overlay]) -> Self {
        let mut hud = Hud::default();
        hud.overlays = overlays.to_vec();
        let mut view = View::new(session.sim()).with_scenery(session.scenery());
        view.set_darkness(session.darkness(), session.sim());
        let mut photographer = Self { view, hud, stage: descent::Stage::default(), screen: Frame::new(0, 0) };
        photographer.dress(session);
        photographer
    }

    pub fn with_helmet(mut self, helmet: Option<Helmet>, wearer: Option<AgentId>) -> Self {
        self.view.set_helmet(helmet);
        self.view.set_wearer(wearer);
        self
    }

    pub fn with_look(mut self, look: Look, session: &Session) -> Self {
        self.view.set_look(look);
        self.view.cut_to(session.sim());
        self
    }

    pub fn observe(&mut self, sim: &Sim) {
        self.view.observe(sim);
    }

    /// Sets the stage for the sample game, if that is what is being played.
    pub fn dress(&mut self, session: &Session) {
        if let Some(run) = session.descent() {
            self.stage.show(run, session.sim(), &mut self.view, &mut self.hud);
        }
    }

    /// How many times larger a picture at some scale is than one at scale 1.
    pub fn enlargement(&self, scale: u8) -> u8 {
        if self.hud.overlays.is_empty() { scale } else { 1 }
    }

    /// With overlays the picture is always the size of the window, since their text needs it.
    pub fn take(&mut self, sim: &Sim, metrics: &Metrics, scale: u8) -> &Frame {
        // The sample game's signs are text too, and need a scale of 2.
        if self.hud.overlays.is_empty() && (self.hud.headlines.is_empty() || scale < 2) {
            self.screen.enlarge_from(self.view.draw(sim, 1.0), scale);
        } else {
            self.hud.scale = self.hud.overlays.is_empty().then_some(scale);
            self.view.draw_with_hud(sim, 1.0, metrics, &self.hud, &mut self.screen);
        }
        &self.screen
    }
}

pub fn overlay_named(name: &str) -> Result<Overlay, String> {
    named(name, "overlays", Overlay::ALL, Overlay::name)
}

pub fn helmet_named(name: &str) -> Result<Helmet, String> {
    named(name, "ways", Helmet::ALL, Helmet::name)
}

pub fn named<T: Copy>(wanted: &str, kind: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let names = || all.iter().map(|&item| name(item)).collect::<Vec<_>>().join(", ");
    all.iter()
        .copied()
        .find(|&item| name(item) == wanted)
        .ok_or_else(|| format!("the {kind} are {}", names()))
}

pub fn rgb(frame: &Frame) -> Vec<u8> {
    frame.pixels().iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect()
}

pub fn pixel_hash(frame: &Frame) -> String {
    format!("{:08x}", crc32fast::hash(&rgb(frame)))
}

pub fn save_png(frame: &Frame, path: &Path) -> anyhow::Result<()> {
    write_png(frame, WholeFile::create(path)?)
}

pub fn write_png(frame: &Frame, file: WholeFile) -> anyhow::Result<()> {
    write_png_bytes([frame.size().x as u32, frame.size().y as u32], png::ColorType::Rgb, &rgb(frame), file)
}

pub fn write_png_bytes(
    [width, height]: [u32; 2],
    layout: png::ColorType,
    bytes: &[u8],
    file: WholeFile,
) -> anyhow::Result<()> {
    Ok(file.finish(|file| {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(layout);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(bytes)?;
        Ok(writer.finish()?)
    })?)
}

/// The bytes of a PNG's pixels, in whatever layout it has.
pub fn load_png(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let mut reader = png::Decoder::new(io::BufReader::new(std::fs::File::open(path)?)).read_info()?;
        let mut bytes =
            vec![0; reader.output_buffer_size().filter(|&size| size < 1 << 26).context("it is too large")?];
        reader.next_frame(&mut bytes)?;
        anyhow::Ok(bytes)
    };
    read().with_context(|| path.display().to_string())
}
