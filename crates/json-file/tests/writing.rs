//! The ways in which writing a file could lose one.
#![cfg(unix)]

use std::{
    fs::{self, Permissions},
    io::Write,
    os::{
        fd::AsRawFd,
        unix::fs::{PermissionsExt, symlink},
    },
    path::Path,
};

use json_file::{Fault, WholeFile, check_outputs, write_new, write_whole};

fn write(path: &Path, text: &str) -> Result<(), json_file::Error> {
    write_whole(path, |file| file.write_all(text.as_bytes()))
}

#[test]
fn a_link_stays_and_its_file_keeps_its_mode() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link, outer] = ["file", "link", "outer"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    symlink(&link, &outer).unwrap();
    write(&outer, "made through a link to nothing").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    write(&outer, "new").unwrap();
    assert!(link.is_symlink() && outer.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn links_in_a_circle_are_refused_and_stay() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    symlink("link", &link).unwrap();
    assert!(write(&link, "new").unwrap_err().to_string().contains("circle"));
    assert!(link.is_symlink());
}

#[test]
#[cfg(target_os = "linux")]
fn an_unfinished_file_has_no_name_to_leave_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = WholeFile::create(&folder.path().join("out")).unwrap();
    file.write_all(&[0; 1 << 16]).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    file.commit().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_is_known_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    write(&at("input"), "work").unwrap();
    fs::create_dir(at("sub")).unwrap();
    fs::hard_link(at("input"), at("hard")).unwrap();
    symlink("input", at("soft")).unwrap();
    symlink("new", at("to-new")).unwrap();
    for name in ["input", "sub/../input", "hard", "soft"] {
        let error = check_outputs([&*at("input")], [&*at("other"), &*at(name)]).unwrap_err();
        assert!(matches!(error.fault, Fault::IsInput(_)), "{name}: {error}");
    }
    for name in ["new", "sub/../new", "to-new"] {
        let error = check_outputs([], [&*at("new"), &*at(name)]).unwrap_err();
        assert!(matches!(error.fault, Fault::WrittenTwice), "{name}: {error}");
    }
    check_outputs([&*at("input")], [&*at("new"), Path::new("/dev/null"), Path::new("/dev/null")]).unwrap();
    assert!(matches!(write_new(&at("soft"), |_| Ok(())).unwrap_err().fault, Fault::Exists));
}

#[test]
fn a_read_only_file_is_refused_and_stays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    write(&file, "old").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    assert!(write(&file, "new").unwrap_err().to_string().ends_with("cannot be written: it is read-only"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[test]
fn a_file_that_is_named_by_its_descriptor_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    write(&log, "first\n").unwrap();
    let open = fs::File::options().append(true).open(&log).unwrap();
    write(Path::new(&format!("/dev/fd/{}", open.as_raw_fd())), "second\n").unwrap();
    assert_eq!(fs::read_to_string(&log).unwrap(), "first\nsecond\n");
}
