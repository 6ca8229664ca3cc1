//! The change `layout`, which sets a track's layout or a maze's grid.

use serde_json::Value as Json;

use super::draft::{Draft, choice, entries_mut, items, number};
use super::squares::Squares;
use super::squares::shown::has_effect;
use super::swap::shorten_move;
use crate::editor::{Reason, Refusal};
use crate::game::{Address, Maze};
use crate::reader::squeezed;

pub fn set(draft: &mut Draft<'_>, layout: &str) -> Result<(), Refusal> {
    match (squeezed(layout).as_str(), draft.spec.contains_key("maze")) {
        (grid @ ("square" | "hex" | "round"), true) => set_grid(draft, grid),
        (layout @ ("spiral" | "serpentine" | "winding" | "loop"), false) => set_layout(draft, layout)?,
        _ => return Err(Refusal::other(format!("this game cannot have the layout `{layout}`"))),
    }
    Ok(())
}

fn set_layout(draft: &mut Draft<'_>, layout: &str) -> Result<(), Refusal> {
    let was_loop = choice(draft.get("track", "layout")) == "loop";
    if layout != "winding" && !items(draft.spec.get("branch").unwrap_or(&Json::Null)).is_empty() {
        return Err(Refusal::new(Reason::Taken, "only a winding track can have a branch; remove the branches first"));
    }
    let unfit: &[_] = match layout {
        "serpentine" => &["path", "shape", "orient"],
        "winding" => &["path", "shape", "orient", "direction", "columns"],
        _ => &["path", "columns"],
    };
    unfit.iter().for_each(|key| draft.remove("track", key));
    let deals_rows = !matches!(choice(draft.get("track", "fill")).as_str(), "" | "once");
    if layout != "winding" && !deals_rows {
        draft.remove("track", "seed");
    }
    for entry in entries_mut(&mut draft.spec, "square") {
        let drawing = choice(entry.get("draw").unwrap_or(&Json::Null));
        let needs_land = matches!(drawing.as_str(), "trail" | "path" | "bridge" | "slide" | "chute");
        if (layout == "spiral" && drawing != "none") || (layout == "serpentine" && needs_land) {
            entry.shift_remove("draw");
        }
    }
    draft.set("track", "layout", layout);
    if layout == "loop" {
        draft.remove("play", "finish");
        draft.remove("play", "start");
        if choice(draft.get("play", "occupied")) == "swap" {
            draft.remove("play", "occupied");
        }
    } else if was_loop {
        draft.remove("play", "laps");
        draft.remove("counters", "lap");
        add_goal(draft)?;
    }
    Ok(())
}

/// Makes a loop end: on its last square, or on a further one if that does something.
fn add_goal(draft: &mut Draft<'_>) -> Result<(), Refusal> {
    let squares = Squares::of(draft)?;
    let mut wanted = squares.now();
    if wanted.get(&Address::main(squares.last)).is_some_and(|keys| has_effect(keys) || keys.contains_key("stop")) {
        draft.set("track", "squares", squares.last + 1);
    }
    let mut squares = Squares::of(draft)?;
    wanted.iter_mut().for_each(|(square, keys)| shorten_move(keys, *square, &squares));
    squares.settle(&wanted)?;
    squares.store(draft);
    Ok(())
}

fn set_grid(draft: &mut Draft<'_>, grid: &str) {
    let old = choice(draft.get("maze", "grid"));
    if old == grid || (old.is_empty() && grid == "square") {
        return;
    }
    // A round maze is about two squares across for each ring.
    let side = ["columns", "rows"].into_iter().filter_map(|key| number(draft.get("maze", key))).max();
    if grid == "round" {
        draft.remove("maze", "columns");
        draft.remove("maze", "rows");
        side.into_iter().for_each(|side| draft.set("maze", "rings", (side / 2 + 1).clamp(2, Maze::MOST_RINGS)));
    } else if let Some(rings) = number(draft.get("maze", "rings")) {
        let side = (2 * (rings.min(Maze::MOST_RINGS) - 1).max(1)).min(Maze::LONGEST_SIDE);
        draft.remove("maze", "rings");
        draft.set("maze", "columns", side);
        draft.set("maze", "rows", side);
    }
    if grid != "square" {
        ["walls", "plan", "setting"].into_iter().for_each(|key| draft.remove("maze", key));
    }
    // The squares of a round maze have other names.
    if grid == "round" || old == "round" {
        draft.remove("ghost", "start");
        entries_mut(&mut draft.spec, "piece").for_each(|piece| piece.retain(|key, _| key != "start" && key != "goal"));
    }
    draft.set("maze", "grid", grid);
}
