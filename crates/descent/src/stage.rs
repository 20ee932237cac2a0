//! Showing a run in a `squad_view::View`: its lamps, its pickups, and the signs that say where to go.

use squad_core::{Cell, Sim, TICKS_PER_SECOND, Vec2};
use squad_view::{Color, Hud, Sign, View};
use tile_map::{Autotile, Layer, Selection, Terrain, TileMap};

use crate::{Offer, Phase, Run, art};

const GUIDE: Color = Color::hex(0x5FE3D6);
const OFFER: Color = Color::hex(0xF5D547);
const HEALING: Color = Color::hex(0x5BE37D);

/// Keeps a view and its hud in step with a run.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// The level that the view has the scenery of.
    level: Option<u32>,
}

impl Stage {
    /// Call it after each tick that the view has taken in, and after each cut.
    pub fn show(&mut self, run: &Run, sim: &Sim, view: &mut View, hud: &mut Hud) {
        if self.level.is_none() {
            view.set_skin(art::skin());
        }
        if self.level.replace(sim.inspect().level()) != Some(sim.inspect().level()) {
            view.set_scenery(scenery(run, sim).unwrap_or_default());
        }
        let offers = run.offers().map(|(offer, pos)| match offer {
            Offer::Upgrade(_) => ("upgrade", pos),
            Offer::Gun(_) => ("gun", pos),
            Offer::Recruit => ("recruit", pos),
        });
        let first_aid =
            run.first_aid.iter().filter(|_| run.phase() == Phase::Exploring).map(|&pos| ("first aid", pos));
        view.set_props(offers.chain(first_aid));
        (hud.headlines, hud.signs, hud.shows_roster) = (run.news(sim).into(), signs(run, sim), true);
    }
}

fn signs(run: &Run, sim: &Sim) -> Vec<Sign> {
    let mut signs =
        Vec::from_iter(run.offers().map(|(offer, pos)| Sign::label(pos, offer.words().join("\n"), OFFER)));
    if let Some(squad) = sim.squad(Run::SQUAD).filter(|_| run.phase() == Phase::Exploring) {
        signs.push(Sign::arrow(squad.anchor(), run.next_stop(squad.anchor()), GUIDE));
        signs.extend(
            (squad.anchor().distance(run.lift()) < 9.0).then(|| Sign::label(run.lift(), "LIFT", GUIDE)),
        );
        let just_taken = run
            .last_aid
            .filter(|&(_, tick)| sim.tick().saturating_sub(tick) < 2 * u64::from(TICKS_PER_SECOND));
        signs.extend(just_taken.map(|(pos, _)| Sign::label(pos, "First aid for all", HEALING)));
    }
    signs
}

/// The lift is lit. A floor has a lamp at its start and at its lift, and a beacon wherever there is first aid.
fn scenery(run: &Run, sim: &Sim) -> Result<TileMap, tile_map::GridError> {
    let mut map = TileMap::default();
    let mut add = |name: &str, cells: Vec<Cell>| {
        let mut layer = Layer::new(sim.grid().width(), sim.grid().height())?;
        cells.into_iter().try_for_each(|cell| layer.set(cell, 1))?;
        layer.name = name.into();
        layer.terrains.push(Terrain::new(Autotile::Bit16, Selection::All));
        map.add_layer(layer)
    };
    let cells = |points: &[Vec2]| Vec::from_iter(points.iter().map(|&point| Cell::at(point)));
    if matches!(run.phase(), Phase::Choosing(_) | Phase::Riding(_)) {
        add("lift", sim.grid().cells().filter(|&cell| !sim.grid().is_wall(cell)).collect())?;
        add("lamp", [(3, 3), (2, 8), (8, 2), (8, 8)].map(|(x, y)| Cell::new(x, y)).into())?;
    } else {
        let lift = Cell::at(run.lift());
        add("lift", Cell::between(lift.offset(-1, -1), lift.offset(1, 1)).collect())?;
        add("cold-lamp", vec![lift])?;
        add("lamp", cells(&[run.plan.start()]))?;
        add("beacon", cells(&run.first_aid))?;
    }
    Ok(map)
}
