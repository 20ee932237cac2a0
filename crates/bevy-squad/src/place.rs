//! Where an entity is in the world, through any parents that it has.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};

pub(crate) type Parents<'w, 's> = Query<'w, 's, &'static ChildOf, Allow<Disabled>>;

/// The frame that an entity's `Transform` is in. `GlobalTransform` will not do, since it is a frame late.
fn frame_of(
    entity: Entity,
    parents: &Parents,
    transform_of: impl Fn(Entity) -> Option<Transform>,
) -> GlobalTransform {
    parents
        .iter_ancestors(entity)
        .filter_map(transform_of)
        .fold(GlobalTransform::IDENTITY, |frame, parent| parent * frame)
}

/// An entity's position in the world.
pub(crate) fn read(
    entity: Entity,
    parents: &Parents,
    transforms: &Query<&Transform, Allow<Disabled>>,
) -> Vec3 {
    let own = transforms.get(entity).map_or(Vec3::ZERO, |transform| transform.translation);
    frame_of(entity, parents, |parent| transforms.get(parent).ok().copied()).transform_point(own)
}

/// Moves an entity from its position in the world to another.
pub(crate) fn write(
    entity: Entity,
    parents: &Parents,
    transforms: &mut Query<&mut Transform, Allow<Disabled>>,
    to: impl Fn(Vec3) -> Vec3,
) {
    let frame = frame_of(entity, parents, |parent| transforms.get(parent).ok().copied());
    if let Ok(mut transform) = transforms.get_mut(entity) {
        let translation =
            frame.affine().inverse().transform_point3(to(frame.transform_point(transform.translation)));
        if translation.is_finite() {
            transform.set_if_neq(transform.with_translation(translation));
        }
    }
}
