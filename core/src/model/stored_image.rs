//! A model's images, whose pixels are needed only until a renderer has them.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Image, Model};
use crate::base::Loaded;
use crate::base::parallel;

/// One of a model's images. See [`Model::take_images`].
#[derive(Clone, Debug)]
pub struct StoredImage(Store);

#[derive(Clone, Debug)]
enum Store {
    Pixels(Loaded<Image>),
    File(Arc<File>),
}

#[derive(Debug)]
struct File {
    bytes: Box<[u8]>,
    decode: fn(&[u8]) -> Image,
    /// The decoded pixels, until they are first taken.
    pixels: Mutex<Option<Loaded<Image>>>,
}

impl From<Image> for StoredImage {
    fn from(image: Image) -> Self {
        Self(Store::Pixels(image.into()))
    }
}

impl StoredImage {
    /// `decode` makes `image` again from `bytes`, which are kept only if that saves memory.
    pub(crate) fn of_file(image: Image, bytes: &[u8], decode: fn(&[u8]) -> Image) -> Self {
        if 2 * bytes.len() > image.pixels.len() {
            return image.into();
        }
        Self(Store::File(File { bytes: bytes.into(), decode, pixels: Mutex::new(Some(image.into())) }.into()))
    }

    /// The image's pixels, which are decoded again if they have been taken.
    pub fn pixels(&self) -> Loaded<Image> {
        self.pixels_by(|held| held.clone())
    }

    fn pixels_by(&self, fetch: fn(&mut Option<Loaded<Image>>) -> Option<Loaded<Image>>) -> Loaded<Image> {
        match &self.0 {
            Store::Pixels(pixels) => pixels.clone(),
            Store::File(file) => {
                let held = fetch(&mut file.pixels.lock().unwrap_or_else(PoisonError::into_inner));
                held.unwrap_or_else(|| (file.decode)(&file.bytes).into())
            }
        }
    }
}

impl Model {
    /// The pixels of each of `images`. The model then keeps only their files, and a later call decodes those again.
    pub fn take_images(&self) -> Vec<Option<Loaded<Image>>> {
        parallel::map(self.images.len(), |index| Some(self.images[index].as_ref()?.pixels_by(Option::take)))
    }
}
