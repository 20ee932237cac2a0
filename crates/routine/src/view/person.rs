//! One person, as of now.

use crate::{
    Activity, Date, Duty, Goal, GroupId, NeedId, PersonId, PlaceId, Reason, Sim, SkillId, TraitId, Truancy,
    id::Seat,
    pack::units::{FULL, POINT},
    sim::{Stage, member::Member},
};

/// A look at one person in a [`Sim`].
#[derive(Clone, Copy)]
pub struct Person<'a> {
    sim: &'a Sim,
    seat: Seat,
    member: &'a Member,
}

impl<'a> Person<'a> {
    pub(crate) fn new(sim: &'a Sim, seat: Seat) -> Self {
        Self { sim, seat, member: &sim.state.members[seat] }
    }

    /// Their id.
    pub fn id(self) -> PersonId {
        self.member.id
    }

    /// Their name, which has no control characters.
    pub fn name(self) -> &'a str {
        &self.member.name
    }

    /// Their group.
    pub fn group(self) -> GroupId {
        self.sim.pack.seats[self.seat]
    }

    /// Their traits.
    pub fn traits(self) -> impl Iterator<Item = TraitId> {
        self.sim.pack.ids().filter(move |id: &TraitId| self.member.traits >> id.index() & 1 == 1)
    }

    /// Where they are, or `None` while they are away.
    pub fn place(self) -> Option<PlaceId> {
        self.member.agenda.place
    }

    /// Where their plan takes them, which is where they are once they have arrived.
    pub fn destination(self) -> Option<PlaceId> {
        self.member.agenda.plan.map(|plan| plan.place)
    }

    /// What their plan is for.
    pub fn goal(self) -> Option<Goal> {
        self.member.agenda.plan.map(|plan| plan.goal)
    }

    /// What they are seen to do.
    pub fn activity(self) -> Activity {
        let agenda = &self.member.agenda;
        let has_begun = agenda.duty.is_some_and(|duty| duty.from <= self.sim.now());
        match agenda.plan.map(|plan| (plan.stage, plan.goal, plan.goal.action())) {
            _ if agenda.place.is_none() => Activity::Away,
            _ if agenda.crossing.is_some() => Activity::Walking,
            Some((Stage::Waiting(_), _, Some(action))) => Activity::Waiting(action),
            Some((Stage::Doing(_), _, Some(action))) => Activity::Doing(action),
            Some((Stage::Doing(_), Goal::Duty(work), _)) if has_begun => Activity::OnDuty(work),
            _ => Activity::Idle,
        }
    }

    /// Their last decision, and why it went as it did.
    pub fn reason(self) -> Option<Reason> {
        self.member.agenda.reason
    }

    /// A need's level, from 0 for empty to 1 for full.
    pub fn need(self, need: NeedId) -> Option<f32> {
        let pack = &self.sim.pack;
        pack.has(need).then(|| self.member.level_at(need, self.sim.now(), pack) as f32 / FULL as f32)
    }

    /// Whether a need is at or under its threshold.
    pub fn is_low(self, need: NeedId) -> bool {
        let pack = &self.sim.pack;
        pack.needs
            .get(need.index())
            .is_some_and(|it| self.member.level_at(need, self.sim.now(), pack) <= it.threshold)
    }

    /// A skill's points, or `None` if they have never had it.
    pub fn skill(self, skill: SkillId) -> Option<f64> {
        let trained = self.member.trained_at(self.sim.now(), &self.sim.pack).filter(|&(id, _)| id == skill);
        let points = trained.map(|(_, points)| points).or_else(|| self.member.skills.get(&skill).copied());
        points.map(|points| points as f64 / POINT as f64)
    }

    /// The duty that they are skipping and why, from when they choose to until it ends.
    pub fn truancy(self) -> Option<&'a Truancy> {
        self.member.agenda.truancy.0.as_ref().filter(|truancy| self.sim.now() < truancy.duty.to)
    }

    /// Where they ought to be at this moment, if anywhere, whether they are there or not.
    pub fn expected_at(self) -> Option<PlaceId> {
        let mut duties = self.truancy().map(Truancy::duty).into_iter().chain(self.duty());
        duties.find(|duty| (duty.from..duty.to).contains(&self.sim.now())).map(|duty| duty.place)
    }

    /// The duty under way, or else the next one of today or tomorrow. One that they are skipping is passed over.
    pub fn duty(self) -> Option<Duty> {
        self.member.agenda.duty
    }

    /// The duties that begin on a date, in order, for their present group.
    pub fn duties_on(self, date: Date) -> impl Iterator<Item = Duty> {
        self.sim.duties(self.seat, date)
    }

    /// How many duties they have come late to.
    pub fn times_late(self) -> u32 {
        self.member.late
    }

    /// How many duties they have missed altogether.
    pub fn times_missed(self) -> u32 {
        self.member.missed
    }
}

impl core::fmt::Debug for Person<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.member.fmt(f)
    }
}
