//! What this module has to say. The words are in `locales/`.

crate::messages! {
    in crate::CATALOG;
    pub(super) fn no_such_answer(place: usize, cut: usize, count: usize, asked: usize) = "no-such-answer";
    pub(super) fn too_many_answers(given: usize, met: usize) = "too-many-answers";
}
