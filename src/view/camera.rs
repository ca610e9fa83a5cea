//! Where on the window the field is.

use macroquad::prelude::*;

#[derive(Clone, Copy)]
pub struct Camera {
    /// In the pen's units.
    pub area: Rect,
    /// The pen's units to a field pixel.
    pub zoom: f32,
    /// The point of the field that is in the middle of `area`.
    pub centre: Vec2,
}

impl Camera {
    /// The field as large as it can be, in the middle of `room`.
    pub fn fit(half_size: Vec2, room: Rect) -> Camera {
        let zoom = (room.size().max(Vec2::ONE) / (half_size * 2.0)).min_element();
        Camera::zoomed(half_size, room, zoom)
    }

    /// The field over the whole of `room`, and past it where their shapes differ.
    pub fn cover(half_size: Vec2, room: Rect) -> Camera {
        Camera::zoomed(half_size, room, (room.size() / (half_size * 2.0)).max_element())
    }

    /// The whole of `room`, showing `reach` from `centre` to its corners.
    pub fn around(centre: Vec2, reach: f32, room: Rect) -> Camera {
        Camera { area: room, zoom: room.size().length() / (2.0 * reach), centre }
    }

    fn zoomed(half_size: Vec2, room: Rect, zoom: f32) -> Camera {
        let (corner, size) = (room.center() - half_size * zoom, half_size * zoom * 2.0);
        Camera { area: Rect::new(corner.x, corner.y, size.x, size.y), zoom, centre: Vec2::ZERO }
    }

    pub fn project(&self, position: Vec2) -> Vec2 {
        self.area.center() + (position - self.centre) * self.zoom
    }
}
