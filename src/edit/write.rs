//! Writes changed data back into the text that it was read from, and touches only what differs.

use serde_json::Value as Json;
use toml_edit::{Array, ArrayOfTables, Item, Table, TableLike, Value};

use super::data::{self, Keys, Outline, bare, origin, set_origin};
use super::{lines, merge, values};
use crate::error::Error;
use crate::reader::normalized;

impl Outline {
    /// Makes `text` say what `wanted` does, which was read from it and then changed. Entries may have been added
    /// and removed, but those that stay must be in their order. Every comment is kept.
    pub fn write(self, text: &str, wanted: &Keys) -> Result<String, Error> {
        let (mark, text) = lines::split_mark(text);
        let mut wanted = wanted.clone();
        // The comments above a line may be about more than that line, so what goes is first cut from the text itself.
        let (parsed, mut cuts) = (data::parse(text)?, Vec::new());
        self.find_cuts(parsed.as_table(), "", &mut wanted, &mut cuts);
        let text = lines::without_all(text, &cuts);

        let parsed = data::parse(&text)?;
        let old = self.table(parsed.as_table(), "", &text);
        let mut document = parsed.into_mut();
        let before = document.to_string();
        self.update_table(document.as_table_mut(), "", &old, &wanted).map_err(Error::new)?;
        let mut after = document.to_string();
        if after == before {
            return Ok(format!("{mark}{text}"));
        }
        // toml_edit gathers dotted keys that were typed apart. They are put back where that is possible.
        if !before.lines().eq(text.lines()) {
            let says = |text: &str| self.read(text).ok();
            let restored = merge::by_lines(&before, &text, &after);
            after = restored.filter(|restored| says(restored) == says(&after)).unwrap_or(after);
        }
        Ok(format!("{mark}{}", lines::with_ends_of(&text, &after)))
    }

