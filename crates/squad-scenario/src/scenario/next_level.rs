//! The levels that a scenario's edits move to.

use std::path::Path;

use json_file::Files;
use level_files::{LevelSource, Warning};
use squad_core::{Edit, NewLevel, Sim, Tuning};

use super::{
    format::{InlineLevel, KeptBystander, LevelPlan, LevelRef, ListedTarget},
    names::Names,
};
use crate::{
    error::{Cause, Error, Locate},
    level::Level,
};

impl LevelPlan {
    /// Reads the level, from `folder` if it is a file, and keeps it as rows. Its own start and targets apply unless the edit
    /// has others. Its files and warnings are added to those of the first level.
    pub(super) fn read(
        &mut self,
        files: &dyn Files,
        folder: &Path,
        first: &mut LevelSource,
    ) -> Result<(), Error> {
        let level = Level::from(match &self.level {
            LevelRef::Path(path) => level_files::Level::load(files, &folder.join(path), None)?,
            LevelRef::Inline(InlineLevel { rows }) => level_files::Level::from_rows(rows).at("level")?,
        });
        if self.anchors.is_none() && self.anchor.is_none() {
            self.anchor = Some(level.start().ok_or(Cause::Rule("the level has no open cell to start in"))?);
        }
        self.targets.get_or_insert_with(|| level.targets().iter().map(|&pos| pos.into()).collect());
        self.level = LevelRef::Inline(InlineLevel { rows: level.map.to_rows() });
        let LevelSource { files, warnings, .. } = level.map.source;
        first.files.extend(files);
        first.warnings.extend(
            warnings.into_iter().filter(|it| !matches!(it, Warning::NoStart(_) | Warning::NoTargets(_))),
        );
        Ok(())
    }

    /// The edit that changes the level, and then one for each of its targets. Every place in them is checked.
    pub(super) fn edits(&self, names: &Names) -> Result<Vec<Edit>, Error> {
        let LevelRef::Inline(InlineLevel { rows }) = &self.level else {
            return Err(Cause::Rule("the level has not been read")).at("level");
        };
        let map = level_files::Level::from_rows(rows).at("level")?;
        let mut trial = Sim::new(map.grid.clone(), Tuning::default());
        let (level, anchors) = match (&self.anchors, &self.anchor) {
            (Some(anchors), None) => (NewLevel::at(map.grid, anchors), &anchors[..]),
            (None, Some(anchor)) => (NewLevel::around(map.grid, *anchor), std::slice::from_ref(anchor)),
            _ => return Err(Cause::Rule("expected only one of \"anchors\" and \"anchor\"").into()),
        };
        let mut check = |pos, place: String| trial.add_target(pos).map(drop).at(place);
        anchors.iter().enumerate().try_for_each(|(index, &pos)| check(pos, format!("anchors[{index}]")))?;

        let mut level = level.with_low_walls(map.low_walls).with_doors(map.doors);
        for (index, &KeptBystander { bystander, pos }) in self.bystanders.iter().enumerate() {
            check(pos, format!("bystanders[{index}]"))?;
            level = level.with_bystander(bystander, pos);
        }
        let mut edits = vec![Edit::SetLevel { level }];
        for (index, ListedTarget(plan)) in self.targets.iter().flatten().enumerate() {
            check(plan.pos, format!("targets[{index}]"))?;
            edits.push(Edit::AddTarget { target: names.target(plan).at(format_args!("targets[{index}]"))? });
        }
        Ok(edits)
    }
}
