//! A sound controller document loads, and a mistake in one is shown where it is written.

use kineo::Controller;

use crate::support::shared;

#[test]
fn the_shared_documents_load_with_no_warning() {
    for path in
        ["scenarios/platformer.toml", "scenarios/timelines.toml", "bench/humanoid/crowd.toml"]
    {
        let Some(path) = shared(path) else { return };
        assert_eq!(Controller::load(&path).unwrap().warnings(), [""; 0], "{}", path.display());
    }
}
