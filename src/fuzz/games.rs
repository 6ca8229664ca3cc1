//! Whole games: none causes a panic, whatever passes the check builds, and no text leaves its place.

use kurbo::{Affine, Point, Shape};

use super::{AWKWARD, for_seeds, mangled, races};
use crate::compile::Product;
use crate::files::builtin;

use crate::geometry::Polygon;
use crate::random::Random;
use crate::scene::{Font, Item};
use crate::{Compilation, Format, Options, theme};

/// The middle of each side of each glyph's ink, with its line's text and the square that it is in.
fn ink<'a>(
    items: &'a [Item],
    transform: Affine,
    square: Option<&'a str>,
    visit: &mut impl FnMut(Point, &str, Option<&str>),
) {
    for item in items {
        match item {
            Item::Group(group) => {
                let own = group.id.as_deref().and_then(|id| id.strip_prefix("square-"));
                ink(&group.items, transform * group.transform, square.or(own), visit);
            }
            Item::Text(text) => {
                for (run, glyph) in text
                    .runs
                    .iter()
                    .flat_map(|run| [run.glyphs.first(), run.glyphs.last()].map(|glyph| Some((run, glyph?))))
                    .flatten()
                {
                    let bounds = run.font.outline(glyph.id).bounding_box().scale_from_origin(run.size / Font::EM)
                        + glyph.at.to_vec2();
                    let sides = Polygon::rectangle(bounds);
                    sides
                        .edges()
                        .filter(|_| bounds.area() > 0.0)
                        .for_each(|side| visit(transform * side.midpoint(), &text.content, square));
                }
            }
            _ => {}
        }
    }
}

/// Finds the floor that is drawn for the tower on a square, if it has one.
fn tower_floor(items: &[Item], square: &str) -> Option<Polygon> {
    items.iter().find_map(|item| {
        let Item::Group(group) = item else { return None };
        match (group.id.as_deref().and_then(|id| id.strip_prefix("tower-")), group.items.first()) {
            (Some(id), Some(Item::Shape(floor))) if id == square => Some(Polygon::of(&floor.path)),
            _ => tower_floor(&group.items, square),
        }
    })
}

/// What a run of games has reached, so that a test can tell that its checks had something to check.
#[derive(Debug, Default)]
pub struct Tally {
    pub tried: usize,
    pub laid_out: usize,
    /// Points of glyphs that were held against their page.
    points_on_pages: usize,
    /// Points of glyphs that were held against their square.
    points_in_squares: usize,
}

impl Tally {
    /// Asserts that at least this percentage of the games was laid out, and that their glyphs were visited.
    fn assert_reached_layout(&self, what: &str, percent: usize) {
        assert!(self.laid_out > 0 && 100 * self.laid_out >= percent * self.tried, "few {what} were laid out: {self:?}");
        assert!(self.points_on_pages >= 500 * self.laid_out, "few glyphs of {what} were checked: {self:?}");
        assert!(
            self.points_in_squares >= 100 * self.laid_out,
            "few glyphs in squares of {what} were checked: {self:?}"
        );
    }
}

fn assert_text_keeps_its_place(product: &Product, tally: &mut Tally) {
    let ids = crate::api::inspect::json(product)["squares"]
        .as_array()
        .unwrap()
        .iter()
        .map(|square| square["id"].as_str().unwrap().to_owned())
        .collect::<Vec<_>>();
    let outlines: std::collections::BTreeMap<_, _> =
        ids.iter().map(String::as_str).zip(&product.composition.squares).collect();

    for (sheet, page) in product
        .composition
        .sheets
        .iter()
        .flat_map(|sheet| sheet.pages.iter().map(move |page| (sheet.kind.name(), page)))
    {
        ink(&page.items, Affine::IDENTITY, None, &mut |point, text, square| {
            assert!(page.size.to_rect().inset(-5.5).contains(point), "`{text}` leaves the {sheet}");
            tally.points_on_pages += 1;
            if let Some(square) = square.filter(|_| sheet == "board") {
                // A castle's corner square reaches out into its tower.
                let is_inside = outlines[square].outline.clearance(point) > -0.05
                    || tower_floor(&page.items, square).is_some_and(|floor| floor.contains(point));
                assert!(is_inside, "`{text}` leaves square {square}");
                tally.points_in_squares += 1;
            }
        });
    }
}

