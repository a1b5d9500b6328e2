//! pprof's gzipped protobuf: <https://github.com/google/pprof/blob/main/proto/profile.proto>.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use prost::encoding::{WireType, encode_key, encode_varint};
use rustc_hash::FxHashMap;

use super::rounding::{FINE_TOTAL, Rounder};
use crate::analysis::call_tree::CallTree;
use crate::analysis::profile_index::ProfileIndex;
use crate::model::{Frame, RowId, StrId, Strings, Unit};

const FLUSH_BYTES: usize = 1 << 16;

/// A message under construction. Its fields are written as they come, so the samples need not be held.
#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    /// Each pair is a field's number and its value.
    fn of(numbers: &[(u32, u64)]) -> Self {
        let mut message = Self::default();
        for &(field, value) in numbers {
            encode_key(field, WireType::Varint, &mut message.0);
            encode_varint(value, &mut message.0);
        }
        message
    }

    fn put(&mut self, field: u32, bytes: &[u8]) {
        encode_key(field, WireType::LengthDelimited, &mut self.0);
        encode_varint(bytes.len() as u64, &mut self.0);
        self.0.extend_from_slice(bytes);
    }

    fn put_packed(&mut self, field: u32, values: &mut dyn Iterator<Item = u64>) {
        let mut packed = Vec::new();
        values.for_each(|value| encode_varint(value, &mut packed));
        self.put(field, &packed);
    }
}

/// Whether pprof's whole numbers are too coarse for these costs, so that a second column gives them in millionths.
pub fn needs_finer_column(tree: &CallTree) -> bool {
    tree.own.iter().map(|own| own.abs()).sum::<f64>() < FINE_TOTAL && tree.own.iter().any(|own| own.fract() != 0.0)
}

pub fn write(profile: &ProfileIndex, tree: &CallTree, remark: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let mut out = GzEncoder::new(out, Compression::new(3));
    let mut writer = Writer { profile, message: Message::default(), strings: Strings::default() };
    let has_finer_column = needs_finer_column(tree);
    writer.put_header(has_finer_column, remark);
    let locations = Locations::new(tree);
    let mut rounder = Rounder::default();
    for (node, &own) in tree.own.iter().enumerate().filter(|(_, own)| **own != 0.0) {
        let values = [rounder.round(own), (own * FINE_TOTAL).round()].map(|value| value as i64 as u64);
        let mut sample = Message::default();
        sample.put_packed(1, &mut locations.stack(node));
        sample.put_packed(2, &mut values.into_iter().take(1 + usize::from(has_finer_column)));
        writer.message.put(2, &sample.0);
        if writer.message.0.len() >= FLUSH_BYTES {
            out.write_all(&writer.message.0)?;
            writer.message.0.clear();
        }
    }
    writer.put_code(&locations);
    writer.strings.iter().for_each(|text| writer.message.put(6, text.as_bytes()));
    out.write_all(&writer.message.0)?;
    out.try_finish()
}

/// A location is a frame with all those that were inlined into it. Ids count from 1.
struct Locations {
    /// The innermost frame, and the location of the frames around it or 0.
    rows: Vec<(Frame, u32)>,
    /// By node: its location, and the node of the location that called it.
    of_node: Vec<(u32, u32)>,
}

impl Locations {
    fn new(tree: &CallTree) -> Self {
        let (mut rows, mut of_node) = (Vec::new(), vec![(0, 0)]);
        let mut ids: FxHashMap<(Frame, u32), u32> = FxHashMap::default();
        for node in tree.nodes() {
            let (frame, parent) = (tree.frame[node], tree.parent[node]);
            let (around, caller) = if frame.inlined { of_node[parent as usize] } else { (0, parent) };
            let id = *ids.entry((frame, around)).or_insert_with(|| {
                rows.push((frame, around));
                rows.len() as u32
            });
            of_node.push((id, caller));
        }
        Self { rows, of_node }
    }

    /// Leaf first.
    fn stack(&self, node: usize) -> impl Iterator<Item = u64> {
        let upwards = std::iter::successors(Some(self.of_node[node]), |at| Some(self.of_node[at.1 as usize]));
        upwards.map(|at| u64::from(at.0)).take_while(|&id| id != 0)
    }

    /// Innermost first.
    fn frames(&self, id: u32) -> impl Iterator<Item = Frame> {
        let row = |id: u32| Some(self.rows[id.checked_sub(1)? as usize]);
        std::iter::successors(row(id), move |inner| row(inner.1)).map(|row| row.0)
    }
}

struct Writer<'a> {
    profile: &'a ProfileIndex,
    message: Message,
    /// Like pprof's table, it starts with the empty text.
    strings: Strings,
}

impl Writer<'_> {
    fn text(&mut self, text: &str) -> u64 {
        self.strings.intern(text).0.into()
    }

    fn put_header(&mut self, has_finer_column: bool, remark: Option<&str>) {
        let metric = self.profile.metric();
        let unit = match metric.unit {
            Unit::Nanoseconds => "nanoseconds",
            Unit::Bytes => "bytes",
            Unit::Count | Unit::Samples | Unit::Events => "count",
        };
        let finer = has_finer_column.then(|| (format!("{}_millionths", metric.name), "count"));
        for (name, unit) in [(metric.name.clone(), unit)].into_iter().chain(finer) {
            let sample_type = Message::of(&[(1, self.text(&name)), (2, self.text(unit))]);
            self.message.put(1, &sample_type.0);
        }
        let mut fields = vec![(14, self.text(&metric.name))];
        fields.extend(remark.map(|remark| (13, self.text(remark))));
        self.message.0.extend(Message::of(&fields).0);
    }

    /// The locations, with the functions and modules that they name.
    fn put_code(&mut self, locations: &Locations) {
        let profile = self.profile;
        let mut mappings: FxHashMap<StrId, u64> = FxHashMap::default();
        let mut is_written = vec![false; profile.functions().len()];
        for (&(Frame { function, .. }, _), id) in locations.rows.iter().zip(1..) {
            if !std::mem::replace(&mut is_written[function.index()], true) {
                let fields = [
                    (1, u64::from(function.0) + 1),
                    (
                        2,
                        self.text(
                            Some(profile.name(function)).filter(|name| !name.is_empty()).unwrap_or("(anonymous)"),
                        ),
                    ),
                    (3, self.text(profile.symbol(function))),
                    (4, self.text(profile.path(function))),
                    (5, profile.function(function).line.into()),
                ];
                self.message.put(5, &Message::of(&fields).0);
            }
            let outermost = locations.frames(id).last().map_or(function, |frame| frame.function);
            let next = mappings.len() as u64 + 1;
            let mapping = *mappings.entry(profile.function(outermost).module).or_insert(next);
            if mapping == next {
                // The flags say that functions, files, lines and inlining are known, so pprof looks for no binary.
                let fields = [(1, mapping), (5, self.text(profile.module(outermost))), (7, 1), (8, 1), (9, 1), (10, 1)];
                self.message.put(3, &Message::of(&fields).0);
            }
            let mut location = Message::of(&[(1, id.into()), (2, mapping)]);
            for frame in locations.frames(id) {
                location.put(4, &Message::of(&[(1, u64::from(frame.function.0) + 1), (2, frame.line.into())]).0);
            }
            self.message.put(4, &location.0);
        }
    }
}
