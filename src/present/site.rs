//! Static pages of games. Rust sets the puzzles and finds the hints and routes; the pages only check the rules.

use askama::Template;
use jiff::civil::Date;
use serde_json::Value;

use super::picture::Picture;
use super::report::BASE_STYLE;
use crate::error::Result;

const SITE_STYLE: &str = include_str!("../../web/site/site.css");

/// The JavaScript that every game may import.
const SHARED_MODULES: &[&str] = &[
    include_str!("../../web/site/dom.js"),
    include_str!("../../web/site/storage.js"),
    include_str!("../../web/site/progress.js"),
    include_str!("../../web/site/menus.js"),
    include_str!("../../web/site/hints.js"),
    include_str!("../../web/site/replay.js"),
    include_str!("../../web/site/grid.js"),
    include_str!("../../web/site/drawing.js"),
];

const INDEX_NAME: &str = "index";

/// What a game is told when the site is written.
pub struct Request<'a> {
    /// The dates for which a daily game sets a puzzle, in order.
    pub dates: Vec<Date>,
    /// A puzzle of the user's own, for the game that can take one.
    pub puzzle: Option<&'a str>,
    pub log: &'a (dyn Fn(&str) + Sync),
}

/// What a game computes when the site is written.
pub struct Content {
    /// The puzzles of its page, which its script gets from `pageData`.
    pub data: Value,
    /// Its picture on the index.
    pub cover: Picture,
    /// That of the user's own puzzle, which replaces the game's.
    pub title: Option<String>,
}

impl Content {
    pub fn new(data: Value, cover: Picture) -> Self {
        Self { data, cover, title: None }
    }
}

/// A page on which to play one puzzle.
pub struct Game {
    /// The name of its file, and the id of that page's `body`.
    pub name: &'static str,
    /// The site shows its games by rising rank.
    pub rank: u8,
    pub title: &'static str,
    /// Its title in the bar of links.
    pub short_title: &'static str,
    /// A sentence for the index.
    pub blurb: &'static str,
    /// A sentence for the site's footer, which names those who made the puzzle.
    pub credit: Option<&'static str>,
    /// Whether it has a puzzle for each of [`Request::dates`].
    pub is_daily: bool,
    /// The HTML under its title.
    pub body: &'static str,
    /// Its CSS. All pages share one style sheet, so its selectors must suit no other game.
    pub style: &'static str,
    /// Its JavaScript modules, each after those that it imports.
    pub modules: &'static [&'static str],
    pub content: fn(&Request) -> Result<Content>,
}

#[derive(Template, Default)]
#[template(path = "site/page.html")]
struct Page<'a> {
    name: &'static str,
    title: String,
    style: &'a str,
    games: &'a [&'static Game],
    /// The game of this page, or `None` for the index.
    game: Option<&'static Game>,
    /// For the index: the number of games as a word, and the title and picture of each.
    game_count: String,
    covers: Vec<(String, String)>,
    /// For a game: its puzzles as JSON, and its JavaScript.
    data: String,
    script: String,
}

/// The file of the index, and then that of each game.
pub fn file_names(games: &[&Game]) -> Vec<String> {
    let mut names = vec![format!("{INDEX_NAME}.html")];
    names.extend(games.iter().map(|game| format!("{}.html", game.name)));
    names
}

/// The text of each of the [`file_names`].
pub fn pages(games: &[&'static Game], request: &Request) -> Result<Vec<String>> {
    let mut sheets = vec![SITE_STYLE];
    sheets.extend(games.iter().map(|game| game.style));
    let style = format!("{BASE_STYLE}{}", sheets.join("\n"));
    let blank = || Page { style: &style, games, ..Page::default() };

    let mut pages = Vec::new();
    let mut covers = Vec::new();
    for &game in games {
        let Content { data, cover, title } = (game.content)(request)?;
        let title = title.unwrap_or_else(|| game.title.to_owned());
        covers.push((title.clone(), cover.inline_svg()));
        pages.push(Page {
            name: game.name,
            title,
            game: Some(game),
            // Nothing in the data may close its script.
            data: data.to_string().replace('<', "\\u003c"),
            script: joined_modules(game),
            ..blank()
        });
    }
    let game_count = number_word(games.len());
    pages.insert(
        0,
        Page { name: INDEX_NAME, title: "Puzzles".to_owned(), game_count, covers, ..blank() },
    );
    Ok(pages.iter().map(|page| page.render().expect("text takes any write")).collect())
}

/// Chromium refuses to import a module from disk, so a page has all its modules as one.
/// Each import must be on a single line.
fn joined_modules(game: &Game) -> String {
    let mut script = String::new();
    for module in SHARED_MODULES.iter().chain(game.modules) {
        for line in module.lines() {
            if !line.starts_with("import ") {
                script += line.strip_prefix("export ").unwrap_or(line);
                script.push('\n');
            }
        }
    }
    script
}

/// The number as the start of a sentence.
fn number_word(number: usize) -> String {
    const WORDS: [&str; 11] =
        ["No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"];
    match WORDS.get(number) {
        Some(&word) => word.to_owned(),
        None => number.to_string(),
    }
}
