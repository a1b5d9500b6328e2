//! The names that files give to units.

use crate::model::Unit;

/// Our unit, and how many of it make one of the file's. What is neither time nor memory is counted.
pub fn unit_named(name: &str) -> (Unit, f64) {
    match name.to_ascii_lowercase().as_str() {
        "nanoseconds" | "nanosecond" | "ns" => (Unit::Nanoseconds, 1.0),
        "microseconds" | "microsecond" | "us" | "µs" => (Unit::Nanoseconds, 1e3),
        "milliseconds" | "millisecond" | "ms" => (Unit::Nanoseconds, 1e6),
        "seconds" | "second" | "sec" | "s" => (Unit::Nanoseconds, 1e9),
        "bytes" | "byte" | "b" => (Unit::Bytes, 1.0),
        "kilobytes" | "kilobyte" | "kb" => (Unit::Bytes, 1024.0),
        "megabytes" | "megabyte" | "mb" => (Unit::Bytes, 1024.0 * 1024.0),
        "samples" | "none" => (Unit::Samples, 1.0),
        "events" => (Unit::Events, 1.0),
        _ => (Unit::Count, 1.0),
    }
}
