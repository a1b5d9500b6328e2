//! What the commands that print answers share.

use std::io::{self, Write};

use serde::Serialize;

use crate::display::text::is_hostile;

/// Without `--limit`.
pub const TABLE_ROWS: usize = 30;

pub fn print_json(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Defused(out), value)?;
    writeln!(out)
}

/// JSON must escape only the first 32 control characters. A terminal obeys others too, so this escapes those.
struct Defused<'a>(&'a mut dyn Write);

impl Write for Defused<'_> {
    /// serde_json never splits a character, and only its strings hold anything but ASCII.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte < 0x7f) {
            return self.0.write(bytes);
        }
        for letter in String::from_utf8_lossy(bytes).chars() {
            if is_hostile(letter) {
                write!(self.0, "\\u{:04x}", u32::from(letter))?
            } else {
                write!(self.0, "{letter}")?
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
