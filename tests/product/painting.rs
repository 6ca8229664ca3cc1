//! Scenes behind a range, illuminated initials, and pictures that lie in the sea.

use crate::project::{Project, color_in_square, draw_pdf, file, text};

const SCENES: &str = "[[theme.scene]]\nbehind = 'spring'\nsky = '#ccccff'\nland = '#00ff00'\n\
    [[theme.scene]]\nbehind = 'winter'\nsky = '#ccccff'\nland = '#ff0000'\n";

fn game(top: &str, rest: &str) -> Project {
    Project::new(&format!("title = 'Test'\n{top}\n[track]\nsquares = 24\n{rest}"))
}

fn board(project: &Project) -> String {
    text(&project.compile(), "board.svg")
}

fn range(at: &str, picture: &str) -> String {
    format!("[[square]]\nat = '{at}'\npicture = '{picture}'\n")
}

fn painted_squares(board: &str) -> Vec<usize> {
    (0..=24).filter(|number| board.contains(&format!("square-{number}-scene"))).collect()
}

/// Makes a drawing whose base is `#12345b`, and whose figure is `#12345a`.
fn on_base(kind: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="M4 0H20V20H4Z" fill="#12345a"/>
        <g data-base="{kind}"><path d="M0 18H24V24H0Z" fill="#12345b"/></g></svg>"##
    )
}

#[test]
fn only_the_bare_plain_squares_of_a_range_have_a_scene_on_any_layout() {
    let squares = range("2-7", "spring") + "[[square]]\nat = 4\nmiss = 1\n[[square]]\nat = 6\ntext = 'Rest'\n";
    for layout in ["spiral", "serpentine", "winding"] {
        let board = board(&game("", &format!("layout = '{layout}'\n{squares}")));
        assert_eq!(painted_squares(&board), [2, 3, 5, 7], "{layout}");
    }
}

#[test]
fn a_scene_needs_a_theme_with_one_and_colours_that_leave_the_number_legible() {
    let painted = |top: &str, rest: &str| painted_squares(&board(&game(top, rest))).len();
    assert_eq!(painted("", &range("2-7", "tree")), 6);
    assert_eq!(painted("", &range("2-7", "well")), 0);
    assert_eq!(painted("", &(range("2-7", "spring") + "color = 'navy'")), 0);
    for top in ["theme = 'plain'", "theme.scene = []", "theme.style.pictures = 'one-ink'"] {
        assert_eq!(painted(top, &range("2-7", "spring")), 0, "{top}");
    }
}

#[test]
fn one_land_blends_into_the_next() {
    let rest = format!("layout = 'serpentine'\n{}{}{SCENES}", range("1-10", "spring"), range("11-23", "winter"));
    let stand_ins = "[theme.pictures]\nspring = 'post.svg'\nwinter = 'post.svg'";
    let post = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 24'><path d='M0 0H2V24H0Z'/></svg>";
    let game = game("", &format!("{rest}{stand_ins}")).with("post.svg", post).compile();
    let page = draw_pdf(file(&game, "board.pdf"), 40.0);
    // The land is the first bright colour without blue on the way down from a square's middle.
    let land = |square| {
        let mut colors = (0..80).map(|down| color_in_square(&game, &page, square, (5.0, f64::from(down) / 2.0)));
        colors.find(|[red, green, blue]| *blue < 8 && u16::from(*red) + u16::from(*green) > 245).unwrap()
    };
    let reds = [2, 10, 11, 16].map(|square| land(square)[0]);
    assert!(reds.is_sorted_by(|a, b| a < b) && reds[0] < 20 && reds[3] > 235, "{reds:?}");
}

#[test]
fn a_picture_leaves_its_base_behind_only_in_a_scene_or_in_the_sea() {
    let has_base = |kind: &str, rest: &str| {
        let board = board(&game("", rest).with("it.svg", on_base(kind)));
        assert!(board.contains("#12345a"));
        board.contains("#12345b")
    };
    let scene = range("2-7", "it.svg") + "[[theme.scene]]\nbehind = 'it.svg'";
    assert_eq!([has_base("land", &scene), has_base("land", &range("2-7", "it.svg"))], [false, true]);
    let ornament = |place: &str| format!("[[ornament]]\npicture = 'it.svg'\nplace = '{place}-right'");
    assert_eq!([has_base("water", &ornament("bottom")), has_base("water", &ornament("top"))], [false, true]);
    assert!(has_base("land", &ornament("bottom")));
}

#[test]
fn a_fault_in_a_scene_is_reported_even_where_no_square_shows_it() {
    assert_eq!(game("", "[[theme.scene]]\nsprig = 'lost.svg'").codes(), ["missing-file"]);
    assert_eq!(game("", "[[theme.scene]]\nsky = 'skyish'").codes().len(), 1);
}

#[test]
fn a_title_is_illuminated_where_its_first_letter_can_stand_alone_and_stays_whole() {
    for (title, is_illuminated) in [
        ("Élan", true),
        ("¡Vamos!", true),
        ("Жар-птица", true),
        ("שלום", true),
        ("x", true),
        ("70 Years", false),
        ("سباق", false),
    ] {
        let game = Project::new(&format!("title = '{title}'\n[track]\nsquares = 12")).compile();
        for sheet in ["board.svg", "rules.svg"].map(|name| text(&game, name)) {
            assert_eq!(sheet.contains("id=\"initial\""), is_illuminated, "{title}");
            assert!(sheet.contains(title), "{title}");
        }
    }
}

#[test]
fn sprigs_grow_on_the_walls_and_hide_nothing_of_a_square() {
    // The sprig is a block, so that it would hide all that it lay over.
    let sprig =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 48 20'><path d='M0 0H48V20H0Z' fill='#f0f'/></svg>";
    let figure = on_base("land").replace("#12345a", "#0ff");
    let pixels = |sprig_key: &str| {
        let rest = format!("{}[[theme.scene]]\nbehind = 'it.svg'\n{sprig_key}", range("1-23", "it.svg"));
        let game = game("", &rest).with("it.svg", &figure).with("sprig.svg", sprig).compile();
        let page = draw_pdf(file(&game, "board.pdf"), 30.0);
        [[255, 0, 255], [0, 255, 255]].map(|color| page.pixels().filter(|pixel| pixel.0 == color).count())
    };
    let ([none, whole], [sprigs, beside_sprigs]) = (pixels(""), pixels("sprig = 'sprig.svg'"));
    assert!(none == 0 && sprigs > 300, "{sprigs}");
    assert!(beside_sprigs + 3 >= whole && whole > 3000, "{beside_sprigs} of {whole}");
}
