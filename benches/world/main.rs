//! The span renderer on its stress scenes and as the helmet camera. With the `peers` feature, dsda-doom runs beside it.

#[cfg(feature = "peers")]
mod doom;
mod scenes;

use criterion::Criterion;
use span_raster::Renderer;
use squad_scenario::Scenario;
use squad_view::{Helmet, View};

use self::scenes::{SCENES, Scene};

const SIZE: [u16; 2] = [400, 240];

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut renderer = Renderer::new(SIZE[0], SIZE[1]);
    for scene in SCENES {
        for (variant, mut world) in [
            ("still", scene.world()),
            ("moving lights", scene.world()),
            ("ten times the unseen", scene.with_ten_times_the_unseen().world()),
        ] {
            let counters = renderer.draw(&world, &Scene::camera()).counters();
            println!("world/{}/{variant}: {}", scene.name, serde_json::to_string(counters).unwrap());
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
