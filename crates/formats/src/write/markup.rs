//! Text inside XML and HTML.

use super::Losses;

pub(super) const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// What XML 1.0 cannot hold, even as a character reference.
pub(super) fn is_forbidden(c: char) -> bool {
    matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

impl Losses {
    /// Text for an element. A bare carriage return would be read back as a line feed.
    pub(super) fn xml(&mut self, text: &str) -> String {
        let escaped = quick_xml::escape::partial_escape(self.text(text, is_forbidden));
        escaped.replace('\r', "&#13;")
    }

    /// ` name="value"`, or nothing if there is no value.
    pub(super) fn attribute(&mut self, name: &str, value: Option<impl AsRef<str>>) -> String {
        let value = value.map(|value| self.xml(value.as_ref()).replace('"', "&quot;"));
        value.map(|value| format!(" {name}=\"{value}\"")).unwrap_or_default()
    }
}
