//! The files that the window watches and writes.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

/// How often files are asked whether they have been saved.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// Notices when a file is saved.
pub struct Watch {
    path: PathBuf,
    seen: Option<(SystemTime, u64)>,
}

impl Watch {
    pub fn new(path: &Path) -> Self {
        let mut watch = Self { path: path.to_owned(), seen: None };
        watch.changed();
        watch
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn path_if_changed(&mut self) -> Option<&Path> {
        self.changed().then_some(&self.path)
    }

    /// Whether it was saved since the last call. A file that is missing, as it is in the middle of some
    /// editors' saves, has not changed yet.
    pub fn changed(&mut self) -> bool {
        let now = self.path.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok();
        now.is_some() && std::mem::replace(&mut self.seen, now) != now
    }
}

/// `stem.json`, or the first of `stem-2.json`, `stem-3.json` and so on that would overwrite nothing.
pub fn unused_name(stem: &str) -> PathBuf {
    let name = |number: u32| {
        PathBuf::from(if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") })
    };
    (1..u32::MAX).map(name).find(|path| !path.exists()).unwrap_or_else(|| name(u32::MAX))
}
