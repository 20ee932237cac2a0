//! The span renderer on its stress scenes and as the helmet camera. With the `peers` feature, dsda-doom runs beside it.

#[cfg(feature = "peers")]
mod doom;
mod scenes;

use std::time::Instant;

use criterion::Criterion;
use span_raster::Renderer;
use span_world::World;
use squad_scenario::Scenario;
use squad_view::{Helmet, View};

use self::scenes::{SCENES, Scene};

const SIZE: [u16; 2] = [400, 240];

/// The median ratio over pairs of frames drawn in turn, so that a busy machine slows both alike.
fn unseen_cost(scene: Scene) -> f64 {
    let mut renderer = Renderer::new(SIZE[0], SIZE[1]);
    let mut time = |world: &World| {
        let began = Instant::now();
        std::hint::black_box(renderer.draw(world, &Scene::camera()));
        began.elapsed().as_secs_f64()
    };
    let (small, large) = (scene.world(), scene.with_ten_times_the_unseen().world());
    let mut ratios = [(); 501].map(|()| time(&large) / time(&small));
    *ratios.select_nth_unstable_by(250, f64::total_cmp).1
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut renderer = Renderer::new(SIZE[0], SIZE[1]);
    for scene in SCENES {
        let counters = renderer.draw(&scene.world(), &Scene::camera()).counters();
        println!("world/{}: {}", scene.name, serde_json::to_string(counters).unwrap());
        println!("world/{}: ten times the unseen costs {:.3} times as much", scene.name, unseen_cost(scene));
        for (variant, mut world) in [("still", scene.world()), ("moving lights", scene.world())] {
            let mut lights: Vec<_> = world
                .lights()
                .filter(|_| variant == "moving lights")
                .map(|(id, light)| (id, *light))
                .collect();
            criterion.bench_function(&format!("world/{}/{variant}", scene.name), |bencher| {
                bencher.iter(|| {
                    for (id, light) in &mut lights {
                        light.pos.z = 161.0 - light.pos.z;
                        world.set_light(*id, *light).unwrap();
                    }
                    renderer.draw(&world, &Scene::camera()).pixels()[0]
                });
            });
        }
    }
    #[cfg(feature = "peers")]
    println!("world/dsda-doom: {:?} of processor time a frame", doom::frame_time(SIZE));

    let scenario = r#"{"version": 1, "squads": [{"script": [{"seconds": 20, "random": 1}]}]}"#;
    let start = Scenario::from_json(scenario).and_then(|scenario| scenario.start()).unwrap();
    let ((mut session, mut player), mut view) =
        (start.clone(), View::new(start.0.sim()).with_scenery(start.0.scenery()));
    view.set_darkness(true, session.sim());
    view.set_helmet(Some(Helmet::Full));
    criterion.bench_function("world/helmet camera", |bencher| {
        bencher.iter(|| {
            if !player.advance(&mut session).unwrap() {
                (session, player) = start.clone();
            }
            view.observe(session.sim());
            view.draw(session.sim(), 0.5).pixels()[0]
        });
    });
    criterion.final_summary();
}
