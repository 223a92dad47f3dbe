//! The blocks of a puzzle file, which have blank lines between them, and their headings.

use crate::text::rows::{self, Row};

/// The runs of lines between blank ones, without comments. None is empty.
pub fn blocks(text: &str) -> Vec<Vec<Row>> {
    let mut lines = rows::lines(text);
    for line in &mut lines {
        let comment_start = line.text.find("//").unwrap_or(line.text.len());
        let length = line.text[..comment_start].trim_end().len();
        line.text.truncate(length);
    }
    let blocks = lines.split(Row::is_blank).filter(|block| !block.is_empty());
    blocks.map(<[Row]>::to_vec).collect()
}

/// What follows `keyword`, if that is the first word of `line`.
pub fn after_keyword<'a>(line: &'a Row, keyword: &str) -> Option<&'a str> {
    let text = line.text.trim_start();
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    first.eq_ignore_ascii_case(keyword).then_some(rest.trim())
}

pub fn starts_with_keyword(line: &Row, keyword: &str) -> bool {
    after_keyword(line, keyword).is_some()
}

pub fn is_heading(line: &Row) -> bool {
    ["piece", "pieces", "labels", "board", "windows", "grid"]
        .iter()
        .any(|keyword| starts_with_keyword(line, keyword))
}
