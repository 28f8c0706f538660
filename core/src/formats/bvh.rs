//! Biovision's motion capture files. Lengths stay in the file's own unit, which it does not state.

use glam::{Quat, Vec3};

use super::{FileError, ModelFile, ParseError, ParseResult, messages, plain_text};
use crate::base::Message;
use crate::base::message::common;
use crate::model::{Channel, Clip, Curve, Interpolation, Model, Node, Property, SourceFormat, Transform};

/// Past this a number is no length or angle, and sums of such numbers would overflow.
const LARGEST: f32 = 1e9;

#[derive(Clone, Copy)]
enum Column {
    Position(usize),
    Rotation(usize),
}

struct Reader<'a> {
    /// The lines that are not blank, with their numbers, last first.
    lines: Vec<(usize, &'a str)>,
    /// What is left of the line being read.
    rest: &'a str,
    number: usize,
}

pub(super) fn is_bvh(bytes: &[u8]) -> bool {
    plain_text::decode(&bytes[..bytes.len().min(256)]).trim_start().to_ascii_uppercase().starts_with("HIERARCHY")
}

pub(super) fn read(file: &ModelFile) -> Result<Model, FileError> {
    parse(&plain_text::decode(file.bytes)).map_err(|error| error.in_file(file.path))
}

fn parse(text: &str) -> ParseResult<Model> {
    let mut lines: Vec<(usize, &str)> = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect();
    lines.reverse();
    let mut reader = Reader { lines, rest: "", number: 1 };
    reader.expect("HIERARCHY")?;
    let (nodes, columns) = reader.hierarchy()?;
    let mut model = Model::of_nodes(SourceFormat::Plain("BVH"), nodes);

    reader.expect("Frames")?;
    let stated = reader.count()?;
    reader.expect("Frame")?;
    reader.expect("Time")?;
    let step = reader.number()?;
    if step <= 0.0 {
        return Err(reader.fault(messages::bvh_bad_frame_time()));
    }
    let rows = reader.rows(columns.iter().map(Vec::len).sum(), &mut model.warnings)?;
    if rows.len() != stated {
        model.warnings.push(messages::bvh_frame_count_differs(stated, rows.len()));
    }
    let mut channels = Vec::new();
    let mut first = 0;
    for (node, joint_columns) in columns.iter().enumerate().filter(|_| !rows.is_empty()) {
        let cells: Vec<&[f32]> = rows.iter().map(|row| &row[first..][..joint_columns.len()]).collect();
        channels.extend(joint_channels(node, &model.nodes[node], joint_columns, &cells, step));
        first += joint_columns.len();
    }
    let mut clip = Clip::new(String::new(), channels);
    clip.drop_calibration_frame();
    model.clips.push(clip);
    Ok(model)
}

fn joint_channels(index: usize, node: &Node, columns: &[Column], rows: &[&[f32]], step: f32) -> Vec<Channel> {
    let pose = |cells: &[f32], mut position: Vec3| {
        let mut rotation = Quat::IDENTITY;
        for (column, &value) in columns.iter().zip(cells) {
            match *column {
                Column::Position(axis) => position[axis] = value,
                Column::Rotation(axis) => rotation *= Quat::from_axis_angle(Vec3::AXES[axis], value.to_radians()),
            }
        }
        (position, rotation)
    };
    // Most programs write a position in place of the offset, and some write what to add to it.
    let offset = node.rest.translation;
    let (first_position, _) = pose(rows[0], Vec3::ZERO);
    let is_added = first_position.length() < 0.2 * offset.length();
    let (unset, base) = if is_added { (Vec3::ZERO, offset) } else { (offset, Vec3::ZERO) };
    let poses: Vec<(Vec3, Quat)> = rows.iter().map(|cells| pose(cells, unset)).collect();
    let channel = |property: Property, width: usize, values: Vec<f32>| {
        let times = (0..rows.len()).map(|frame| frame as f32 * step).collect();
        Channel { property, curve: Curve { interpolation: Interpolation::Linear, times, width, values } }
    };
    let mut channels = Vec::new();
    if columns.iter().any(|column| matches!(column, Column::Position(_))) {
        let values = poses.iter().flat_map(|(position, _)| (base + *position).to_array());
        channels.push(channel(Property::Translation(index), 3, values.collect()));
    }
    if columns.iter().any(|column| matches!(column, Column::Rotation(_))) {
        channels.push(channel(
            Property::Rotation(index),
            4,
            poses.iter().flat_map(|(_, rotation)| rotation.to_array()).collect(),
        ));
    }
    channels
}

fn to_number(word: &str) -> Result<f32, Message> {
    word.parse().ok().filter(|number: &f32| number.abs() <= LARGEST).ok_or_else(|| messages::not_a_number(word))
}

