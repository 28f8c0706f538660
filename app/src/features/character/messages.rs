//! The texts of this module that have values in them. The words are in `locales/`.

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn stage_plays_last_clip_playhead(actor: &str) = "stage-plays-last-clip-playhead";
}