fn try_game(spec: &str, theme: &str, tally: &mut Tally) {
    let folder = tempfile::tempdir().unwrap();
    let mut files = builtin::files_below("games");
    files.extend(builtin::files_below("themes").into_iter().filter(|(name, _)| theme.contains(name.as_str())));
    files.retain(|(name, _)| !name.ends_with(".toml"));
    files.extend([("game.toml".to_owned(), spec.as_bytes()), ("theme.toml".to_owned(), theme.as_bytes())]);
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    judge(&crate::compile(folder.path(), &Options::new().solution(true)).unwrap(), tally);
}

/// Checks a game's findings and, if it has no errors, checks its text and exports it.
pub fn judge(game: &Compilation, tally: &mut Tally) {
    let report = crate::cli::report::human::findings(game.diagnostics());
    assert!(game.diagnostics().iter().all(|finding| !finding.help().is_empty()), "{report}");
    tally.tried += 1;
    if let Ok(product) = game.product() {
        tally.laid_out += 1;
        assert_text_keeps_its_place(product, tally);
        assert!(!game.export(&[Format::Pdf, Format::Svg, Format::Markdown, Format::Html]).unwrap().is_empty());
    }
}

fn texts_in(folder: &str) -> Vec<&'static str> {
    builtin::stems(folder, ".toml")
        .iter()
        .map(|name| str::from_utf8(builtin::bytes(&format!("{folder}/{name}.toml")).unwrap()).unwrap())
        .collect()
}

/// Makes another value of the same kind, which the key is likely to accept: a colour, a number, or what
/// the same key has in another sample. Where there is none, it adds an awkward word to the text.
fn value_of_same_kind(key: &str, value: &str, pairs: &[(&str, &str)], random: &mut Random) -> String {
    let others: Vec<_> = pairs.iter().filter(|pair| pair.0 == key && pair.1 != value && pair.1 != "\"\"\"").collect();
    if value.starts_with("\"#") {
        format!("\"#{:06x}\"", random.below(1 << 24))
    } else if let Ok(number) = value.parse::<f64>() {
        [0.0, 1.0, number + 1.0, 2.0 * number][random.below(4)].to_string()
    } else if others.is_empty() {
        serde_json::json!(format!("{}{}", value.trim_matches('"'), AWKWARD[random.below(AWKWARD.len())])).to_string()
    } else {
        others[random.below(others.len())].1.to_owned()
    }
}

/// Changes one value of a sample. The result is mostly still TOML and often valid, so that the later stages are reached.
fn with_odd_value(samples: &[&str], random: &mut Random) -> String {
    let mut lines: Vec<_> = samples[random.below(samples.len())].lines().map(str::to_owned).collect();
    let pairs: Vec<_> =
        samples.iter().flat_map(|sample| sample.lines()).filter_map(|line| line.split_once(" = ")).collect();
    let keyed: Vec<_> =
        (0..lines.len()).filter(|&index| lines[index].contains(" = ") && !lines[index].ends_with("\"\"\"")).collect();
    let line = &mut lines[keyed[random.below(keyed.len())]];
    let (key, value) = line.split_once(" = ").unwrap();
    *line = match random.below(8) {
        0 => format!("{key} = {}", pairs[random.below(pairs.len())].1),
        1 => format!("{key} = {}", AWKWARD[23 + random.below(11)]),
        2 => format!("{key} = {}", serde_json::json!(mangled(&[value.trim_matches('"')], random))),
        3 => mangled(&[line], random),
        _ => format!("{key} = {}", value_of_same_kind(key, value, &pairs, random)),
    };
    lines.join("\n")
}

#[test]
fn mangled_specs_and_themes() {
    let (specs, themes) = (texts_in("games"), texts_in("themes"));
    let make = |random: &mut Random| match random.below(3) {
        0 => (
            format!("theme = 'theme.toml'\n{}", specs[random.below(specs.len())].replace("\ntheme = ", "\n# ")),
            with_odd_value(&themes, random),
        ),
        _ => (with_odd_value(&specs, random), String::new()),
    };
    let (mut of_specs, mut of_themes) = (Tally::default(), Tally::default());
    for_seeds(120, make, |(spec, theme)| {
        try_game(spec, theme, if theme.is_empty() { &mut of_specs } else { &mut of_themes });
    });
    of_specs.assert_reached_layout("mangled specs", 40);
    of_themes.assert_reached_layout("mangled themes", 40);
}

