//! Buffer views compressed with meshoptimizer.
//!
//! The library asserts on strides and counts that it cannot decode, so all are checked first.

use super::accessor::MAX_COMPONENTS;
use super::schema::Meshopt;
use crate::base::Message;
use crate::formats::messages;

pub(super) fn decode(view: &Meshopt, bytes: &[u8]) -> Result<Vec<u8>, Message> {
    let count = view.count;
    let stride = view.byte_stride;
    if count.saturating_mul(stride) > MAX_COMPONENTS * 4 {
        return Err(messages::meshopt_too_large(count, stride));
    }
    let damaged = |_| messages::meshopt_damaged();
    match (view.mode.as_str(), stride) {
        ("TRIANGLES", _) if !count.is_multiple_of(3) => Err(messages::meshopt_partial_triangle(count)),
        ("TRIANGLES", 2) => meshopt::decode_index_buffer::<u16>(bytes, count).map(to_bytes).map_err(damaged),
        ("TRIANGLES", 4) => meshopt::decode_index_buffer::<u32>(bytes, count).map(to_bytes).map_err(damaged),
        ("INDICES", 2) => meshopt::decode_index_sequence::<u16>(bytes, count).map(to_bytes).map_err(damaged),
        ("INDICES", 4) => meshopt::decode_index_sequence::<u32>(bytes, count).map(to_bytes).map_err(damaged),
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            let mut words = decode_vertices(bytes, count, stride).ok_or_else(messages::meshopt_damaged)?;
            unfilter(&mut words, view.filter.as_deref().unwrap_or("NONE"), stride)?;
            Ok(to_bytes(words))
        }
        (mode, _) => Err(messages::meshopt_bad_mode(mode, stride)),
    }
}

fn to_bytes<T: bytemuck::Pod>(values: Vec<T>) -> Vec<u8> {
    bytemuck::cast_slice(&values).to_vec()
}

#[allow(unsafe_code, reason = "the crate's safe wrapper needs the stride at compile time")]
fn decode_vertices(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u32>> {
    let mut words = vec![0_u32; count * stride / 4];
    // SAFETY: `words` holds `count * stride` bytes, and the decoder reads no further than `bytes.len()`.
    let status = unsafe {
        meshopt::ffi::meshopt_decodeVertexBuffer(words.as_mut_ptr().cast(), count, stride, bytes.as_ptr(), bytes.len())
    };
    (status == 0).then_some(words)
}

fn unfilter(words: &mut [u32], filter: &str, stride: usize) -> Result<(), Message> {
    use bytemuck::cast_slice_mut as cast;
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast(words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast(words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast(words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast(words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast(words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast(words)),
        _ => return Err(messages::meshopt_bad_filter(filter, stride)),
    }
    Ok(())
}
