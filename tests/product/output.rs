//! What is written, and what is left whole.

use std::fs;
use std::process::Stdio;

use boardwright::{Format, MemoryFiles, Options, compile_from};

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
    let (_, _, said) = project.run("build a.toml --format svg --only rules");
    assert!(
        said.contains("outdated: kit.pdf, rules-2.svg, rules.md") && said.contains("a game: rules-3.svg"),
        "{said}"
    );
    assert_eq!(names(&project), ".boardwright rules-3.svg rules-9.svg rules.svg");
}

const DOT: &str = "<svg xmlns='http://www.w3.org/2000/svg'><circle cx='9' cy='9' r='9'/></svg>";

fn plain(title: &str) -> String {
    format!("theme = 'plain'\n{}", TRACK.replace("Test", title))
}

fn with_picture(path: &str) -> String {
    format!("{}[center]\npicture = '{path}'", plain("Test"))
}

fn read(project: &Project, name: &str) -> String {
    fs::read_to_string(project.path(name)).unwrap()
}

fn assert_refused(project: &Project, call: &str) {
    let before = contents(project, "party");
    let (status, _, said) = project.run(call);
    assert!(status == 2 && said.contains("reads it"), "{call}: {said}");
    assert!(contents(project, "party") == before, "{call}");
}

#[test]
fn a_file_that_the_game_reads_is_never_written_over() {
    let project = Project::empty().with("party/game.toml", with_picture("board.svg")).with("party/board.svg", DOT);
    for call in [
        "build party --out .",
        "build party --out new/../party/..",
        "analyze party --players 1 --plot ./party/board.svg",
    ] {
        assert_refused(&project, call);
    }
    let game = boardwright::compile(project.path("party"), &Options::new()).unwrap();
    assert!(game.write(project.path("party"), &[Format::Svg]).unwrap_err().to_string().contains("reads it"));
    assert_eq!(read(&project, "party/board.svg"), DOT);

    let project =
        Project::empty().with("party.toml", format!("templates = 'party'\n{TRACK}")).with("party/rules.md", "Mine");
    assert_refused(&project, "build party.toml --out . --format md");
}

#[cfg(unix)]
#[test]
fn links_do_not_hide_that_a_game_reads_a_file() {
    use std::os::unix::fs::symlink;
    let project = Project::empty().with("party/game.toml", with_picture("link.svg")).with("party/board.svg", DOT);
    symlink("board.svg", project.path("party/link.svg")).unwrap();
    symlink(".", project.path("here")).unwrap();
    assert_refused(&project, "build party --out .");
    assert_refused(&project, "build party --out here");

    // A link that is in the way is the user's, and so is the file that it leads to.
    let project = project.with("notes.md", "Mine");
    symlink("../notes.md", project.path("party/rules.md")).unwrap();
    assert_eq!(project.run("build party --out . --format md").0, 0);
    assert!(project.path("party/rules.kept.md").is_symlink() && read(&project, "notes.md") == "Mine");
}

#[test]
fn a_file_that_a_later_game_of_the_build_reads_is_not_written_over() {
    // There are more games than are read at a time, and the one that reads the file comes last.
    let mut project = Project::empty().with("party/game.toml", plain("Test")).with("party/board.svg", DOT);
    for index in 0..16 {
        project = project.with(&format!("more/{index}.toml"), "title = 'Unfinished'");
    }
    assert_refused(&project.with("last.toml", with_picture("party/board.svg")), "build party more last.toml --out .");
}

#[test]
fn an_outdated_file_that_a_game_has_come_to_read_is_not_removed() {
    let project = Project::empty().with("a.toml", plain("Test"));
    project.run("build a.toml --format svg --only pieces");
    let picture = read(&project, "out/a/pieces.svg");
    let project = project.with("a.toml", with_picture("out/a/pieces.svg"));
    let (status, _, said) = project.run("build a.toml --format md");
    assert!(status == 0 && said.contains("read by a game: pieces.svg"), "{said}");
    let project = project.with("a.toml", plain("Other"));
    project.run("build a.toml --format md");
    assert_eq!(read(&project, "out/a/pieces.svg"), picture);
}

