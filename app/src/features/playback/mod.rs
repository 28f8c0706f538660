//! Commands that play the timeline and move the playhead.

use crate::session::Session;

/// `speed` is times normal speed, and zero stops.
pub(crate) fn play(session: &mut Session, speed: i32) {
    session.control_transport(|transport, length| transport.play(speed, length));
}

pub(crate) fn toggle_playing(session: &mut Session) {
    play(session, i32::from(!session.is_playing()));
}

/// `direction` is one or minus one.
pub(crate) fn shuttle(session: &mut Session, direction: i32) {
    session.control_transport(|transport, length| transport.shuttle(direction, length));
}

pub(crate) fn toggle_loop(session: &mut Session) {
    session.control_transport(|transport, _| transport.loops ^= true);
}

pub(crate) fn loop_from_playhead(session: &mut Session) {
    loop_between(session, Some(session.playhead()), None);
}

pub(crate) fn loop_to_playhead(session: &mut Session) {
    loop_between(session, None, Some(session.playhead() + 1));
}

/// An end that is not given stays where it is, unless the other would pass it.
fn loop_between(session: &mut Session, start: Option<i64>, end: Option<i64>) {
    let length = session.length();
    let old = session.loop_range();
    let old = old.filter(|range| start.unwrap_or(range.start) < end.unwrap_or(range.end)).unwrap_or(0..length);
    session.set_loop_range(Some(start.unwrap_or(old.start)..end.unwrap_or(old.end)));
}

pub(crate) fn step(session: &mut Session, frames: i64) {
    session.step_to(session.playhead() + frames);
}

/// Goes to the start of this cut, or from there to the start of the one before.
pub(crate) fn go_to_previous_cut(session: &mut Session) {
    let starts = session.scene().timed_cuts().map(|(start, _)| start);
    let start = starts.take_while(|&start| start < session.playhead()).last();
    session.step_to(start.unwrap_or(0));
}

pub(crate) fn go_to_next_cut(session: &mut Session) {
    let start = session.scene().timed_cuts().map(|(start, _)| start).find(|&start| start > session.playhead());
    session.step_to(start.unwrap_or(i64::MAX));
}
