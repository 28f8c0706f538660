//! A room's cube map, as a cross four tiles wide and three high: from a cross either way up, or from six pictures.

use std::path::Path;

use image::{GenericImage, RgbaImage, imageops};

use super::{FileError, pictures, read_file};
use crate::model::Image;

/// Each face's tile in the cross, and the endings that its file's name may have.
const FACES: [([u32; 2], [&str; 4]); 6] = [
    ([2, 1], ["px", "posx", "right", "+x"]),
    ([0, 1], ["nx", "negx", "left", "-x"]),
    ([1, 0], ["py", "posy", "top", "+y"]),
    ([1, 2], ["ny", "negy", "bottom", "-y"]),
    ([1, 1], ["pz", "posz", "front", "+z"]),
    ([3, 1], ["nz", "negz", "back", "-z"]),
];

fn read_picture(path: &Path) -> Result<RgbaImage, FileError> {
    read_file(path)
        .and_then(|own| pictures::decode(&own))
        .map(|own| own.into_rgba8())
        .map_err(|cause| FileError::new(path, cause))
}

/// `path` is a cross, or any one of six pictures.
pub fn read_room(path: &Path) -> Result<Image, FileError> {
    let picture = read_picture(path)?;
    let (width, height, stem) =
        (picture.width(), picture.height(), path.file_stem().unwrap_or_default().to_string_lossy());
    if width * 3 == height * 4 {
        return Ok(pictures::to_image(picture.into()));
    }
    let (is_upright, side) = (width * 4 == height * 3, if width == height { width } else { width / 3 });
    let mut endings = FACES.iter().flat_map(|own| own.1.iter().enumerate());
    let named =
        endings.find_map(|(style, ending)| Some((style, stem.strip_suffix(ending)?))).filter(|_| width == height);
    let mut cross = RgbaImage::new(4 * side.min(2048), 3 * side.min(2048));
    for ([x, y], names) in FACES {
        let face = match named {
            _ if is_upright && x == 3 => {
                imageops::rotate180(&imageops::crop_imm(&picture, side, 3 * side, side, side).to_image())
            }
            _ if is_upright => imageops::crop_imm(&picture, x * side, y * side, side, side).to_image(),
            Some((style, start)) => read_picture(&path.with_file_name(format!(
                "{start}{}.{}",
                names[style],
                path.extension().unwrap_or_default().display()
            )))?,
            None => {
                let advice = "give a cross of 4x3 or 3x4 tiles, or one of six squares whose names end in px, nx, py, ny, pz and nz";
                return Err(FileError::new(path, format!("a picture of {width}x{height} is no room; {advice}")));
            }
        };
        let side = side.min(2048);
        _ = cross.copy_from(&imageops::resize(&face, side, side, imageops::FilterType::Triangle), x * side, y * side);
    }
    Ok(pictures::to_image(cross.into()))
}
