//! What is written, and what is left whole.

use std::fs;
use std::process::Stdio;

use crate::project::{Project, TRACK};

fn contents(project: &Project, folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries =
        fs::read_dir(project.path(folder)).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file());
    let mut files: Vec<_> =
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn the_same_input_gives_the_same_bytes_anywhere() {
    let build = |settings: [(&str, &str); 3]| {
        let project = Project::empty();
        assert!(
            project
                .command("build gato --format pdf,svg,png,md,html --dpi 20")
                .envs(settings)
                .output()
                .unwrap()
                .status
                .success()
        );
        contents(&project, "out/gato")
    };
    let usual = build([("TZ", "UTC"), ("LC_ALL", "C"), ("RAYON_NUM_THREADS", "1")]);
    assert!(usual == build([("TZ", "Asia/Kathmandu"), ("LC_ALL", "tr_TR.UTF-8"), ("RAYON_NUM_THREADS", "5")]));
}

#[test]
fn a_failed_build_writes_nothing_and_leaves_the_last_one_whole() {
    let project = Project::empty().with("a.toml", TRACK);
    assert_eq!(project.run("build a.toml").0, 0);
    let before = contents(&project, "out/a");
    let project = project.with("a.toml", format!("{TRACK}[[square]]\nat = 99"));
    assert_eq!(project.run("build a.toml").0, 1);
    assert!(contents(&project, "out/a") == before);

    let project = project.with("a.toml", TRACK.replace("Test", "Other"));
    fs::create_dir(project.path("out/a/rules.md")).unwrap();
    let (status, _, error) = project.run("build a.toml --format pdf,svg,md");
    assert!(status == 2 && error.contains("cannot write") && contents(&project, "out/a") == before, "{error}");
}

#[test]
fn two_builds_at_once_both_succeed_and_leave_whole_files() {
    let project = Project::empty();
    project.run("build gato --out alone");
    let builds: Vec<_> = (0..3).map(|_| project.command("build gato").stderr(Stdio::null()).spawn().unwrap()).collect();
    assert!(builds.into_iter().all(|mut build| build.wait().unwrap().success()));
    assert!(contents(&project, "out/gato") == contents(&project, "alone/gato"));
}

#[test]
fn a_title_cannot_steer_the_output() {
    let project = Project::empty().with("a.toml", TRACK.replace("Test", "../../elsewhere"));
    assert_eq!(project.run("build a.toml --format md").0, 0);
    assert!(project.path("out/a/rules.md").is_file());
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Project::empty().command("inspect goose").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_rebuild_removes_our_outdated_files_and_no_others() {
    let long = format!("{TRACK}[[rule]]\ntext = \"{}\"", "Word after word. ".repeat(900));
    let project = Project::empty()
        .with("a.toml", long)
        .with("out/a/rules-9.svg", "mine")
        .with("out/a/.boardwright-killed.tmp", "");
    let names =
        |project: &Project| contents(project, "out/a").into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ");
    project.run("build a.toml --format svg --only rules --tile a4");
    project.run("build a.toml --format md --tile a4");
    assert_eq!(names(&project), ".boardwright kit.pdf rules-2.svg rules-3.svg rules-9.svg rules.md rules.svg");

    let project = project.with("a.toml", TRACK).with("out/a/rules-3.svg", "edited");
    assert!(
        project.run("build a.toml --format svg --only rules").2.contains("outdated: kit.pdf, rules-2.svg, rules.md")
    );
    assert_eq!(names(&project), ".boardwright rules-3.svg rules-9.svg rules.svg");
}