#[test]
fn a_file_of_the_user_s_is_kept_under_a_name_that_is_never_used_again() {
    let project = Project::empty().with("a.toml", plain("Test")).with("out/a/rules.md", "House rules");
    assert!(project.run("build a.toml --format md").2.contains("rules.kept.md`"));
    let project = project.with("out/a/rules.md", "Edited");
    assert!(project.run("build a.toml --format md").2.contains("rules.kept-2.md`"));
    let project = project.with("a.toml", plain("Other"));
    assert!(!project.run("build a.toml --format md").2.contains("kept"));
    assert_eq!(
        ["kept", "kept-2"].map(|name| read(&project, &format!("out/a/rules.{name}.md"))),
        ["House rules", "Edited"]
    );
    assert!(read(&project, "out/a/rules.md").starts_with("# Other"));
}

#[test]
fn a_plot_replaces_only_an_unchanged_plot_and_outlives_a_build() {
    let project = Project::empty().with("a.toml", plain("Test")).with("out/a/odds.svg", "Mine");
    let plot = |project: &Project| project.run("analyze a.toml --players 1 --plot out/a/odds.svg").2;
    assert!(plot(&project).contains("odds.kept.svg`"));
    let project = project.with("a.toml", plain("Other"));
    project.run("build a.toml --format md");
    assert!(project.path("out/a/odds.svg").is_file() && !plot(&project).contains("kept"));
    assert_eq!(read(&project, "out/a/odds.kept.svg"), "Mine");
}

#[test]
fn the_library_keeps_the_user_s_files_and_says_which() {
    let project = Project::empty().with("rules.md", "Mine");
    let game =
        compile_from(&MemoryFiles::new().with("game.toml", plain("Test")), "game.toml", &Options::new()).unwrap();
    let (files, changes) = game.write_and_report(project.path(""), &[Format::Markdown]).unwrap();
    assert_eq!(files, game.export(&[Format::Markdown]).unwrap());
    assert_eq!(read(&project, &changes.kept[0].new_name), "Mine");
}

#[test]
fn a_folder_that_the_first_release_wrote_is_understood() {
    let manifest = "\
572aa964d55745626139bf1e4c440a3a 67aa885190322cc16b872d36be856c32 rules.html
7f7435c65fbe5fa61d92d1bb081d2889 67aa885190322cc16b872d36be856c32 rules.md
";
    let project = Project::empty()
        .with("a.toml", plain("Test"))
        .with("out/a/.boardwright", manifest)
        .with("out/a/rules.md", "# Old\n\nRun.\n")
        .with("out/a/rules.html", "Edited");
    let (_, _, said) = project.run("build a.toml --format md,html");
    assert!(!said.contains("rules.kept.md") && read(&project, "out/a/rules.kept.html") == "Edited", "{said}");
}

#[cfg(unix)]
#[test]
fn a_build_that_is_killed_is_noticed_by_the_next_check_and_build() {
    let project = Project::empty().with("a.toml", plain("Test"));
    project.run("build a.toml --out print");
    let before = read(&project, "print/a/board.svg");
    let project = project.with("a.toml", plain("Other"));
    // The system kills a process as soon as it writes past this limit on the size of a file.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "ulimit -c 0; ulimit -f 2; exec \"$0\" build a.toml --out print",
        env!("CARGO_BIN_EXE_boardwright"),
    ]);
    assert_eq!(limited.current_dir(project.path("")).output().unwrap().status.code(), None);
    assert_eq!(read(&project, "print/a/board.svg"), before);

    let says_so = |call: &str| project.run(&format!("{call} --out print")).2.contains("was interrupted");
    fs::write(project.path("a.toml"), "title = 'Faulty'").unwrap();
    assert!(says_so("build a.toml"));
    fs::write(project.path("a.toml"), plain("Other")).unwrap();
    assert_eq!(["check .", "build a.toml", "check ."].map(says_so), [true, true, false]);
}
