//! The twelve turns that hexagons and triangles share: so many sixths clockwise, perhaps after a flip.

pub const TURNS: usize = 12;
const SIXTHS: usize = 6;

/// Turns the place that is so many columns `right` of the origin, and so many thirds of a row `down`.
pub fn apply(turn: usize, (mut right, mut down): (i32, i32)) -> (i32, i32) {
    if turn >= SIXTHS {
        right = -right;
    }
    for _ in 0..turn % SIXTHS {
        (right, down) = ((right - down) / 2, (3 * right + down) / 2);
    }
    (right, down)
}

pub fn turn_name(turn: usize) -> String {
    let rotation = match turn % SIXTHS {
        3 => "turned half way round".to_owned(),
        sixths @ ..3 => format!("turned {} degrees clockwise", 60 * sixths),
        sixths => format!("turned {} degrees anticlockwise", 60 * (SIXTHS - sixths)),
    };
    match turn {
        0 => "slid".to_owned(),
        1..SIXTHS => rotation,
        SIXTHS => "flipped left to right".to_owned(),
        9 => "flipped top to bottom".to_owned(),
        _ => format!("flipped left to right, then {rotation}"),
    }
}
