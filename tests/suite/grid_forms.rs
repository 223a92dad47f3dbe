//! Puzzle files and drawn boards on cubes, hexagons and triangles, as people write them.

use polycensus::Stop;
use polycensus::packing::{self, Puzzle};

use crate::support::assert_contains;

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[test]
fn layouts_of_one_puzzle_read_alike() {
    for forms in [
        &[
            "board 2x2x2\n\npiece A*2\n##|#.\n#.|..",
            "GRID Cube\n##|##\n##|##\n\npiece a*2\n  ## | #.\n  #. | ..",
            "grid cube\n\nboard 2 x 2 x 2\n\npiece A*2\n...|.##|.#.\n...|.#.|...",
        ][..],
        &[
            "grid hex\n\nboard 2x2\n\npiece A\n# #\n #",
            "grid hex\n\n   # #\n    # #\n\npiece A\n....\n#.#.\n.#..",
        ],
        &[
            "grid triangle\n\nboard 2x2\n\npiece A\n^v^",
            "grid triangle\n\nV^V^\n V^V^\n\npiece A\n.^v^",
        ],
    ] {
        for form in forms {
            assert_eq!(parse(form), parse(forms[0]), "{form}");
        }
    }
}

#[test]
fn a_solid_piece_has_no_mirror_image() {
    let count = |piece: &str| {
        packing::count(&parse(&format!("grid cube\n\n##|.#\n#.|..\n\n{piece}")), &Stop::new())
            .unwrap()
    };
    assert_eq!(count("##|#.\n.#|.."), 0);
    assert_eq!(count("#.|##\n..|.#"), 1);
    assert_eq!(count(".#|##\n..|#."), 0);
    assert_eq!(count("##|..\n.#|.#"), 1);
}

#[test]
fn faults_name_the_line_and_the_cell() {
    let long = format!("grid cube\n\n{}\n\n#", ["#"; 51].join("|"));
    for (text, expected) in [
        ("grid hex\n\n# #\n# #\n\n#", "line 4, cell 1: this hexagon is off its column"),
        ("grid hex\n\nboard 3x3\n\n##", "line 5, cell 2: this hexagon is off its column"),
        ("grid triangle\n\n^v^^\n\n^", "line 3, cell 4: this triangle points the wrong way"),
        ("grid triangle\n\n^v\n^v\n\n^", "line 4, cell 1: this triangle points the wrong way"),
        ("grid triangle\n\nboard 2x2\n\n##", "line 5, cell 1: '#' is not ^ or v"),
        ("grid triangle\n\nboard 2x2\n\nv\n^", "line 6, cell 1: this cell is not joined"),
        (
            "grid cube\n\n##|##\n##|#\n\n#",
            "line 4, cell 5: the layers are ragged: layer 2 has 1 column",
        ),
        (
            "grid cube\n\n##|##\n##\n\n#",
            "line 4, cell 3: the layers are ragged: this row has 1 layer",
        ),
        (
            "grid cube\n\n##\n##|##\n\n#",
            "line 4, cell 4: the layers are ragged: line 3 has only 1 layer",
        ),
        (
            "grid cube\n\n #|#\n# | #\n\n#",
            "line 4, cell 1: the layers are ragged: layer 1 does not start",
        ),
        ("grid cube\n\n##| ##\n\n#", "line 3, cell 3: the spaces around this | are uneven"),
        ("grid cube\n\nboard 2x2x2\n\n#.|.#", "line 5, cell 5: this cell is not joined"),
        ("board 4x4\n\npieces I2 tetrahexes", "line 3, word 3: \"TETRAHEXES\" belongs to grid hex"),
        ("board 4x4\n\npieces tetracubes", "line 3, word 2: \"TETRACUBES\" belongs to grid cube"),
        ("grid hex\n\nboard 4x4\n\npieces L", "line 5, word 2: \"L\" belongs to grid square"),
        (
            "grid hex\n\nboard 4x4\n\npieces H4_8",
            "line 5, word 2: \"H4_8\" is not a standard piece",
        ),
        ("board 3x3x3\n\npieces one-sided L", "line 3, word 3: piece L cannot be one-sided"),
        ("grid hex\n\nboard 2x2x2\n\n#", "line 3: 2x2x2 has three sides"),
        ("grid square\n\nboard 2x2x2\n\n#", "line 3: 2x2x2 has three sides"),
        ("grid hexagon\n\n#\n\n#", "line 1: unknown grid \"hexagon\"; did you mean \"hex\""),
        ("##\n\ngrid hex\n\n#", "line 3: the grid is named once, before the board"),
        ("##|##\n\n#", "line 1, cell 3: '|' stands between layers, which need grid cube"),
        ("^v\n\n^", "line 1, cell 1: '^' is a triangle, which needs grid triangle"),
        ("# # #\n # #\n\n# #\n #", "for hexagons, start the file with grid hex"),
        ("###\n\n#+", "line 3, cell 2: only a board has + cells"),
        ("board 41x41x41\n\n#", "line 1: 41x41x41 is over the limit of 65,536 cells"),
        (
            "grid triangle\n\nboard 200x200\n\n^",
            "line 3: 200x200 is over the limit of 65,536 cells",
        ),
        ("grid hex\n\nboard 1x2000\n\n#", "line 3: the bounding box is over the limit"),
    ] {
        assert_contains(&text.parse::<Puzzle>().unwrap_err().to_string(), expected);
    }
    // Such a board is counted, and has no moves.
    assert_eq!(packing::count(&parse(&long), &Stop::new()).unwrap(), 51);
    let refusal = packing::complete(&parse(&long), &Stop::new()).unwrap_err();
    assert_contains(
        &refusal.to_string(),
        "line 3, cell 101: the board is over the limit of 50 rows, columns or layers",
    );
}

