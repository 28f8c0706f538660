//! Typed reads of buffer views: strided, quantized and sparse.

use super::file::{File, lookup};
use super::schema::Accessor;
use crate::base::Message;
use crate::formats::{ParseError, ParseResult, messages};

/// The most numbers in one accessor. A damaged count must not exhaust memory.
pub(super) const MAX_COMPONENTS: usize = 1 << 26;

/// An accessor's elements, `width` numbers each, end to end.
pub(super) struct Table {
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.values.len() / self.width
    }

    /// One element, with `fill` for any components that it lacks.
    pub(super) fn row<const N: usize>(&self, index: usize, fill: f32) -> [f32; N] {
        let row = &self.values[index * self.width..][..self.width];
        std::array::from_fn(|component| row.get(component).copied().unwrap_or(fill))
    }
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self, Message> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(messages::gltf_bad_component_type(code)),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// A double holds every type exactly.
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => f64::from(bytes[0].cast_signed()),
            Self::U8 => f64::from(bytes[0]),
            Self::I16 => f64::from(i16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U16 => f64::from(u16::from_le_bytes([bytes[0], bytes[1]])),
            Self::U32 => f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
            Self::F32 => f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        }
    }
}

impl Accessor {
    pub(super) fn width(&self) -> Result<usize, Message> {
        Ok(match self.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            shape => return Err(messages::gltf_element_type_unsupported(shape)),
        })
    }

    /// The number that a stored component stands for. Exporters leave NaN in unused normals; it becomes zero.
    pub(super) fn dequantize(&self, stored: f32) -> f32 {
        match (self.normalized, self.component_type) {
            (true, 5120) => (stored / 127.0).max(-1.0),
            (true, 5121) => stored / 255.0,
            (true, 5122) => (stored / 32767.0).max(-1.0),
            (true, 5123) => stored / 65535.0,
            _ if stored.is_finite() => stored,
            _ => 0.0,
        }
    }
}

impl File<'_> {
    pub(super) fn floats(&self, index: usize, user: &str) -> ParseResult<Table> {
        let accessor = lookup(&self.root.accessors, index, "accessor", user)?;
        let (width, values) = self.elements(index, |stored| accessor.dequantize(stored as f32))?;
        Ok(Table { width, values })
    }

    pub(super) fn integers(&self, index: usize, user: &str) -> ParseResult<Vec<u32>> {
        lookup(&self.root.accessors, index, "accessor", user)?;
        let (_, values) = self.elements(index, |stored| stored as u32)?;
        Ok(values)
    }

    fn elements<T: Copy + Default>(&self, index: usize, convert: impl Fn(f64) -> T) -> ParseResult<(usize, Vec<T>)> {
        let accessor = &self.root.accessors[index];
        let place = format!("accessors[{index}]");
        let fault = |cause: Message| ParseError::at(&place, cause);
        let width = accessor.width().map_err(fault)?;
        let count = accessor.count;
        let component = Component::from_code(accessor.component_type).map_err(fault)?;
        if count.saturating_mul(width) > MAX_COMPONENTS {
            return Err(fault(messages::gltf_too_many_elements(count)));
        }
        self.allow(count * width).map_err(fault)?;
        let layout =
            |offset: usize, stride: usize, count: usize| ElementLayout { component, width, offset, stride, count };

        let mut values = match accessor.buffer_view.0 {
            Some(view) => {
                let bytes = self.view(view, &place)?;
                let stride = self.root.buffer_views[view].byte_stride;
                layout(accessor.byte_offset, stride, count).read(bytes, &convert).map_err(fault)?
            }
            None => vec![T::default(); count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let component = Component::from_code(sparse.indices.component_type).map_err(fault)?;
            let rows = ElementLayout { component, width: 1, ..layout(sparse.indices.byte_offset, 0, sparse.count) }
                .read(self.view(sparse.indices.buffer_view, &place)?, |stored| stored as usize)
                .map_err(fault)?;
            let replacements = layout(sparse.values.byte_offset, 0, sparse.count)
                .read(self.view(sparse.values.buffer_view, &place)?, &convert)
                .map_err(fault)?;
            for (row, replacement) in rows.into_iter().zip(replacements.chunks(width)) {
                if row >= count {
                    return Err(fault(messages::gltf_sparse_out_of_range(row, count)));
                }
                values[row * width..][..width].copy_from_slice(replacement);
            }
        }
        Ok((width, values))
    }
}

struct ElementLayout {
    component: Component,
    width: usize,
    offset: usize,
    /// Zero for tightly packed elements.
    stride: usize,
    count: usize,
}

impl ElementLayout {
    fn read<T>(&self, bytes: &[u8], convert: impl Fn(f64) -> T) -> Result<Vec<T>, Message> {
        let Some(last) = self.count.checked_sub(1) else { return Ok(Vec::new()) };
        let size = self.component.size();
        let stride = self.stride.max(size * self.width);
        let end = last.saturating_mul(stride).saturating_add(self.offset).saturating_add(size * self.width);
        if end > bytes.len() {
            return Err(messages::gltf_view_too_short(end, bytes.len()));
        }
        let mut values = Vec::with_capacity(self.count * self.width);
        for element in bytes[self.offset..end].chunks(stride) {
            values.extend(element.chunks_exact(size).take(self.width).map(|bytes| convert(self.component.read(bytes))));
        }
        Ok(values)
    }
}
