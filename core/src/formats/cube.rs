//! `.cube` look-up tables, in Adobe's dialect and in Resolve's.

use glam::Vec3;

use super::{ParseError, ParseResult, messages};
use crate::base::Message;
use crate::base::message::common;
use crate::model::{Lut, LutTable};

const MOST_CURVE_STEPS: usize = 65_536;
const MOST_CUBE_STEPS: usize = 129;
/// Past this a value cannot be a colour, and sums of such values would overflow on the GPU.
const LARGEST: f32 = 1e30;
const VIDEO_BLACK: f32 = 64.0 / 1023.0;
const VIDEO_WHITE: f32 = 940.0 / 1023.0;

#[derive(Default)]
struct Header {
    /// The steps of the curves, and of the cube.
    sizes: [Option<usize>; 2],
    ranges: [Option<[Vec3; 2]>; 2],
    domain: [Option<Vec3>; 2],
    /// Whether the input, and the output, have black and white at video's levels.
    video_range: [bool; 2],
}

pub(super) fn parse(text: &str) -> ParseResult<Lut> {
    let mut header = Header::default();
    let mut rows = Vec::new();
    let mut last_line = 0;
    for (number, line) in (1..).zip(text.lines()) {
        let at = |cause: Message| ParseError::at(common::line(number), cause);
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace().peekable();
        let Some(first) = words.peek().map(|word| word.to_ascii_uppercase()) else { continue };
        if first.starts_with(|letter: char| letter.is_ascii_alphabetic()) && first.parse::<f32>().is_err() {
            header.read(&first, words.skip(1), rows.is_empty()).map_err(at)?;
        } else if header.sizes == [None; 2] {
            return Err(at(messages::cube_size_after_numbers()));
        } else {
            rows.push(Vec3::from(numbers::<3>(words).map_err(at)?));
            last_line = number;
        }
    }
    header.tables(rows, last_line)
}

fn numbers<'a, const N: usize>(words: impl Iterator<Item = &'a str>) -> Result<[f32; N], Message> {
    let number = |word: &str| {
        word.parse().ok().filter(|number: &f32| number.abs() <= LARGEST).ok_or_else(|| {
            if word.contains(',') { messages::cube_decimal_comma(word) } else { messages::cube_bad_number(word) }
        })
    };
    let numbers: Vec<f32> = words.map(number).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|numbers: Vec<f32>| messages::cube_wrong_row_length(numbers.len(), N))
}

impl Header {
    fn read<'a>(
        &mut self,
        keyword: &str,
        words: impl Iterator<Item = &'a str>,
        before_rows: bool,
    ) -> Result<(), Message> {
        if !before_rows {
            return Err(messages::cube_keyword_among_rows(keyword));
        }
        let table = usize::from(keyword.starts_with("LUT_3D"));
        match keyword {
            "LUT_1D_SIZE" | "LUT_3D_SIZE" => {
                let [size] = numbers(words)?;
                let most = [MOST_CURVE_STEPS, MOST_CUBE_STEPS][table];
                if size.fract() != 0.0 || !(2.0..=most as f32).contains(&size) {
                    return Err(messages::cube_bad_size(keyword, size, most));
                }
                self.sizes[table] = Some(size as usize);
            }
            "LUT_1D_INPUT_RANGE" | "LUT_3D_INPUT_RANGE" => {
                self.ranges[table] = Some(numbers::<2>(words)?.map(Vec3::splat))
            }
            "DOMAIN_MIN" | "DOMAIN_MAX" => {
                self.domain[usize::from(keyword == "DOMAIN_MAX")] = Some(numbers::<3>(words)?.into())
            }
            "LUT_IN_VIDEO_RANGE" | "LUT_OUT_VIDEO_RANGE" => {
                self.video_range[usize::from(keyword.contains("OUT"))] = true
            }
            _ if keyword.starts_with("TITLE") => {}
            // An unknown keyword may change what the rows mean.
            _ => return Err(messages::cube_unknown_keyword(keyword)),
        }
        Ok(())
    }

    fn tables(&self, mut rows: Vec<Vec3>, last_line: usize) -> ParseResult<Lut> {
        let curve_rows = self.sizes[0].unwrap_or(0);
        let cube_rows = self.sizes[1].map_or(0, |size| size.pow(3));
        let stated = self
            .sizes
            .iter()
            .zip(["LUT_1D_SIZE", "LUT_3D_SIZE"])
            .filter_map(|(size, keyword)| Some(format!("{keyword} {}", (*size)?)));
        let stated = stated.collect::<Vec<_>>().join(" with ");
        if stated.is_empty() {
            return Err(ParseError::new(messages::cube_no_size()));
        }
        if rows.len() != curve_rows + cube_rows {
            let cause = messages::cube_wrong_row_count(&stated, curve_rows + cube_rows, rows.len());
            return Err(if last_line > 0 {
                ParseError::at(common::line(last_line), cause)
            } else {
                ParseError::new(cause)
            });
        }
        let largest = rows.iter().map(|row| row.max_element()).fold(0.0, f32::max);
        if largest >= 128.0 && rows.iter().all(|row| row.fract() == Vec3::ZERO) {
            let cause = messages::cube_whole_numbers(largest);
            return Err(ParseError::new(cause));
        }
        let from_video = |level: Vec3| (level - VIDEO_BLACK) / (VIDEO_WHITE - VIDEO_BLACK);
        if self.video_range[1] {
            let last_table = if cube_rows > 0 { curve_rows } else { 0 };
            for row in rows[last_table..].iter_mut() {
                *row = from_video(*row);
            }
        }
        let cube = rows.split_off(curve_rows);
        // DOMAIN describes the file's input, and so its first table.
        let mut shared = Some([self.domain[0].unwrap_or(Vec3::ZERO), self.domain[1].unwrap_or(Vec3::ONE)]);
        let mut table = |index: usize, rows: Vec<Vec3>| -> ParseResult<Option<LutTable>> {
            let Some(size) = self.sizes[index] else { return Ok(None) };
            let is_video = self.video_range[0] && shared.is_some();
            let domain = self.ranges[index].or(shared.take()).unwrap_or([Vec3::ZERO, Vec3::ONE]);
            let domain = if is_video { domain.map(from_video) } else { domain };
            if (domain[1] - domain[0]).min_element() < 1e-6 {
                return Err(ParseError::at(
                    messages::cube_header(),
                    messages::cube_bad_domain(&domain[0].to_string(), &domain[1].to_string()),
                ));
            }
            Ok(Some(LutTable { size, domain, rows }))
        };
        Ok(Lut { curves: table(0, rows)?, cube: table(1, cube)? })
    }
}
