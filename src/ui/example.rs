//! The landing page's example, recorded by `scripts/record-example.sh`.

use super::intake::upload_of_bytes;
use crate::worker::protocol::Upload;

pub const FILES: &[(&str, &[u8])] = &[
    ("profile.perf", include_bytes!("../../static/example/profile.perf.gz")),
    ("coverage.info", include_bytes!("../../static/example/coverage.info.gz")),
    ("change.diff", include_bytes!("../../static/example/change.diff.gz")),
    ("sources", include_bytes!("../../static/example/sources.tar.gz")),
];

pub fn uploads() -> Vec<Upload> {
    FILES.iter().map(|(name, bytes)| upload_of_bytes(name, bytes)).collect()
}
