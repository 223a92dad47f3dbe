//! Knuth's DLX format: a line of items, then an option a line. See `docs/exact-cover.md`.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::Problem;

fn place(line: usize, word: usize) -> String {
    format!("line {line}, word {word}")
}

/// Colours and multiplicities would change the count, so they must not pass for parts of names.
fn check_name(name: &str) -> Result<(), String> {
    if name.contains('|') {
        Err(format!(
            "{name:?}: a | stands alone, between the primary and the secondary items; multiplicities are not supported"
        ))
    } else if name.contains(':') {
        Err(format!("{name:?}: a name cannot hold a colon; colours are not supported"))
    } else {
        Ok(())
    }
}

fn parse_items(number: usize, line: &str) -> Result<(Problem, FxHashMap<&str, usize>), String> {
    let (mut positions, mut lists) = (FxHashMap::default(), vec![Vec::new()]);
    for (word, name) in (1..).zip(line.split_whitespace()) {
        if name == "|" && lists.len() == 1 {
            lists.push(Vec::new());
            continue;
        }
        check_name(name).map_err(|fault| format!("{}: {fault}", place(number, word)))?;
        if positions.insert(name, positions.len()).is_some() {
            return Err(format!("{}: the item {name:?} is listed twice", place(number, word)));
        }
        lists.last_mut().expect("there is a list").push(name.to_owned());
    }
    let mut lists = lists.into_iter();
    Ok((
        Problem::new(lists.next().expect("there is a list"), lists.next().unwrap_or_default()),
        positions,
    ))
}

impl FromStr for Problem {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text.lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('|'));
        let (first, line) = lines.next().ok_or("there is no line of items")?;
        let (mut problem, positions) = parse_items(first, line)?;

        // For each item, the last line that had it.
        let mut seen_on = vec![0; positions.len()];
        for (number, line) in lines {
            let item = |(word, name): (usize, &str)| {
                let fault = match positions.get(name) {
                    Some(&item) if std::mem::replace(&mut seen_on[item], number) != number => {
                        return Ok(item);
                    }
                    Some(_) => format!("the option has {name:?} twice"),
                    None => check_name(name).err().unwrap_or_else(|| {
                        let hint =
                            match problem.names.iter().find(|own| own.eq_ignore_ascii_case(name)) {
                                Some(own) => format!("letter case matters, and there is {own:?}"),
                                None => "a title or comment starts with |".to_owned(),
                            };
                        format!("{name:?} is not among the items on line {first}; {hint}")
                    }),
                };
                Err(format!("{}: {fault}", place(number, word)))
            };
            let items =
                (1..).zip(line.split_whitespace()).map(item).collect::<Result<Vec<_>, _>>()?;
            problem.push_option(items);
        }
        Ok(problem)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.names.split_at(self.primaries) {
            (primary, []) => writeln!(f, "{}", primary.join(" "))?,
            (primary, secondary) => writeln!(f, "{} | {}", primary.join(" "), secondary.join(" "))?,
        }
        (0..self.options() as u32)
            .try_for_each(|option| writeln!(f, "{}", self.option_text(option)))
    }
}
