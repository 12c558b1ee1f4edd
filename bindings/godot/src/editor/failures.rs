//! Why a controller was not imported again, for the nodes that go on with its last good version.

use std::collections::BTreeMap;

use parking_lot::Mutex;

static BY_PATH: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// Notes how the last load of a file's own text went.
pub fn note(path: &str, failure: Option<String>) {
    match failure {
        Some(failure) => BY_PATH.lock().insert(path.to_owned(), failure),
        None => BY_PATH.lock().remove(path),
    };
}

pub fn of(path: &str) -> Option<String> {
    BY_PATH.lock().get(path).cloned()
}
