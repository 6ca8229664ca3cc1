//! The tags of XML that has no comments or entities, and one space before each attribute.

#[derive(Clone, Copy)]
pub enum Tag<'a> {
    Open(&'a str),
    /// It closes itself.
    Empty(&'a str),
    Close,
}

pub struct Tags<'a> {
    rest: &'a str,
    /// The names and values of the last tag's attributes.
    pub attributes: Vec<(&'a str, &'a str)>,
}

impl<'a> Tags<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, attributes: Vec::new() }
    }

    /// Skips any text, and reads a tag. Gives `None` at the end, and where the XML is not of this kind.
    pub fn next(&mut self) -> Option<Tag<'a>> {
        self.until(|byte| byte == b'<')?;
        self.skip("<")?;
        if self.skip("/").is_some() {
            return Some(Tag::Close);
        }
        let name = self.until(|byte| !byte.is_ascii_alphabetic())?;
        self.attributes.clear();
        while self.skip(" ").is_some() {
            let attribute = self.until(|byte| byte == b'=')?;
            self.skip("=\"")?;
            let value;
            (value, self.rest) = self.rest.split_once('"')?;
            self.attributes.push((attribute, value));
        }
        if self.skip("/>").is_some() { Some(Tag::Empty(name)) } else { self.skip(">").map(|()| Tag::Open(name)) }
    }

    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        self.attributes.iter().find(|(name, _)| *name == wanted).map(|(_, value)| *value)
    }

    fn until(&mut self, is_end: impl Fn(u8) -> bool) -> Option<&'a str> {
        let before;
        (before, self.rest) = self.rest.split_at_checked(self.rest.bytes().position(is_end)?)?;
        Some(before)
    }

    #[inline]
    fn skip(&mut self, expected: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(expected)?;
        Some(())
    }
}
