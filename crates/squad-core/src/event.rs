//! What a tick reports.

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::walk::WalkStatus,
    command::order::{Ending, Order},
    error::EditError,
    ids::Author,
    ids::{AgentId, BodyDefId, BodyId, BulletId, SquadId, TargetId, TeamId, WeaponId},
    map::Tile,
    rules::lane::Verdict,
    rules::segment::Segment,
};

/// What hurt a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Harm {
    /// A bullet, a pellet, or a shell that had not armed.
    #[non_exhaustive]
    Bullet {
        /// The bullet.
        bullet: BulletId,
        /// Who fired it. They may have died since.
        by: Author,
        /// What it was fired from.
        weapon: WeaponId,
    },
    /// A shell's blast.
    #[non_exhaustive]
    Blast {
        /// The shell.
        bullet: BulletId,
        /// Who fired it. They may have died since.
        by: Author,
        /// What it was fired from.
        weapon: WeaponId,
    },
    /// A blade.
    #[non_exhaustive]
    Cut {
        /// Who swung.
        by: AgentId,
        /// What they swung.
        weapon: WeaponId,
    },
    /// The host, with [`Edit::Damage`](crate::Edit::Damage) or [`Edit::Blast`](crate::Edit::Blast).
    #[non_exhaustive]
    Host {
        /// The body that the host named as the author, such as a monster that bit.
        by: Option<BodyId>,
    },
}

impl Harm {
    /// Who did it, unless a turret did, or the host did and named nobody.
    pub fn by(self) -> Option<BodyId> {
        match self {
            Self::Bullet { by, .. } | Self::Blast { by, .. } => by.body(),
            Self::Cut { by, .. } => Some(by.into()),
            Self::Host { by } => by,
        }
    }

    /// The weapon that did it, unless the host did.
    pub fn weapon(self) -> Option<WeaponId> {
        match self {
            Self::Bullet { weapon, .. } | Self::Blast { weapon, .. } | Self::Cut { weapon, .. } => {
                Some(weapon)
            }
            Self::Host { .. } => None,
        }
    }
}

/// What ended a bullet's flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stop {
    /// It hit a body.
    #[non_exhaustive]
    Body {
        /// Which one.
        body: BodyId,
    },
    /// It hit a wall: a pellet that flew wide, or any bullet at a door that closed after it was fired.
    #[non_exhaustive]
    Wall {
        /// The unit vector out of the face that it hit.
        normal: Vec2,
    },
    /// It reached the end of its path, and hit nothing.
    Range,
}

