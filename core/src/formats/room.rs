//! A room's cube map, as a cross four tiles wide and three high: from a cross either way up, or from six pictures.

use std::path::Path;

use image::{GenericImage, RgbaImage, imageops};

use super::{AssetSource, FileError, pictures, read_file};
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

fn read_picture(source: &dyn AssetSource, path: &Path) -> Result<RgbaImage, FileError> {
    read_file(source, path)
        .and_then(|own| pictures::decode(&own))
        .map(|own| own.into_rgba8())
        .map_err(|cause| FileError::new(path, cause))
}

/// The six pictures that one belongs to, in the order of [`FACES`]. There are none if its name is no face's.
pub fn faces_beside(path: &Path) -> Vec<std::path::PathBuf> {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default().to_string_lossy(), path.extension().unwrap_or_default().display());
    let named = FACES
        .iter()
        .flat_map(|own| own.1.iter().enumerate())
        .find_map(|(style, ending)| Some((style, stem.strip_suffix(ending)?)));
    named
        .into_iter()
        .flat_map(|(style, start)| FACES.map(|own| path.with_file_name(format!("{start}{}.{extension}", own.1[style]))))
        .collect()
}

/// `path` is a cross, or any one of six pictures.
pub fn read_room(source: &dyn AssetSource, path: &Path) -> Result<Image, FileError> {
    let picture = read_picture(source, path)?;
    let (width, height) = picture.dimensions();
    if width * 3 == height * 4 {
        return Ok(pictures::to_image(picture.into()));
    }
    let (is_upright, side) = (width * 4 == height * 3, if width == height { width } else { width / 3 });
    let faces = faces_beside(path);
    let mut cross = RgbaImage::new(4 * side.min(2048), 3 * side.min(2048));
    for (index, ([x, y], _)) in FACES.into_iter().enumerate() {
        let face = match faces.get(index).filter(|_| width == height) {
            _ if is_upright && x == 3 => {
                imageops::rotate180(&imageops::crop_imm(&picture, side, 3 * side, side, side).to_image())
            }
            _ if is_upright => imageops::crop_imm(&picture, x * side, y * side, side, side).to_image(),
            Some(face) => read_picture(source, face)?,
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
