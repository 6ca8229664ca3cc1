//! Fills pages with rows of cutouts.

use kurbo::{Affine, Point, Rect, Size};

use super::{Cutout, GAP};
use crate::geometry::POINT;
use crate::scene::{Item, Page};
use crate::sheet::Typography;
use crate::sheet::decor::heading_style;
use crate::sheet::flow::{self, Flow, Slice};
use crate::text::Align;

const NOTE_SIZE: f64 = 10.0 * POINT;
/// The distance between a note's baselines, in ems.
const NOTE_LEADING: f64 = 1.22;
/// The greatest width of a note, and the gap below it, in millimetres.
const MAX_NOTE_WIDTH: f64 = 190.0;
const NOTE_GAP: f64 = 2.0;

/// Cutouts of one kind, which share a heading and a note.
pub struct CutoutGroup {
    /// The label of the heading. The label of the note adds `_note` to it.
    pub name: &'static str,
    /// The labels of sentences that follow the note in this game.
    pub remarks: Vec<&'static str>,
    pub cutouts: Vec<Cutout>,
    /// The gap between two cutouts, in millimetres.
    pub gap: f64,
}

impl CutoutGroup {
    pub fn new(name: &'static str, cutouts: Vec<Cutout>, gap: f64) -> Self {
        Self { name, remarks: Vec::new(), cutouts, gap }
    }
}

/// Pages of one size, filled from the top.
pub struct Paginator {
    size: Size,
    /// The part of each page that cutouts may take.
    room: Rect,
    pages: Vec<Vec<Item>>,
    /// Where the free space on the last page begins. It is infinite while there is no page.
    y: f64,
}

impl Paginator {
    pub fn new(size: Size, room: Rect) -> Self {
        Self { size, room, pages: Vec::new(), y: f64::INFINITY }
    }

    /// Adds a group under its note. If a cutout is too large for this paper, it adds nothing and returns `false`.
    pub fn try_add(&mut self, group: &CutoutGroup, typography: &Typography<'_>) -> bool {
        let note = self.note(group, typography);
        let fitted = group.cutouts.iter().map(|cutout| cutout.clone().fitted(self.room.size()));
        let Some(cutouts) = fitted.collect::<Option<Vec<_>>>() else { return false };
        let rows = rows(cutouts, group.gap, self.room.width());
        if let Some(first) = rows.first() {
            self.add_note(note, row_height(first));
        }
        for row in rows {
            self.add_row(row, group.gap);
        }
        self.y += GAP - group.gap;
        true
    }

    pub fn finish(self) -> Vec<Page> {
        self.pages.into_iter().map(|items| Page::new(self.size, items)).collect()
    }

    /// Sets a group's heading and note as one paragraph.
    fn note(&self, group: &CutoutGroup, typography: &Typography<'_>) -> Vec<Slice> {
        let label = |key: &str| typography.language.label(key, &[]);
        let heading = (label(group.name) + "  ", heading_style(typography.theme));
        let remarks: String = group.remarks.iter().map(|key| " ".to_owned() + &label(key)).collect();
        let note = (label(&format!("{}_note", group.name)) + &remarks, typography.body());
        let flow = Flow::new(self.room.width().min(MAX_NOTE_WIDTH), NOTE_SIZE, NOTE_LEADING);
        flow.lines(vec![heading, note], Align::Start, typography).unwrap_or_default()
    }

    /// Adds a note on the same page as the row that follows it, unless no page could hold both.
    fn add_note(&mut self, note: Vec<Slice>, row_height: f64) {
        let height = flow::height(&note) + NOTE_GAP;
        let together = height + row_height;
        self.make_room(if together <= self.room.height() { together } else { height });
        self.add_items(flow::stacked(note, Point::new(self.room.x0, self.y)));
        self.y += height;
    }

    fn add_row(&mut self, row: Vec<Cutout>, gap: f64) {
        let height = row_height(&row);
        self.make_room(height);
        let mut x = self.room.x0;
        for Cutout { id, size, items } in row {
            let placed = Item::moved(Affine::translate((x, self.y)), items);
            self.add_items(vec![Item::named(id, None, vec![placed])]);
            x += size.width + gap;
        }
        self.y = self.y + height + gap;
    }

    /// Starts a new page unless `height` still fits on the last.
    fn make_room(&mut self, height: f64) {
        if self.y + height > self.room.y1 + 1e-6 {
            self.pages.push(Vec::new());
            self.y = self.room.y0;
        }
    }

    fn add_items(&mut self, items: Vec<Item>) {
        if let Some(page) = self.pages.last_mut() {
            page.extend(items);
        }
    }
}

/// Breaks the cutouts into rows that are no wider than `width`.
fn rows(cutouts: Vec<Cutout>, gap: f64, width: f64) -> Vec<Vec<Cutout>> {
    let used = |row: &[Cutout]| row.iter().map(|cutout| cutout.size.width + gap).sum::<f64>();
    let mut rows: Vec<Vec<Cutout>> = Vec::new();
    for cutout in cutouts {
        match rows.last_mut() {
            Some(row) if used(row) + cutout.size.width <= width => row.push(cutout),
            _ => rows.push(vec![cutout]),
        }
    }
    rows
}

fn row_height(row: &[Cutout]) -> f64 {
    row.iter().map(|cutout| cutout.size.height).fold(0.0, f64::max)
}
