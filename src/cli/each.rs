//! The answers of a command that takes one thing, or several.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use crate::command::answer::Answer;

/// In JSON, one answer stands alone, and several are a list.
pub struct Each<One> {
    list_key: &'static str,
    answers: Vec<One>,
}

impl<One> Each<One> {
    pub fn new(list_key: &'static str, answers: Vec<One>) -> Self {
        Self { list_key, answers }
    }
}

impl<One: Answer> Answer for Each<One> {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, answer) in self.answers.iter().enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            answer.write_text(out)?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let mut all: Vec<Value> = self.answers.iter().map(|answer| json!(answer.json())).collect();
        if all.len() == 1 { all.remove(0) } else { json!({ self.list_key: all }) }
    }
}