impl<'a> Reader<'a> {
    fn fault(&self, cause: Message) -> ParseError {
        ParseError::at(common::line(self.number), cause)
    }

    /// A brace is a word by itself, and a colon is none.
    fn word(&mut self) -> ParseResult<&'a str> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == ':';
        while self.rest.trim_start_matches(is_gap).is_empty() {
            (self.number, self.rest) = self.lines.pop().ok_or_else(|| self.fault(messages::bvh_ends_early()))?;
        }
        let text = self.rest.trim_start_matches(is_gap);
        let end = text.find(|letter| is_gap(letter) || "{}".contains(letter)).map_or(text.len(), |end| end.max(1));
        self.rest = &text[end..];
        Ok(&text[..end])
    }

    fn expect(&mut self, wanted: &str) -> ParseResult<()> {
        match self.word()? {
            word if word.eq_ignore_ascii_case(wanted) => Ok(()),
            word => Err(self.fault(messages::bvh_wrong_word(wanted, &format!("{word:.40}")))),
        }
    }

    fn number(&mut self) -> ParseResult<f32> {
        to_number(self.word()?).map_err(|cause| self.fault(cause))
    }

    fn count(&mut self) -> ParseResult<usize> {
        let word = self.word()?;
        word.parse().map_err(|_| self.fault(messages::bvh_not_a_whole_number(word)))
    }

    fn column(&mut self) -> ParseResult<Column> {
        let word = self.word()?;
        let lower = word.to_ascii_lowercase();
        match (["x", "y", "z"].iter().position(|axis| lower.starts_with(axis)), lower.get(1..)) {
            (Some(axis), Some("position")) => Ok(Column::Position(axis)),
            (Some(axis), Some("rotation")) => Ok(Column::Rotation(axis)),
            _ => Err(self.fault(messages::bvh_unknown_channel(word))),
        }
    }

    /// The joints and each one's columns, up to the word MOTION.
    fn hierarchy(&mut self) -> ParseResult<(Vec<Node>, Vec<Vec<Column>>)> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut columns: Vec<Vec<Column>> = Vec::new();
        // The joints whose braces have not closed yet.
        let mut open: Vec<usize> = Vec::new();
        loop {
            let word = self.word()?;
            match (word.to_ascii_uppercase().as_str(), open.last().copied()) {
                (keyword @ "ROOT", parent @ None) | (keyword @ ("JOINT" | "END"), parent @ Some(_)) => {
                    // A name runs to the end of its line, and may have spaces in it.
                    let (name, rest) = self.rest.split_at(self.rest.find('{').unwrap_or(self.rest.len()));
                    let tip = parent.filter(|_| keyword == "END").map(|parent| format!("{} end", nodes[parent].name));
                    self.rest = rest;
                    self.expect("{")?;
                    open.push(nodes.len());
                    let name = tip.unwrap_or_else(|| name.trim().into());
                    nodes.push(Node { name, source_index: nodes.len(), parent, rest: Transform::IDENTITY });
                    columns.push(Vec::new());
                }
                ("OFFSET", Some(node)) => {
                    nodes[node].rest.translation = Vec3::new(self.number()?, self.number()?, self.number()?)
                }
                ("CHANNELS", Some(node)) => {
                    columns[node] = (0..self.count()?).map(|_| self.column()).collect::<ParseResult<_>>()?
                }
                ("}", Some(_)) => _ = open.pop(),
                ("MOTION", None) if !nodes.is_empty() => return Ok((nodes, columns)),
                ("MOTION", Some(node)) => {
                    return Err(self.fault(messages::bvh_joint_unclosed(&nodes[node].name)));
                }
                _ => return Err(self.fault(messages::bvh_stray_word(&format!("{word:.40}")))),
            }
        }
    }

    /// A capture that was stopped may end in part of a row, which is dropped with a warning.
    fn rows(&mut self, width: usize, warnings: &mut Vec<Message>) -> ParseResult<Vec<Vec<f32>>> {
        let mut rows = Vec::with_capacity(self.lines.len());
        while let Some((number, line)) = self.lines.pop() {
            self.number = number;
            let row: Result<Vec<f32>, Message> = line.split_whitespace().map(to_number).collect();
            let found = line.split_whitespace().count();
            if found < width && self.lines.is_empty() && !rows.is_empty() {
                warnings.push(messages::bvh_last_frame_short(number));
            } else if found != width {
                return Err(self.fault(messages::bvh_wrong_frame_length(found, width)));
            } else {
                rows.push(row.map_err(|cause| self.fault(cause))?);
            }
        }
        Ok(rows)
    }
}
