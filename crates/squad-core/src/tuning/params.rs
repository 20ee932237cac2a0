//! Every number that shapes play, declared once.

use super::Unit::{self, *};

/// What is declared about one parameter.
pub(super) struct Declaration {
    pub name: &'static str,
    pub help: &'static str,
    pub unit: Unit,
    pub min: f32,
    pub max: f32,
    pub step: f32,
    pub classic: f32,
    pub horror: f32,
    pub strict: f32,
}

/// The type in which the code reads a parameter, or its value in that type.
macro_rules! value {
    (Switch) => {
        bool
    };
    (Switch, $number:expr) => {
        $number != 0.0
    };
    ($unit:ident) => {
        f32
    };
    ($unit:ident, $number:expr) => {
        $number
    };
}

macro_rules! params {
    ($(#[doc = $help:literal] $param:ident $name:ident: $unit:ident, $min:literal..=$max:literal by $step:literal,
        $classic:literal $horror:literal $($strict:literal)?;)*) => {
        /// One of the numbers in a [`Tuning`](crate::Tuning).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Param {
            $(#[doc = $help] $param,)*
        }

        impl Param {
            /// Every parameter, with related ones together.
            pub const ALL: &[Param] = &[$(Param::$param,)*];
        }

        pub(super) const DECLARATIONS: &[Declaration] = &[$(Declaration {
            name: stringify!($name),
            help: $help,
            unit: $unit,
            min: $min,
            max: $max,
            step: $step,
            classic: $classic,
            horror: $horror,
            strict: [$($strict,)? $classic][0],
        },)*];

        impl super::Tuning {
            $(
                #[inline]
                pub(crate) fn $name(&self) -> value!($unit) {
                    value!($unit, self.get(Param::$param))
                }
            )*
        }
    };
}

