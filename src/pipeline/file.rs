//! The pipeline file. Every error gives its line and column.

use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Pipeline;
use super::each::{check_length, item_values, list_values};
use crate::engine::{Family, Setting};
use crate::error::{Error, Result};
use crate::text::names;

/// The keys above `[settings]`.
const KEYS: [&str; 4] = ["family", "stages", "settings", "each"];

type Value<'a> = Spanned<DeValue<'a>>;

/// The file that is being read.
struct Source<'a> {
    path: &'a Path,
    text: &'a str,
}

/// Reads the `text` of the file at `path`, which names one of `families`.
pub fn parse(families: &[&'static Family], path: &Path, text: &str) -> Result<Pipeline> {
    refuse_drawing(families, path, text)?;
    let source = Source { path, text };
    let document = DeTable::parse(text).map_err(|cause| {
        let offset = cause.span().map_or(0, |span| span.start);
        let fault = format!("not valid TOML: {}{}", cause.message(), likely_cause(text, offset));
        source.error(offset, fault).with_source(cause)
    })?;
    let mut values = [None; KEYS.len()];
    for (key, value) in document.get_ref() {
        let start = key.span().start;
        let position = match names::choose("key", key.get_ref(), &KEYS) {
            Ok(position) => position,
            Err(_) if family_with_setting(families, key.get_ref()).is_some() => {
                return Err(source.error(start, format!("{key} belongs under [settings]")));
            }
            Err(unknown) => return Err(source.error(start, unknown)),
        };
        if values[position].replace(value).is_some() {
            return Err(source.error(start, format!("{} is given twice", KEYS[position])));
        }
    }
    let [family, stages, settings, each] = values;

    let family = source.family(families, family)?;
    let mut pipeline = Pipeline::new(run_name(path)?, family);
    if let Some(stages) = stages {
        pipeline.stages = source.stages(family, stages)?;
    }
    if let Some(settings) = settings {
        source.apply_settings(settings, &mut pipeline)?;
    }
    if let Some(each) = each {
        source.apply_each(each, &mut pipeline)?;
    }
    Ok(pipeline)
}

fn family_with_setting(families: &[&'static Family], key: &str) -> Option<&'static Family> {
    families.iter().copied().find(|family| family.settings.iter().any(|&(name, _)| name == key))
}

/// Fails, with the command that was probably meant, if the file holds a drawing of a puzzle.
fn refuse_drawing(families: &[&'static Family], path: &Path, text: &str) -> Result<()> {
    let is_drawing = text.contains("##") && !text.contains('=');
    if is_drawing && let Some(family) = family_with_setting(families, "puzzle") {
        let path = path.display();
        return Err(Error::input(format!(
            "{path} looks like a puzzle, not a pipeline; try: polycensus run {} --set puzzle={path}",
            family.name
        )));
    }
    Ok(())
}

/// A note on the slips that look right: a word processor's quotes and spaces, Windows paths, and
/// the comments of other formats.
fn likely_cause(text: &str, offset: usize) -> String {
    let (before, rest) = text.split_at_checked(offset).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    match rest.chars().next() {
        Some(symbol) if !symbol.is_ascii() => {
            format!(" (the character there is {symbol:?}; use plain quotes and spaces)")
        }
        _ if before[line_start..].contains('\\') => {
            " (put a path with backslashes in 'single quotes')".to_owned()
        }
        _ if line.trim_start().starts_with("//") || !line.contains(['=', '[']) => {
            " (a title or comment starts with #, and a setting is KEY = VALUE)".to_owned()
        }
        _ => String::new(),
    }
}

/// The name of the run folder, which is that of the file without its extension.
fn run_name(path: &Path) -> Result<String> {
    match path.file_stem().and_then(|stem| stem.to_str()) {
        None | Some("." | "..") => Err(Error::input(format!(
            "{}: the file's name cannot name a run folder",
            path.display()
        ))),
        Some(stem) => Ok(stem.to_owned()),
    }
}

impl Source<'_> {
    /// The words that start an error about the byte at `offset`.
    fn place(&self, offset: usize) -> String {
        let before = self.text.get(..offset).unwrap_or(self.text);
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&symbol| symbol != '\n').count() + 1;
        format!("{}, line {line}, column {column}: ", self.path.display())
    }

    fn error(&self, offset: usize, fault: impl AsRef<str>) -> Error {
        Error::input(self.place(offset) + fault.as_ref())
    }

    /// The position among `choices` of the name that `value` holds.
    fn choice(&self, what: &str, value: &Value, choices: &[&str]) -> Result<usize> {
        let start = value.span().start;
        let Some(name) = value.get_ref().as_str() else {
            return Err(self.error(start, format!("a {what} is a name in quotes")));
        };
        names::choose(what, name, choices).map_err(|unknown| self.error(start, unknown))
    }

    fn family(
        &self,
        families: &[&'static Family],
        value: Option<&Value>,
    ) -> Result<&'static Family> {
        let names: Vec<&str> = families.iter().map(|family| family.name).collect();
        let value = value.ok_or_else(|| {
            self.error(0, format!("family is missing (choices: {})", names.join(", ")))
        })?;
        Ok(families[self.choice("family", value, &names)?])
    }

    fn stages(&self, family: &Family, list: &Value) -> Result<&'static [&'static str]> {
        let order = family.stages.join(", ");
        let names = list.get_ref().as_array().filter(|names| !names.is_empty());
        let names = names.ok_or_else(|| {
            self.error(list.span().start, format!("stages is a list of names: {order}"))
        })?;
        for (position, name) in names.iter().enumerate() {
            if self.choice("stage", name, family.stages)? != position {
                let fault = format!(
                    "each stage needs the one before it, so list them from the first, in order: {order}"
                );
                return Err(self.error(name.span().start, fault));
            }
        }
        Ok(&family.stages[..names.len()])
    }

    fn apply_settings(&self, settings: &Value, pipeline: &mut Pipeline) -> Result<()> {
        let table = settings.get_ref().as_table();
        let table = table.ok_or_else(|| {
            self.error(settings.span().start, "settings is a table: write [settings]")
        })?;
        let mut seen = Vec::new();
        for (key, value) in table {
            let start = key.span().start;
            let name: &str = key.get_ref();
            let is_this_key = |other: &&str| other.eq_ignore_ascii_case(name);
            if seen.iter().any(is_this_key) {
                return Err(self.error(start, format!("{key} is given twice")));
            }
            if KEYS.iter().any(is_this_key) {
                return Err(self.error(start, format!("{key} belongs above [settings]")));
            }
            let setting = self.setting(value)?;
            pipeline.replace_setting(name, setting).map_err(|fault| self.error(start, fault))?;
            seen.push(name);
        }
        Ok(())
    }

    fn apply_each(&self, each: &Value, pipeline: &mut Pipeline) -> Result<()> {
        let table = each.get_ref().as_table();
        let table =
            table.ok_or_else(|| self.error(each.span().start, "each is a table: write [each]"))?;
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(name, _)| name.span().start);
        for (name, list) in entries {
            let start = name.span().start;
            let key =
                pipeline.key_named(name.get_ref()).map_err(|fault| self.error(start, fault))?;
            if pipeline.each.iter().any(|&(varied, _)| varied == key) {
                return Err(self.error(start, format!("{key} is given twice")));
            }
            pipeline.vary(key, self.values(list)?);
        }
        Ok(())
    }

    /// The values of a TOML array, or of text with commas.
    fn values(&self, list: &Value) -> Result<Vec<Setting>> {
        let Some(items) = list.get_ref().as_array() else {
            return list_values(&self.setting(list)?)
                .map_err(|fault| self.error(list.span().start, fault));
        };
        if items.is_empty() {
            return Err(self.error(list.span().start, "the list is empty"));
        }
        let mut values = Vec::new();
        for item in items {
            let fault_here = |fault| self.error(item.span().start, fault);
            values.extend(item_values(&self.setting(item)?).map_err(fault_here)?);
            check_length(&values).map_err(fault_here)?;
        }
        Ok(values)
    }

    fn setting(&self, value: &Value) -> Result<Setting> {
        // Anything but a string is judged as it was written.
        let written = &self.text[value.span()];
        let text = value.get_ref().as_str().unwrap_or(written);
        let setting = Setting::new(text);
        // In "C:\temp\new.txt", TOML reads a tab and a line break.
        let has_escapes = written.contains('\\') && text.trim().contains(char::is_control);
        if has_escapes && !setting.is_drawing() {
            let fault =
                "a backslash in \"double quotes\" is an escape; put a path in 'single quotes'";
            return Err(self.error(value.span().start, fault));
        }
        Ok(Setting {
            place: self.place(value.span().start),
            base: self.path.parent().map(Path::to_owned).unwrap_or_default(),
            ..setting
        })
    }
}
