//! Handles. One from another pack names something else or nothing, and never causes a panic.

use core::fmt;

use serde::{Deserialize, Serialize};

/// A kind of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The weights and margins of behaviour.
    Rules,
    /// The start date and the working week.
    Calendar,
    /// Dates of each year on which nobody works.
    Holiday,
    /// A stretch of the day in which groups meet.
    Period,
    /// The hours of a job.
    Shift,
    /// A stretch of the day in which some groups eat.
    Meal,
    /// Something that runs low.
    Need,
    /// A part of a person's character.
    Trait,
    /// Something that grows on duty.
    Skill,
    /// What is done on duty.
    Work,
    /// A sort of place.
    Room,
    /// Something in a room that one person holds at a time.
    Thing,
    /// A node of the map.
    Place,
    /// What decides which actions a group may take.
    Role,
    /// What people do of their own accord.
    Action,
    /// People with the same duties.
    Group,
    /// A meeting at a fixed time of the week.
    Booking,
    /// A first or last name to give to people.
    Name,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&alloc::format!("{self:?}").to_lowercase())
    }
}

pub(crate) trait Numbered: Copy {
    const KIND: Kind;
    fn nth(index: usize) -> Self;
    fn number(self) -> usize;
}

/// The id of a definition, which a [`Pack`](crate::Pack) can name, find and list.
#[expect(private_bounds, reason = "only this crate's ids can be such")]
pub trait DefinitionId: Numbered {}

macro_rules! definition_ids {
    ($($(#[$doc:meta])* $vis:vis $id:ident: $kind:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        $vis struct $id(u16);

        impl $id {
            /// Its index among the definitions of its kind.
            $vis const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Numbered for $id {
            const KIND: Kind = Kind::$kind;

            fn nth(index: usize) -> Self {
                Self(index as u16)
            }

            fn number(self) -> usize {
                self.index()
            }
        }

        impl DefinitionId for $id {}
    )*};
}

definition_ids! {
    /// Names a need.
    pub NeedId: Need;
    /// Names a trait of character.
    pub TraitId: Trait;
    /// Names a skill.
    pub SkillId: Skill;
    /// Names what is done on a duty.
    pub WorkId: Work;
    /// Names a [`Place`](crate::Place).
    pub PlaceId: Place;
    /// Names an action.
    pub ActionId: Action;
    /// Names a group of people.
    pub GroupId: Group;
    pub(crate) RoomId: Room;
    pub(crate) ThingId: Thing;
    pub(crate) RoleId: Role;
    pub(crate) PeriodId: Period;
    pub(crate) ShiftId: Shift;
    pub(crate) MealId: Meal;
}

/// Names a [`Person`](crate::Person). It stays with them from group to group, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub(crate) u64);

impl PersonId {
    /// How many people were made before this one.
    pub const fn number(self) -> u64 {
        self.0
    }
}

/// A position in the roll: the groups in order, each with its size. People are always visited in this order.
pub(crate) type Seat = usize;
