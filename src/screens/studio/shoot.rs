//! Saves the field as a PNG, or as a GIF of the looped stretch, a frame of it each frame.

use super::transport::Transport;
use crate::{
    platform::{self, Film},
    problem::stem,
    screens::{Shell, session::Session},
    view::{capture, pen::Pen},
};
use macroquad::prelude::*;

/// With no loop, a film is this long and starts now.
const USUAL_TICKS: u32 = 240;
const LONGEST_TICKS: u32 = 1200;
/// In device pixels. A GIF that is any larger is too heavy to send.
const FILM_ROOM: Vec2 = vec2(640.0, 448.0);

pub struct Shoot {
    /// `None` for a still.
    last_tick: Option<u32>,
    film: Option<Film>,
}

impl Shoot {
    pub fn still() -> Shoot {
        Shoot { last_tick: None, film: None }
    }

    pub fn film(transport: &mut Transport, session: &Session) -> Shoot {
        let now = transport.tick(session);
        let (first, last) = transport.stretch.unwrap_or((now, now + USUAL_TICKS));
        transport.is_paused = true;
        transport.seek(first, session);
        Shoot { last_tick: Some(last.min(first + LONGEST_TICKS)), film: None }
    }

    /// The part of `room` to draw the field in.
    pub fn room(&self, room: Rect, pen: &Pen) -> Rect {
        let size = if self.last_tick.is_some() {
            room.size().min(FILM_ROOM / (pen.scale * screen_dpi_scale()))
        } else {
            room.size()
        };
        Rect::new(room.center().x - size.x / 2.0, room.center().y - size.y / 2.0, size.x, size.y)
    }

    pub fn update(&mut self, transport: &mut Transport, session: &mut Session, shell: &mut Shell) {
        if transport.seeking().is_some() {
            transport.update(session, shell);
        } else if self.film.is_some() {
            (0..platform::TICKS_A_FILM_FRAME).for_each(|_| session.tick(shell));
            session.hold_still();
        }
    }

    /// Just after the field is drawn. Gives whether there is more to take.
    pub fn take(&mut self, path: &str, transport: &Transport, session: &Session, shell: &mut Shell) -> bool {
        if transport.seeking().is_some() {
            return true;
        }
        let (picture, tick) = (capture(session.area, &shell.pen), session.world.arena().tick);
        let name = |extension| platform::free_name(&format!("{}-{tick}", stem(path)), extension);
        let saved = match self.last_tick {
            None => {
                let name = name("png");
                Some(platform::save_png(&name, &picture).map(|()| name))
            }
            Some(last) => {
                let film = self.film.get_or_insert_with(|| Film::new(name("gif")));
                film.add(picture);
                self.film.take_if(|_| tick + platform::TICKS_A_FILM_FRAME >= last).map(Film::finish)
            }
        };
        match saved {
            Some(Ok(name)) => shell.tell(format!("saved {}", name.display())),
            Some(Err(cause)) => shell.warn(cause),
            None => return true,
        }
        false
    }
}
