//! A program written against format 1's library. It must go on compiling and working.

use std::fs;

use boardwright::{Compilation, Diagnostic, Error, Format, Options, OutputFile, Severity, compile};
use serde_json::Value;

fn is_plain_data<T: Clone + std::fmt::Debug>() {}
fn is_error<T: std::error::Error + Clone + Send + Sync + 'static>() {}
fn is_ordered<T: Copy + Ord>() {}

#[test]
fn a_game_is_compiled_exported_and_written() -> Result<(), Error> {
    is_plain_data::<(Options, OutputFile, Diagnostic)>();
    is_error::<Error>();
    is_ordered::<(Format, Severity)>();
    let options = Options::new().theme("plain").language("nl").paper("a3").orientation("portrait");
    let options = options.bleed("3mm").margin("8mm").tile("a4").solution(true).dpi(40);
    let game: Compilation = compile("goose", &options)?;
    assert!(!game.has_errors());

    let formats = [Format::Pdf, Format::Svg, Format::Png, Format::Markdown, Format::Html];
    let files: Vec<OutputFile> = game.export(&formats)?;
    assert!(files[0].name() == "board.pdf" && files[0].bytes().starts_with(b"%PDF"));
    for name in ["board.svg", "board.png", "rules.md", "rules.html", "pieces.pdf", "kit.pdf"] {
        assert!(files.iter().any(|file| file.name() == name), "{name} is missing");
    }
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    assert!(game.write(out.to_str().unwrap(), &formats)? == files);
    for file in &files {
        assert!(fs::read(out.join(file.name())).unwrap() == file.bytes(), "{} differs on disk", file.name());
    }

    let json: [String; 2] = [game.analyze()?, game.inspect()?];
    let [odds, board] = json.map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert_eq!(odds["players"], 2);
    assert_eq!(board["goal"], "63");
    assert_eq!(board["page"]["width"], 297.0);
    Ok(())
}

#[test]
fn a_fault_is_a_diagnostic_and_a_wrong_call_is_an_error() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.toml"), "title = \"T\"\n[track]\nsquares = 30\ncolour = 1\n").unwrap();
    let game = compile(folder.path(), &Options::default())?;
    assert!(game.has_errors() && game.export(&[Format::Pdf]).is_err());

    let findings: &[Diagnostic] = game.diagnostics();
    let [finding] = findings else { panic!("not one finding: {findings:?}") };
    let [code, message, help]: [&str; 3] = [finding.code(), finding.message(), finding.help()];
    let (file, line, column): (String, usize, usize) = (finding.file(), finding.line(), finding.column());
    assert_eq!((code, line, column), ("unknown-key", 4, 1));
    assert!(file.ends_with("game.toml") && !help.is_empty());
    assert!(!message.is_empty() && finding.to_string().contains(message));
    assert!(matches!(finding.severity(), Severity::Error));
    assert_eq!([finding.severity().to_string(), Severity::Warning.to_string()], ["error", "warning"]);

    let wrong_call: Error = compile("no-such-game", &Options::new()).unwrap_err();
    assert!(wrong_call.to_string().contains("no-such-game"));
    Ok(())
}
