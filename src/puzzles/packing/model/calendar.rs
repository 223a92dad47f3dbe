//! Reads the windows of a calendar puzzle as a date.

use super::{CellSet, Label, Puzzle};
use crate::text::dates::{Date, Day, MONTHS, WEEKDAYS, abbreviates};
use crate::text::local_dates::LocalName;

/// The cells that carry the months, the days and perhaps the weekdays, each in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calendar {
    months: Vec<usize>,
    days: Vec<usize>,
    weekdays: Option<Vec<usize>>,
}

/// The position among `cells` of the only one that is open.
fn only_open(cells: &[usize], windows: CellSet) -> Option<u32> {
    let mut open = (0..).zip(cells).filter(|&(_, &cell)| windows.contains(cell));
    match (open.next(), open.next()) {
        (Some((position, _)), None) => Some(position),
        _ => None,
    }
}

/// Follows a fault in the names of a calendar.
const MEANING_HINT: &str =
    "a label in another language needs its meaning, as in Mär=Mar, 1月=Jan or Mo=Mon";

/// The only cell whose label `is_match` as it is printed, or if there is none, by its meaning. An error
/// calls it `name`.
fn only_cell(
    labels: &[Label],
    name: &str,
    is_match: impl Fn(&str) -> bool,
) -> Result<usize, String> {
    let mut cells = Vec::from_iter((0..labels.len()).filter(|&cell| is_match(labels[cell].word())));
    if cells.iter().any(|&cell| labels[cell].meaning.is_none()) {
        cells.retain(|&cell| labels[cell].meaning.is_none());
    }
    let fault = || format!("a calendar needs exactly one label for {}", name.to_lowercase());
    match cells[..] {
        [cell] => Ok(cell),
        [] => Err(format!("{}; {MEANING_HINT}", fault())),
        _ => Err(fault()),
    }
}

/// A label such as `jan,`, if half the months are named but for their punctuation.
fn punctuated_month(labels: &[Label]) -> Option<&str> {
    let is_month = |word: &str| MONTHS.iter().any(|month| abbreviates(word, month));
    let mut months = Vec::new();
    for label in labels {
        if is_month(label.word().trim_matches(|symbol: char| !symbol.is_alphanumeric())) {
            months.push(label.word());
        }
    }
    if months.len() < MONTHS.len() / 2 {
        return None;
    }
    months.into_iter().find(|label| !is_month(label))
}

/// Whether the labels have the numbers of all the days, and enough other words for the months.
fn look_foreign(labels: &[Label]) -> bool {
    let number = |label: &Label| {
        label.word().trim_matches(|symbol: char| !symbol.is_ascii_digit()).parse().ok()
    };
    let has_days = (1..=31_u8).all(|day| labels.iter().any(|label| number(label) == Some(day)));
    let words = labels.iter().filter(|label| label.word().contains(char::is_alphabetic)).count();
    let labelled = labels.iter().filter(|label| !label.is_blank()).count();
    has_days && words >= MONTHS.len() && labelled >= MONTHS.len() + 31
}

/// Why labels that look like a calendar's do not make one.
pub(super) fn near_miss(labels: &[Label]) -> Option<String> {
    if let Some(label) = punctuated_month(labels) {
        return Some(format!(
            "the label {label:?} is not read as a month; write labels with no commas, dots or quotes"
        ));
    }
    match Calendar::from_labels(&Vec::from_iter(labels.iter().map(Label::with_meaning))) {
        Err(fault) => Some(fault),
        Ok(Some(_)) => Some(
            "this text is a run's from before labels had meanings; write Jan for jan".to_owned(),
        ),
        Ok(None) if look_foreign(labels) => Some(format!(
            "the labels look like a calendar's, and are not read as one; {MEANING_HINT}"
        )),
        Ok(None) => None,
    }
}