fn random_game(random: &mut Random) -> String {
    const WORDS: [&str; 12] =
        ["a", "the", "goose", "Wjy", "Ångström", "extraordinarily", "🐙", "שלום", "<b>&", "*x*", "1,5", "WWWWWW"];
    let words = |most: usize, random: &mut Random| {
        (0..=random.below(most)).map(|_| WORDS[random.below(WORDS.len())]).collect::<Vec<_>>().join(" ")
    };
    let pick = |choices: &[&'static str], random: &mut Random| choices[random.below(choices.len())];
    let mut spec = format!(
        "title = '{}'\ntheme = '{}'\nlanguage = '{}'\n{}[print]\npaper = '{}'\norientation = '{}'\n{}\n[play]\ndice = '{}'\n",
        words(6, random),
        pick(&theme::names(), random),
        pick(&crate::language::templates::languages(), random),
        pick(
            &["", "subtitle = 'One two three four'\ndedication = 'For you'\n", "center.arms = { field = 'or' }\n"],
            random
        ),
        pick(&["tabloid", "tabloid", "a4", "a5", "a2", "100x100mm", "2000x150mm", "900x900mm"], random),
        pick(&["landscape", "portrait"], random),
        pick(&["", "", "tile = 'a5'", "tile = 'legal'\nbleed = '3mm'", "margin = '10mm'"], random),
        pick(&["1d6", "2d6", "1d2", "3d20"], random),
    );
    if random.below(3) == 0 {
        let walls = pick(&["printed", "cards"], random);
        let [columns, rows] = [0; 2].map(|_| 2 + random.below(if walls == "cards" { 11 } else { 40 }));
        spec += &format!(
            "blindfold = {}\n[maze]\ncolumns = {columns}\nrows = {rows}\nwalls = '{walls}'\n{}\n",
            random.below(2) == 0,
            pick(&["", "[ghost]\nsteps = 9"], random)
        );
        for _ in 0..random.below(9) {
            let start = crate::maze::grid_id(random.below(columns) as u16, random.below(rows) as u16);
            spec += &format!("[[piece]]\nname = '{}'\nstart = '{start}'\n", words(4, random));
        }
        return spec;
    }
    let most = [20, 90, 400][random.below(3)];
    let squares = 10 + random.below(most);
    let layouts = [
        "",
        "shape = 'round'",
        "shape = 'square'",
        "shape = 'rounded'",
        "layout = 'serpentine'",
        "layout = 'serpentine'\ncolumns = 3",
    ];
    spec += &format!("start = {}\n[track]\nsquares = {squares}\n{}\n", random.below(2), pick(&layouts, random));
    for square in (2..squares).step_by(3 + squares / 12) {
        let go = format!("go = {}", (square + random.below(squares - 1)) % squares + 1);
        let effect = ["", "miss = 2", "throw_again = true", "repeat = 'onward'", &go, &go][random.below(6)];
        let key = pick(&["name", "name", "name", "name", "saying", "rule", "text", "caption"], random);
        let picture = pick(&["", "picture = 'goose'", "picture = { from = 'sun', fit = 'cover' }"], random);
        spec += &format!("[[square]]\nat = {square}\n{effect}\n{key} = '{}'\n{picture}\n", words(3, random));
    }
    spec
}

#[test]
fn random_games_on_any_paper() {
    let mut tally = Tally::default();
    for_seeds(50, random_game, |spec| try_game(spec, "", &mut tally));
    tally.assert_reached_layout("random games", 30);
}

#[test]
fn random_races_with_cards_branches_and_laps() {
    let mut tally = Tally::default();
    for_seeds(24, races::random_race, |spec| try_game(spec, "", &mut tally));
    tally.assert_reached_layout("races with cards", 40);
}

#[test]
fn mangled_races_with_cards_branches_and_laps() {
    let make = |random: &mut Random| {
        let samples = [0; 4].map(|_| races::random_race(random));
        with_odd_value(&samples.each_ref().map(String::as_str), random)
    };
    let mut tally = Tally::default();
    for_seeds(24, make, |spec| try_game(spec, "", &mut tally));
    tally.assert_reached_layout("mangled races with cards", 10);
}

#[test]
fn a_title_that_runs_from_the_right_stays_on_every_sheet() {
    let mut tally = Tally::default();
    try_game("title = 'שלום עולם'\n[track]\nsquares = 30\n[print]\ntile = 'a4'", "", &mut tally);
    tally.assert_reached_layout("games", 100);
}
