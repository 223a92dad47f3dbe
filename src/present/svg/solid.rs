//! A solid in SVG, as the steps by which to build it.
//!
//! Each layer has a panel with its plan, and under that the solid as far as it then reaches. So every
//! cube is seen from above once, and from the side it is seen to which piece below it is joined.

use super::isometric::Stack;
use super::squares;
use crate::present::picture::Picture;

const TITLE_HEIGHT: i32 = 22;
const TITLE_WIDTH: i32 = 130;
const GAP: i32 = 20;

/// A taller solid is shown only whole, since its steps would grow with the square of its height.
const MOST_STEPS: usize = 12;

struct Panel<'a> {
    layer: usize,
    left: i32,
    top: i32,
    stack: Option<Stack<'a>>,
}

/// The solid as far as this layer, if it is drawn.
pub fn stack_up_to(picture: &Picture, layer: usize) -> Option<Stack<'_>> {
    let layers = picture.frame.layers;
    let has_stack = layers <= MOST_STEPS || layer + 1 == layers;
    has_stack.then_some(Stack { picture, layers: layer as i32 + 1 })
}

pub fn title(layer: usize) -> String {
    if layer == 0 { "Layer 1, bottom".to_owned() } else { format!("Layer {}", layer + 1) }
}

/// The panels, and the width and height that they take together.
fn lay_out(picture: &Picture) -> (Vec<Panel<'_>>, (i32, i32)) {
    let layers = picture.frame.layers;
    // Panels that are in about a square stay legible when a page scales them down.
    let in_a_row = (2 * layers).isqrt().max(3).min(layers);
    let (plan_width, plan_height) = squares::size(picture);
    let (stack_width, _) = Stack { picture, layers: 1 }.size();
    let pitch = plan_width.max(stack_width).max(TITLE_WIDTH) + GAP;
    let mut panels = Vec::new();
    let mut top = 0;
    let mut bottom = 0;
    for layer in 0..layers {
        if layer > 0 && layer % in_a_row == 0 {
            top = bottom + GAP;
        }
        let stack = stack_up_to(picture, layer);
        let stack_height = stack.as_ref().map_or(0, |stack| GAP + stack.size().1);
        bottom = top + TITLE_HEIGHT + plan_height + stack_height;
        panels.push(Panel { layer, left: (layer % in_a_row) as i32 * pitch, top, stack });
    }
    (panels, (in_a_row as i32 * pitch - GAP, bottom))
}

pub fn size(picture: &Picture) -> (i32, i32) {
    let (_, size) = lay_out(picture);
    size
}

pub fn draw(picture: &Picture) -> String {
    let (_, plan_height) = squares::size(picture);
    let (panels, _) = lay_out(picture);
    let mut markup = String::new();
    for Panel { layer, left, top, stack } in panels {
        let title = title(layer);
        markup += &format!("<text x=\"{left}\" y=\"{}\">{title}</text>\n", top + TITLE_HEIGHT - 7);
        let mut place = |top: i32, part: String| {
            markup += &format!("<g transform=\"translate({left} {top})\">\n{part}</g>\n");
        };
        let plan = picture.plan(layer..layer + 1);
        place(top + TITLE_HEIGHT, squares::draw(&plan, &plan.whole()));
        if let Some(stack) = stack {
            place(top + TITLE_HEIGHT + plan_height + GAP, stack.draw());
        }
    }
    markup
}