#[test]
fn drawn_boards_read_as_people_write_them() {
    for (puzzle, forms) in [
        (
            "board 2x2x2\n\npieces L3 I2",
            &[
                "LL|I?/L?|I*",
                "aa|b.\na.|b*",
                "aa | b.\na. | b*",
                "a a | b .\na . | b *",
                "aa|b/a|b*",
                "a\ta\t|\tb\t\na\t\t|\tb\t*",
            ][..],
        ),
        (
            "grid hex\n\n # #\n# # #\n\npieces H2_1 H1_1",
            &[
                ".H.H./?.h.*",
                " a a\n  b *",
                " a a\n# b *",
                "    a a\n   # b *",
                "\ta\t\ta\n\t\tb\t\t*",
            ],
        ),
        (
            "grid triangle\n\nboard 2x2\n\npieces T3_1 T2_1",
            &["?TTT./.tt??", "vaaa\n bbv^", " aaa\n bb"],
        ),
    ] {
        for form in forms {
            assert_eq!(parse(puzzle).partial(form).unwrap().to_string(), forms[0], "{form:?}");
        }
    }
    let fault =
        |puzzle: &str, drawing: &str| parse(puzzle).configuration(drawing).unwrap_err().to_string();
    assert_contains(
        &fault("board 2x2x2\n\npieces I2", "..|../..|..a"),
        "row 2, layer 2, cell 3: 'a' is off the board",
    );
    assert_contains(
        &fault("grid hex\n\nboard 2x1\n\npieces H2_1", "aa"),
        "Hexagons are two columns apart",
    );
    assert_contains(&fault("##+\n\npieces I2", ".aa"), "no piece covers the cell r1c1");
    assert_contains(&fault("##+\n\npieces I2*any", ".aa"), "no piece covers the cell r1c1");
}

#[test]
fn labels_of_cubes_go_by_rows_only_if_they_are_laid_out_as_the_drawing_is() {
    let labelled = |sides: &str, labels: &str| {
        format!("board {sides}\n\nlabels\n{labels}\n\npieces I2").parse::<Puzzle>()
    };
    let by_layers = labelled("1x2x3", "a b c d e f").unwrap();
    for labels in ["a b\nc d\ne f", "a c e\nb d f", "a | c | e\nb | d | f"] {
        assert_eq!(labelled("1x2x3", labels).unwrap(), by_layers, "{labels}");
    }
    assert_contains(
        &labelled("1x2x2", "a b\nc d").unwrap_err().to_string(),
        "line 3: a line may be a row or a layer",
    );
    assert_eq!(labelled("1x2x2", "a|c\nb|d").unwrap(), labelled("1x2x2", "a b c d").unwrap());
}
