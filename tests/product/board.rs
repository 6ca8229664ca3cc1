//! Where the squares lie, and what the files hold.

use boardwright::Options;
use serde_json::Value;

use crate::project::{Project, TRACK, file, inspect, sound, text};

fn point(value: &Value) -> (f64, f64) {
    (value[0].as_f64().unwrap(), value[1].as_f64().unwrap())
}

fn distance_to_edge((x, y): (f64, f64), (x0, y0): (f64, f64), (x1, y1): (f64, f64)) -> f64 {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
    ((x - x0 - along * dx).powi(2) + (y - y0 - along * dy).powi(2)).sqrt()
}

#[test]
fn in_every_theme_each_square_of_a_goose_board_holds_a_30_mm_disc_within_the_printable_area() {
    for theme in ["illuminated", "woodcut", "storybook", "plain"] {
        let board = inspect(&sound("gato", &Options::new().theme(theme)));
        assert_eq!(board["page"], serde_json::json!({ "width": 431.8, "height": 279.4 }));
        assert_eq!(board["squares"].as_array().unwrap().len(), 64);
        for square in board["squares"].as_array().unwrap() {
            let corners: Vec<_> = square["outline"].as_array().unwrap().iter().map(point).collect();
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let radius =
                edges.map(|(&from, &to)| distance_to_edge(point(&square["center"]), from, to)).fold(f64::MAX, f64::min);
            assert!(radius >= 15.0, "{theme}: square {} holds {} mm", square["id"], 2.0 * radius);
            assert!(corners.iter().all(|(x, y)| (6.35..425.45).contains(x) && (6.35..273.05).contains(y)));
        }
    }
}

#[test]
fn inspect_gives_names_neighbors_and_effects() {
    let board = inspect(&sound("gato", &Options::new()));
    let keys =
        |square: usize| ["id", "name", "neighbors", "effect"].map(|key| board["squares"][square][key].to_string());
    assert_eq!(keys(0), ["\"0\"", "null", "[\"1\"]", "null"]);
    assert_eq!(keys(42), ["\"42\"", "\"Labyrinth\"", "[\"41\",\"43\"]", "{\"go\":\"30\"}"]);
}

#[test]
fn a_number_in_the_spec_moves_the_board_and_the_rules_together() {
    let game = Project::new(&format!("{TRACK}[[square]]\nname = \"Ford\"\nat = 7\ngo = 19\n")).compile();
    let (board, rules) = (text(&game, "board.svg"), text(&game, "rules.md"));
    assert!(board.contains("<title>Square 7: Ford · to 19</title>"));
    assert!(rules.contains("| **Ford** | 7 | Go on to square 19. |"), "{rules}");
}

#[test]
fn squares_of_one_name_all_print_it_or_none_does() {
    let printed = |layout: &str| {
        let cats = "name = \"Cat\"\npicture = \"cat\"\nat = [5, 7, 14, 16, 23, 25, 32, 34]\nrepeat = \"onward\"";
        let spec = format!("title = \"Test\"\n[track]\nsquares = 63\nlayout = \"{layout}\"\n[[square]]\n{cats}");
        text(&Project::new(&spec).compile(), "board.svg").matches("aria-label=\"Cat\"").count()
    };
    // The name has room in an upright square, but not in one that leans.
    assert_eq!([printed("serpentine"), printed("spiral")], [8, 0]);
}

#[test]
fn the_svg_has_physical_units_named_squares_and_no_need_of_a_font() {
    let svg = text(&sound("goose", &Options::new()), "board.svg");
    let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let root = document.root_element();
    assert_eq!([root.attribute("width"), root.attribute("height")], [Some("431.8mm"), Some("279.4mm")]);
    let ids: Vec<_> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    assert_eq!(ids.iter().collect::<std::collections::BTreeSet<_>>().len(), ids.len());
    assert!((0..=63).all(|square| ids.contains(&format!("square-{square}").as_str())));
    assert!(document.descendants().any(|node| node.attribute("aria-label") == Some("The Game of the Goose")));
    assert!(!document.descendants().any(|node| node.has_tag_name("text")));
}

#[test]
fn the_pdf_is_tabloid_and_its_text_can_be_searched() {
    let pdf = lopdf::Document::load_mem(&file(&sound("goose", &Options::new().theme("plain")), "board.pdf")).unwrap();
    let media =
        pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
    assert_eq!(media.iter().map(|side| side.as_float().unwrap()).collect::<Vec<_>>(), [0.0, 0.0, 1224.0, 792.0]);
    let words = pdf.extract_text(&[1]).unwrap().replace([' ', '\n'], "");
    assert!(words.contains("TheGameoftheGoose") && words.contains("missaturn"), "{words}");
}

#[test]
fn the_user_s_text_overflows_where_a_generated_one_gives_way() {
    let crowded = "title = \"Test\"\nallow = [\"small-square\"]\n[track]\nsquares = 900\n[[square]]\nname = \"Bridge\"\npicture = \"bridge\"\nat = 6\ngo = 12\n";
    assert_eq!(Project::new(crowded).codes(), [""; 0]);
    assert_eq!(
        Project::new(&format!("{crowded}caption = \"over the bridge and far away\"")).findings(),
        ["game.toml:10:11 text-overflow"]
    );
    let long = "word ".repeat(900);
    assert_eq!(
        Project::new(&format!("{TRACK}[center]\ntext = \"{long}\"")).findings(),
        ["game.toml:5:8 text-overflow"]
    );
    assert_eq!(
        Project::new(&format!("{TRACK}[[square]]\nat = 3\ntext = \"{long}\"")).findings(),
        ["game.toml:6:8 text-overflow"]
    );
}

#[test]
fn a_centerpiece_is_shown_even_if_the_goal_has_a_picture() {
    let spec =
        format!("{TRACK}[[square]]\nat = 30\npicture = \"well\"\n[center]\npicture = \"ghost\"\narms = \"knight\"\n");
    let svg = text(&Project::new(&spec).compile(), "board.svg");
    assert!(["-well\"", "-ghost\"", "-knight\""].iter().all(|name| svg.contains(name)));
}

#[test]
fn a_tall_picture_leaves_room_for_its_caption() {
    let project = Project::empty();
    project.run("new .");
    assert!(text(&project.compile(), "board.svg").contains("aria-label=\"miss a turn\""));
}
