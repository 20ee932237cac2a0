//! A tile layer's numbers, in any encoding.

use std::{borrow::Cow, io::Read};

use base64::Engine;
use tile_map::{Cell, Grid, Vec2};

use super::model::{Data, Layer};
use crate::error::Cause;

/// The top four bits of a tile's number flip or turn it.
const FLAGS: u32 = 0xF000_0000;
const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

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

    /// The size of a tile's picture as it is drawn.
    pub fn flip_size(self, size: Vec2) -> Vec2 {
        if self.0 & DIAGONAL == 0 { size } else { Vec2::new(size.y, size.x) }
    }

    /// Where a point of a tile's picture is drawn, from the top left. The diagonal flip comes first.
    pub fn flip(self, point: Vec2, size: Vec2) -> Vec2 {
        let (point, size) = (self.flip_size(point), self.flip_size(size));
        let along = |flag: u32, at: f32, side: f32| if self.0 & flag == 0 { at } else { side - at };
        Vec2::new(along(HORIZONTAL, point.x, size.x), along(VERTICAL, point.y, size.y))
    }
}

/// Calls `visit` with each cell of a layer that has a tile.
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
        move |error| Cause::Malformed(format, Box::new(error))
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
