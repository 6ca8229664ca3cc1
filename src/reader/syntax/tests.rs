use super::*;
use crate::diagnostic::Location;

fn findings(text: &str) -> Vec<Diagnostic> {
    let mut findings = Findings::default();
    report(&Source::new(Location::CommandLine, text.to_owned()), &mut findings);
    findings.finish(&[])
}

/// Types the line of each hint in place of the line that its finding points at.
fn with_hints_applied(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for finding in findings(text) {
        lines[finding.line() - 1] = finding.help().split_once(": ").map_or(finding.help(), |(_, line)| line).to_owned();
    }
    lines.join("\n")
}

#[test]
fn a_hint_gives_the_line_that_was_meant() {
    let mut wrong = Vec::new();
    for (typed, meant) in [
        ("squares = 4O", "squares = 40"),
        ("squares = l2 # few", "squares = 12 # few"),
        ("squares = 040", "squares = 40"),
        ("squares = 1,000", "squares = 1000"),
        ("squares = 40;", "squares = 40"),
        ("squares = 40 // many", "squares = 40 # many"),
        ("squares: 40", "squares = 40"),
        ("squares 40", "squares = 40"),
        ("squares == 40", "squares = 40"),
        ("move = –3", "move = -3"),
        ("size = 0,5", "size = 0.5"),
        ("wait = True", "wait = true"),
        ("throw again = true", "throw_again = true"),
        ("title\u{a0}= \"Mine\"", "title = \"Mine\""),
        ("// a note", "# a note"),
        ("[track", "[track]"),
        ("track]", "[track]"),
        ("[track # the path", "[track] # the path"),
        ("[[square]", "[[square]]"),
        ("[square]]", "[[square]]"),
        ("title = \"Race # its name", "title = \"Race\" # its name"),
        ("title = \"Race # see C:\\old", "title = \"Race\" # see C:\\old"),
        ("title = \"Race # or \"Run\"", "title = \"Race\" # or \"Run\""),
        ("title = \"Room #5", "title = \"Room #5\""),
        ("title = Race\"", "title = \"Race\""),
        ("title = \"Race'", "title = \"Race\""),
        ("title = 'Race", "title = \"Race\""),
        ("title = 'Tom's race'", "title = \"Tom's race\""),
        ("title = Tom's race # its name", "title = \"Tom's race\" # its name"),
        ("title = \"The \"big\" race\"", "title = 'The \"big\" race'"),
        ("title = “Tom’s race” # its name", "title = \"Tom’s race\" # its name"),
        ("title = Run, goose, run", "title = \"Run, goose, run\""),
        ("dice = 2d6", "dice = \"2d6\""),
        ("color = #ff0000", "color = \"#ff0000\""),
        ("picture = 🎁", "picture = \"🎁\""),
        ("picture = art\\nest.svg", "picture = 'art\\nest.svg'"),
        ("picture = \"C:\\Users\\new\\cat.png\" # \"mine\"", "picture = 'C:\\Users\\new\\cat.png' # \"mine\""),
        ("picture = \"Tom's\\cat.png\"", "picture = \"Tom's\\\\cat.png\""),
        ("picture = { from = \"art\\cat.png\", fit = cover }", "picture = { from = 'art\\cat.png', fit = \"cover\" }"),
        ("picture = { from = \"cat.png\"", "picture = { from = \"cat.png\" }"),
        ("text = \"Yes \\ no\\nor maybe\"", "text = \"Yes \\\\ no\\nor maybe\""),
        ("text = \"\"\"\nYes \\or no\n\"\"\"", "text = \"\"\"\nYes \\\\or no\n\"\"\""),
        ("at = 5, 9", "at = [5, 9]"),
        ("at = 3-9", "at = \"3-9\""),
        ("at = [5 9]", "at = [5, 9]"),
        ("at = (5, 9)", "at = [5, 9]"),
        ("at = [5, 1O]", "at = [5, 10]"),
        ("at = [5, 9", "at = [5, 9]"),
        ("at = [5, 9 # geese\n\n[play]", "at = [5, 9] # geese\n\n[play]"),
        ("at = [\n5,\n9", "at = [\n5,\n9]"),
        ("needs = [a pen, paper]", "needs = [\"a pen\", \"paper\"]"),
        ("needs = [\n\"a pen\"\n\"paper\",\n]", "needs = [\n\"a pen\",\n\"paper\",\n]"),
        ("needs = [\n\"a pen\",\npaper,\n]", "needs = [\n\"a pen\",\n\"paper\",\n]"),
        ("[track\nsquares = 4O\nshape = oval", "[track]\nsquares = 40\nshape = \"oval\""),
    ] {
        for (ending, after) in [("\n", "\nlast = 1\n"), ("\r\n", "\nlast = 1\n"), ("\n", "\n"), ("\n", "")] {
            let fixed = with_hints_applied(&format!("first = 1\n{typed}{after}").replace('\n', ending));
            if fixed != format!("first = 1\n{meant}{}", after.trim_end()) || DeTable::parse(&fixed).is_err() {
                wrong.push(format!("{typed:?} + {after:?} gives {fixed:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_slip_that_no_single_line_corrects_gets_one_finding_with_advice() {
    for (typed, line, advice) in [
        ("intro = \"Once\nupon\na time\"\nlast = 1", 1, "several lines"),
        ("intro = \"\"\"Once\nupon\n[track]\n", 1, "never ends"),
        ("squares =\nlast = 1", 1, "put a value"),
        ("at = 3, go = 9", 1, "one `key = value` a line"),
        ("name = \"Well\" at = 3", 1, "one `key = value` a line"),
        ("[track] squares = 30", 1, "a line of its own"),
        ("[square]\n[square]", 2, "double brackets"),
        ("at = 3\nat = 4", 2, "each key once"),
        ("my first game", 1, "begins with #"),
    ] {
        let found = findings(typed);
        assert!(found.len() == 1 && found[0].line() == line && found[0].help().contains(advice), "{typed}: {found:#?}");
    }
}

#[test]
fn every_faulty_line_is_reported_even_after_the_last_try() {
    let text: String = (0..3 * MOST_TRIES).map(|index| format!("key{index} = word\n")).collect();
    assert_eq!(findings(&text).len(), 3 * MOST_TRIES);
}
