//! Vertex buffers: those that never change, and those that are filled for one frame.

use super::context::with_gl;
use super::inputs::{LINE_ROWS, PAGE_LINES};
use macroquad::miniquad::*;

const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

/// WebGL 1 does not number vertices or instances, so these do.
pub struct Constants {
    pub corners: BufferId,
    /// Each corner of a quad for each column of a line, and then the number of each line.
    pub row_corners: BufferId,
    pub row_lines: BufferId,
    /// Two triangles for each four corners, or one point.
    pub quad_indices: BufferId,
    pub point_indices: BufferId,
}

fn constant<T>(kind: BufferType, values: impl IntoIterator<Item = T>) -> BufferId {
    let values = Vec::from_iter(values);
    with_gl(|gl| gl.new_buffer(kind, BufferUsage::Immutable, BufferSource::slice(&values)))
}

impl Constants {
    pub fn new() -> Constants {
        let columns = || 0..LINE_ROWS as u16;
        let row_corners = columns().flat_map(|column| CORNERS.map(|[x, y]| [x, y, f32::from(column)]));
        let quad_indices = columns().flat_map(|column| [0, 1, 2, 0, 2, 3].map(|corner| column * 4 + corner));
        Constants {
            corners: constant(BufferType::VertexBuffer, CORNERS),
            row_corners: constant(BufferType::VertexBuffer, row_corners),
            row_lines: constant(BufferType::VertexBuffer, (0..PAGE_LINES).map(|line| line as f32)),
            quad_indices: constant(BufferType::IndexBuffer, quad_indices),
            point_indices: constant(BufferType::IndexBuffer, columns().map(|column| column * 4)),
        }
    }
}

/// What the GPU may still be reading: the things of this frame and of the two before it.
struct InFlight<T>([Vec<T>; 3]);

impl<T> Default for InFlight<T> {
    fn default() -> InFlight<T> {
        InFlight(Default::default())
    }
}

impl<T> InFlight<T> {
    fn push(&mut self, thing: T) {
        self.0[0].push(thing);
    }

    /// Gives those that it has finished with.
    fn end_frame(&mut self) -> impl Iterator<Item = T> {
        self.0.rotate_right(1);
        self.0[0].drain(..)
    }
}

/// No buffer is filled while the GPU may be reading it, so that no upload waits for a draw.
#[derive(Default)]
pub struct BufferPool {
    /// Smallest first.
    free: Vec<BufferId>,
    used: InFlight<BufferId>,
}

impl BufferPool {
    pub fn fill<T>(&mut self, values: &[T]) -> BufferId {
        with_gl(|gl| {
            let buffer = match self.free.iter().position(|&buffer| gl.buffer_size(buffer) >= size_of_val(values)) {
                Some(index) => self.free.remove(index),
                None => {
                    self.free.pop().into_iter().for_each(|outgrown| gl.delete_buffer(outgrown));
                    let room = BufferSource::empty::<T>(values.len() * 5 / 4 + 256);
                    gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, room)
                }
            };
            gl.buffer_update(buffer, BufferSource::slice(values));
            self.used.push(buffer);
            buffer
        })
    }

    pub fn end_frame(&mut self) {
        self.free.extend(self.used.end_frame());
        with_gl(|gl| self.free.sort_by_key(|&buffer| gl.buffer_size(buffer)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_is_free_again_only_after_two_more_frames() {
        let mut used = InFlight::default();
        let freed = [0, 1, 2, 3].map(|frame| {
            used.push(frame);
            used.end_frame().next()
        });
        assert_eq!(freed, [None, None, Some(0), Some(1)]);
    }
}
