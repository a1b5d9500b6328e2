//! The landing page's example, recorded by `scripts/record-example.sh`.

use super::intake::upload_of_bytes;
use crate::worker::protocol::Upload;

pub const FILES: &[(&str, &[u8])] = &[
    ("profile.folded", include_bytes!("../../static/example/profile.folded.gz")),
    ("coverage.info", include_bytes!("../../static/example/coverage.info.gz")),
];

pub fn uploads() -> Vec<Upload> {
    FILES.iter().map(|(name, bytes)| upload_of_bytes(name, bytes)).collect()
}
