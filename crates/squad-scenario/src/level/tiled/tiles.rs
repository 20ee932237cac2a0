//! A tile layer's numbers in any encoding, and what the tilesets say of them.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::Read,
    path::{Path, PathBuf},
};

use base64::Engine;
use squad_core::{Cell, Grid};

use super::model::{self, Data, Layer, Tile, Tileset};
use crate::{
    error::{Cause, Error, Locate},
    file::read_text,
};

/// The top four bits of a tile's number flip or turn it.
const FLAGS: u32 = 0xF000_0000;

/// A tile's number in a map, with its flags.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub u32);

impl Gid {
    pub fn id(self) -> u32 {
        self.0 & !FLAGS
    }

    pub fn is_flipped(self) -> bool {
        self.0 & FLAGS != 0
    }
}

/// Shows `visit` each cell of a layer that has a tile.
pub(super) fn for_each(
    layer: &Layer,
    mut visit: impl FnMut(Cell, Gid) -> Result<(), Cause>,
) -> Result<(), Cause> {
    // An empty layer of an infinite map has no chunks, and in XML its data is blank.
    let blank = |data: &&Data| matches!(data, Data::Encoded(text) if text.trim().is_empty());
    let whole = layer
        .data
        .iter()
        .filter(|data| !blank(data))
        .map(|data| (Cell::default(), layer.width, layer.height, data));
    let chunks = layer
        .chunks
        .iter()
        .map(|chunk| (Cell::new(chunk.x, chunk.y), chunk.width, chunk.height, &chunk.data));
    for (corner, width, height, data) in whole.chain(chunks) {
        Grid::check_size(width, height)?;
        let numbers = decode(layer, data, width * height)?;
        Cause::expect_count(width * height, numbers.len(), "tiles")?;
        for (index, &number) in numbers.iter().enumerate().filter(|&(_, &number)| Gid(number).id() != 0) {
            visit(corner.offset((index % width) as i32, (index / width) as i32), Gid(number))?;
        }
    }
    Ok(())
}

fn decode<'a>(layer: &Layer, data: &'a Data, count: usize) -> Result<Cow<'a, [u32]>, Cause> {
    fn malformed<E: std::error::Error + Send + Sync + 'static>(format: &'static str) -> impl Fn(E) -> Cause {
        move |error| Cause::Malformed { format, error: Box::new(error) }
    }
    let text = match (data, &*layer.encoding) {
        (Data::Numbers(numbers), _) => return Ok(numbers.into()),
        (Data::Encoded(text), "csv") => {
            let numbers = text.trim().trim_end_matches(',').split(',').map(|number| number.trim().parse());
            return numbers.collect::<Result<_, _>>().map_err(malformed("CSV"));
        }
        (Data::Encoded(text), "base64") => text.split_whitespace().collect::<String>(),
        (_, other) => return Err(Cause::Unsupported(format!("the encoding {other:?}"))),
    };
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(malformed("Base64"))?;
    let reader: Box<dyn Read> = match &*layer.compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(malformed("Zstandard"))?)
        }
        other => return Err(Cause::Unsupported(format!("the compression {other:?}"))),
    };
    // One tile more than is due shows that there are too many, however many that is.
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(malformed("compressed data"))?;
    Ok(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
}

/// The tilesets of a map or a template, by the first number of each.
#[derive(Default)]
pub(super) struct Tilesets {
    sets: BTreeMap<u32, Tileset>,
    pub files: Vec<PathBuf>,
    pub images: Vec<PathBuf>,
}

impl Tilesets {
    /// Reads the external ones. Each path is from the folder of the file that names it.
    pub fn load(listed: impl IntoIterator<Item = Tileset>, owner: &Path) -> Result<Self, Error> {
        let mut all = Self::default();
        for listed in listed {
            let (first, file) =
                (listed.firstgid, listed.source.as_deref().map(|source| beside(owner, source)));
            let mut set: Tileset = match &file {
                Some(file) => model::parse(&read_text(file)?).in_file(&**file)?,
                None => listed,
            };
            let images = set.image.iter().chain(set.tiles.iter().flat_map(|tile| &tile.image));
            all.images.extend(images.map(|image| beside(file.as_deref().unwrap_or(owner), image)));
            all.files.extend(file);
            set.tiles.sort_by_key(|tile| tile.id);
            all.sets.insert(first, set);
        }
        Ok(all)
    }

    /// The tileset of a tile, and its own entry there if it has one.
    pub fn find(&self, gid: Gid) -> Option<(&Tileset, Option<&Tile>)> {
        let (first, set) = self.sets.range(..=gid.id()).next_back()?;
        Some((
            set,
            set.tiles
                .binary_search_by_key(&(gid.id() - first), |tile| tile.id)
                .ok()
                .map(|index| &set.tiles[index]),
        ))
    }

    /// What a tile, or else its whole tileset, says to a property that is a yes or a no.
    pub fn flag(&self, gid: Gid, name: &str) -> Option<bool> {
        let (set, tile) = self.find(gid)?;
        tile.and_then(|tile| tile.properties.flag(name)).or_else(|| set.properties.flag(name))
    }
}

pub(super) fn beside(owner: &Path, relative: &Path) -> PathBuf {
    owner.parent().unwrap_or(Path::new("")).join(relative)
}