    /// Lists the items with lines of their own that must go, and numbers the entries that stay anew.
    fn find_cuts<'a>(self, table: &'a Table, name: &str, wanted: &mut Keys, cuts: &mut Vec<lines::Cut<'a>>) {
        for (typed, item) in table {
            let key = normalized(typed);
            match (item, wanted.get_mut(&key)) {
                (Item::Value(Value::Array(typed)), Some(Json::Array(entries)))
                    if entries.is_empty() && !typed.is_empty() && (self.holds_entries)(name, &key) =>
                {
                    cuts.push(lines::Cut::Item(item));
                }
                (Item::Value(_), Some(_)) => {}
                (Item::Table(inner), Some(Json::Object(keys))) => self.find_cuts(inner, &key, keys, cuts),
                (Item::ArrayOfTables(typed), Some(Json::Array(entries))) => {
                    self.find_entry_cuts(typed.iter(), &key, entries, cuts);
                }
                (Item::Table(lone), Some(Json::Array(entries))) if !lone.is_dotted() || entries.len() < 2 => {
                    self.find_entry_cuts([lone].into_iter(), &key, entries, cuts);
                }
                (_, rewritten) => {
                    cuts.push(lines::Cut::Item(item));
                    rewritten.into_iter().for_each(|value| *value = bare(value));
                }
            }
        }
    }

    fn find_entry_cuts<'a>(
        self,
        typed: impl Iterator<Item = &'a Table>,
        name: &str,
        wanted: &mut [Json],
        cuts: &mut Vec<lines::Cut<'a>>,
    ) {
        let (mut staying, mut count) = (wanted.iter_mut().filter(|entry| origin(entry).is_some()).peekable(), 0);
        for (index, table) in typed.enumerate() {
            let Some(entry) = staying.next_if(|entry| origin(entry) == Some(index)) else {
                cuts.push(lines::Cut::Table(table));
                continue;
            };
            set_origin(entry, Some(count));
            count += 1;
            entry.as_object_mut().into_iter().for_each(|keys| self.find_cuts(table, name, keys, cuts));
        }
    }

    fn update_table(self, table: &mut Table, name: &str, old: &Keys, wanted: &Keys) -> Result<(), String> {
        for (key, value) in self.in_order(name, wanted) {
            let holds_entries = (self.holds_entries)(name, key);
            match (old.get(key), typed_key(table, key)) {
                (Some(old), _) if old == value => {}
                (Some(old), Some(typed)) => self.update(&mut table[&typed], key, old, value)?,
                _ if holds_entries && value.as_array().is_some_and(Vec::is_empty) => {}
                _ => {
                    let item = match value {
                        Json::Array(entries) if holds_entries && !table.is_dotted() => {
                            let entries = entries.iter().map(|entry| self.new_table(key, entry));
                            Item::ArrayOfTables(entries.collect::<Result<_, _>>()?)
                        }
                        Json::Object(_) if name.is_empty() && !(self.keys_of)(key).is_empty() => {
                            Item::Table(self.new_table(key, value)?)
                        }
                        _ => Item::Value(values::from_json(&bare(value))?),
                    };
                    self.add_key(table, name, key, item);
                }
            }
        }
        Ok(())
    }

    fn in_order<'a>(self, name: &str, keys: &'a Keys) -> Vec<(&'a String, &'a Json)> {
        let usual = (self.keys_of)(name);
        let mut keys: Vec<_> = keys.iter().filter(|(key, _)| data::is_written(key)).collect();
        keys.sort_by_key(|(key, _)| usual.iter().position(|usual| usual == key).unwrap_or(usual.len()));
        keys
    }

    fn new_table(self, name: &str, entry: &Json) -> Result<Table, String> {
        let mut table = Table::new();
        let keys = entry.as_object().ok_or("each entry there is a table of keys")?;
        self.update_table(&mut table, name, &Keys::new(), keys)?;
        Ok(table)
    }

    /// Adds a key below the last one that usually comes before it.
    fn add_key(self, table: &mut Table, name: &str, key: &str, item: Item) {
        let usual = (self.keys_of)(name);
        let typed: Vec<_> = table.iter().map(|(typed, _)| typed.to_owned()).collect();
        let place = usual.iter().position(|usual| *usual == key).map_or(typed.len(), |rank| {
            let last_before = typed.iter().rposition(|typed| usual[..rank].contains(&normalized(typed).as_str()));
            // The comment above a file's first key is about the whole file, and stays on top.
            last_before.map_or(usize::from(name.is_empty()).min(typed.len()), |index| index + 1)
        });
        let below: Vec<_> = typed[place..].iter().filter_map(|typed| table.remove_entry(typed)).collect();
        table.insert(key, item);
        for (key, item) in below {
            table.insert_formatted(&key, item);
        }
    }

    fn update(self, item: &mut Item, name: &str, old: &Json, wanted: &Json) -> Result<(), String> {
        match (&mut *item, old, wanted) {
            (Item::Value(value), ..) => self.update_value(value, name, old, wanted),
            (Item::Table(table), Json::Object(old), Json::Object(wanted)) => {
                self.update_table(table, name, old, wanted)
            }
            (Item::Table(lone), Json::Array(old), Json::Array(wanted)) => {
                if let ([old], [wanted]) = (&old[..], &wanted[..]) {
                    return self.update(item, name, old, wanted);
                }
                let mut entries = ArrayOfTables::from_iter([std::mem::take(lone)]);
                self.update_entries(&mut entries, name, old, wanted)?;
                *item = Item::ArrayOfTables(entries);
                Ok(())
            }
            (Item::ArrayOfTables(entries), Json::Array(old), Json::Array(wanted)) => {
                self.update_entries(entries, name, old, wanted)
            }
            _ => Err(format!("`{name}` is written under a heading of its own, so change its keys one by one")),
        }
    }

    fn update_entries(self, list: &mut ArrayOfTables, name: &str, old: &[Json], wanted: &[Json]) -> Result<(), String> {
        let first_position = list.get(0).and_then(Table::position);
        let mut typed = std::mem::take(list).into_iter().zip(old);
        for entry in wanted {
            let mut table = match (origin(entry).and_then(|_| typed.next()), entry) {
                (Some((table, old)), _) if old == entry => table,
                (Some((mut table, Json::Object(old))), Json::Object(keys)) => {
                    self.update_table(&mut table, name, old, keys)?;
                    table
                }
                _ => self.new_table(name, entry)?,
            };
            // A table without a position follows the one before it, and the first has none before it.
            if list.is_empty() {
                table.set_position(first_position);
            }
            list.push(table);
        }
        Ok(())
    }

    /// Changes what stands after an `=`, and keeps the comments in it and beside it.
    fn update_value(self, value: &mut Value, name: &str, old: &Json, wanted: &Json) -> Result<(), String> {
        match (&mut *value, old, wanted) {
            _ if old == wanted => {}
            (Value::Array(items), Json::Array(old), Json::Array(wanted)) => {
                self.update_list(items, name, old, wanted)?
            }
            // The reader takes a list of one for that one.
            (Value::Array(items), Json::Array(old), lone) if values::holds_comment(items) => {
                self.update_list(items, name, old, std::slice::from_ref(lone))?;
            }
            (Value::InlineTable(_), Json::Array(old), Json::Array(wanted)) if wanted.len() == 1 => {
                self.update_value(value, name, &old[0], &wanted[0])?;
            }
            (Value::InlineTable(table), Json::Object(old), Json::Object(wanted)) => {
                let typed_before: Vec<_> = table.iter().map(|(typed, _)| typed.to_owned()).collect();
                table.retain(|typed, _| wanted.contains_key(&normalized(typed)));
                for (key, value) in self.in_order(name, wanted) {
                    match (old.get(key), typed_key(table, key).and_then(|typed| table.get_mut(&typed))) {
                        (Some(old), Some(typed)) => self.update_value(typed, key, old, value)?,
                        _ => _ = table.insert(key, values::from_json(&bare(value))?),
                    }
                }
                if !table.iter().map(|(typed, _)| typed).eq(&typed_before) && !values::spans_lines(table) {
                    table.fmt();
                }
            }
            _ => {
                let decor = value.decor().clone();
                *value = values::from_json(&bare(wanted))?;
                *value.decor_mut() = decor;
            }
        }
        Ok(())
    }

    fn update_list(self, items: &mut Array, name: &str, old: &[Json], wanted: &[Json]) -> Result<(), String> {
        let origins = origins_in(old, wanted);
        for index in (0..old.len()).rev().filter(|&index| !origins.contains(&Some(index))) {
            values::remove(items, index);
        }
        for (index, (value, origin)) in wanted.iter().zip(origins).enumerate() {
            match (origin, items.get_mut(index)) {
                (Some(origin), Some(item)) => self.update_value(item, name, &old[origin], value)?,
                _ => values::insert(items, index, values::from_json(&bare(value))?),
            }
        }
        Ok(())
    }
}

fn typed_key(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(typed, _)| typed).find(|typed| normalized(typed) == key).map(str::to_owned)
}

/// Finds the old item that each wanted one stands for. Those that it finds are in their old order.
fn origins_in(old: &[Json], wanted: &[Json]) -> Vec<Option<usize>> {
    if wanted.iter().any(|entry| origin(entry).is_some()) {
        return wanted.iter().map(origin).collect();
    }
    let same_at_start = old.iter().zip(wanted).take_while(|(old, wanted)| old == wanted).count();
    let rests = old[same_at_start..].iter().rev().zip(wanted[same_at_start..].iter().rev());
    let same_at_end = rests.take_while(|(old, wanted)| old == wanted).count();
    let origin = |index: usize| match wanted.len() - index {
        from_end if from_end <= same_at_end => Some(old.len() - from_end),
        _ => (index < old.len() - same_at_end).then_some(index),
    };
    (0..wanted.len()).map(origin).collect()
}
