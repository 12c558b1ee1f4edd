//! A reload keeps its load's bounds and place, and cannot deadlock with the host's reader.

use std::{cell::RefCell, env, fs, process::Command};

use kineo::{
    Controller, ErrorKind, Result,
    import::{Bounds, ConfinedFiles, DiskFiles, Files, MemoryFiles},
};

use super::folder;

const SHORT: &str = "format = 1\nclips.a.duration = 1";
const LONG: &str = "format = 1\nclips.a.duration = 9";

#[test]
fn a_reload_stays_confined() {
    let root = folder("stays", &[("mod/a.toml", SHORT.as_bytes()), ("b.toml", LONG.as_bytes())]);
    let (path, inside) = (root.join("mod/a.toml"), root.join("mod"));
    let (disk, confined) = (DiskFiles::default(), DiskFiles::confined_to(&inside).unwrap());
    for files in [&confined as &dyn Files, &ConfinedFiles::new(&disk, inside.to_str().unwrap())] {
        fs::write(&path, SHORT).unwrap();
        let controller = Controller::load_from(path.to_str().unwrap(), files).unwrap();
        fs::write(&path, "extend = '../b.toml'").unwrap();
        assert!(controller.reload_if_changed(&disk).unwrap_err().message().contains("confined"));
        fs::write(&path, LONG).unwrap();
        assert_eq!(controller.reload_if_changed(&disk), Ok(true));
    }
}

#[test]
fn a_load_without_the_disk_never_gets_it() {
    struct Pack;
    impl Files for Pack {
        fn read(&self, _: &str) -> Result<Vec<u8>> {
            Ok(SHORT.into())
        }

        fn bounds(&self) -> Bounds {
            let mut bounds = Bounds::default();
            bounds.no_disk = true;
            bounds
        }
    }
    let path = folder("no disk", &[("a.toml", LONG.as_bytes())]).join("a.toml");
    let controller = Controller::load_from(path.to_str().unwrap(), &Pack).unwrap();
    assert_eq!(controller.reload_if_changed(&DiskFiles::default()), Ok(false));
    assert_eq!(controller.reload(&DiskFiles::default()).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(controller.clips()[0].duration, 1.0);
}

#[test]
fn a_path_means_what_it_did_when_it_was_loaded() {
    // The working folder is the whole process's, so the test takes a process of its own.
    if env::var_os("KINEO_ALONE").is_none() {
        let mut alone = Command::new(env::current_exe().unwrap());
        alone.args(["--exact", std::thread::current().name().unwrap()]).env("KINEO_ALONE", "1");
        let results = String::from_utf8(alone.output().unwrap().stdout).unwrap();
        return assert!(results.contains("1 passed"), "{results}");
    }
    let root = folder("moved", &[("a/a.toml", SHORT.as_bytes()), ("b/a.toml", LONG.as_bytes())]);
    env::set_current_dir(root.join("a")).unwrap();
    let controller = Controller::load("a.toml").unwrap();
    env::set_current_dir(root.join("b")).unwrap();
    assert_eq!(controller.reload_if_changed(&DiskFiles::default()), Ok(false));
    fs::write(root.join("a/a.toml"), LONG).unwrap();
    assert_eq!(controller.reload_if_changed(&DiskFiles::default()), Ok(true));
}

#[test]
fn the_hosts_reader_may_ask_for_a_reload() {
    struct Eager(Controller, RefCell<Vec<Result<()>>>);
    impl Files for Eager {
        fn read(&self, _: &str) -> Result<Vec<u8>> {
            let (controller, newer) = (&self.0, MemoryFiles::default().with("a", LONG));
            let elsewhere = std::thread::scope(|it| it.spawn(|| controller.reload(&newer)).join());
            self.1.borrow_mut().extend([controller.reload(self), elsewhere.unwrap()]);
            Ok(SHORT.into())
        }
    }
    let controller = Controller::load_from("a", &MemoryFiles::default().with("a", SHORT)).unwrap();
    let files = Eager(controller.clone(), RefCell::default());
    controller.reload(&files).unwrap();
    let kinds = Vec::from_iter(files.1.take().into_iter().map(|it| it.map_err(|it| it.kind())));
    assert_eq!(kinds, [Err(ErrorKind::InvalidState), Ok(())]);
    assert_eq!(controller.clips()[0].duration, 9.0, "the reload that began last stands");
}
