//! The passages of a Pell explanation: how many there are, and that they speak only of what is drawn.

use std::collections::BTreeSet;

use polycensus::{Grade, Stop, pell};
use serde_json::Value;

use crate::support::Sandbox;

type Place = [u64; 2];

#[test]
fn a_medium_6x6_takes_a_dozen_short_passages_at_most_on_average() {
    const PUZZLES: usize = 200;
    let mut passages = 0;
    for seed in 0..PUZZLES as u64 {
        let puzzle =
            pell::generate("6x6".parse().unwrap(), Some(Grade::Medium), seed, &Stop::new())
                .unwrap();
        let explanation = pell::explain(&puzzle.clues, &Stop::new()).unwrap();
        let told = explanation.passages().iter().flat_map(pell::Passage::steps);
        assert!(told.eq(0..explanation.steps().len()), "{}", puzzle.clues);
        for passage in explanation.passages() {
            assert!(passage.to_string().len() <= 500, "{passage}");
        }
        passages += explanation.passages().len();
    }
    assert!(passages <= 12 * PUZZLES, "{passages}");
}

/// The links and walls on a board, read from the JSON alone.
#[derive(Clone, Default)]
struct Drawn {
    links: Vec<[Place; 2]>,
    walls: Vec<[Place; 2]>,
}

impl Drawn {
    fn add(&mut self, step: &Value) {
        for (key, pairs) in [("links", &mut self.links), ("walls", &mut self.walls)] {
            pairs.extend(serde_json::from_value::<Vec<[Place; 2]>>(step[key].clone()).unwrap());
        }
    }

    fn piece(&self, start: Place) -> BTreeSet<Place> {
        let mut piece = BTreeSet::from([start]);
        while let Some(link) =
            self.links.iter().find(|[a, b]| piece.contains(a) != piece.contains(b))
        {
            piece.extend(link);
        }
        piece
    }

    /// Checks each whole strip that the text names. Returns how many it does.
    fn check_mentions(&self, text: &str, [height, width]: Place) -> usize {
        let mut mentions = 0;
        for (start, _) in text.match_indices("-strip") {
            let length: usize = text[..start].rsplit(' ').next().unwrap().parse().unwrap();
            // The 1-strip is named after its cell, and any other before its two ends.
            let named = if length == 1 && !text[start..].starts_with("-strip already") {
                vec![*places_in(&text[..start]).last().unwrap()]
            } else {
                places_in(&text[start..])[..length.min(2)].to_vec()
            };
            let piece = self.piece(named[0]);
            assert_eq!(piece.len(), length, "{text}");
            assert!(named.iter().all(|end| piece.contains(end)), "{text}");
            mentions += 1;
        }
        for (start, _) in text.match_indices("the lone X is") {
            let [row, column] = places_in(&text[start..])[0];
            let sides = [row > 1, row < height, column > 1, column < width]
                .into_iter()
                .filter(|&is_inner| is_inner);
            assert_eq!(
                self.walls.iter().filter(|wall| wall.contains(&[row, column])).count(),
                sides.count(),
                "{text}"
            );
            mentions += 1;
        }
        mentions
    }
}

fn places_in(text: &str) -> Vec<Place> {
    let place = |part: &str| {
        let (row, column) = part.split_once(')')?.0.split_once(',')?;
        Some([row.parse().ok()?, column.parse().ok()?])
    };
    text.split('(').filter_map(place).collect()
}

#[test]
fn every_strip_that_is_named_is_drawn_by_then() {
    let sandbox = Sandbox::new();
    let mut mentions_in_what_ifs = 0;
    for (board, size) in [("6x6", [6, 6]), ("11x6", [6, 11]), ("12x10", [10, 12])] {
        let week = sandbox.json(0, &format!("pell daily 2026-12-18 --count 10 --board {board}"));
        for puzzle in week["puzzles"].as_array().unwrap() {
            let answer =
                sandbox.json(0, &format!("pell explain {}", puzzle["board"].as_str().unwrap()));
            let mut drawn = Drawn::default();
            for passage in answer["passages"].as_array().unwrap() {
                let mut supposed = drawn.clone();
                let links = passage["what_if"].as_array().unwrap();
                for (index, link) in links.iter().enumerate() {
                    supposed.add(link);
                    mentions_in_what_ifs +=
                        supposed.check_mentions(link["text"].as_str().unwrap(), size);
                    assert_eq!(
                        link["fails"].as_array().unwrap().is_empty(),
                        index + 1 < links.len(),
                        "{link}"
                    );
                }
                for step in passage["steps"].as_array().unwrap() {
                    let step = &answer["steps"][step.as_u64().unwrap() as usize];
                    drawn.add(step);
                    drawn.check_mentions(step["text"].as_str().unwrap(), size);
                }
                drawn.check_mentions(passage["text"].as_str().unwrap(), size);
            }
        }
    }
    assert!(mentions_in_what_ifs > 10, "{mentions_in_what_ifs}");
}
