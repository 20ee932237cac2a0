//! Tiles with several frames.

use core::time::Duration;

use crate::{Cell, Selection, TileId};

/// Cycles tiles through frames. It reads only the time that it is given, so pausing that pauses it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// How many frames there are.
    pub frames: u32,
    /// How long each lasts.
    pub interval: Duration,
    /// The tiles that move, by the ids that were set.
    pub tiles: Selection,
    /// Whether neighbours are out of step. The phase comes from the cell and the id, so it never varies.
    pub staggered: bool,
    /// Added to the time.
    pub offset: Duration,
}

impl Animation {
    /// An animation of every tile, all in step.
    pub fn new(frames: u32, interval: Duration) -> Self {
        Self { frames, interval, tiles: Selection::All, staggered: false, offset: Duration::ZERO }
    }

    /// The same, at a number of frames a second.
    pub fn at_fps(frames: u32, fps: u32) -> Self {
        Self::new(frames, Duration::from_secs(1) / fps.max(1))
    }

    /// The frame that a tile shows at a time, counted from 0.
    pub fn frame(&self, cell: Cell, id: TileId, time: Duration) -> u32 {
        if !self.tiles.picks(cell, id) {
            return 0;
        }
        let scattered = [cell.x as u32, cell.y as u32, id.0]
            .iter()
            .fold(0_u32, |hash, &n| (hash ^ n).wrapping_mul(0x9E37_79B1).rotate_left(15));
        let phase = if self.staggered { scattered } else { 0 };
        let elapsed =
            time.saturating_add(self.offset).as_nanos().checked_div(self.interval.as_nanos()).unwrap_or(0);
        ((elapsed + u128::from(phase)) % u128::from(self.frames.max(1))) as u32
    }
}
