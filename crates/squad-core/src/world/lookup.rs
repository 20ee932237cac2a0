//! Finding an id in a list that is in order of id.

/// Where the item with an id is.
#[inline]
pub(crate) fn position<T>(items: &[T], id: u32, id_of: impl Fn(&T) -> u32) -> Option<usize> {
    // Until something is removed, an id is its own index.
    if items.get(id as usize).is_some_and(|item| id_of(item) == id) {
        return Some(id as usize);
    }
    first_from(items, id, &id_of).filter(|&index| id_of(&items[index]) == id)
}

/// Where the first item is whose id is no less than one.
///
/// Ids are spread about evenly, so the search widens from where that would put it. Unlike halving the whole list, this
/// reads only a few items that lie close together.
pub(super) fn first_from<T>(items: &[T], id: u32, id_of: impl Fn(&T) -> u32) -> Option<usize> {
    let (least, greatest) = (id_of(items.first()?), id_of(items.last()?));
    if id <= least || id > greatest {
        return (id <= least).then_some(0);
    }
    let guess =
        (u64::from(id - least) * (items.len() as u64 - 1)).div_ceil(u64::from(greatest - least)) as usize;
    // The item sought is after `low`, and no later than `high`.
    let (mut low, mut high, mut step) = (guess - 1, guess, 1);
    while id_of(&items[low]) >= id {
        (low, high, step) = (low.saturating_sub(step), low, 2 * step);
    }
    while id_of(&items[high]) < id {
        (low, high, step) = (high, (high + step).min(items.len() - 1), 2 * step);
    }
    Some(low + 1 + items[low + 1..high].partition_point(|item| id_of(item) < id))
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn the_search_agrees_with_a_scan(
            ids in prop::collection::btree_set(prop_oneof![8 => 0_u32..60, 1 => 0_u32..400, 1 => u32::MAX - 3..], 0..50),
        ) {
            let ids: Vec<u32> = ids.into_iter().collect();
            for id in (0..400).chain(u32::MAX - 4..=u32::MAX) {
                prop_assert_eq!(first_from(&ids, id, |&id| id), ids.iter().position(|&other| other >= id));
                prop_assert_eq!(position(&ids, id, |&id| id), ids.iter().position(|&other| other == id));
            }
        }
    }
}
