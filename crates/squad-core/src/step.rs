//! One tick. Each phase finishes for every body before the next begins.

use alloc::vec::Vec;

use tile_map::Cell;

use crate::{
    body::{store::Bodies, table::Table},
    bullet::Bullet,
    combat::host_shots::Shooting,
    combat::struck::StruckBodies,
    combat::{
        CombatScratch, Tally, aim, blades, claims, damage, decisions::Decisions, engage, fire, flight,
        lanes::Lanes, manual_aim, posts, respawn,
    },
    command::Command,
    event::Event,
    ids::SquadId,
    map::Tile,
    memory::{clone_in_place, make_room},
    motion::doors,
    motion::{MotionScratch, agents, drift},
    nav::Nav,
    nav::layers::Layers,
    safety::{
        Changing,
        queue::{Change, Queue},
    },
    scene::Scene,
    sleep,
    space::Space,
    squad::{Squad, anchor, orders, roster::Roster},
    stats::{Settings, config::Config},
    world::World,
};

/// Room is made beforehand for this many tiles to change in one tick.
const CHANGED_TILES: usize = 8;
/// Room is made beforehand for this many events for each bullet and each body.
const EVENTS_EACH: usize = 6;

/// Advances a world by one tick, and adds what happened to `events`. No phase reads them.
pub(crate) fn step(
    world: &mut World,
    commands: &[(SquadId, Command)],
    memory: &mut Memory,
    events: &mut Vec<Event>,
) {
    let Memory {
        config,
        decisions,
        work: Work { changed, commands: dealt, layers, space, lanes, nav, combat, motion },
    } = memory;
    world.tick = world.tick.saturating_add(1);

    layers.follow((&world.map, &world.doors));
    admit(world.changing(), config, changed, decisions, events);

    layers.repair(changed, (&world.map, &world.doors));
    world.prepare_layers(layers);

    let World { tick, map, doors, settings, bodies, squads, bullets, struck, queue, tally, .. } = world;
    let scene = Scene { tick: *tick, map, grid: map.grid(), changed, config, doors, layers };
    index(scene, (bodies, squads, bullets, queue), space, nav);
    make_room_for_tick(space, bodies, (bullets, struck, queue, events), (decisions, combat, motion));

    orders::deal_commands(commands, squads, dealt);
    obey(scene, dealt, (bodies, squads), (space, nav, combat), events);
    decide(scene, settings, (bodies, squads), (space, lanes, combat), decisions, events);
    move_bodies(scene, (bodies, squads, queue), (space, lanes, nav), motion, events);
    attack(scene, (settings, queue), (bodies, squads, tally), (bullets, struck), (space, combat), events);
    resolve(scene, (bodies, squads, bullets, queue), (space, motion), decisions, events);
}

/// Deals the host's damage, ends the modifiers whose time is up, and makes each waiting change that has become safe.
fn admit(
    mut world: Changing<'_>,
    config: &mut Config,
    changed: &mut Vec<(Cell, Tile)>,
    decisions: &mut Decisions,
    events: &mut Vec<Event>,
) {
    for change in world.queue.take_wounds() {
        match change {
            Change::Wound { body, amount, by } => damage::wound(body, amount, by, world.bodies, events),
            Change::Blast { pos, radius, damage, by } => {
                damage::blast(world.map, (pos, radius), (damage, by), world.bodies, events)
            }
            _ => {}
        }
    }
    damage::remove_dead(world.bodies, world.squads, decisions, events);
    world.end_modifiers(world.tick);
    changed.clear();
    make_room(changed, CHANGED_TILES);
    if world.make_safe_changes(changed, events) {
        *config = Config::new(world.settings);
    }
}

/// Counts the damage that is on its way to each body, and brings the spatial index and the path caches up to date.
fn index(
    scene: Scene<'_>,
    (bodies, squads, bullets, queue): (&mut Bodies, &mut Table<Squad>, &[Bullet], &Queue),
    space: &mut Space,
    nav: &mut Nav,
) {
    claims::count_claims(bullets, bodies, &scene.config.tuning);
    sleep::wake_for_edits(squads, &mut bodies.agents);
    space.index(bodies, squads, queue.ghosts(bodies), scene.config);
    nav.begin_tick(squads.len());
}

/// Has each squad take its orders, move its anchor, lay out its formation, and designate a foe.
fn obey(
    scene: Scene<'_>,
    commands: &[Command],
    (bodies, squads): (&mut Bodies, &mut Table<Squad>),
    (space, nav, scratch): (&mut Space, &mut Nav, &mut CombatScratch),
    events: &mut Vec<Event>,
) {
    orders::end_lapsed(bodies, squads.present_mut(), events);
    orders::take_orders(scene, commands, squads.present_mut(), bodies, events);
    sleep::wake_for_news(scene, commands, (space, &mut scratch.foes), squads, &bodies.agents);
    let roster = &mut Roster::new(squads, &mut bodies.agents);
    engage::pick_fights(scene, space, &bodies.targets, roster);
    let solids = |point, reach, team| space.barriers_near(point, reach, team);
    anchor::move_anchors(scene, commands, (&bodies.bystanders, &solids, &mut nav.router), roster, events);
    manual_aim::designate(scene, commands, space, scratch, roster);
}

