//! Primitives compressed with Draco.

use crate::base::Message;

/// A primitive's triangles and attributes, decoded.
#[cfg(feature = "draco")]
pub(super) struct DracoMesh(draco_core::Mesh);

#[cfg(feature = "draco")]
impl DracoMesh {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Message> {
        let mut mesh = draco_core::Mesh::new();
        draco_core::MeshDecoder::new()
            .decode(&mut draco_core::DecoderBuffer::new(bytes), &mut mesh)
            .map_err(|error| crate::formats::messages::draco_damaged(&error.to_string()))?;
        Ok(Self(mesh))
    }

    /// Three for each triangle.
    pub(super) fn indices(&self) -> Vec<u32> {
        self.0.faces().iter().flatten().map(|point| point.0).collect()
    }

    /// `width` numbers for each vertex, as they are stored.
    pub(super) fn attribute(&self, id: u32, width: usize) -> Option<Vec<f32>> {
        Some(self.0.attribute_by_unique_id(id)?.read_f32s(self.0.num_points(), width))
    }
}

/// Without the feature there can be no such mesh, since decoding always fails.
#[cfg(not(feature = "draco"))]
pub(super) enum DracoMesh {}

#[cfg(not(feature = "draco"))]
impl DracoMesh {
    pub(super) fn decode(_: &[u8]) -> Result<Self, Message> {
        Err(crate::formats::missing_feature("draco"))
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        match *self {}
    }

    pub(super) fn attribute(&self, _: u32, _: usize) -> Option<Vec<f32>> {
        match *self {}
    }
}
