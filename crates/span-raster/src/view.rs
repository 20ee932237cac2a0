//! The picture, and the views that explain it.

/// What a renderer shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The picture itself.
    #[default]
    Final,
    /// A colour for each cell.
    CellId,
    /// A colour for each span.
    SpanId,
    /// A colour for each leaf of the partition.
    Bsp,
    /// The picture, with each window that sight went through outlined in green.
    Portals,
    /// From white at the camera towards black: `256 / (256 + depth)`.
    Depth,
    /// What each pixel belongs to: green floors, blue ceilings, grey sides, yellow doors, cyan walls and magenta sprites.
    Owner,
    /// The light that falls on each pixel, in which mid grey shows a surface as it is.
    LightLevel,
    /// How many lamps light each pixel: black for none, then blue, green, yellow, red, and white from eight.
    DynamicLightCount,
    /// Of the lamps in range that face each pixel: white if all reach it, red as more are in shadow, and black if there are none.
    ShadowMask,
    /// Which way each pixel faces, with x, y and height as red, green and blue.
    Normal,
    /// Only the light that materials give.
    Emissive,
    /// How many surfaces and sprites were tested at each pixel, in the colours of the light count.
    Overdraw,
}

impl View {
    /// Every view.
    pub const ALL: &[View] = &[
        Self::Final,
        Self::CellId,
        Self::SpanId,
        Self::Bsp,
        Self::Portals,
        Self::Depth,
        Self::Owner,
        Self::LightLevel,
        Self::DynamicLightCount,
        Self::ShadowMask,
        Self::Normal,
        Self::Emissive,
        Self::Overdraw,
    ];

    /// The view's name in flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Final => "final",
            Self::CellId => "cell-id",
            Self::SpanId => "span-id",
            Self::Bsp => "bsp",
            Self::Portals => "portals",
            Self::Depth => "depth",
            Self::Owner => "owner",
            Self::LightLevel => "light-level",
            Self::DynamicLightCount => "dynamic-light-count",
            Self::ShadowMask => "shadow-mask",
            Self::Normal => "normal",
            Self::Emissive => "emissive",
            Self::Overdraw => "overdraw",
        }
    }

    /// Whether glass, smoke and glows show in it. In the others, each pixel is about its owner alone.
    pub(crate) fn blends(self) -> bool {
        matches!(self, Self::Final | Self::Portals | Self::Emissive | Self::Overdraw)
    }
}
