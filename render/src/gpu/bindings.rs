//! Bind groups and their layouts. Bindings are always numbered in order.

use super::Gpu;

pub(crate) const TEXTURE: wgpu::BindingType = texture_2d(wgpu::TextureSampleType::Float { filterable: true }, false);
pub(crate) const MULTISAMPLED_COLOR: wgpu::BindingType =
    texture_2d(wgpu::TextureSampleType::Float { filterable: false }, true);
pub(crate) const MULTISAMPLED_DEPTH: wgpu::BindingType = texture_2d(wgpu::TextureSampleType::Depth, true);
pub(crate) const INTEGER_TEXTURE: wgpu::BindingType = texture_2d(wgpu::TextureSampleType::Uint, false);
pub(crate) const VOLUME_TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D3,
    multisampled: false,
};
pub(crate) const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) const UNIFORM: wgpu::BindingType = buffer(wgpu::BufferBindingType::Uniform, false);
pub(crate) const DYNAMIC_UNIFORM: wgpu::BindingType = buffer(wgpu::BufferBindingType::Uniform, true);
pub(crate) const STORAGE: wgpu::BindingType = buffer(wgpu::BufferBindingType::Storage { read_only: true }, false);
pub(crate) const DYNAMIC_STORAGE: wgpu::BindingType =
    buffer(wgpu::BufferBindingType::Storage { read_only: true }, true);
pub(crate) const WRITABLE_STORAGE: wgpu::BindingType =
    buffer(wgpu::BufferBindingType::Storage { read_only: false }, false);

const fn texture_2d(sample_type: wgpu::TextureSampleType, multisampled: bool) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled }
}

const fn buffer(ty: wgpu::BufferBindingType, has_dynamic_offset: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

impl Gpu {
    pub(crate) fn bind_group_layout(
        &self,
        visibility: wgpu::ShaderStages,
        bindings: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        self.bind_group_layout_by_stage(&[(visibility, bindings)])
    }

    /// A layout from runs of bindings that different shader stages see.
    pub(crate) fn bind_group_layout_by_stage(
        &self,
        runs: &[(wgpu::ShaderStages, &[wgpu::BindingType])],
    ) -> wgpu::BindGroupLayout {
        let mut entries = Vec::new();
        for &(visibility, bindings) in runs {
            for &ty in bindings {
                entries.push(wgpu::BindGroupLayoutEntry { binding: entries.len() as u32, visibility, ty, count: None });
            }
        }
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub(crate) fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}
