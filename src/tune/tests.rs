use super::*;
use crate::compile::Settings;
use crate::diagnostic::Location;
use crate::files::MemoryFiles;
use crate::proof::tests::{random_spec, times, with_every_rule};

/// Calls `look` with the game, unless it has errors.
fn with_game<T>(spec: &str, look: impl FnOnce(&Original<'_>) -> T) -> Option<T> {
    let files = MemoryFiles::new().with("game.toml", format!("theme = 'plain'\n{spec}"));
    let files = files.with("rows.csv", "at,go\n12,3\n");
    let settings = Settings::default();
    Original::read(&files, &Location::File("game.toml".into()), &settings).unwrap().ok().as_ref().map(look)
}

fn odds_of(original: &Original<'_>) -> Odds {
    let race = race_of(&original.game).unwrap();
    odds::of(race, race.players.fewest.into(), &|_| true).unwrap()
}

#[test]
fn a_tuned_game_has_the_length_that_was_reported_and_no_new_finding() {
    let specs = (0..).flat_map(|seed| [random_spec(seed), with_every_rule(seed)]);
    let tuned = specs.zip([1.5, 0.7, 2.0].into_iter().cycle()).filter_map(|(spec, factor)| {
        let is_quick = |race: &Race| race.players.fewest < 3 && race.counters.is_none();
        let tune = |original: &Original<'_>| {
            race_of(&original.game).ok().filter(|race| is_quick(race))?;
            let odds = odds_of(original);
            let minutes = factor * odds.minutes_of(odds.lengths.mean().filter(|&turns| turns < 30.0)?);
            Some((to(original, minutes, None, &|_| true).unwrap(), original.warnings.len()))
        };
        with_game(&spec, tune).flatten()
    });
    let (mut reached, count) = (0, times(6));
    for (tuning, warnings) in tuned.take(count as usize) {
        let Some((text, _)) = &tuning.edited else { continue };
        let spec = text.strip_prefix("theme = 'plain'\n").unwrap();
        let (odds, new_warnings) = with_game(spec, |tuned| (odds_of(tuned), tuned.warnings.len())).unwrap();
        assert_eq!(odds.lengths.mean(), tuning.after.lengths.mean(), "{text}");
        assert!(new_warnings <= warnings, "{text}");
        reached += u64::from(is_near(&odds, tuning.minutes));
    }
    assert!(3 * reached >= 2 * count, "{reached}");
}

/// Lists the paths that may be changed in a small game, with these lines at its top and in its last entry.
fn free_paths(top: &str, last: &str) -> Vec<String> {
    let squares = "[[square]]\nat = 5\nmiss = 1\n[[square]]\nname = 'Bridge'\nat = 7\ngo = 10";
    let spec = format!("title = 'x'\n{top}\n[track]\nsquares = 14\n[play]\ndice = '1d4'\n{squares}\n{last}");
    let changes = with_game(&spec, |original| knobs::of(original, race_of(&original.game).unwrap()).changes).unwrap();
    let mut paths: Vec<_> = changes.iter().map(|change| change.edit.path().to_owned()).collect();
    paths.dedup();
    paths
}

#[test]
fn what_the_prose_mentions_is_left_alone() {
    let all = ["track.squares", "play.finish", "play.dice", "square[0].miss", "square[1].go"];
    for (top, last, kept) in [
        ("intro = 'Play it with your family.'", "text = 'Splash!'", ""),
        ("intro = 'Mind the [[Bridge]].'", "", "square[1].go"),
        ("intro = 'Square five is muddy.'", "", "square[0].miss"),
        ("intro = 'It is sunny on square 10.'", "", "square[1].go"),
        ("", "text = 'Three steps saved'", "square[1].go"),
        ("", "rule = 'Cross the river.'", "square[1].go"),
        ("subtitle = 'Fourteen years of us'", "", "track.squares"),
        ("", "[[square]]\nat = 14\npicture = 'star'", "track.squares"),
        ("intro = 'Bring your lucky die.'", "", "play.dice"),
        ("intro = { en = 'Hello.', es = 'Trae tu dado.' }", "", "play.dice"),
        ("intro = 'To win, you must be precise.'", "", "play.finish"),
    ] {
        let free: Vec<_> = all.into_iter().filter(|&path| path != kept).collect();
        assert_eq!(free_paths(top, last), free, "{top}{last}");
    }
}

#[test]
fn what_comes_from_a_table_is_left_alone() {
    let spec = "title = 'x'\n[track]\nsquares = 20\ntable = 'rows.csv'";
    let knobs = with_game(spec, |original| knobs::of(original, race_of(&original.game).unwrap())).unwrap();
    assert_eq!(knobs.kept, ["the number of squares", "square 12"]);
    assert!(knobs.changes.iter().all(|change| change.edit.path().starts_with("play.")));
}

#[test]
fn each_change_does_to_the_rules_what_its_edit_does() {
    let spec = "title = 'x'\n[track]\nsquares = 16\n[play]\ndice = '1d4'
        [[square]]\nat = [3, 12]\ngo = [8, 5]\n[[square]]\nat = '9-10'\nmove = -3\nmiss = 1";
    let compare = |original: &Original<'_>| {
        let race = race_of(&original.game).unwrap();
        let changes = knobs::of(original, race).changes;
        for change in &changes {
            let Some(game) = original.checked_with(&change.edit) else { continue };
            let applied = change::applied(race, &[change]).unwrap();
            assert_eq!(format!("{applied:?}"), format!("{:?}", race_of(&game).unwrap().rules), "{}", change.words);
        }
        changes.len()
    };
    assert!(with_game(spec, compare).unwrap() > 40);
}
