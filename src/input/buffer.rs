//! A buffered reader that can look ahead, and whose buffer grows with the file.

use std::io::{self, BufRead, Read};

use crate::formats::HEAD_BYTES;

/// In a browser each read has a fixed cost, which pieces of this size make negligible.
const LARGEST_READ: usize = 2 << 20;

pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
    /// `bytes[start..end]` is unread.
    start: usize,
    end: usize,
    /// A terminal waits for more if it is read again after its end.
    ended: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self { source: Box::new(source), bytes: vec![0; HEAD_BYTES], start: 0, end: 0, ended: false }
    }

    /// The next [`HEAD_BYTES`], or all that is left. They stay unread.
    pub fn head(&mut self) -> io::Result<&[u8]> {
        while self.end - self.start < HEAD_BYTES && !self.ended {
            self.read_more()?;
        }
        Ok(&self.bytes[self.start..self.end.min(self.start + HEAD_BYTES)])
    }

    fn read_more(&mut self) -> io::Result<()> {
        let was_full = self.end == self.bytes.len();
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if was_full {
            self.bytes.resize(LARGEST_READ.min(8 * self.bytes.len()), 0);
        }
        self.end += read_once(&mut self.source, &mut self.bytes[self.end..], &mut self.ended)?;
        Ok(())
    }
}

fn read_once(source: &mut dyn Read, into: &mut [u8], ended: &mut bool) -> io::Result<usize> {
    while !*ended {
        match source.read(into) {
            Ok(0) => *ended = true,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
    Ok(0)
}

impl BufRead for Buffer<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end && !self.ended {
            self.read_more()?;
        }
        Ok(&self.bytes[self.start..self.end])
    }

    fn consume(&mut self, amount: usize) {
        self.start = self.end.min(self.start + amount);
    }
}

impl Read for Buffer<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.start == self.end && into.len() > self.bytes.len() {
            return read_once(&mut self.source, into, &mut self.ended);
        }
        let amount = self.fill_buf()?.read(into)?;
        self.consume(amount);
        Ok(amount)
    }
}
