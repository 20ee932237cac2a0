//! The file that the viewer saves to. It writes only over a file that it opened or made itself, or was told to replace.

use std::path::{Path, PathBuf};

use routine::Sim;
use routine_files::Error;

pub struct Slot {
    path: PathBuf,
    /// Whether the file that [`Slot::path`] gives may be replaced.
    is_ours: bool,
    /// The numbered file beside it that is written instead, while the file holds somebody else's save.
    spare: Option<PathBuf>,
}

impl Slot {
    /// A file that may be replaced: the save that the simulation came from, or one that the user gave up.
    pub fn owning(path: PathBuf) -> Self {
        Self { is_ours: true, ..Self::new(path) }
    }

    /// A file that is written only if nothing is there yet.
    pub fn new(path: PathBuf) -> Self {
        Self { path, is_ours: false, spare: None }
    }

    /// The file that was last written or read.
    pub fn path(&self) -> &Path {
        self.spare.as_deref().unwrap_or(&self.path)
    }

    /// Whether saving to the file itself would replace something that is not ours.
    pub fn is_taken(&self) -> bool {
        !self.is_ours && json_file::would_replace(&self.path)
    }

    pub fn save(&mut self, sim: &Sim) -> Result<(), Error> {
        if self.is_ours {
            return routine_files::save(sim, self.path());
        }
        let mut others = (2..).map(|number| numbered(&self.path, number));
        let spare = if self.is_taken() { others.find(|path| path.symlink_metadata().is_err()) } else { None };
        routine_files::save(sim, spare.as_ref().unwrap_or(&self.path))?;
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
