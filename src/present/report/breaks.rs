//! Where a line of a report may break. A number breaks only if no phone has room for it, and then after a comma.

use unicode_width::UnicodeWidthStr;

use crate::present::svg::escaped;

const LONGEST_WHOLE_NUMBER: usize = 19;

/// The columns in which any text can stand, since a longer word is broken anywhere.
const LONGEST_WHOLE_WORD: usize = 22;

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_punctuation())
}

/// The parts of a word between which it may break.
fn parts(word: &str) -> impl Iterator<Item = &str> {
    let is_long = word.len() > LONGEST_WHOLE_NUMBER;
    word.split_inclusive(move |symbol| {
        symbol == '/' || (symbol == ',' && is_long && is_number(word))
    })
}

/// The text as HTML.
pub fn breakable(text: &str) -> String {
    let markup = |part: &str| {
        if part.width() > LONGEST_WHOLE_WORD {
            format!("<span class=\"long\">{}</span>", escaped(part))
        } else {
            escaped(part)
        }
    };
    let words = text.split(' ').map(|word| Vec::from_iter(parts(word).map(markup)).join("<wbr>"));
    Vec::from_iter(words).join(" ")
}

/// The columns of its widest part that is best kept on one line.
pub fn least_columns(text: &str) -> usize {
    text.split(' ').map(|word| word.width().min(LONGEST_WHOLE_WORD)).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_very_long_number_breaks_and_text_stays_text() {
        assert_eq!(breakable("13,541,492,552"), "13,541,492,552");
        assert_eq!(breakable("1,000,000,000,000,000,000").matches(",<wbr>").count(), 6);
        assert_eq!(breakable("<b> 33/21"), "&lt;b&gt; 33/<wbr>21");
    }
}