// Each line: the variant, the key, the unit, the range, the editor's step, then the classic and horror values,
// and the strict one if it is not the classic.
params! {
    /// An agent's speed.
    MoveSpeed move_speed: TilesPerSecond, 0.5..=10.0 by 0.1, 3.2 2.0;
    /// An agent's speed while Shift is held.
    ShiftSpeed shift_speed: TilesPerSecond, 0.5..=10.0 by 0.1, 1.6 3.2;
    /// The radius of an agent or a bystander. Below 0.5, so that one-tile doors stay open.
    BodyRadius body_radius: Tiles, 0.05..=0.49 by 0.01, 0.28 0.28;

    /// The longest lane.
    WeaponRange weapon_range: Tiles, 0.5..=64.0 by 0.2, 9.0 7.2;
    /// The time between an agent's shots.
    FireInterval fire_interval: Seconds, 0.01..=60.0 by 0.05, 0.35 0.35;
    /// A bullet's speed.
    BulletSpeed bullet_speed: TilesPerSecond, 4.0..=100.0 by 1.0, 22.0 22.0;
    /// What a bullet takes from whatever it hits.
    Damage damage: HitPoints, 0.0..=1_000_000.0 by 1.0, 12.0 12.0;
    /// How far the muzzle is from an agent's centre, towards its target.
    MuzzleOffset muzzle_offset: Tiles, 0.0..=1.0 by 0.05, 0.3 0.3;
    /// How closely the barrel must point at the target before it fires.
    AimTolerance aim_tolerance: Degrees, 0.5..=180.0 by 0.5, 5.0 5.0;
    /// How fast the barrel turns.
    AimTurnRate aim_turn_rate: DegreesPerSecond, 30.0..=10_000.0 by 30.0, 720.0 720.0;
    /// Whether agents aim where a moving foe will be.
    LeadTargets lead_targets: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// Whether an agent tries a foe's edges when it cannot shoot the centre.
    AimAtEdges aim_at_edges: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// Whether agents spare a foe that the bullets in flight will kill.
    NoOverkill no_overkill: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;

    /// Half the thickness of a bullet's path.
    LaneHalfWidth lane_half_width: Tiles, 0.0..=1.0 by 0.01, 0.1 0.1;
    /// The extra room that a lane needs beside an ally.
    SafetyMargin safety_margin: Tiles, 0.0..=2.0 by 0.01, 0.15 0.15;
    /// The width that agents keep free around a lane, as a multiple of the width that blocks it.
    LaneReserveScale lane_reserve_scale: Factor, 0.0..=5.0 by 0.1, 1.8 1.8;
    /// The room that agents keep free beyond the trigger guard's cone.
    GuardReserve guard_reserve: Tiles, 0.0..=2.0 by 0.05, 0.15 0.15;

    /// How long the squad has no input before it holds.
    HoldDelay hold_delay: Seconds, 0.0..=10.0 by 0.05, 0.15 0.15;
    /// The time between two solves for one agent.
    SolveInterval solve_interval: Seconds, 0.01..=60.0 by 0.05, 0.25 0.25;
    /// How long an agent keeps to a new post before it may choose another.
    CommitTime commit_time: Seconds, 0.0..=60.0 by 0.05, 0.6 0.6;
    /// How long an agent shuns the posts that it has tried, and how long it rests after trying four.
    RetryTime retry_time: Seconds, 0.0..=60.0 by 0.25, 3.0 3.0;
    /// How much better than staying a candidate must score.
    Hysteresis hysteresis: Points, 0.0..=1000.0 by 1.0, 15.0 15.0;
    /// Whether an agent that has a lane still looks for a post with a better one.
    ImprovePosts improve_posts: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// Whether an agent that is held up on its way to a post may give it up within `commit_time`.
    GiveUpPosts give_up_posts: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// The radius of the inner ring of candidates.
    RingInner ring_inner: Tiles, 0.1..=10.0 by 0.1, 0.8 0.7;
    /// The radius of the middle ring of candidates.
    RingMiddle ring_middle: Tiles, 0.1..=10.0 by 0.1, 1.6 1.4;
    /// The radius of the outer ring of candidates.
    RingOuter ring_outer: Tiles, 0.1..=10.0 by 0.1, 2.4 2.1;
    /// The least distance from a candidate to an ally.
    PostClearance post_clearance: Tiles, 0.0..=5.0 by 0.05, 0.6 0.6;
    /// How far from the anchor a post costs nothing.
    CohesionRadius cohesion_radius: Tiles, 0.0..=20.0 by 0.1, 3.5 3.5;
    /// How far beyond the cohesion radius a post may be.
    PostLeash post_leash: Tiles, 0.0..=10.0 by 0.1, 0.7 0.7;
    /// The distance within which a post is too close to a target, and agents back away from a solid one.
    MinEngageDistance min_engage_distance: Tiles, 0.0..=20.0 by 0.1, 2.0 1.6;
    /// How closely a squad that gives ground keeps together, in slot spacings for each root of its number.
    HuddleRadius huddle_radius: Factor, 0.3..=5.0 by 0.1, 0.7 0.7;
    /// How long it keeps so close after it was last pressed.
    HuddleTime huddle_time: Seconds, 0.05..=5.0 by 0.25, 1.0 1.0;
    /// The score for a lane to the best target.
    ScoreLane score_lane: Points, 0.0..=1000.0 by 5.0, 100.0 100.0;
    /// The score for lanes to all near targets; each earns its share.
    ScoreCoverage score_coverage: Points, 0.0..=1000.0 by 1.0, 25.0 25.0;
    /// Whether coverage is a share of the near targets, and not of all.
    NearCoverage near_coverage: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// The cost of each ally's clear lane that a post blocks.
    CostBlocking cost_blocking: Points, 0.0..=1000.0 by 1.0, 35.0 35.0;
    /// The cost of each tile of travel to a post.
    CostTravel cost_travel: Points, 0.0..=1000.0 by 1.0, 9.0 9.0;
    /// The cost of each tile beyond the cohesion radius.
    CostCohesion cost_cohesion: Points, 0.0..=1000.0 by 1.0, 14.0 14.0;
    /// The cost of a post that is too close to a target.
    CostTooClose cost_too_close: Points, 0.0..=1000.0 by 5.0, 60.0 60.0;

    /// The distance between neighbouring slots of a formation.
    SlotSpacing slot_spacing: Tiles, 0.3..=3.0 by 0.05, 0.9 0.9;
    /// The distance between agents in a column.
    ColumnSpacing column_spacing: Tiles, 0.0..=3.0 by 0.05, 0.8 0.8;
    /// The widest passage that always calls for a column.
    ColumnWidth column_width: Tiles, 0.0..=8.0 by 1.0, 2.0 2.0;
    /// The share of its width to which a formation squeezes before it becomes a column.
    FormationSqueeze formation_squeeze: Factor, 0.0..=1.0 by 0.05, 0.7 0.7;
    /// How far ahead of the anchor the squad looks for a passage.
    ColumnLookahead column_lookahead: Tiles, 0.0..=8.0 by 0.5, 3.0 3.0;
    /// The anchor's speed as a share of the agents', so that they can catch up.
    AnchorPace anchor_pace: Factor, 0.1..=1.0 by 0.05, 0.9 0.9;
    /// How far beyond the leash an agent may lag before the anchor stops for it.
    AnchorWait anchor_wait: Tiles, 0.1..=10.0 by 0.1, 1.3 1.3;
    /// How fast the formation turns to face the way that it moves.
    HeadingTurnRate heading_turn_rate: DegreesPerSecond, 30.0..=10_000.0 by 30.0, 240.0 240.0;

    /// The speed towards a goal for each tile of distance from it.
    SeekGain seek_gain: PerSecond, 0.5..=30.0 by 0.5, 5.0 5.0;
    /// How much faster than the squad's pace an agent may go to its goal, never above top speed.
    CatchUp catch_up: Factor, 1.0..=4.0 by 0.05, 1.35 1.35;
    /// The time from rest to top speed.
    AccelerationTime acceleration_time: Seconds, 0.01..=2.0 by 0.01, 0.14 0.14;
    /// The distance within which allies push apart.
    SeparationRadius separation_radius: Tiles, 0.0..=3.0 by 0.05, 0.7 0.7;
    /// The push between allies in contact, in top speeds.
    SeparationWeight separation_weight: Factor, 0.0..=10.0 by 0.1, 1.0 1.0;
    /// The push on the axis of an ally's lane, in top speeds.
    LaneWeight lane_weight: Factor, 0.0..=10.0 by 0.1, 3.0 3.0;
    /// How much harder lanes push in a squad that is moving.
    LaneWeightMoving lane_weight_moving: Factor, 0.0..=10.0 by 0.25, 4.0 4.0;
    /// How far from its slot lanes may push an agent in a squad that is moving.
    SlotGive slot_give: Tiles, 0.0..=4.0 by 0.05, 0.9 0.9;
    /// Whether a shooter on the move also steps aside, to take its lane off a squadmate.
    ShooterYields shooter_yields: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// How much harder a hero's lane and walk push than a squadmate's lane.
    HeroWeight hero_weight: Factor, 0.0..=20.0 by 0.5, 8.0 8.0;
    /// The room that agents leave beside a hero who walks by.
    HeroMargin hero_margin: Tiles, 0.0..=1.0 by 0.05, 0.35 0.35;
    /// The room that a moving agent keeps from walls.
    WallMargin wall_margin: Tiles, 0.0..=0.5 by 0.01, 0.12 0.12;
    /// The push from a wall in contact, in top speeds.
    WallWeight wall_weight: Factor, 0.0..=10.0 by 0.05, 0.15 0.15;
    /// The room that an agent keeps from targets and bystanders.
    TargetMargin target_margin: Tiles, 0.01..=2.0 by 0.05, 0.3 0.3;
    /// The push from a target or a bystander in contact, in top speeds.
    TargetWeight target_weight: Factor, 0.0..=10.0 by 0.1, 1.0 1.0;
    /// The distance at which an agent has reached its goal.
    ArriveRadius arrive_radius: Tiles, 0.01..=1.0 by 0.01, 0.06 0.06;
    /// How near to its slot is near enough, for an agent that is held up or has a lane.
    SettleDistance settle_distance: Tiles, 0.1..=3.0 by 0.1, 1.2 1.2;
    /// The push, in top speeds, below which a standing agent stays put.
    RestThreshold rest_threshold: Factor, 0.0..=1.0 by 0.01, 0.06 0.06;
    /// How long an agent makes no headway before it settles or asks traffic for a way. More than 1 counts as 1.
    StallTime stall_time: Seconds, 0.05..=60.0 by 0.05, 0.25 0.25;
    /// The speed at which two agents squeeze past each other in a tunnel, as a share of their pace.
    PassingPace passing_pace: Factor, 0.3..=1.0 by 0.05, 0.7 0.7;
    /// How long an agent that has given way stays aside after the last of the others has gone by.
    GiveWayTime give_way_time: Seconds, 0.25..=3.0 by 0.25, 0.5 0.5;

    /// Half the angle of the cone in which manual aim designates a target.
    AimCone aim_cone: Degrees, 1.0..=180.0 by 1.0, 20.0 20.0;
    /// Whether manual aim passes over a target that nobody could shoot.
    DesignateShootable designate_shootable: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// Whether, in manual aim, an advancing agent with no lane to the designated target takes another.
    FreeFireSecondary free_fire_secondary: Switch, 0.0..=1.0 by 1.0, 1.0 1.0;

    /// How far from an agent's centre a blade cuts.
    BladeReach blade_reach: Tiles, 0.3..=4.0 by 0.05, 1.0 1.0;
    /// Half the angle of the sector that a blade cuts.
    BladeHalfAngle blade_half_angle: Degrees, 5.0..=90.0 by 1.0, 50.0 50.0;
    /// How long a blade draws back.
    BladeWindUp blade_wind_up: Seconds, 0.01..=10.0 by 0.02, 0.18 0.18;
    /// How long a blade cuts.
    BladeStrike blade_strike: Seconds, 0.01..=10.0 by 0.02, 0.12 0.12;
    /// How long a blade rests after a strike or an abort.
    BladeRecovery blade_recovery: Seconds, 0.01..=10.0 by 0.02, 0.3 0.3;
    /// What a blade takes from each target that it cuts.
    BladeDamage blade_damage: HitPoints, 0.0..=1_000_000.0 by 5.0, 45.0 45.0;
    /// The room that allies keep from a swing's axis, as a share of the sector's width.
    BladeReserve blade_reserve: Factor, 0.0..=2.0 by 0.05, 0.55 0.55;
    /// Where a blade stands, from 0 for touching its foe to 1 for the end of its reach.
    BladeStandOff blade_stand_off: Factor, 0.1..=0.9 by 0.05, 0.5 0.5;
    /// How far a cut knocks a target back.
    Knockback knockback: Tiles, 0.0..=5.0 by 0.05, 0.3 0.3;
    /// How fast a target that was knocked back returns.
    TargetReturnSpeed target_return_speed: TilesPerSecond, 0.1..=10.0 by 0.1, 1.2 1.2;

    /// A target's health.
    TargetHp target_hp: HitPoints, 1.0..=1_000_000.0 by 50.0, 500.0 500.0;
    /// A target's radius.
    TargetRadius target_radius: Tiles, 0.05..=2.0 by 0.05, 0.35 0.35;
    /// How long a target stays dead.
    RespawnTime respawn_time: Seconds, 0.0..=1_000_000.0 by 0.5, 3.0 3.0;

    /// The gap to a friend within which a target is a threat, and comes before its equals.
    ThreatDistance threat_distance: Tiles, 0.0..=10.0 by 0.1, 1.0 1.0 0.0;
    /// How much further off an agent's own target still counts as a threat, so that it is not taken and dropped by turns.
    KeepThreat keep_threat: Tiles, 0.0..=5.0 by 0.1, 0.5 0.5 0.0;
    /// How much nearer than an agent's target another must be, to take its place.
    KeepTarget keep_target: Tiles, 0.0..=64.0 by 0.25, 1.0 1.0 0.0;
    /// How much further away a target seems for each second that it takes to turn to it.
    CostTurn cost_turn: TilesPerSecond, 0.0..=100.0 by 1.0, 8.0 8.0 0.0;
    /// Whether an agent prefers a target that it can face before its gun is ready again.
    KeepLinedUp keep_lined_up: Switch, 0.0..=1.0 by 1.0, 1.0 1.0 0.0;
    /// How much nearer a target seems to a launcher for each other foe that the blast would catch.
    CrowdBonus crowd_bonus: Tiles, 0.0..=64.0 by 0.25, 3.0 3.0 0.0;
    /// The time between two choices of target by an agent that has a lane, besides one after each shot.
    ReconsiderInterval reconsider_interval: Seconds, 0.0..=2.0 by 0.05, 0.1 0.1 0.0;

    /// How near to its leader an escort's anchor comes.
    FollowDistance follow_distance: Tiles, 1.0..=12.0 by 0.25, 3.0 3.0;
    /// How much further a squad that stands lets its leader or its foe go, so that it does not set off at every step.
    FollowLeeway follow_leeway: Tiles, 0.1..=5.0 by 0.1, 1.0 1.0;
    /// How long a squad that engages stands after anybody last had a lane.
    EngagePause engage_pause: Seconds, 0.1..=10.0 by 0.25, 1.0 1.0;
    /// How far beyond its longest range a squad that engages chases a foe.
    ChaseDistance chase_distance: Tiles, 0.0..=32.0 by 0.5, 3.0 3.0;
    /// The share of what is left of its way that a new opening must save, for a squad to take it.
    RerouteSaving reroute_saving: Factor, 0.0..=1.0 by 0.05, 0.15 0.15;
}
