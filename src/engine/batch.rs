//! Loops over many rows, written once and compiled for each layout.

use super::{
    BLOCK, Body, Circle, Contact, Entity, Fields, FindTarget, Id, Layout, Shortlist, Sprite, TableId, all_rows,
    columns::scan, coming_up, has_row, may_reach,
};
use glam::Vec2;

/// What a table holds its layout as. A virtual call then reaches a whole loop, and costs nothing for each row.
pub trait Batch: Layout {
    fn set_all(&mut self, rows: &[u32], entities: &[Entity]);
    /// Each copy flies along its own heading, and has the generation after the last one's.
    fn set_copies(&mut self, rows: &[u32], entity: Entity, speed: f32, headings: &[Vec2]);
    fn remove_all(&mut self, rows: &[u32]);
    fn set_targets(&mut self, live: &[u32], find: &mut FindTarget);
    fn for_each(&self, live: &[u32], each: &mut dyn FnMut(u32, Body, Sprite));
    /// Hits those of `ids` that are live, and adds to `killed` those that it ends. Gives how many it hit.
    fn damage(&mut self, live: &[u32], ids: &[Id], damage: i32, killed: &mut Vec<Id>) -> u64;
    fn copy(&self) -> Box<dyn Batch>;

    // For columns, the next two are the vectorised loops of `columns::scan`, which says what they do.

    fn find_near(&self, live: &[u32], first: u32, point: Vec2, reach: f32, simd: bool, near: &mut Vec<u32>);
    fn add_to_shortlist(&self, live: &[u32], table: TableId, simd: bool, shortlist: &mut Shortlist);
}

impl Clone for Box<dyn Batch> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

impl<L: Layout + Clone + 'static> Batch for L {
    fn set_all(&mut self, rows: &[u32], entities: &[Entity]) {
        rows.iter().zip(entities).for_each(|(&row, entity)| self.set(row as usize, entity));
    }

    fn set_copies(&mut self, rows: &[u32], mut entity: Entity, speed: f32, headings: &[Vec2]) {
        for (&row, &heading) in rows.iter().zip(headings) {
            (entity.body.velocity, entity.generation) = (heading * speed, entity.generation.wrapping_add(1));
            entity.motion.course().into_iter().for_each(|course| course.heading = heading);
            self.set(row as usize, &entity);
        }
    }

    fn remove_all(&mut self, rows: &[u32]) {
        rows.iter().for_each(|&row| self.remove(row as usize));
    }

    fn set_targets(&mut self, live: &[u32], find: &mut FindTarget) {
        all_rows(live).for_each(|row| self.set_target(row as usize, find));
    }

    fn for_each(&self, live: &[u32], each: &mut dyn FnMut(u32, Body, Sprite)) {
        each_from(0, self, live, each);
    }

    fn damage(&mut self, live: &[u32], ids: &[Id], damage: i32, killed: &mut Vec<Id>) -> u64 {
        let (mut count, mut hits) = (killed.len(), 0);
        killed.resize(count + ids.len(), Id::default());
        for (index, &id) in ids.iter().enumerate() {
            coming_up(ids, index).iter().for_each(|id| self.prefetch(id.row() as usize, Fields::Role));
            if !has_row(live, id.row()) {
                continue;
            }
            // With no branch on the outcome, which nothing could predict.
            (killed[count], hits) = (id, hits + 1);
            count += usize::from(self.on_hit(id.row() as usize, Contact::Damage(damage)).ends);
        }
        killed.truncate(count);
        hits
    }

    fn copy(&self) -> Box<dyn Batch> {
        Box::new(self.clone())
    }

    fn find_near(&self, live: &[u32], first: u32, point: Vec2, reach: f32, simd: bool, near: &mut Vec<u32>) {
        if let Some(columns) = self.columns() {
            return scan::find_near((columns, live), first, point, reach, simd, near);
        }
        each_from(first, self, live, |row, body, _| near.extend(may_reach(body, point, reach).then_some(row)));
    }

    fn add_to_shortlist(&self, live: &[u32], table: TableId, simd: bool, shortlist: &mut Shortlist) {
        if let Some(columns) = self.columns() {
            return scan::add_to_shortlist((columns, live), table, simd, shortlist);
        }
        each_from(0, self, live, |row, body, sprite| {
            shortlist.add_if_near(Circle::new(body, sprite, Id::new(table, row)))
        });
    }
}

#[inline(always)]
fn each_from(first: u32, layout: &impl Layout, live: &[u32], mut each: impl FnMut(u32, Body, Sprite)) {
    for (block, &bits) in live.iter().enumerate().skip(first as usize / BLOCK) {
        for row in (first as usize).max(block * BLOCK)..(block + 1) * BLOCK {
            if bits >> (row % BLOCK) & 1 != 0 {
                let (body, sprite) = layout.body(row);
                each(row as u32, body, sprite);
            }
        }
    }
}
