//! The cubes of a solid, as seen from above its front right corner.

use super::marks::{centred_text, fill, polygon, smoothed, stroke, walls};
use crate::grid::Point;
use crate::present::picture::{Cell, Picture};

/// The pixels that an edge of a cube goes across and down if it is level, and up if it is not.
const ACROSS: i32 = 24;
const DOWN: i32 = 14;
const UP: i32 = 28;

const TO_RIGHT: Point = Point::new(0, 1);
const TO_FRONT: Point = Point::new(1, 0);
const TO_TOP: Point = Point::ORIGIN.in_layer(1);

/// A face that can be seen.
struct Face {
    /// The step to the cube that would hide it.
    outward: Point,
    /// The directions of its edges.
    along: [Point; 2],
    /// In percent.
    brightness: u32,
}

const FACES: [Face; 3] = [
    Face { outward: TO_TOP, along: [TO_RIGHT, TO_FRONT], brightness: 100 },
    Face { outward: TO_FRONT, along: [TO_RIGHT, TO_TOP], brightness: 86 },
    Face { outward: TO_RIGHT, along: [TO_FRONT, TO_TOP], brightness: 72 },
];

/// The first so many `layers` of a solid.
pub struct Stack<'a> {
    pub picture: &'a Picture,
    pub layers: i32,
}

impl Stack<'_> {
    pub fn size(&self) -> (i32, i32) {
        let (width, height) = self.picture.size();
        ((width + height) * ACROSS, (width + height) * DOWN + self.layers * UP)
    }

    /// Where the back left bottom corner of the cube at `point` is drawn.
    fn project(&self, point: Point) -> (i32, i32) {
        let (_, height) = self.picture.size();
        let x = (height + point.column - point.row) * ACROSS;
        (x, (point.column + point.row) * DOWN + (self.layers - point.layer) * UP)
    }

    /// A window, or a cell that a hint hides, has no cube.
    fn cube(&self, point: Point) -> Option<&Cell> {
        self.picture.cell(point).filter(|cell| point.layer < self.layers && cell.colour.is_some())
    }

    fn draw_face(&self, point: Point, cube: &Cell, face: &Face) -> String {
        let [first, second] = face.along;
        let start = point + face.outward;
        let corners = [start, start + first, start + first + second, start + second]
            .map(|corner| self.project(corner));
        let beyond_edges = [point - second, point + first, point + second, point - first];
        let mut strokes = String::new();
        for (edge, beyond) in beyond_edges.into_iter().enumerate() {
            let is_same_piece = self.cube(beyond).is_some_and(|other| other.region == cube.region);
            let face_goes_on = is_same_piece && self.cube(beyond + face.outward).is_none();
            if !face_goes_on {
                strokes += &stroke(corners[edge], corners[(edge + 1) % 4]);
            }
        }
        let centre = ((corners[0].0 + corners[2].0) / 2, (corners[0].1 + corners[2].1) / 2);
        polygon(&corners, &fill(cube, face.brightness))
            + &walls(&strokes)
            + &centred_text(&cube.text, centre)
    }

    pub fn draw(&self) -> String {
        let mut markup = String::new();
        // In reading order, a cube comes after all that it hides.
        for (point, _) in self.picture.placed_cells() {
            let Some(cube) = self.cube(point) else { continue };
            for face in &FACES {
                if self.cube(point + face.outward).is_none() {
                    markup += &self.draw_face(point, cube, face);
                }
            }
        }
        smoothed(&markup)
    }
}
