//! The landing page's example, recorded by `scripts/record-example.sh`.

use super::intake::upload_of_bytes;
use crate::worker::protocol::Upload;

pub fn uploads() -> Vec<Upload> {
    vec![
        upload_of_bytes("profile.folded", include_bytes!("../../static/example/profile.folded.gz")),
        upload_of_bytes("coverage.info", include_bytes!("../../static/example/coverage.info.gz")),
    ]
}
