#![allow(missing_docs)]
#[derive(Debug)]
pub struct Error(String);
impl Error {
    pub(crate) fn new(s: String) -> Self {
        Self(s)
    }
}
pub struct OutputFile;
impl OutputFile {
    pub fn name(&self) -> &str {
        ""
    }
    pub fn bytes(&self) -> &[u8] {
        &[]
    }
}
