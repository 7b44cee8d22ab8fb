//! What names a build, and so its cache.

use std::fs;

#[path = "../../build.rs"]
#[expect(dead_code, reason = "cargo calls its `main`")]
mod build;

#[test]
fn a_change_to_the_lock_file_names_another_cache() {
    let project = tempfile::tempdir().unwrap();
    let (engine, lock) = (project.path().join("native/engine"), project.path().join("Cargo.lock"));
    fs::create_dir_all(&engine).unwrap();
    fs::write(&lock, "version = 1").unwrap();
    for source in build::SOURCES.iter().filter(|source| !engine.join(source).exists()) {
        fs::create_dir_all(engine.join(source)).unwrap();
    }
    let before = build::name(&engine).unwrap();
    assert_eq!(build::name(&engine).unwrap(), before);

    fs::write(&lock, "version = 2").unwrap();
    assert_ne!(build::name(&engine).unwrap(), before);
}
