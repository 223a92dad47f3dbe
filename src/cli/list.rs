//! `polycensus list`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::command::answer::Answer;
use crate::descriptor::Listing;
use crate::error::Result;
use crate::pipeline::Pipeline;
use crate::puzzles::PUZZLES;
use crate::registry::registry;

pub struct BuiltIns {
    pipelines: Vec<ListedPipeline>,
    listings: Vec<Listing>,
}

struct ListedPipeline {
    pipeline: Pipeline,
    /// The comment on the first line of its file.
    description: &'static str,
}

pub fn list() -> Result<BuiltIns> {
    let mut pipelines = Vec::new();
    for built_in in &registry().pipelines {
        let first_line = built_in.file.lines().next().unwrap_or_default();
        pipelines.push(ListedPipeline {
            pipeline: Pipeline::load(built_in.name)?,
            description: first_line.trim_start_matches("# "),
        });
    }
    let mut listings = Vec::new();
    for puzzle in PUZZLES {
        if let Some(make_listing) = puzzle.listing {
            listings.push(make_listing());
        }
    }
    Ok(BuiltIns { pipelines, listings })
}

#[derive(Serialize)]
struct BuiltInsJson<'a> {
    pipelines: Vec<PipelineJson<'a>>,
    #[serde(flatten)]
    listings: Map<String, Value>,
}

#[derive(Serialize)]
struct PipelineJson<'a> {
    name: &'a str,
    description: &'a str,
    settings: Value,
    stages: Vec<&'a str>,
}

impl Answer for BuiltIns {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Pipelines, for polycensus run NAME --set KEY=VALUE")?;
        for ListedPipeline { pipeline, description } in &self.pipelines {
            let settings: Vec<String> =
                pipeline.settings().map(|(key, value)| format!("{key}={value}")).collect();
            let stages = pipeline.stages().join(", ");
            writeln!(out, "  {:14}  {description}", pipeline.name())?;
            writeln!(out, "  {:14}    {}; stages {stages}", "", settings.join(" "))?;
        }
        for listing in &self.listings {
            write!(out, "\n{}", listing.text)?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let mut pipelines = Vec::new();
        for ListedPipeline { pipeline, description } in &self.pipelines {
            pipelines.push(PipelineJson {
                name: pipeline.name(),
                description,
                settings: pipeline.settings().collect(),
                stages: pipeline.stages().to_vec(),
            });
        }
        let mut listings = Map::new();
        for listing in &self.listings {
            listings.insert(listing.json_key.to_owned(), listing.json.clone());
        }
        BuiltInsJson { pipelines, listings }
    }
}
