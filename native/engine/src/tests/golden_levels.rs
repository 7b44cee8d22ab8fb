use std::path::{Path, PathBuf};

use crate::features::golden;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test/golden")
}

#[test]
fn every_level_passes() {
    let mut reports = golden::run(&folder(), None).unwrap();
    reports.retain(|report| !report.passed);
    assert!(reports.is_empty(), "{reports:#?}");
}
