//! Walks through the XML files inside a workbook.

use std::io::{BufReader, Cursor};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

pub struct Archive<'a>(zip::ZipArchive<Cursor<&'a [u8]>>);

/// One step through a file. Names come without their prefixes, and an empty element opens and closes.
pub enum Step<'a> {
    Open(&'a str, Attributes<'a>),
    Text(&'a str),
    Close(&'a str),
}

#[derive(Clone, Copy)]
pub struct Attributes<'a>(&'a BytesStart<'a>);

impl Attributes<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found =
            attributes.with_checks(false).flatten().find(|found| found.key.local_name().into_inner() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(self, name: &str) -> Option<usize> {
        self.get(name)?.parse::<u32>().ok().map(|number| number as usize)
    }
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        zip::ZipArchive::new(Cursor::new(bytes)).ok().map(Self)
    }

    /// Finds a file by its path, in any letter case and with either kind of slash.
    fn index_of(&self, path: &str) -> Option<usize> {
        let has_path = |index: &usize| {
            let name = self.0.name_for_index(*index).and_then(Result::ok);
            name.is_some_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(path))
        };
        (0..self.0.len()).find(has_path)
    }

    pub fn has(&self, path: &str) -> bool {
        self.index_of(path).is_some()
    }

    /// Calls `visit` for each step through a file. Returns `None` if the file is missing or is not XML.
    pub fn walk(&mut self, path: &str, mut visit: impl FnMut(Step<'_>)) -> Option<()> {
        let index = self.index_of(path)?;
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(self.0.by_index(index).ok()?));
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).ok()? {
                Event::Start(tag) => visit(Step::Open(tag.local_name().into_inner(), Attributes(&tag))),
                Event::End(tag) => visit(Step::Close(tag.local_name().into_inner())),
                Event::Text(text) => visit(Step::Text(&text.xml10_content())),
                Event::CData(text) => visit(Step::Text(&text.xml10_content())),
                Event::GeneralRef(entity) => match entity.resolve_char_ref().ok()? {
                    Some(character) => visit(Step::Text(character.encode_utf8(&mut [0; 4]))),
                    None => visit(Step::Text(resolve_xml_entity(&entity)?)),
                },
                Event::Eof => return Some(()),
                _ => {}
            }
        }
    }
}
