//! How the dark looks: torches, glows, flashes and the fog. The simulation never reads any of it.

use std::{fmt, ops::RangeInclusive};

use iso_raster::Color;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};

const FORMAT: &str = "squad-look";
const VERSION: u64 = 1;

macro_rules! look_params {
    ($(#[doc = $help:literal] $param:ident $name:ident: $range:expr, $step:literal, $default:literal;)*) => {
        /// A number of a [`Look`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum LookParam {
            $(#[doc = $help] $param,)*
        }

        impl LookParam {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$param),*];
        }

        /// Each one's name, help, range, step and default.
        const PARAMS: [(&str, &str, RangeInclusive<f32>, f32, f32); LookParam::ALL.len()] =
            [$((stringify!($name), $help, $range, $step, $default)),*];
    };
}

look_params! {
    /// How far a torch shines, in tiles.
    TorchRadius torch_radius: 0.5..=20.0, 0.5, 9.5;
    /// Half the angle of a torch's beam, in degrees.
    TorchAngle torch_angle: 2.0..=70.0, 1.0, 24.064228;
    /// Multiplies a torch's colour.
    TorchBrightness torch_brightness: 0.0..=3.0, 0.05, 1.0;
    /// How far the glow round an agent reaches, in tiles.
    GlowRadius glow_radius: 0.5..=10.0, 0.1, 2.4;
    /// Multiplies the glow's colour.
    GlowBrightness glow_brightness: 0.0..=3.0, 0.05, 1.0;
    /// How much further than the glow a muzzle flash reaches, in tiles.
    FlashReach flash_reach: 0.0..=8.0, 0.25, 1.0;
    /// Multiplies the colours of muzzle flashes and blasts.
    FlashBrightness flash_brightness: 0.0..=3.0, 0.05, 1.0;
    /// Multiplies the colour of what the fog leaves of a place that has been seen.
    FogBrightness fog_brightness: 0.0..=3.0, 0.05, 1.0;
    /// The share of a lamp's light that shows in such a place.
    FogLampShare fog_lamp_share: 0.0..=1.0, 0.05, 0.353;
    /// How far away an agent makes out a lamp's light, in tiles.
    FogSight fog_sight: 1.0..=20.0, 1.0, 13.0;
}

impl LookParam {
    /// Its key in a file.
    pub fn name(self) -> &'static str {
        PARAMS[self as usize].0
    }

    /// What it does, in a sentence.
    pub fn help(self) -> &'static str {
        PARAMS[self as usize].1.trim()
    }

    /// The values that it may have.
    pub fn range(self) -> RangeInclusive<f32> {
        PARAMS[self as usize].2.clone()
    }

    /// How much an editor changes it by.
    pub fn step(self) -> f32 {
        PARAMS[self as usize].3
    }
}

/// Something that gives light, and so has a colour.
#[derive(Clone, Copy)]
pub(crate) enum Tint {
    Torch,
    Glow,
    Flash,
    Blast,
    /// What is left of a place once it has been seen.
    Fog,
}

/// Each tint's key, its default, and the parameter that multiplies it.
const TINTS: [(&str, Color, LookParam); 5] = [
    ("torch_color", Color::hex(0xA8A698), LookParam::TorchBrightness),
    ("glow_color", Color::hex(0x3C4650), LookParam::GlowBrightness),
    ("flash_color", Color::hex(0xE09A48), LookParam::FlashBrightness),
    ("blast_color", Color::hex(0xFFC880), LookParam::FlashBrightness),
    ("fog_color", Color::hex(0x203040), LookParam::FogBrightness),
];

/// How the dark looks. Through serde it is an object of its numbers and colours, any of which may be left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    values: [f32; PARAMS.len()],
    colors: [Color; TINTS.len()],
}

impl Default for Look {
    fn default() -> Self {
        Self { values: PARAMS.map(|(.., default)| default), colors: TINTS.map(|(_, color, _)| color) }
    }
}

impl Look {
    /// One number.
    pub fn get(&self, param: LookParam) -> f32 {
        self.values[param as usize]
    }

    /// Sets one number to the nearest value in its range. What is not a number changes nothing.
    pub fn set(&mut self, param: LookParam, value: f32) {
        if !value.is_nan() {
            self.values[param as usize] = value.clamp(*param.range().start(), *param.range().end());
        }
    }

    pub(crate) fn color(&self, tint: Tint) -> Color {
        let brightness = self.get(TINTS[tint as usize].2);
        Color::from_rgb(
            self.colors[tint as usize].to_rgb().map(|channel| (f32::from(channel) * brightness) as u8),
        )
    }

    /// In radians.
    pub(crate) fn torch_half_angle(&self) -> f32 {
        self.get(LookParam::TorchAngle).to_radians()
    }
}

impl Serialize for Look {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(2 + PARAMS.len() + TINTS.len()))?;
        object.serialize_entry("format", FORMAT)?;
        object.serialize_entry("version", &VERSION)?;
        for &param in LookParam::ALL {
            object.serialize_entry(param.name(), &self.get(param))?;
        }
        for ((key, ..), color) in TINTS.iter().zip(self.colors) {
            object.serialize_entry(key, &format!("#{:06x}", color.to_bits()))?;
        }
        object.end()
    }
}

impl<'de> Deserialize<'de> for Look {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reader)
    }
}

struct Reader;

impl<'de> Visitor<'de> for Reader {
    type Value = Look;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of the numbers and colours of a look")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Look, A::Error> {
        let mut look = Look::default();
        while let Some(key) = object.next_key::<String>()? {
            let param = LookParam::ALL.iter().find(|param| param.name() == key);
            let outcome = match (&*key, param, TINTS.iter().position(|tint| tint.0 == key)) {
                ("format", ..) => expect(object.next_value()?, FORMAT.to_owned(), "format"),
                ("version", ..) => expect(object.next_value::<f64>()?, VERSION as f64, "version"),
                (_, Some(&param), _) => {
                    checked(param, object.next_value()?).map(|value| look.set(param, value))
                }
                (.., Some(tint)) => {
                    color(&key, &object.next_value::<String>()?).map(|it| look.colors[tint] = it)
                }
                _ => {
                    let keys = PARAMS.iter().map(|param| param.0).chain(TINTS.map(|tint| tint.0));
                    Err(format!("unknown key {key:?}; a look has {}", Vec::from_iter(keys).join(", ")))
                }
            };
            outcome.map_err(A::Error::custom)?;
        }
        Ok(look)
    }
}

fn expect<T: PartialEq + fmt::Display>(found: T, known: T, key: &str) -> Result<(), String> {
    if found == known { Ok(()) } else { Err(format!("the {key} is {found}, and a look has {known}")) }
}

fn checked(param: LookParam, value: f32) -> Result<f32, String> {
    let (name, range) = (param.name(), param.range());
    if range.contains(&value) {
        return Ok(value);
    }
    Err(format!("{name} must be from {} to {}, not {value}", range.start(), range.end()))
}

fn color(key: &str, text: &str) -> Result<Color, String> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
    let bits = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    bits.map(Color::hex).ok_or_else(|| format!("{key} must be a colour such as \"#ffc880\", not {text:?}"))
}
