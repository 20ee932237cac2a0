//! Upright pictures that turn to face the camera, and may be attached to one another.

use glam::{Vec2, Vec3};

use crate::{
    Color, EditError, MaterialId, SpriteId, World,
    error::{GAIN, LENGTH, PLACE, at_most, rule, within},
};

/// A sprite has at most this many others above it in a chain of attachments.
const CHAIN: usize = 8;

/// An upright picture that turns to face the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What it looks like.
    pub material: MaterialId,
    /// The middle of its bottom edge. If it is attached, this is forwards, rightwards and upwards from its parent's.
    pub pos: Vec3,
    /// Its width and height.
    pub size: Vec2,
    /// The way that it faces, in degrees. If it is attached, this is added to its parent's.
    pub yaw: f32,
    /// Its texture's columns and rows. The first column faces the camera, and each next one is turned further right.
    pub sheet: [u8; 2],
    /// The row that shows.
    pub pose: u8,
    /// Multiplies its colour and its opacity.
    pub tint: Color,
    /// The most light that it takes, so that lamps nearby do not wash it out.
    pub brightest: f32,
    /// The sprite that it moves and turns with, and is removed with.
    pub parent: Option<SpriteId>,
    /// The seconds that it has left, if it expires.
    pub lifetime: Option<f32>,
}

impl Sprite {
    /// A sprite that looks the same from every side.
    pub fn new(material: MaterialId, pos: Vec3, size: Vec2) -> Self {
        Self {
            material,
            pos,
            size,
            yaw: 0.0,
            sheet: [1, 1],
            pose: 0,
            tint: Color::WHITE,
            brightest: *GAIN.end(),
            parent: None,
            lifetime: None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), crate::Fault> {
        within("pos", self.pos.to_array(), PLACE)?;
        within("size", self.size.to_array(), LENGTH)?;
        within("yaw", [self.yaw], PLACE)?;
        within("brightest", [self.brightest], GAIN)?;
        within("lifetime", self.lifetime, 0.0..=World::EXTENT)?;
        rule(
            self.sheet[0] > 0 && self.pose < self.sheet[1],
            "the sheet must have a column, and a row for the pose",
        )
    }
}

impl World {
    /// Adds a sprite.
    pub fn add_sprite(&mut self, sprite: Sprite) -> Result<SpriteId, EditError> {
        self.admit(&sprite)?;
        self.sprites.add(sprite).map(SpriteId)
    }

    /// Changes a sprite, but not what it is attached to.
    pub fn set_sprite(&mut self, id: SpriteId, sprite: Sprite) -> Result<(), EditError> {
        self.admit(&sprite)?;
        let old = self.sprites.get_mut(id.0)?;
        rule(old.parent == sprite.parent, "a sprite keeps the parent that it was added with")?;
        *old = sprite;
        Ok(())
    }

    /// Removes a sprite, and all that are attached to it.
    pub fn remove_sprite(&mut self, id: SpriteId) -> Result<(), EditError> {
        self.sprites.remove(id.0)?;
        for slot in 0..self.sprites.slots() {
            if let Some((child, _)) = self.sprites.at(slot).filter(|(_, sprite)| sprite.parent == Some(id)) {
                self.remove_sprite(SpriteId(child))?;
            }
        }
        Ok(())
    }

    /// Removes every sprite.
    pub fn clear_sprites(&mut self) {
        for slot in 0..self.sprites.slots() {
            self.sprites
                .at(slot)
                .map(|(key, _)| key)
                .into_iter()
                .for_each(|key| _ = self.sprites.remove(key));
        }
    }

    /// One sprite, as it was given.
    pub fn sprite(&self, id: SpriteId) -> Option<&Sprite> {
        self.sprites.get(id.0)
    }

    /// The sprite that has a name in the plan, unless it is gone.
    pub fn sprite_named(&self, name: &str) -> Option<SpriteId> {
        self.sprite_names.get(name).copied().filter(|&id| self.sprite(id).is_some())
    }

    /// Every sprite, with its position and its yaw in the world's own terms even if it is attached.
    pub fn placed_sprites(&self) -> impl Iterator<Item = (SpriteId, Sprite)> {
        self.sprites.iter().map(|(key, own)| {
            let placed = self.ancestors(own).fold(*own, |placed, parent| {
                let turned = Vec2::from_angle(parent.yaw.to_radians()).rotate(placed.pos.truncate());
                Sprite {
                    pos: parent.pos + turned.extend(placed.pos.z),
                    yaw: parent.yaw + placed.yaw,
                    ..placed
                }
            });
            (SpriteId(key), placed)
        })
    }

    pub(crate) fn age_sprites(&mut self, seconds: f32) {
        for slot in 0..self.sprites.slots() {
            let Some((key, &Sprite { lifetime: Some(left), .. })) = self.sprites.at(slot) else { continue };
            match self.sprites.get_mut(key) {
                Ok(sprite) if left > seconds => sprite.lifetime = Some(left - seconds),
                _ => _ = self.remove_sprite(SpriteId(key)),
            }
        }
    }

    fn ancestors(&self, sprite: &Sprite) -> impl Iterator<Item = &Sprite> {
        core::iter::successors(sprite.parent.and_then(|id| self.sprite(id)), |sprite| {
            self.sprite(sprite.parent?)
        })
    }

    fn admit(&self, sprite: &Sprite) -> Result<(), EditError> {
        sprite.check()?;
        if self.material(sprite.material).is_none()
            || sprite.parent.is_some_and(|id| self.sprite(id).is_none())
        {
            return Err(EditError::Gone);
        }
        Ok(at_most(self.ancestors(sprite).count(), CHAIN, "attachments in a chain")?)
    }
}
