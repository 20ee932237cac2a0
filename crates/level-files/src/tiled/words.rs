//! The names, classes and properties by which a designer says what something is.

use super::properties::Properties;

const WALLS: &[&str] =
    &["walls", "wall", "collision", "collisions", "solid", "solids", "obstacle", "obstacles"];
const LOW_WALLS: &[&str] = &["low", "lowwall", "lowwalls"];
const DOORS: &[&str] = &["door", "doors"];
pub(super) const SOLID_PROPERTIES: [&str; 3] = ["solid", "collides", "collision"];
const PLAYERS: &[&str] = &["player", "squad", "hero", "infoplayer"];
/// These add nothing to the end of a start's name.
const PLACES: &[&str] = &["point", "position", "pos", "location", "spot", "marker", "area", "zone", "here"];

/// A name or a class without its case, spaces and punctuation.
pub(super) fn plain(word: &str) -> String {
    word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// As [`plain`], and without digits, which only tell apart things of one kind.
fn stem(word: &str) -> String {
    plain(word).replace(|c: char| c.is_ascii_digit(), "")
}

/// Whether a word is the name that a user chose. `ghoul` also chooses `Ghoul 2`, and `ghoul 2` only itself.
pub(super) fn is_chosen(word: &str, chosen: &str) -> bool {
    let chosen = plain(chosen);
    !chosen.is_empty() && (plain(word) == chosen || stem(word) == chosen)
}

/// Whether a word stands for enemies, or for where they come in.
pub(super) fn is_enemy(word: &str) -> bool {
    let word = stem(word);
    let rest = ["targets", "target", "enemies", "enemy"].iter().find_map(|noun| word.strip_prefix(noun));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("spawn") || rest == "start")
}

/// Whether a word stands for the player's start, as `Start Position` and `player_1_spawn` do.
pub(super) fn is_start(word: &str) -> bool {
    let word = without_place(word);
    let beside_player = PLAYERS.iter().find_map(|it| word.strip_prefix(it).or(word.strip_suffix(it)));
    matches!(
        (&*word, beside_player),
        ("start" | "starting", _) | (_, Some("" | "start" | "starting" | "spawn"))
    )
}

/// Whether a word stands for a place where somebody comes in, without saying who.
pub(super) fn is_spawn(word: &str) -> bool {
    without_place(word) == "spawn"
}

fn without_place(word: &str) -> String {
    let word = stem(word);
    PLACES.iter().find_map(|place| word.strip_suffix(place)).unwrap_or(&word).into()
}

/// Whether a word has a wall's name in it, as `north wall` has.
pub(super) fn mentions_wall(word: &str) -> bool {
    WALLS.iter().any(|wall| plain(word).contains(wall))
}

/// Whether something is a wall, whether it is low and whether it is a door, where the designer has said either way.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Build {
    pub solid: Option<bool>,
    pub low: Option<bool>,
    pub door: Option<bool>,
}

impl Build {
    /// From properties, or else from names and classes.
    pub fn of(properties: &Properties, words: &[&str]) -> Self {
        let mut said = SOLID_PROPERTIES.iter().filter_map(|name| properties.get(name));
        let is_low = said.clone().any(|property| LOW_WALLS.contains(&&*plain(&property.word())));
        let own = Self {
            solid: said.find_map(|property| property.is_anything_but_no()),
            low: properties.flag("low").or(is_low.then_some(true)),
            door: properties.get("door").and_then(|property| property.is_anything_but_no()),
        };
        own.or(Self::called(words))
    }

    pub fn called(words: &[&str]) -> Self {
        let is_among =
            |known: &[&str]| words.iter().any(|word| known.contains(&&*stem(word))).then_some(true);
        Self { solid: is_among(WALLS), low: is_among(LOW_WALLS), door: is_among(DOORS) }
    }

    pub fn or(self, inherited: Self) -> Self {
        Self {
            solid: self.solid.or(inherited.solid),
            low: self.low.or(inherited.low),
            door: self.door.or(inherited.door),
        }
    }

    pub fn is_wall(self) -> bool {
        self.solid.or(self.low) == Some(true)
    }
}
