//! What differs between Linux, macOS and Windows.

use crate::project::{Project, TRACK};

fn plain() -> String {
    format!("theme = 'plain'\n{TRACK}")
}

#[test]
fn the_files_that_a_system_leaves_in_a_folder_are_no_templates() {
    let project = Project::new(&format!("templates = 'mine'\n{}", plain()));
    let litter = ["mine/.DS_Store", "mine/._winning.md", "mine/Thumbs.db", "mine/Desktop.ini"];
    let project = litter.iter().fold(project, |project, name| project.with(name, b"\xd0\xcf\x11\xe0"));
    assert_eq!(project.codes(), [""; 0]);
}

#[test]
fn a_pattern_that_no_shell_has_expanded_gets_advice() {
    let (status, _, said) = Project::new(TRACK).run("check *.toml");
    assert!(status == 2 && said.contains("name the folder"), "{said}");
}

#[test]
fn a_file_is_named_with_forward_slashes_everywhere() {
    let project = Project::empty().with("games/año/a.toml", format!("{}[center]\npicture = 'art\\cat.svg'", plain()));
    let (_, report, _) = project.run("check games --report json");
    assert!(report.contains("\"games/año/a.toml\"") && report.contains("no `games/año/art/cat.svg`"), "{report}");
}

#[cfg(windows)]
mod windows {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    /// Opens a file as PDF readers do: others may read it, but not replace it.
    fn hold(project: &Project, name: &str) -> File {
        const SHARE_READ: u32 = 1;
        File::options().read(true).share_mode(SHARE_READ).open(project.path(name)).unwrap()
    }

    #[test]
    fn a_file_that_is_open_is_named_and_left_whole() {
        for (call, name) in
            [("build a.toml --format md", "out/a/rules.md"), ("analyze a.toml --players 1 --plot odds.svg", "odds.svg")]
        {
            let project = Project::empty().with("a.toml", plain());
            project.run(call);
            let (open, before) = (hold(&project, name), fs::read(project.path(name)).unwrap());
            let project = project.with("a.toml", plain().replace("Test", "Other"));
            let (status, _, said) = project.run(call);
            assert!(status == 2 && said.contains("cannot write") && said.contains("close"), "{said}");
            assert_eq!(fs::read(project.path(name)).unwrap(), before);
            drop(open);
            let (status, _, said) = project.run(call);
            assert!(status == 0 && !said.contains("kept"), "{said}");
        }
    }

    #[test]
    fn a_folder_that_powershell_has_completed_is_found() {
        let project = Project::empty().with("my game/game.toml", plain());
        assert!(project.command("check").arg(".\\my game\"").output().unwrap().status.success());
    }

    #[test]
    fn a_theme_cannot_reach_beyond_the_drives() {
        let project = Project::new(&format!("theme = 'mine.toml'\n{TRACK}"));
        let said = project.with("mine.toml", r"extends = '\\.\no-such-device\theme.toml'").said();
        assert!(said.contains("lies outside"), "{said}");
    }
}
