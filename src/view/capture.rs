//! Reads back what has been drawn.

use super::{flush, pen::Pen};
use crate::platform::Picture;
use macroquad::{miniquad::gl, prelude::*};

/// `area` is in the pen's units.
pub fn capture(area: Rect, pen: &Pen) -> Picture {
    flush();
    let area = area.intersect(pen.window()).unwrap_or_default();
    let [x, y, width, height] = [area.x, pen.size.y - area.bottom(), area.w, area.h]
        .map(|value| (value * pen.scale * screen_dpi_scale()).round() as u16);
    let (width, height) = (width.max(1), height.max(1));
    let mut pixels = vec![[0_u8; 4]; usize::from(width) * usize::from(height)];
    // SAFETY: `pixels` has room for the rectangle. macroquad's own way goes through a texture with alpha, which WebGL refuses.
    unsafe {
        gl::glReadPixels(
            x.into(),
            y.into(),
            width.into(),
            height.into(),
            gl::GL_RGBA,
            gl::GL_UNSIGNED_BYTE,
            pixels.as_mut_ptr().cast(),
        )
    };
    let rgba = pixels
        .chunks(width.into())
        .rev()
        .flatten()
        .flat_map(|&[red, green, blue, _]| [red, green, blue, 255])
        .collect();
    Picture { rgba, width, height }
}
