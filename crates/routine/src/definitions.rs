//! A pack as its files spell it. Nothing here is checked; [`Pack::new`](crate::Pack::new) does that.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{Fault, Kind, PackError};

/// A definition with a name, of which a pack has a list.
pub(crate) trait Named {
    const KIND: Kind;
    fn name(&self) -> &str;
}

fn overlay<T>(list: &mut Vec<T>, changes: Vec<T>, name: fn(&T) -> &str) {
    let mut places: BTreeMap<String, usize> =
        list.iter().enumerate().map(|(index, it)| (name(it).into(), index)).collect();
    for change in changes {
        let index = *places.entry(name(&change).into()).or_insert(list.len());
        match list.get_mut(index) {
            Some(old) => *old = change,
            None => list.push(change),
        }
    }
}

macro_rules! definitions {
    ($($list:ident: $kind:ident $definition:ident { $($(#[$attribute:meta])* $key:ident: $type:ty,)* })*) => {
        /// Some or all of a pack's definitions. Read them with serde; the manual has the format.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, expecting = "an object with lists of definitions")]
        pub struct Definitions {
            version: Version,
            pub(crate) rules: Option<RulesDef>,
            pub(crate) calendar: Option<CalendarDef>,
            pub(crate) roles: Vec<String>,
            pub(crate) first_names: Vec<String>,
            pub(crate) last_names: Vec<String>,
            $(pub(crate) $list: Vec<$definition>,)*
        }

        impl Definitions {
            /// Adds another file's definitions after these. Only one may have the rules, and one the calendar.
            pub fn merge(&mut self, other: Self) -> Result<(), PackError> {
                if self.rules.is_some() && other.rules.is_some() {
                    return Err(Fault::Duplicate.in_kind(Kind::Rules));
                }
                if self.calendar.is_some() && other.calendar.is_some() {
                    return Err(Fault::Duplicate.in_kind(Kind::Calendar));
                }
                self.rules = self.rules.take().or(other.rules);
                self.calendar = self.calendar.take().or(other.calendar);
                self.roles.extend(other.roles);
                self.first_names.extend(other.first_names);
                self.last_names.extend(other.last_names);
                $(self.$list.extend(other.$list);)*
                Ok(())
            }

            /// Lays a mod over these. Its rules, its calendar and each of its definitions take the place of
            /// the one with the same name, and those with new names come last.
            pub fn overlay(&mut self, other: Self) {
                self.rules = other.rules.or(self.rules.take());
                self.calendar = other.calendar.or(self.calendar.take());
                overlay(&mut self.roles, other.roles, String::as_str);
                overlay(&mut self.first_names, other.first_names, String::as_str);
                overlay(&mut self.last_names, other.last_names, String::as_str);
                $(overlay(&mut self.$list, other.$list, Named::name);)*
            }
        }

        $(
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[serde(deny_unknown_fields, expecting = "an object with a name")]
            pub(crate) struct $definition {
                pub name: String,
                $($(#[$attribute])* pub $key: $type,)*
            }

            impl Named for $definition {
                const KIND: Kind = Kind::$kind;

                fn name(&self) -> &str {
                    &self.name
                }
            }
        )*
    };
}

definitions! {
    holidays: Holiday HolidayDef {
        from: String,
        to: Option<String>,
    }
    periods: Period PeriodDef {
        from: String,
        to: String,
    }
    shifts: Shift ShiftDef {
        from: String,
        to: String,
    }
    meals: Meal MealDef {
        from: String,
        to: String,
    }
    needs: Need NeedDef {
        decay_per_hour: f64,
        #[serde(default)]
        spread: f64,
        #[serde(default)]
        away_gain_per_hour: f64,
        threshold: f64,
        weight: [f64; 2],
        learning_when_low: Option<f64>,
        #[serde(default)]
        truancy: f64,
    }
    traits: Trait TraitDef {
        share: f64,
        #[serde(default)]
        excludes: Vec<String>,
        #[serde(default)]
        margin_minutes: f64,
        learning: Option<f64>,
        #[serde(default)]
        truancy: f64,
    }
    skills: Skill SkillDef {
        range: [f64; 2],
    }
    works: Work WorkDef {
        skill: Option<String>,
    }
    rooms: Room RoomDef {
        travel_minutes: f64,
        #[serde(default)]
        things: BTreeMap<String, u32>,
        #[serde(default)]
        works: Vec<String>,
    }
    places: Place PlaceDef {
        room: String,
        #[serde(default)]
        links: Vec<String>,
        #[serde(default)]
        entrance: bool,
    }
    actions: Action ActionDef {
        room: Option<String>,
        thing: Option<String>,
        minutes: f64,
        need: Option<String>,
        need_gain: Option<f64>,
        #[serde(default)]
        roles: Vec<String>,
        #[serde(default)]
        weight: f64,
        #[serde(default)]
        meal: bool,
        #[serde(default)]
        company: bool,
    }
    groups: Group GroupDef {
        role: String,
        size: u32,
        #[serde(default)]
        takes: BTreeMap<String, u32>,
        #[serde(default)]
        leads: Vec<String>,
        job: Option<JobDef>,
        #[serde(default)]
        places: Vec<String>,
        #[serde(default)]
        meals: Vec<String>,
        #[serde(default)]
        skills: BTreeMap<String, f64>,
        turnover: Option<Turnover>,
        next: Option<String>,
    }
    bookings: Booking BookingDef {
        group: String,
        work: String,
        day: String,
        period: String,
        place: Option<String>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct RulesDef {
    pub duty_weight: f64,
    pub meal_weight: f64,
    pub leisure_weight: f64,
    pub switch_margin: f64,
    pub arrival_margin_minutes: [f64; 2],
    pub lead_minutes: f64,
    pub late_after_minutes: f64,
    pub learning_per_hour: f64,
    #[serde(default)]
    pub truancy_whim: f64,
    #[serde(default)]
    pub truant_roles: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct CalendarDef {
    pub start: String,
    pub morning: String,
    pub work_days: Vec<String>,
    pub year_starts: Option<String>,
    pub week_starts: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a work")]
pub(crate) struct JobDef {
    pub work: String,
    pub shift: Option<String>,
    pub round_minutes: Option<f64>,
}

/// How often a group's people move on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Turnover {
    Yearly,
    Weekly,
}

/// The version of the formats, which reads only from the number that this build knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub(crate) struct Version;

impl From<Version> for u64 {
    fn from(_: Version) -> u64 {
        1
    }
}

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(found: u64) -> Result<Self, String> {
        match u64::from(Self) {
            known if known == found => Ok(Self),
            known => Err(alloc::format!("the version is {found}, and this build reads version {known}")),
        }
    }
}
