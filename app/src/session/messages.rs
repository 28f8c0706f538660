//! The texts of this module that have values in them. The words are in `locales/`.

use koma_core::base::message::Decimal;

koma_core::messages! {
    in crate::CATALOG;
    pub(super) fn replaced_name(name: &str) = "replaced-name";
    pub(super) fn keys_merged_count(merged: usize) = "keys-merged-count";
    pub(super) fn models_humanoid_bones_not_found(missing: usize) = "models-humanoid-bones-not-found";
    pub(super) fn motion_longer_than_cut(value: i32) = "motion-longer-than-cut";
    pub(super) fn model_motion_count(count: usize) = "model-motion-count";
    pub(super) fn models_plays_playhead(actor: &str) = "models-plays-playhead";
    pub(super) fn model_springs_added(sprung: usize) = "model-springs-added";
    pub(super) fn model_height(height: Decimal) = "model-height";
    pub(super) fn add_to_the_scene_named(name: &str) = "add-to-the-scene-named";
    pub(super) fn set_the_scene_in_the(name: &str) = "set-the-scene-in-the";
    pub(super) fn have_actor_hold_the_name(actor: &str, name: &str) = "have-actor-hold-the-name";
    pub(super) fn mark_name_taken(name: &str) = "mark-name-taken";
    pub(super) fn slow_motion_percent(percent: usize) = "slow-motion-percent";
    pub(super) fn speed_percent(percent: usize) = "speed-percent";
    pub(super) fn track_of_node(node: &str, track: &str) = "track-of-node";
    pub(super) fn start_name(name: &str) = "start-name";
    pub(super) fn start_name_on_actor(name: &str, actor: &str) = "start-name-on-actor";
    pub(super) fn needs_a_humanoid_actor(name: &str) = "needs-a-humanoid-actor";
    pub(super) fn have_actor_play_name(actor: &str, name: &str) = "have-actor-play-name";
    pub(super) fn voices_mouth_follows_file(file: &str) = "voices-mouth-follows-file";
    pub(super) fn by_authors(authors: &str) = "by-authors";
    pub(super) fn only_if_condition(condition: &str) = "only-if-condition";
    pub(super) fn take_number_of_count(number: u32, count: usize) = "take-number-of-count";
    pub(super) fn partner_sees_subject(subject: &str, partner: &str) = "partner-sees-subject";
    pub(super) fn walk_to_name(name: &str) = "walk-to-name";
    pub(super) fn walk_beside_name(name: &str) = "walk-beside-name";
    pub(super) fn walk_fault_runs_into(name: &str) = "walk-fault-runs-into";
    pub(super) fn shot_of_two(subject: &str, partner: &str) = "shot-of-two";
    pub(super) fn subject_past_partner(subject: &str, partner: &str) = "subject-past-partner";
    pub(super) fn played_by_channel(other: &str) = "played-by-channel";
    pub(super) fn mask_added(mask: &str) = "mask-added";
    pub(super) fn face_map_of_name(name: &str) = "face-map-of-name";
    pub(super) fn bones_of_file(file: &str) = "bones-of-file";
    pub(super) fn gaze_of_actor(actor: &str) = "gaze-of-actor";
    pub(super) fn set_by_a_blow_from(name: &str) = "set-by-a-blow-from";
    pub(super) fn set_by_name(name: &str) = "set-by-name";
    pub(super) fn count_points(count: usize) = "count-points";
    pub(super) fn distance_apart(metres: Decimal) = "distance-apart";
    pub(super) fn failed_because_of_cause(cause: &str) = "failed-because-of-cause";
}
