//! Checking textures and materials, and then painting them.

use alloc::{sync::Arc, vec::Vec};

use glam::Vec2;

use super::names::Names;
use crate::{
    Fault, Material, MaterialId, Plan, PlanError, Texture, World,
    error::{GAIN, LENGTH, Locate, at_most, rule, within},
    plan::{Image, MaterialPlan, Ref},
};

/// The most texels in all textures together.
const MAX_TEXELS: usize = 16 << 20;

pub(super) struct Looks<'a> {
    plan: &'a Plan,
    /// Each texture's size, and the index of the one that it is a relief of.
    textures: Vec<([u16; 2], Option<usize>)>,
    /// Each material's albedo, and its emissive and normal textures.
    materials: Vec<(usize, [Option<usize>; 2])>,
    texture_names: Names,
    material_names: Names,
}

impl<'a> Looks<'a> {
    pub fn check(plan: &'a Plan) -> Result<Self, PlanError> {
        let (texture_names, material_names) = (Names::new("texture"), Names::new("material"));
        let mut looks =
            Self { plan, textures: Vec::new(), materials: Vec::new(), texture_names, material_names };
        for (index, texture) in plan.textures.iter().enumerate() {
            let checked =
                looks.add_image(&texture.image).and_then(|()| looks.texture_names.add(Some(&texture.name)));
            checked.at(format_args!("textures[{index}]"))?;
        }
        let texels =
            looks.textures.iter().map(|&([width, height], _)| usize::from(width) * usize::from(height));
        at_most(texels.sum(), MAX_TEXELS, "texels").at("textures")?;
        for (index, material) in plan.materials.iter().enumerate() {
            looks.add_material(material).at(format_args!("materials[{index}]"))?;
        }
        Ok(looks)
    }

    pub fn material(&self, reference: &Ref) -> Result<MaterialId, Fault> {
        self.material_names.find(reference).map(|index| MaterialId(index as u32))
    }

    /// A material for a span's boundary or a door, behind which there is nothing to see.
    pub fn hiding_material(&self, reference: &Ref) -> Result<MaterialId, Fault> {
        let id = self.material(reference)?;
        rule(self.plan.materials[id.index()].blend.hides(), "its materials must be opaque or sky")
            .map(|()| id)
    }

    pub fn paint(&self) -> Vec<Material> {
        let mut textures: Vec<Arc<Texture>> = Vec::new();
        for (plan, &(size, source)) in self.plan.textures.iter().zip(&self.textures) {
            textures.push(Arc::new(Texture::paint(
                &plan.image,
                size,
                source.map(|source| &*textures[source]),
            )));
        }
        let material = |(plan, &(albedo, others)): (&MaterialPlan, &(usize, [Option<usize>; 2]))| {
            let (albedo, [emissive, normal]) =
                (textures[albedo].clone(), others.map(|other| Some(textures[other?].clone())));
            let size = plan.size.unwrap_or(Vec2::from(albedo.size().map(f32::from)));
            Material { name: plan.name.clone(), albedo, emissive, normal, blend: plan.blend, size }
        };
        self.plan.materials.iter().zip(&self.materials).map(material).collect()
    }

    fn add_image(&mut self, image: &Image) -> Result<(), Fault> {
        let (size, source) = match image {
            Image::Pattern { size, repeat, .. } => {
                within("repeat", repeat.map(f32::from), 1.0..=World::MAX_TEXTURE_SIDE as f32)?;
                (size.map(usize::from), None)
            }
            Image::Drawing { palette, rows } => {
                let width = rows.first().map_or(0, |row| row.chars().count());
                rule(
                    rows.iter().all(|row| row.chars().count() == width),
                    "its rows must all be of one length",
                )?;
                let mut symbols = rows.iter().flat_map(|row| row.chars());
                if let Some(symbol) =
                    symbols.find(|symbol| !". ".contains(*symbol) && !palette.contains_key(symbol))
                {
                    return Err(Fault::Unknown {
                        kind: "colour in its palette for",
                        reference: Ref::Name(symbol.into()),
                    });
                }
                ([width, rows.len()], None)
            }
            Image::Pixels { width, colors } => {
                rule(colors.len().is_multiple_of((*width).into()), "its colours must fill whole rows")?;
                ([(*width).into(), colors.len() / usize::from(*width).max(1)], None)
            }
            Image::Relief { of, depth } => {
                within("depth", [*depth], GAIN)?;
                let source = self.texture_names.find(of)?;
                (self.textures[source].0.map(usize::from), Some(source))
            }
        };
        within("its width and height", size.map(|side| side as f32), 1.0..=World::MAX_TEXTURE_SIDE as f32)?;
        self.textures.push((size.map(|side| side as u16), source));
        Ok(())
    }

    fn add_material(&mut self, material: &MaterialPlan) -> Result<(), Fault> {
        within("size", material.size.iter().flat_map(Vec2::to_array), LENGTH)?;
        let optional = |texture: &Option<Ref>| {
            texture.as_ref().map(|texture| self.texture_names.find(texture)).transpose()
        };
        let textures = (
            self.texture_names.find(&material.albedo)?,
            [optional(&material.emissive)?, optional(&material.normal)?],
        );
        self.materials.push(textures);
        self.material_names.add(Some(&material.name))
    }
}
