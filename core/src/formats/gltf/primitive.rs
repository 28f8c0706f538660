//! One primitive's attributes and triangles, whether plain or compressed with Draco.

use super::accessor::Table;
use super::draco::DracoMesh;
use super::file::{File, lookup};
use super::schema::{self, Link};
use crate::base::message::Argument;
use crate::formats::{ParseError, ParseResult, messages};

const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

pub(super) struct PrimitiveReader<'a> {
    file: &'a File<'a>,
    primitive: &'a schema::Primitive,
    draco: Option<(&'a schema::Draco, DracoMesh)>,
    pub(super) place: String,
}

pub(super) fn is_surface(primitive: &schema::Primitive) -> bool {
    matches!(primitive.mode, TRIANGLES | TRIANGLE_STRIP | TRIANGLE_FAN)
}

impl<'a> PrimitiveReader<'a> {
    pub(super) fn new(file: &'a File<'a>, primitive: &'a schema::Primitive, place: String) -> ParseResult<Self> {
        let mut draco = None;
        if let Some(packed) = &primitive.extensions.draco {
            let bytes = file.view(packed.buffer_view, &place)?;
            let mesh = DracoMesh::decode(bytes).map_err(|cause| ParseError::at(&place, cause))?;
            draco = Some((packed, mesh));
        }
        Ok(Self { file, primitive, draco, place })
    }

    pub(super) fn positions(&self) -> ParseResult<Option<Table>> {
        self.unchecked_attribute("POSITION")
    }

    /// An attribute that has an element for each of `vertices`.
    pub(super) fn attribute(&self, name: &str, vertices: usize) -> ParseResult<Option<Table>> {
        self.sized(self.unchecked_attribute(name)?, name, vertices)
    }

    /// A morph target's offsets for each of `vertices`.
    pub(super) fn target(&self, accessor: Link, vertices: usize) -> ParseResult<Option<Table>> {
        let table = accessor.0.map(|accessor| self.file.floats(accessor, &self.place)).transpose()?;
        self.sized(table, messages::gltf_morph_target(), vertices)
    }

    /// A list of triangles, each index below `vertices`.
    pub(super) fn triangles(&self, vertices: usize) -> ParseResult<Vec<u32>> {
        let mut indices: Vec<u32> = match (&self.draco, self.primitive.indices.0) {
            (Some((_, mesh)), _) => mesh.indices(),
            (None, Some(accessor)) => self.file.integers(accessor, &self.place)?,
            (None, None) => (0..vertices as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices) {
            return Err(ParseError::at(&self.place, messages::gltf_vertex_out_of_range(*index, vertices)));
        }
        Ok(match self.primitive.mode {
            TRIANGLE_STRIP if self.draco.is_none() => {
                let wound =
                    |(at, v): (usize, &[u32])| if at % 2 == 0 { [v[0], v[1], v[2]] } else { [v[0], v[2], v[1]] };
                indices.windows(3).enumerate().flat_map(wound).collect()
            }
            TRIANGLE_FAN => indices.windows(2).skip(1).flat_map(|edge| [edge[0], edge[1], indices[0]]).collect(),
            _ => {
                indices.truncate(indices.len() / 3 * 3);
                indices
            }
        })
    }

    fn unchecked_attribute(&self, name: &str) -> ParseResult<Option<Table>> {
        let Some(index) = self.primitive.attributes.get(name).and_then(|link| link.0) else { return Ok(None) };
        let packed = self.draco.as_ref().and_then(|(packed, mesh)| Some((*packed.attributes.get(name)?, mesh)));
        let Some((id, mesh)) = packed else { return self.file.floats(index, &self.place).map(Some) };

        let accessor = lookup(&self.file.root.accessors, index, "accessor", &self.place)?;
        let width = accessor.width().map_err(|cause| ParseError::at(&self.place, cause))?;
        let stored = mesh
            .attribute(id, width)
            .ok_or_else(|| ParseError::at(&self.place, messages::draco_attribute_missing(name)))?;

        Ok(Some(Table { width, values: stored.into_iter().map(|value| accessor.dequantize(value)).collect() }))
    }

    fn sized(&self, table: Option<Table>, name: impl Into<Argument>, vertices: usize) -> ParseResult<Option<Table>> {
        match table {
            Some(table) if table.len() != vertices => Err(ParseError::at(
                &self.place,
                messages::gltf_wrong_attribute_length(name.into(), table.len(), vertices),
            )),
            table => Ok(table),
        }
    }
}
