//! What the game asks of its frontend.

use std::path::PathBuf;

use squad_view::Notice;

/// Something that only a frontend can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Keep these bytes as a file, and say how that went with [`Game::notify`](crate::Game::notify).
    Save {
        /// What they are.
        kind: SaveKind,
        /// The whole file.
        bytes: Vec<u8>,
    },
    /// Whenever one of these files changes, open the game's file again and give it to [`Game::reload`](crate::Game::reload).
    Load {
        /// Every file that the level came from. They take the place of any that were named before.
        files: Vec<PathBuf>,
    },
    /// This is now on the screen. Repeat it wherever it can be copied or read aloud.
    Tell {
        /// The message.
        notice: Notice,
    },
}

/// A kind of file that the game saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveKind {
    /// Everything that has been played.
    Replay,
    /// Every parameter.
    Tuning,
    /// How the dark looks.
    Look,
}

impl SaveKind {
    /// Its name in a message or a file name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::Tuning => "tuning",
            Self::Look => "look",
        }
    }
}
