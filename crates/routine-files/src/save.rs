//! A simulation as a file, which holds its pack too.

use std::path::Path;

use json_file::Sealed;
use routine::Sim;

use crate::Error;

const FORMAT: Sealed = Sealed { format: "routine-save", version: 2, max_mebibytes: 256 };

/// Writes a save whole, or leaves what was there untouched.
pub fn save(sim: &Sim, path: &Path) -> Result<(), Error> {
    Ok(FORMAT.save(path, sim)?)
}

/// The bytes that [`save`] writes.
pub fn save_to_bytes(sim: &Sim) -> Result<Vec<u8>, Error> {
    Ok(FORMAT.to_text(sim)?.into_bytes())
}

/// Reads a save. It goes on exactly as the saved simulation would have.
pub fn load(path: &Path) -> Result<Sim, Error> {
    let text = json_file::read_text(path, FORMAT.max_mebibytes)?;
    Ok(FORMAT.parse(&text).map_err(|error| error.in_file(path))?)
}

/// As [`load`], from the bytes of a save.
pub fn load_from_bytes(bytes: &[u8]) -> Result<Sim, Error> {
    Ok(FORMAT.parse(&json_file::decode(bytes, FORMAT.max_mebibytes)?)?)
}
