//! The packs that need no folder.

use std::path::Path;

use json_file::Fault;
use routine::Pack;

use crate::{Error, folder::assemble};

/// A pack that is part of this crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuiltIn {
    /// About 300 people, with bells, holidays and two lunch shifts.
    School,
    /// A crew on shifts around the clock.
    Station,
}

macro_rules! files {
    ($pack:literal) => {
        files!($pack: "behaviour.json", "calendar.json", "map.json", "people.json")
    };
    ($pack:literal: $($file:literal),*) => {
        &[$(($file, include_str!(concat!("../packs/", $pack, "/", $file)))),*]
    };
}

impl BuiltIn {
    /// Every one.
    pub const ALL: &[Self] = &[Self::School, Self::Station];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::School => "school",
            Self::Station => "station",
        }
    }

    /// The name and the text of each of its files.
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::School => files!("school"),
            Self::Station => files!("station"),
        }
    }

    /// The pack.
    pub fn pack(self) -> Pack {
        let files = self.files().iter().map(|&(name, text)| Ok((text.into(), name.into())));
        assemble(Path::new(self.name()), files).expect("a test builds every built-in pack")
    }

    /// Writes its files into a folder, which is made if need be. It writes none if one of them exists.
    pub fn export(self, folder: &Path) -> Result<(), Error> {
        let paths = || self.files().iter().map(|&(name, text)| (folder.join(name), text));
        if let Some((path, _)) = paths().find(|(path, _)| path.exists()) {
            return Err(Error::Exists(path));
        }
        std::fs::create_dir_all(folder)
            .map_err(|error| json_file::Error::from(Fault::Write(error)).in_file(folder))?;
        paths().try_for_each(|(path, text)| {
            Ok(json_file::write_whole(&path, |file| file.write_all(text.as_bytes()))?)
        })
    }
}
