//! Numbers as people read them.

use serde::{Deserialize, Serialize};

use crate::model::{Ratio, Unit};

/// `1234567` as `1,234,567`.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// Whole numbers from 100 up, and two significant decimals for what is smaller.
pub fn amount(value: f64) -> String {
    let size = value.abs();
    // Block frequencies saturate at about this size.
    let text = if size >= 1e199 {
        "\u{2265}1e199".to_owned()
    } else if size >= 1e19 {
        format!("{size:.2e}")
    } else if size >= 100.0 || size.fract() == 0.0 {
        grouped(size.round() as u64)
    } else if size < 0.005 {
        format!("{size:.1e}")
    } else {
        let decimals = if size < 10.0 { 2 } else { 1 };
        format!("{size:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    if value < 0.0 { format!("\u{2212}{text}") } else { text }
}

/// A share of 1 as a percentage. Something is never shown as 0.0%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.05 => "<0.1%".to_owned(),
        negative if negative < 0.0 => format!("\u{2212}{:.1}%", -negative),
        value => format!("{:.1}%", value.abs()),
    }
}

/// The percentage as genhtml rounds it: one decimal, ties to even, and 0 or 100 only if exact.
pub fn coverage_rate(ratio: Ratio) -> Option<f64> {
    let exact = ratio.recorded().map(|ratio| ratio.hit as f64 * 100.0 / ratio.found as f64)?;
    let rounded: f64 = format!("{exact:.1}").parse().unwrap_or(exact);
    let (floor, ceiling) = (if ratio.hit > 0 { 0.1 } else { 0.0 }, if ratio.hit < ratio.found { 99.9 } else { 100.0 });
    Some(rounded.clamp(floor, ceiling))
}

/// `78.2%`, or a dash where there is no data.
pub fn coverage_percent(ratio: Ratio) -> String {
    coverage_rate(ratio).map_or_else(|| "\u{2013}".to_owned(), |rate| format!("{rate:.1}%"))
}

/// `351/449`.
pub fn fraction(ratio: Ratio) -> String {
    format!("{}/{}", grouped(ratio.hit), grouped(ratio.found))
}

/// Writes the costs of one profile, with one unit of time throughout so that a column can be compared by eye.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub unit: Unit,
    /// The denominator of every percentage.
    pub whole: f64,
}

impl Scale {
    pub fn cost(self, value: f64) -> String {
        let (divisor, suffix) = match self.unit {
            Unit::Nanoseconds if self.whole >= 1e12 => (1e9, " s"),
            Unit::Nanoseconds if self.whole >= 1e7 => (1e6, " ms"),
            Unit::Nanoseconds => (1e3, " µs"),
            Unit::Bytes => [(1e9, " GB"), (1e6, " MB"), (1e3, " kB")]
                .into_iter()
                .find(|&(divisor, _)| value.abs() >= divisor)
                .unwrap_or((1.0, " B")),
            Unit::Count | Unit::Samples | Unit::Events => (1.0, ""),
        };
        let value = value / divisor;
        if value > 0.0 && value < 0.005 { format!("<0.01{suffix}") } else { amount(value) + suffix }
    }

    /// Like [`Self::cost`], but plain counts name what they count.
    pub fn cost_with_unit(self, value: f64) -> String {
        let noun = match self.unit {
            Unit::Samples => " samples",
            Unit::Events => " events",
            _ => "",
        };
        self.cost(value) + noun
    }

    pub fn share(self, value: f64) -> f64 {
        if self.whole == 0.0 { 0.0 } else { value / self.whole }
    }

    pub fn percent(self, value: f64) -> String {
        percent(self.share(value))
    }
}

/// A file's size: `1.2 MB`.
pub fn bytes(count: u64) -> String {
    Scale { unit: Unit::Bytes, whole: 0.0 }.cost(count as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_round_as_in_genhtml() {
        let rate = |hit, found| coverage_percent(Ratio { hit, found });
        assert_eq!([rate(1, 16), rate(3, 16), rate(351, 449)], ["6.2%", "18.8%", "78.2%"]);
        assert_eq!([rate(1, 100_000), rate(99_999, 100_000)], ["0.1%", "99.9%"]);
        assert_eq!([rate(0, 5), rate(5, 5), rate(0, 0)], ["0.0%", "100.0%", "\u{2013}"]);
    }

    #[test]
    fn one_profile_keeps_one_unit_of_time() {
        let scale = Scale { unit: Unit::Nanoseconds, whole: 46_030e6 };
        assert_eq!(
            [46_030e6, 2_196e6, 0.25e6, 0.0].map(|ns| scale.cost(ns)),
            ["46,030 ms", "2,196 ms", "0.25 ms", "0 ms"]
        );
        assert_eq!([scale.percent(2_196e6), scale.percent(1.0)], ["4.8%", "<0.1%"]);
    }
}
