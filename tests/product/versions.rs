//! `build --versions`, as a teacher calls it.

use std::fs;
use std::io::Cursor;

use lopdf::Document;

use crate::project::Project;

const SUMS: &str = "title = 'Sums'\ntheme = 'plain'\n[track]\nsquares = 12\n[play]\ndice = '1d6'\n\
    [[square]]\nat = '1-4'\ntext = ['1 + 1', '2 + 2', '3 + 3', '4 + 4']\nanswer = ['2', '4', '6', '8']\n";

fn pdf(project: &Project) -> Vec<u8> {
    fs::read(project.path("out/sums/versions.pdf")).unwrap()
}

#[test]
fn it_writes_one_file_that_is_the_same_each_time_and_goes_when_it_is_outdated() {
    let project = Project::empty().with("sums.toml", SUMS).with("out/sums/versions.pdf", "mine");
    let (status, _, said) = project.run("build sums.toml --versions 2");
    assert!(status == 0 && said.lines().next().unwrap().ends_with(": versions.pdf"), "{said}");
    assert_eq!(fs::read(project.path("out/sums/versions.kept.pdf")).unwrap(), b"mine");
    let first = pdf(&project);
    assert_eq!(Document::load_mem(&first).unwrap().get_pages().len(), 6);
    assert_eq!(project.run("build sums.toml --versions 2 --format pdf").0, 0);
    assert!(pdf(&project) == first);

    let project = project.with("sums.toml", SUMS.replace("Sums", "Doubles"));
    assert!(project.run("build sums.toml --format md").2.contains("removed what was outdated: versions.pdf"));
}

#[test]
fn only_chooses_the_sheets_and_a_photo_is_stored_once() {
    let mut photo = Cursor::new(Vec::new());
    image::RgbImage::new(300, 300).write_to(&mut photo, image::ImageFormat::Jpeg).unwrap();
    let spec = format!("{SUMS}[[square]]\nat = 8\npicture = 'photo.jpg'\n");
    let project = Project::empty().with("sums.toml", spec).with("photo.jpg", photo.get_ref());
    assert_eq!(project.run("build sums.toml --versions 3 --only board").0, 0);
    let document = Document::load_mem(&pdf(&project)).unwrap();
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    let photos = streams.filter(|stream| stream.dict.has(b"BitsPerComponent")).count();
    assert_eq!((document.get_pages().len(), photos), (3, 1));
}

#[test]
fn flags_that_versions_cannot_follow_are_refused() {
    let project = Project::empty().with("sums.toml", SUMS);
    for (call, reason) in [
        ("build sums.toml --versions 2 --format pdf,png", "leave out --format"),
        ("build sums.toml --versions 2 --singles", "no single cards"),
        ("build sums.toml --versions 2 --only cards", "none of the sheets"),
        ("check sums.toml --versions 27", "2 to 26"),
    ] {
        let (status, _, said) = project.run(call);
        assert!(status == 2 && said.contains(reason), "{call}: {said}");
    }
    assert!(!project.path("out").exists());
}
