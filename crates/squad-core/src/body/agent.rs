//! One member of a squad.

use core::ops::Deref;

use glam::Vec2;
use tile_map::Cell;

use super::{BodyState, gait::Gait, swing::Swing};
use crate::{
    ids::{AgentId, BodyId, SquadId, TeamId, WeaponId},
    rules::lane::{Lane, Verdict},
    stats::modifiers::Applied,
    stats::{Settings, weapon::WeaponStats},
};

/// Where an agent is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Errand {
    /// Going to its slot, or keeping up with it.
    ToSlot,
    /// At rest in formation.
    AtSlot,
    /// Going to a post that the solver chose.
    ToPost,
    /// Standing in a fight. If it is pushed out of a lane, it stays where it was pushed.
    Standing,
}

/// One member of a squad.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent {
    pub(crate) body: BodyState,
    pub(crate) squad: SquadId,
    pub(crate) facing: Vec2,
    pub(crate) errand: Errand,
    pub(crate) gait: Gait,
    /// Its place in the formation, in slot spacings: x is forwards and y is to the side.
    pub(crate) offset: Vec2,
    pub(crate) slot: Vec2,
    pub(crate) post: Option<Vec2>,
    /// What it expects to aim at from its post, if the solver found a lane there.
    pub(crate) post_aim: Option<Vec2>,
    /// The posts that it has been given in quick succession, newest first.
    pub(crate) tried: [Option<Vec2>; 4],
    /// The target that it aims at, as of the last check.
    pub(crate) sight: Option<Sight>,
    /// Whether walls leave it no way to its squad.
    pub(crate) cut_off: bool,
    /// How far it has to walk to the anchor. With no way there it is 0, so that the squad is not held up.
    pub(crate) lag: f32,
    pub(crate) weapon_id: WeaponId,
    pub(crate) weapon: WeaponStats,
    /// How many shots are gone from its magazine.
    pub(crate) spent: u32,
    /// How far into its tick its last shot was due. The next is due that much sooner, so that rates are exact.
    pub(crate) shot_delay: f32,
    /// What rounding its reloads and swings to whole ticks has left over.
    pub(crate) carried: f32,
    pub(crate) swing: Option<Swing>,
    /// The agent that it waits for, or makes way for.
    pub(crate) waiting_for: Option<AgentId>,
    /// Where it is going to get out of a dead end that somebody else needs.
    pub(crate) refuge: Option<Cell>,

    pub(crate) timers: Timers,
    pub(crate) clocks: Clocks,
}

/// A foe, and an agent's lane to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    pub foe: BodyId,
    pub lane: Lane,
    /// Whether a foe of higher standing is near, so that the agent looks for a post though it has a lane.
    pub outranked: bool,
    /// Whether the lane is to the foe's edge. That is easily lost, so the agent looks for a post then too.
    pub to_edge: bool,
}

/// The ticks since some things last happened. They count for ever, and in a sleeping squad too.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Clocks {
    pub since_shot: u32,
    pub since_solve: u32,
    pub since_commit: u32,
}

/// Counts of ticks that all come back to 0 once an agent is at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Timers {
    /// How long it has made no headway, on its errand or with its step.
    pub stalled: u32,
    /// How much longer its reload takes.
    pub reloading: u32,
    /// How much longer it keeps out of the way of traffic, if nobody else comes.
    pub giving_way: u32,
}

impl Agent {
    pub(crate) fn new(body: BodyState, squad: SquadId, weapon_id: WeaponId, settings: &Settings) -> Self {
        Self {
            slot: body.pos,
            body,
            squad,
            facing: Vec2::X,
            errand: Errand::ToSlot,
            gait: Gait::Steering,
            offset: Vec2::ZERO,
            post: None,
            post_aim: None,
            tried: [None; 4],
            sight: None,
            cut_off: false,
            lag: 0.0,
            weapon_id,
            weapon: settings.weapon_stats(weapon_id, Applied::NONE),
            spent: 0,
            shot_delay: 0.0,
            carried: 0.0,
            swing: None,
            waiting_for: None,
            refuge: None,

            timers: Timers::default(),
            clocks: Clocks { since_commit: u32::MAX, ..Clocks::default() },
        }
    }

    /// Which agent it is.
    #[inline]
    pub fn id(&self) -> AgentId {
        AgentId(self.body.id.number())
    }

    /// The squad that it is in.
    pub fn squad(&self) -> SquadId {
        self.squad
    }

    /// The side that it is on. That is its squad's, unless it has just come from another team and is waiting to change.
    #[inline]
    pub fn team(&self) -> TeamId {
        self.body.team().unwrap_or_default()
    }

    /// The unit vector along its barrel.
    pub fn facing(&self) -> Vec2 {
        self.facing
    }

    /// What it carries.
    pub fn weapon(&self) -> WeaponId {
        self.weapon_id
    }

