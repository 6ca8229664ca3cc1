//! Applies the clips and masks of a parsed SVG to scene items.

use kurbo::{Affine, BezPath, Rect, Shape as _};
use resvg::usvg::{self, Node};

use super::convert::{Converter, isolated};
use super::raster::group_of;
use super::shapes::{affine, outline, rect};
use crate::geometry::rounded;
use crate::scene::{Group, Item, Mask, MaskKind};

/// A clip of more paths than this is not searched for overlaps.
const MOST_CLIP_PATHS: usize = 64;

impl Converter<'_> {
    pub fn clipped(&mut self, items: Vec<Item>, clip: &usvg::ClipPath, transform: Affine) -> Vec<Item> {
        let transform = transform * affine(clip.transform());
        if let Some(outline) = clip_outline(clip.root(), transform) {
            return vec![Item::Group(Group { clip: Some(outline), ..Group::of(items) })];
        }
        // PDF cannot clip to the union of paths that overlap, but a mask of them does the same.
        let shapes = self.children(clip.root(), transform);
        let bounds = clip.root().bounding_box().map_or(Rect::ZERO, |area| transform.transform_rect_bbox(rect(area)));
        self.with_mask(items, Mask { kind: MaskKind::Alpha, bounds: bounds.inflate(1.0, 1.0), items: shapes })
    }

    pub fn masked(&mut self, items: Vec<Item>, mask: &usvg::Mask, transform: Affine) -> Vec<Item> {
        let kind = match mask.kind() {
            usvg::MaskType::Luminance => MaskKind::Luminance,
            usvg::MaskType::Alpha => MaskKind::Alpha,
        };
        let was_in_luminance_mask = std::mem::replace(&mut self.is_in_luminance_mask, kind == MaskKind::Luminance);
        let content = isolated(self.children(mask.root(), transform));
        self.is_in_luminance_mask = was_in_luminance_mask;
        let region = transform * rounded(rect(mask.rect().to_rect()), 0.0);
        self.with_mask(items, Mask { kind, bounds: region.bounding_box(), items: vec![Item::clipped(region, content)] })
    }

    pub fn with_mask(&self, items: Vec<Item>, mask: Mask) -> Vec<Item> {
        let bounds = mask.bounds.intersect(self.visible);
        if bounds.is_zero_area() || items.is_empty() {
            return Vec::new();
        }
        vec![Item::Group(Group { mask: Some(Box::new(Mask { bounds, ..mask })), ..Group::of(items) })]
    }
}

/// Joins the paths of a clip into one, and reports whether it follows the even-odd rule.
/// That is not possible if they may overlap, follow different rules, or have clips of their own.
fn clip_outline(group: &usvg::Group, transform: Affine) -> Option<(BezPath, bool)> {
    if group.children().len() > MOST_CLIP_PATHS {
        return None;
    }
    let (mut joined, mut rule, mut taken) = (BezPath::new(), None, Vec::new());
    for node in group.children() {
        let (path, is_even_odd) = match node {
            Node::Path(path) if !path.is_visible() => continue,
            Node::Path(path) => (
                transform * outline(path.data()),
                path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd),
            ),
            _ => {
                let inner = group_of(node).filter(|inner| inner.clip_path().is_none())?;
                clip_outline(inner, transform * affine(inner.transform()))?
            }
        };
        let area = path.bounding_box();
        if *rule.get_or_insert(is_even_odd) != is_even_odd || taken.iter().any(|other| area.overlaps(*other)) {
            return None;
        }
        taken.push(area);
        joined.extend(path);
    }
    Some((joined, rule.unwrap_or(false)))
}
