//! What a recording held beyond the point at which somebody took over. All but their own squad play on from it.

use std::collections::VecDeque;

use squad_core::{Command, Edit, Param, SquadId};

use crate::{
    replay::{Input, Order, Replay},
    session::Session,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Tape {
    /// Each input with the number of ticks for which its commands are given.
    inputs: VecDeque<(Input, u64)>,
    taken_over: Vec<SquadId>,
}

impl Tape {
    /// Puts the rest of a recording before what is on the tape. A reset in it ends it.
    pub fn prepend(&mut self, replay: &Replay, position: u64) {
        let mut inputs = VecDeque::new();
        let mut at = position;
        while let Some(input) = replay.input_after(at).filter(|_| at < replay.ticks()) {
            let has_begun = input.after < at;
            if input.reset.is_some() && !has_begun {
                break;
            }
            let end = replay.next_input(at).unwrap_or(replay.ticks()).min(replay.ticks());
            inputs.push_back((
                if has_begun {
                    Input { commands: input.commands.clone(), ..Input::default() }
                } else {
                    input.clone()
                },
                end - at,
            ));
            at = end;
        }
        inputs.append(&mut self.inputs);
        self.inputs = inputs;
    }

    pub fn release(&mut self, squad: SquadId) {
        self.taken_over.extend((!self.taken_over.contains(&squad)).then_some(squad));
    }

    pub fn release_param(&mut self, param: Param) {
        for edit in self.inputs.iter_mut().flat_map(|(input, _)| &mut input.edits) {
            if let Edit::SetTuning { values } = edit {
                values.retain(|&(other, _)| other != param);
            }
        }
    }

    /// Plays one tick, and says whether there was one left. `given` take the place of the recorded commands.
    pub fn play(&mut self, session: &mut Session, given: &[(SquadId, Command)]) -> bool {
        let Some((input, ticks)) = self.inputs.front_mut() else { return false };
        for edit in input.edits.drain(..) {
            let is_own =
                |agent| session.sim().agent(agent).is_some_and(|it| self.taken_over.contains(&it.squad()));
            // In the new history, an edit may no longer be possible.
            if !matches!(edit, Edit::SetWeapon { agent, .. } if is_own(agent)) {
                _ = session.edit(edit);
            }
        }
        input.drivers.drain(..).for_each(|driver| session.drive(driver));
        let is_free = |(squad, _): &(SquadId, Command)| {
            !self.taken_over.contains(squad) && given.iter().all(|(other, _)| other != squad)
        };
        session.step(&Vec::from_iter(
            given.iter().copied().chain(input.commands.iter().map(Order::command).filter(is_free)),
        ));
        *ticks -= 1;
        self.inputs.pop_front_if(|(_, ticks)| *ticks == 0);
        true
    }
}
