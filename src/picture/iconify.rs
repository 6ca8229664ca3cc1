//! One icon of an Iconify JSON pack, as SVG.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::scene::Color;

/// Aliases may be built on aliases; a longer chain is a loop.
const LONGEST_CHAIN: usize = 24;
/// The format's width and height where a pack gives none.
const DEFAULT_SIDE: f64 = 16.0;

#[derive(Deserialize)]
pub struct Pack {
    prefix: String,
    icons: BTreeMap<String, Icon>,
    #[serde(default)]
    aliases: BTreeMap<String, Icon>,
    #[serde(default)]
    info: Info,
    left: Option<f64>,
    top: Option<f64>,
    width: Option<f64>,
    height: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Icon {
    body: Option<String>,
    parent: Option<String>,
    left: Option<f64>,
    top: Option<f64>,
    width: Option<f64>,
    height: Option<f64>,
    /// In quarter turns.
    rotate: u8,
    h_flip: bool,
    v_flip: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Info {
    prefix: Option<String>,
    name: Option<String>,
    author: Titled,
    license: Titled,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Titled {
    #[serde(alias = "title")]
    name: Option<String>,
}

fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

impl Pack {
    pub fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        from_json(bytes)
    }

    /// Fills the gaps in the credit from an `info.json`, unless that file is about something else.
    pub fn add_info(&mut self, bytes: &[u8]) {
        let Ok(info) = from_json::<Info>(bytes) else { return };
        if info.prefix.is_some_and(|prefix| prefix != self.prefix) {
            return;
        }
        let own = &mut self.info;
        own.name = own.name.take().or(info.name);
        own.author.name = own.author.name.take().or(info.author.name);
        own.license.name = own.license.name.take().or(info.license.name);
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.icons.keys().chain(self.aliases.keys())
    }

    /// Names the pack, its author and its licence.
    pub fn credit(&self) -> String {
        let name = self.info.name.as_ref().unwrap_or(&self.prefix);
        [Some(name), self.info.author.name.as_ref(), self.info.license.name.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Writes an icon as SVG. One without colours of its own is drawn in `ink`.
    pub fn svg(&self, name: &str, ink: Color) -> Option<String> {
        let find = |name: &str| self.icons.get(name).or_else(|| self.aliases.get(name));
        let chain: Vec<_> =
            std::iter::successors(find(name), |icon| find(icon.parent.as_ref()?)).take(LONGEST_CHAIN).collect();
        let body = chain.iter().find_map(|icon| icon.body.as_ref())?;
        let nearest = |of: fn(&Icon) -> Option<f64>, pack: Option<f64>| chain.iter().find_map(|icon| of(icon)).or(pack);
        let (width, height) = (
            nearest(|icon| icon.width, self.width).unwrap_or(DEFAULT_SIDE),
            nearest(|icon| icon.height, self.height).unwrap_or(DEFAULT_SIDE),
        );
        let x = -nearest(|icon| icon.left, self.left).unwrap_or(0.0) - width / 2.0;
        let y = -nearest(|icon| icon.top, self.top).unwrap_or(0.0) - height / 2.0;
        let turns = chain.iter().map(|icon| u32::from(icon.rotate)).sum::<u32>() % 4;
        let sign = |is_flipped: fn(&Icon) -> bool| {
            chain.iter().map(|icon| if is_flipped(icon) { -1 } else { 1 }).product::<i32>()
        };
        let transform = format!(
            "rotate({}) scale({} {}) translate({x} {y})",
            90 * turns,
            sign(|icon| icon.h_flip),
            sign(|icon| icon.v_flip)
        );
        let (width, height) = if turns % 2 == 1 { (height, width) } else { (width, height) };
        let namespaces = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
        let view = format!("{} {} {width} {height}", -width / 2.0, -height / 2.0);
        Some(format!(r#"<svg {namespaces} viewBox="{view}" color="{ink}"><g transform="{transform}">{body}</g></svg>"#))
    }
}
