//! The file that the viewer saves to. Unasked, it writes only over a file that it opened or made itself.

use std::path::{Path, PathBuf};

use routine::Sim;
use routine_files::Error;

pub struct Slot {
    path: PathBuf,
    /// Whether this run has opened or written the file that [`Slot::path`] gives.
    is_ours: bool,
    /// Whether the user named the file, so that S may replace it.
    is_named: bool,
    /// The numbered file beside it that is written instead, while the file holds somebody else's save.
    spare: Option<PathBuf>,
}

impl Slot {
    /// The save that the simulation came from.
    pub fn opened(path: PathBuf) -> Self {
        Self { is_ours: true, ..Self::named(path) }
    }

    pub fn named(path: PathBuf) -> Self {
        Self { is_named: true, ..Self::unnamed(path) }
    }

    pub fn unnamed(path: PathBuf) -> Self {
        Self { path, is_ours: false, is_named: false, spare: None }
    }

    /// The file that was last written or read.
    pub fn path(&self) -> &Path {
        self.spare.as_deref().unwrap_or(&self.path)
    }

    /// At the user's own request.
    pub fn save(&mut self, sim: &Sim) -> Result<(), Error> {
        if self.is_named {
            routine_files::save(sim, &self.path)?;
            (self.is_ours, self.spare) = (true, None);
            return Ok(());
        }
        self.autosave(sim)
    }

    pub fn autosave(&mut self, sim: &Sim) -> Result<(), Error> {
        if self.is_ours {
            return routine_files::save(sim, self.path());
        }
        let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
        let mut others = (2..).map(|number| numbered(&self.path, number));
        let spare = if is_free(&self.path) { None } else { others.find(is_free) };
        let bytes = routine_files::save_to_bytes(sim)?;
        json_file::write_new(spare.as_ref().unwrap_or(&self.path), |file| file.write_all(&bytes))?;
        (self.is_ours, self.spare) = (true, spare);
        Ok(())
    }

    pub fn load(&mut self) -> Result<Sim, Error> {
        let sim = routine_files::load(self.path())?;
        self.is_ours = true;
        Ok(sim)
    }
}

/// `save.json` as `save-2.json`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.json"));
    path.with_file_name(name)
}