    /// Whether that is a blade, and not a gun.
    #[inline]
    pub fn has_blade(&self) -> bool {
        self.weapon.blade.is_some()
    }

    /// How many shots are gone from its magazine. It is 0 for a weapon that has none.
    pub fn shots_spent(&self) -> u32 {
        self.spent.min(self.weapon.magazine.unwrap_or(0))
    }

    /// Whether it is reloading. If it has shots left, firing one ends the reload.
    pub fn is_reloading(&self) -> bool {
        self.timers.reloading > 0
    }

    /// Its blade's swing, if one is in progress.
    pub fn swing(&self) -> Option<Swing> {
        self.swing
    }

    /// What moves it.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// Where it is going.
    pub fn errand(&self) -> Errand {
        self.errand
    }

    /// Its place in the formation or the column.
    pub fn slot(&self) -> Vec2 {
        self.slot
    }

    /// The post that the solver last gave it, until it is called back to its slot.
    pub fn post(&self) -> Option<Vec2> {
        self.post
    }

    /// What it fires at, or would if the lane were clear: a target, or an agent or a bystander of another team.
    pub fn foe(&self) -> Option<BodyId> {
        self.sight.map(|sight| sight.foe)
    }

    /// Its lane to its foe. The verdict says why it is silent; `None` means no target in range.
    pub fn lane(&self) -> Option<&Lane> {
        self.sight.as_ref().map(|sight| &sight.lane)
    }

    /// Whether its lane is clear, so that it fires or swings as soon as its weapon is ready.
    pub fn has_lane(&self) -> bool {
        self.lane().is_some_and(|lane| lane.verdict.is_clear())
    }

    /// Whether walls leave it no way to its squad, which then goes on without it.
    pub fn is_cut_off(&self) -> bool {
        self.cut_off
    }

    /// Whether it was found inside a friend, and is walking through its friends to where it has room.
    pub fn is_tangled(&self) -> bool {
        self.gait == Gait::Tangled
    }

    /// The agent that it waits for or makes way for, in traffic.
    pub fn waiting_for(&self) -> Option<AgentId> {
        self.waiting_for
    }

    /// Takes its weapon's figures, and brings what depends on them up to date.
    pub(crate) fn take_figures(&mut self, weapon: WeaponStats) {
        if let Some(Sight { lane, .. }) = &mut self.sight {
            (lane.shooter, lane.is_swing, lane.shot) =
                (self.body.id, weapon.blade.is_some(), weapon.rules.shot_by(&self.body.as_ally()));
        }
        self.weapon = weapon;
    }

    pub(crate) fn commit(&mut self, post: Vec2, aim: Option<Vec2>) {
        (self.errand, self.post, self.post_aim) = (Errand::ToPost, Some(post), aim);
        (self.clocks.since_commit, self.timers.stalled) = (0, 0);
        self.tried.rotate_right(1);
        self.tried[0] = Some(post);
    }

    /// The post that it is on its way to.
    pub(crate) fn bound_for(&self) -> Option<Vec2> {
        self.post.filter(|_| self.errand == Errand::ToPost)
    }

    /// The post that it is on its way to, if squadmates have to let it by: a blade's, or the place of one whom it
    /// silences. A gun that cannot get to any other post looks for a new one.
    pub(crate) fn urgent_post(&self) -> Option<Vec2> {
        self.bound_for().filter(|_| self.has_blade() || self.post_aim.is_none() && self.cannot_arm())
    }

    /// Whether its shell would not arm before it reached its foe.
    pub(crate) fn cannot_arm(&self) -> bool {
        self.lane().is_some_and(|lane| matches!(lane.verdict, Verdict::TooClose | Verdict::NeverArms))
    }

    /// Whether it stands at the end of its errand.
    #[inline]
    pub(crate) fn is_resting(&self) -> bool {
        matches!(self.errand, Errand::AtSlot | Errand::Standing)
    }

    /// Ends its errand where it stands.
    pub(crate) fn rest(&mut self) {
        self.errand = match self.errand {
            Errand::ToSlot | Errand::AtSlot => Errand::AtSlot,
            Errand::ToPost | Errand::Standing => Errand::Standing,
        };
        self.timers.stalled = 0;
    }

    /// Drops its swing, its lane and its post, which were for another weapon or another place.
    pub(crate) fn start_afresh(&mut self) {
        (self.swing, self.sight, self.refuge, self.gait) = (None, None, None, Gait::Steering);
        self.recall();
    }

    /// Gives up any post and heads for the slot.
    pub(crate) fn recall(&mut self) {
        self.errand = Errand::ToSlot;
        (self.post, self.post_aim) = (None, None);
    }
}

impl Deref for Agent {
    type Target = BodyState;

    #[inline]
    fn deref(&self) -> &BodyState {
        &self.body
    }
}
