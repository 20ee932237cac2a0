//! The crew in a build without the `crew` feature. There can be none, so whatever asks for one is refused.

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use squad_core::{Grid, Sim, Vec2};

use crate::error::Cause;

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Crew {}

impl<'de> Deserialize<'de> for Crew {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(D::Error::custom(Cause::Feature("crew")))
    }
}

impl Crew {
    pub fn new(_: u64, _: &Grid, _: Vec2) -> Result<Self, Cause> {
        Err(Cause::Feature("crew"))
    }

    pub fn check_age(&self, _: u64) -> Result<(), Cause> {
        match *self {}
    }

    pub fn act(&mut self, _: &mut Sim) {
        match *self {}
    }

    pub fn observe(&mut self, _: &Sim) {
        match *self {}
    }
}
