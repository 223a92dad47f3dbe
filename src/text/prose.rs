//! Sentences and paragraphs.

use unicode_width::UnicodeWidthStr;

/// Joins items as in "a, b and c". `last_joint` is the word before the last.
pub fn listed(items: impl IntoIterator<Item = String>, last_joint: &str) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

/// As [`listed`], but of a long list it names only the first few, and counts the other `things`.
pub fn a_few(names: impl IntoIterator<Item = String>, things: &str) -> String {
    const MOST_NAMED: usize = 4;
    let mut names = Vec::from_iter(names);
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 1);
        names.push(format!("{} other {things}", others.len()));
    }
    listed(names, "and")
}

/// The clause with a capital letter and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut text = format!("{clause}.");
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}

/// Breaks a paragraph between its words, into lines of under `most` columns if that can be done.
pub fn wrapped(paragraph: &str, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in paragraph.split_whitespace() {
        if !line.is_empty() && line.width() + word.width() >= most {
            lines.push(std::mem::take(&mut line));
        }
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    lines.push(line);
    lines
}
