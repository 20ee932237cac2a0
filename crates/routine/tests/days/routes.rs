use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::{Value, json};

use crate::{cases, pack};

proptest! {
    #![proptest_config(cases(100))]

    /// Floyd and Warshall's lengths are the reference, and following the steps must take that long.
    #[test]
    fn every_route_is_the_quickest(extra in vec((0..5usize, vec(any::<Index>(), 1..4)), 0..14)) {
        let rooms = ["Yard", "Corridor", "Classroom", "Restroom", "Canteen"];
        let name = |index: usize| ["Yard", "Corridor", "Class", "Restroom", "Canteen"].get(index).map_or(index.to_string(), |&it| it.into());
        let place = |(index, (room, links)): (usize, &(usize, Vec<Index>))| {
            let links: Vec<String> = links.iter().map(|link| name(link.index(index + 5))).collect();
            ("/places/-", json!({"name": name(index + 5), "room": rooms[*room], "links": links}))
        };
        let pack = pack(&extra.iter().enumerate().map(place).collect::<Vec<(&str, Value)>>()).unwrap();
        let (map, places) = (pack.map(), pack.map().places());
        let direct = |from: &routine::Place| {
            let ticks = |to: &routine::Place| if from.links.contains(&to.id) { to.travel_ticks } else { 1 << 20 };
            places.iter().map(|to| if to.id == from.id { 0 } else { ticks(to) }).collect::<Vec<_>>()
        };
        let (mut least, all): (Vec<_>, _) = (places.iter().map(direct).collect(), 0..places.len());
        for (via, from, to) in all.clone().flat_map(|a| all.clone().flat_map(move |b| (0..places.len()).map(move |c| (a, b, c)))) {
            least[from][to] = least[from][to].min(least[from][via] + least[via][to]);
        }
        for (from, to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
            let (mut here, mut walked) = (from, 0);
            while here.id != to.id {
                let next = &places[map.route(here.id, to.id).unwrap().0.index()];
                prop_assert!(here.links.contains(&next.id) && next.links.contains(&here.id));
                (here, walked) = (next, walked + next.travel_ticks);
            }
            let least = least[from.id.index()][to.id.index()];
            prop_assert_eq!((walked, map.route(from.id, to.id).unwrap().1), (least, least));
        }
    }
}