impl Calendar {
    /// `None` unless the labels include the twelve months and 1 to 31.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::from_labels(&puzzle.labels).ok().flatten()
    }

    /// Labels that name half the months were meant as a calendar, so then a missing one is an error.
    pub(super) fn from_labels(labels: &[Label]) -> Result<Option<Self>, String> {
        let cell_named = |name: &str| only_cell(labels, name, |label| abbreviates(label, name));
        let months = MONTHS.map(cell_named);
        let months_found = months.iter().filter(|month| month.is_ok()).count();
        if months_found < MONTHS.len() / 2 {
            return Ok(None);
        }
        let months = months.into_iter().collect::<Result<_, _>>()?;
        let mut days = Vec::new();
        for day in 1..=31_u8 {
            days.push(only_cell(labels, &format!("day {day}"), |label| label.parse() == Ok(day))?);
        }
        let weekdays = WEEKDAYS.into_iter().map(|name| cell_named(name).ok()).collect();
        Ok(Some(Self { months, days, weekdays }))
    }

    pub fn has_weekdays(&self) -> bool {
        self.weekdays.is_some()
    }

    /// The cells of the months, those of the days, and any of the weekdays.
    pub fn cells_by_sort(&self) -> Vec<&[usize]> {
        let mut sorts = vec![self.months.as_slice(), &self.days];
        sorts.extend(self.weekdays.as_deref());
        sorts
    }

    /// What is printed for each month, day and weekday, and what that stands for. The list is empty if
    /// all are in English.
    pub fn local_names<'a>(&self, puzzle: &'a Puzzle) -> Vec<LocalName<'a>> {
        let cells = self.months.iter().chain(&self.days).chain(self.weekdays.iter().flatten());
        let labels = cells.map(|&cell| &puzzle.labels[cell]);
        if labels.clone().all(|label| label.meaning.is_none()) {
            return Vec::new();
        }
        labels.map(|label| LocalName::new(&label.printed, label.word())).collect()
    }

    /// The number of cells that a date takes, with its weekday if the board has those.
    pub fn windows_needed(&self) -> usize {
        2 + usize::from(self.has_weekdays())
    }

    /// A sentence about the labels that may be weekdays but are not read as such: some in English, or
    /// enough in any language. They matter only if the puzzle has a window to spare.
    pub fn unread_weekdays(&self, puzzle: &Puzzle) -> Option<String> {
        if self.has_weekdays() || puzzle.windows() <= self.windows_needed() {
            return None;
        }
        let is_spare = |cell: &usize| !self.months.contains(cell) && !self.days.contains(cell);
        let spare_cells = (0..puzzle.board().area()).filter(is_spare);
        let labels =
            Vec::from_iter(spare_cells.filter_map(|cell| puzzle.label(cell)).map(Label::word));
        let is_weekday = |label: &&str| WEEKDAYS.iter().any(|name| abbreviates(label, name));
        if labels.len() < WEEKDAYS.len() && !labels.iter().any(is_weekday) {
            return None;
        }
        Some(format!(
            "the labels {:?} are not read as weekdays, which must be all of Sun Mon Tue Wed Thu Fri Sat, or stand for those as in Mo=Mon",
            labels.join(" ")
        ))
    }

    /// The date, if `windows` show just one month and one day, and the month has that day.
    pub fn date(&self, windows: CellSet) -> Option<Date> {
        let month = only_open(&self.months, windows)? + 1;
        let day = only_open(&self.days, windows)? + 1;
        Date::new(month, day)
    }

    /// As [`Self::date`]. If the board has weekdays, just one must show too.
    pub fn day(&self, windows: CellSet) -> Option<Day> {
        let weekday = match &self.weekdays {
            Some(cells) => Some(only_open(cells, windows)? as u8),
            None => None,
        };
        Some(Day { date: self.date(windows)?, weekday })
    }

    /// Every day that the board should be able to show, in order.
    pub fn days(&self) -> Vec<Day> {
        let mut days = Vec::new();
        for date in Date::all() {
            if self.has_weekdays() {
                days.extend((0..7).map(|weekday| Day { date, weekday: Some(weekday) }));
            } else {
                days.push(Day { date, weekday: None });
            }
        }
        days
    }

    /// The cells that must be open to show this day.
    pub fn cells(&self, Day { date, weekday }: Day) -> CellSet {
        let mut cells = CellSet::EMPTY;
        cells.insert(self.months[usize::from(date.month) - 1]);
        cells.insert(self.days[usize::from(date.day) - 1]);
        if let (Some(weekdays), Some(weekday)) = (&self.weekdays, weekday) {
            cells.insert(weekdays[usize::from(weekday)]);
        }
        cells
    }

    /// `day` as this board shows it: with its weekday only if the board has those.
    pub fn as_shown(&self, puzzle: &Puzzle, day: Day) -> Result<Day, String> {
        if day.weekday.is_some()
            && let Some(unread) = self.unread_weekdays(puzzle)
        {
            return Err(format!(
                "cannot show the weekday of {day}: {unread}. Relabel them, or ask for \"{}\" alone to leave any of them open",
                day.date
            ));
        }
        if !self.has_weekdays() {
            return Ok(Day { weekday: None, ..day });
        }
        if day.weekday.is_none() {
            return Err(format!(
                "this puzzle shows the weekday too: give one, as in \"Mon {day}\", or give the year"
            ));
        }
        Ok(day)
    }
}