/// Registers the lanes that agents keep out of, and has the solver choose posts.
fn decide(
    scene: Scene<'_>,
    settings: &Settings,
    (bodies, squads): (&mut Bodies, &mut Table<Squad>),
    (space, lanes, scratch): (&mut Space, &mut Lanes, &mut CombatScratch),
    decisions: &mut Decisions,
    events: &mut Vec<Event>,
) {
    let roster = &mut Roster::new(squads, &mut bodies.agents);
    lanes.register(scene, settings, space, roster, &bodies.bystanders);
    posts::choose_posts(scene, (space, lanes), scratch, roster, decisions, events);
}

/// Moves every walker, and every body that the guard protects. None moves again before this tick's bullets have flown.
fn move_bodies(
    scene: Scene<'_>,
    (bodies, squads, queue): (&mut Bodies, &mut Table<Squad>, &mut Queue),
    (space, lanes, nav): (&mut Space, &Lanes, &mut Nav),
    scratch: &mut MotionScratch,
    events: &mut Vec<Event>,
) {
    let roster = &mut Roster::new(squads, &mut bodies.agents);
    scratch.traffic.direct(scene, (space, &mut scratch.solids), nav, roster);
    sleep::wake_for_company(scene, (space, lanes), scratch, roster);
    agents::steer(scene, (space, lanes), nav, scratch, roster, events);
    agents::take_steps(scene, space, scratch, roster);
    drift::step_bystanders(scene.grid, space, &mut scratch.solids, bodies.bystanders.present_mut());
    if bodies.has_guarded_targets {
        drift::drift_guarded(scene.grid, space, &mut scratch.solids, bodies.targets.present_mut());
    }
    if bodies.has_walkers {
        scratch.walkers.walk(scene, (bodies, &mut queue.next_walker), (space, &mut nav.router), events);
    }
}

/// Has each agent aim, fire or swing, fires the host's shots, and flies every bullet.
fn attack(
    scene: Scene<'_>,
    (settings, queue): (&Settings, &mut Queue),
    (bodies, squads, tally): (&mut Bodies, &mut Table<Squad>, &mut Tally),
    (bullets, struck): (&mut Vec<Bullet>, &mut StruckBodies),
    (space, scratch): (&mut Space, &mut CombatScratch),
    events: &mut Vec<Event>,
) {
    aim::aim(scene, space, scratch, &mut Roster::new(squads, &mut bodies.agents));
    fire::fire(scene.config, squads, bodies, (bullets, tally), events);
    let mut shooting =
        Shooting { scene, settings, space, bodies, squads, friends: &mut scratch.friends.bodies };
    queue.take_shots().for_each(|shot| shooting.fire(shot, (bullets, tally), events));
    blades::swing_blades(scene, (space, &mut scratch.victims), squads, (bodies, tally), events);
    flight::fly_bullets(scene, (space, scratch), (bullets, struck), (bodies, tally), events);
}

/// Works the doors, takes out the dead, moves the targets, brings corpses back, and lets idle squads sleep.
fn resolve(
    scene: Scene<'_>,
    (bodies, squads, bullets, queue): (&mut Bodies, &mut Table<Squad>, &[Bullet], &mut Queue),
    (space, scratch): (&mut Space, &mut MotionScratch),
    decisions: &mut Decisions,
    events: &mut Vec<Event>,
) {
    if scene.map.has_doors() {
        doors::work_doors(scene, (bodies, squads, bullets), (space, scratch), queue);
    }
    damage::remove_dead(bodies, squads, decisions, events);
    drift::drift_targets(scene, space, &mut scratch.solids, &mut bodies.targets);
    respawn::tend_corpses(scene, &mut bodies.targets, queue, events);

    sleep::settle(&mut Roster::new(squads, &mut bodies.agents));
}

/// Makes room for the busiest tick that these bodies can have, so that no later one allocates.
fn make_room_for_tick(
    space: &Space,
    bodies: &Bodies,
    (bullets, struck, queue, events): (&mut Vec<Bullet>, &mut StruckBodies, &mut Queue, &mut Vec<Event>),
    (decisions, combat, motion): (&mut Decisions, &mut CombatScratch, &mut MotionScratch),
) {
    let (allies, all) = (space.allies.len(), space.allies.len() + bodies.targets.len());
    make_room(bullets, space.most_bullets);
    make_room(&mut struck.list, 2 * space.most_bullets);
    make_room(&mut queue.changes, allies + CHANGED_TILES);
    make_room(events, EVENTS_EACH * (space.most_bullets + all));
    decisions.make_room(allies);
    combat.make_room(allies, all, space.most_bullets);
    motion.make_room(allies, all);
}

/// What a simulation keeps besides its world. All of it can be worked out again, or is only for an inspector.
#[derive(Debug)]
pub(crate) struct Memory {
    pub config: Config,
    pub decisions: Decisions,
    pub work: Work,
}

clone_in_place!(Memory { config, decisions, work });

/// Caches, and lists that a tick reuses so that it need not allocate.
#[derive(Debug, Default)]
pub(crate) struct Work {
    changed: Vec<(Cell, Tile)>,
    /// For each squad in order, what it is told.
    commands: Vec<Command>,
    pub layers: Layers,
    pub space: Space,
    lanes: Lanes,
    nav: Nav,
    pub combat: CombatScratch,
    motion: MotionScratch,
}

impl Clone for Work {
    /// The layers are shared, since they take long to make on a large map.
    fn clone(&self) -> Self {
        Self { layers: self.layers.clone(), ..Self::default() }
    }

    /// It keeps its memory. The next tick finds out whether the map is another.
    fn clone_from(&mut self, _: &Self) {}
}
