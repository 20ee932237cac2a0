//! A span world on its own, with a caption.

use iso_raster::{Frame, Pixel};
use span_raster::{Renderer, View};
use span_world::{Camera, World};

use crate::{HEIGHT, Hud, WIDTH, overlay};

/// Draws a span world at the size of the game's picture.
#[derive(Clone, Debug)]
pub struct WorldView {
    renderer: Renderer,
    frame: Frame,
}

impl Default for WorldView {
    fn default() -> Self {
        Self { renderer: Renderer::new(WIDTH, HEIGHT), frame: Frame::new(WIDTH, HEIGHT) }
    }
}

impl WorldView {
    /// Draws into `screen` at the hud's scale, with its text. Its metrics are the renderer's counters.
    pub fn draw_with_hud(
        &mut self,
        world: &World,
        camera: &Camera,
        view: View,
        hud: &Hud,
        screen: &mut Frame,
    ) {
        self.renderer.set_view(view);
        let picture = self.renderer.draw(world, camera);
        self.frame.paste(Pixel::default(), WIDTH, picture.pixels());
        screen.enlarge_from(&self.frame, hud.scale());
        overlay::draw_for_world(screen, hud, picture.counters());
    }
}