/// How a bullet goes on after it has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum LegKind {
    /// Straight on, from an aim point where it met nothing.
    Onward,
    /// Straight on, through the body that it hit.
    Pierce,
    /// Off the wall that it hit.
    Bounce,
    /// From the body that it hit to another foe.
    Chain,
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An agent fired, or the host had somebody fire. A fan reports one of these for each pellet.
    #[non_exhaustive]
    Shot {
        /// The new bullet.
        bullet: BulletId,
        /// Who fired.
        by: Author,
        /// The bullet's whole way, which was checked.
        path: Segment,
        /// What it was fired from.
        weapon: WeaponId,
        /// The point that was aimed at. A pellet's path ends off to its side.
        aim: Vec2,
        /// Its number within the shot. Play the gun's sound when this is 0.
        pellet: u32,
        /// What it was fired at, if an agent chose that.
        foe: Option<BodyId>,
        /// The team that it was fired for, if its shooter has one.
        team: Option<TeamId>,
        /// In tiles a second, unless it is instant.
        speed: Option<f32>,
        /// The range that the gun had.
        range: f32,
        /// Whether it is a shell that passes over bodies.
        lobbed: bool,
    },
    /// A bullet that had stopped went on, as a new bullet.
    #[non_exhaustive]
    Leg {
        /// The new bullet.
        bullet: BulletId,
        /// The one that has just been spent.
        after: BulletId,
        /// Who fired the first leg.
        by: Author,
        /// How it went on.
        kind: LegKind,
        /// Its whole way, which was checked.
        path: Segment,
        /// What the first leg was fired from.
        weapon: WeaponId,
        /// The team that it was fired for, if its shooter has one.
        team: Option<TeamId>,
        /// In tiles a second, unless it is instant.
        speed: Option<f32>,
    },
    /// A bullet would have gone on, and the guard held it back.
    #[non_exhaustive]
    LegHeld {
        /// The bullet that has just been spent.
        after: BulletId,
        /// Who fired its first leg.
        by: Author,
        /// How it would have gone on.
        kind: LegKind,
        /// An ally who could have reached it.
        ally: BodyId,
    },
    /// A shot that the host asked for was not fired.
    #[non_exhaustive]
    ShotHeld {
        /// Who was to fire.
        by: Author,
        /// With what.
        weapon: WeaponId,
        /// Why, or `None` if the shooter was dead, had not entered, or was changing sides.
        verdict: Option<Verdict>,
    },
    /// The host set off a blast. Each body that it reached follows as [`Event::Hurt`].
    #[non_exhaustive]
    HostBlast {
        /// Where.
        at: Vec2,
        /// How far it reached.
        radius: f32,
    },
    /// A walker has come within its gap of its goal, has fallen behind, has no way, or has one again.
    #[non_exhaustive]
    WalkChanged {
        /// The walker.
        body: BodyId,
        /// How its walk now stands.
        status: WalkStatus,
        /// The body that it is after, if it knows of one.
        prey: Option<BodyId>,
    },
    /// A bullet flew a stretch. Every bullet reports one each tick, its last included.
    #[non_exhaustive]
    Flew {
        /// The bullet.
        bullet: BulletId,
        /// Who fired it.
        by: Author,
        /// Where it was.
        from: Vec2,
        /// Where it got to.
        to: Vec2,
    },
    /// A blade began to wind up.
    SwingBegan(AgentId),
    /// An ally stepped into a blade's sector, and it broke off.
    SwingAborted(AgentId),
    /// A dead target came back.
    TargetRespawned(TargetId),
    /// The solver gave an agent a new post.
    #[non_exhaustive]
    PostChosen {
        /// The agent.
        agent: AgentId,
        /// Where it is going.
        post: Vec2,
    },
    /// A cell has another tile.
    #[non_exhaustive]
    CellChanged {
        /// The cell.
        cell: Cell,
        /// What is there now.
        tile: Tile,
    },
    /// A new tuning took effect.
    TuningChanged,
    /// One of the edits given to [`Sim::advance`](crate::Sim::advance) was refused, and changed nothing.
    #[non_exhaustive]
    EditRefused {
        /// Its place among the input's edits.
        index: usize,
        /// Why.
        error: EditError,
    },
    /// A bullet's flight ended. Every bullet reports this once, whether it hit or missed.
    #[non_exhaustive]
    Spent {
        /// The bullet.
        bullet: BulletId,
        /// Who fired it.
        by: Author,
        /// What it was fired from.
        weapon: WeaponId,
        /// Where it stopped.
        at: Vec2,
        /// What stopped it.
        stop: Stop,
    },
    /// A shell burst. Each body that it reached follows as [`Event::Hurt`].
    #[non_exhaustive]
    Blast {
        /// The shell.
        bullet: BulletId,
        /// Who fired it.
        by: Author,
        /// What it was fired from.
        weapon: WeaponId,
        /// Where it burst.
        at: Vec2,
        /// How far it reached.
        radius: f32,
    },
    /// Any body took damage, from any cause.
    #[non_exhaustive]
    Hurt {
        /// Who was hurt.
        body: BodyId,
        /// By what.
        harm: Harm,
        /// How much, which may be more than the health that was left.
        damage: f32,
        /// The body's centre.
        at: Vec2,
        /// The unit vector along which the blow travelled. It is zero for the host's damage with no author.
        direction: Vec2,
        /// The team that the bullet, the blast or the cut was for.
        team: Option<TeamId>,
        /// Whether that team protects the body. This takes a [`Mechanism`](crate::inspect::Mechanism) switched off.
        friendly: bool,
    },
    /// Any body ran out of health. An agent or a bystander has left the simulation by the end of the tick.
    #[non_exhaustive]
    Killed {
        /// Who died.
        body: BodyId,
        /// What kind of body it was.
        def: BodyDefId,
        /// Of what.
        harm: Harm,
        /// The body's centre.
        at: Vec2,
        /// The team that it was on.
        team: Option<TeamId>,
    },
    /// A target that never respawns has been dead for `respawn_time`, and has left the simulation.
    #[non_exhaustive]
    CorpseCleared {
        /// The target.
        target: TargetId,
        /// Where it lay.
        at: Vec2,
    },
    /// An agent began to reload.
    #[non_exhaustive]
    ReloadBegan {
        /// The agent.
        agent: AgentId,
        /// What it reloads.
        weapon: WeaponId,
    },
    /// An agent's magazine is full again.
    #[non_exhaustive]
    Reloaded {
        /// The agent.
        agent: AgentId,
        /// What it reloaded.
        weapon: WeaponId,
    },
    /// An agent or a bystander that was waiting to be placed has jumped to its place.
    #[non_exhaustive]
    Placed {
        /// Who jumped.
        body: BodyId,
        /// Where it was.
        from: Vec2,
        /// Where it landed.
        to: Vec2,
    },
    /// A squad has reached the goal of its order, which has ended. So has every agent that is not cut off.
    #[non_exhaustive]
    Arrived {
        /// The squad.
        squad: SquadId,
    },
    /// Walls leave a squad no way to its goal. It goes as near as it can, and keeps its order.
    #[non_exhaustive]
    NoWay {
        /// The squad.
        squad: SquadId,
    },
    /// A way has opened for a squad that had none, and it goes on.
    #[non_exhaustive]
    WayOpened {
        /// The squad.
        squad: SquadId,
    },
    /// A command's order or focus was refused. The squad keeps the one that it had, and obeys the rest.
    #[non_exhaustive]
    OrderRefused {
        /// The squad.
        squad: SquadId,
        /// Why.
        error: EditError,
    },
    /// A squad's order ended without its arriving.
    #[non_exhaustive]
    OrderEnded {
        /// The squad.
        squad: SquadId,
        /// The order.
        order: Order,
        /// Why.
        why: Ending,
    },
    /// A squad's focus ended.
    #[non_exhaustive]
    FocusEnded {
        /// The squad.
        squad: SquadId,
        /// What it was on.
        foe: BodyId,
        /// Why.
        why: Ending,
    },
    /// Walls leave an agent no way to its squad, which no longer waits for it.
    #[non_exhaustive]
    CutOff {
        /// The agent.
        agent: AgentId,
    },
    /// An agent that was cut off has a way back, and takes it.
    #[non_exhaustive]
    WayBackOpened {
        /// The agent.
        agent: AgentId,
    },
    /// A body that was waiting for bullets to pass has entered. One that enters as it is added reports nothing.
    #[non_exhaustive]
    Entered {
        /// Who.
        body: BodyId,
    },
    /// An agent or a bystander that was waiting to change sides has done so.
    #[non_exhaustive]
    TeamChanged {
        /// Who.
        body: BodyId,
        /// Its new team, or `None` if it is now neutral.
        team: Option<TeamId>,
    },
}
