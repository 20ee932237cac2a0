//! dsda-doom's processor time for a frame, from Freedoom's first demo. It needs Debian's `dsda-doom` and `freedoom`.

use std::{fs, process::Command, time::Duration};

const WAD: &str = "/usr/share/games/doom/freedoom1.wad";

/// With drawing, less the same run without: that leaves out loading and the game's own logic.
pub fn frame_time([width, height]: [u16; 2]) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("demo.lmp"), first_demo(&fs::read(WAD).unwrap())).unwrap();
    let run = |flag: &str| {
        let line = format!(
            "TIMEFORMAT='cpu %U %S'; time /usr/games/dsda-doom -iwad {WAD} -geom {width}x{height}w -nosound {flag} -timedemo demo.lmp"
        );
        let mut command = Command::new("bash");
        command
            .args(["-c", &format!("exec 2>&1; {line}")])
            .current_dir(&folder)
            .env("HOME", folder.path())
            .env("LC_ALL", "C");
        let output =
            String::from_utf8(command.env("SDL_VIDEODRIVER", "dummy").output().unwrap().stdout).unwrap();
        let after = |word: &str| {
            output
                .rsplit(word)
                .next()
                .unwrap()
                .split_whitespace()
                .map_while(|it| it.parse::<f64>().ok())
                .sum::<f64>()
        };
        (after("Timed "), after("cpu "))
    };
    let ((frames, drawing), (_, blind)) = (run(""), run("-nodraw"));
    assert!(frames > 1000.0, "dsda-doom did not play its demo");
    Duration::from_secs_f64((drawing - blind) / frames)
}

/// A WAD ends with a directory, each entry of which is a position, a size and a name.
fn first_demo(wad: &[u8]) -> &[u8] {
    let number = |bytes: &[u8]| u32::from_le_bytes(*bytes.first_chunk().unwrap()) as usize;
    let entry = wad[number(&wad[8..])..].chunks(16).find(|entry| entry[8..].starts_with(b"DEMO1")).unwrap();
    &wad[number(entry)..][..number(&entry[4..])]
}
