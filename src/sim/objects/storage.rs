//! The three places an object can live: its own allocation, a pooled one, or the table itself.

use super::behaviour::Object;
use crate::sim::{
    entity::Entity,
    layout::{Memory, Part, Pool},
};
use std::{borrow::BorrowMut, marker::PhantomData};

pub trait Storage: 'static {
    type Object: Object + ?Sized;
    /// What the table keeps in a slot.
    type Held: BorrowMut<Self::Object>;

    fn create(&mut self, entity: &Entity) -> Self::Held;
    fn dispose(&mut self, _: Self::Held) {}
    /// One like this that has made no object yet.
    fn fresh(&self) -> Self;
    fn memory(&self, capacity: usize, live: usize) -> Memory;
}

#[derive(Clone, Copy)]
pub struct Boxed {
    make: fn(&Entity) -> Box<dyn Object>,
    object_bytes: usize,
}

impl Boxed {
    pub fn of<A: Object>() -> Boxed {
        Boxed { make: |entity| Box::new(A::create(entity)), object_bytes: size_of::<A>() }
    }
}

impl Storage for Boxed {
    type Object = dyn Object;
    type Held = Box<dyn Object>;

    fn create(&mut self, entity: &Entity) -> Box<dyn Object> {
        (self.make)(entity)
    }

    fn fresh(&self) -> Boxed {
        *self
    }

    fn memory(&self, capacity: usize, live: usize) -> Memory {
        let pointer = Part { name: "pointer", bytes: size_of::<Option<Self::Held>>(), rows: capacity };
        Memory { parts: vec![pointer, Part { name: "object", bytes: self.object_bytes, rows: live }], pool: None }
    }
}

pub struct Pooled {
    boxed: Boxed,
    free: Vec<Box<dyn Object>>,
    /// It grows only when it is empty, so this is also the most that have been in use.
    size: usize,
}

impl Pooled {
    pub fn new(boxed: Boxed) -> Pooled {
        Pooled { boxed, free: Vec::new(), size: 0 }
    }
}

impl Storage for Pooled {
    type Object = dyn Object;
    type Held = Box<dyn Object>;

    fn create(&mut self, entity: &Entity) -> Box<dyn Object> {
        match self.free.pop() {
            Some(mut object) => {
                object.assume(entity);
                object
            }
            None => {
                self.size += 1;
                self.boxed.create(entity)
            }
        }
    }

    fn dispose(&mut self, object: Box<dyn Object>) {
        self.free.push(object);
    }

    fn fresh(&self) -> Pooled {
        Pooled::new(self.boxed)
    }

    fn memory(&self, capacity: usize, _: usize) -> Memory {
        let pool = Pool { size: self.size, used: self.size - self.free.len(), high_water: self.size };
        Memory { pool: Some(pool), ..self.boxed.memory(capacity, self.size) }
    }
}

/// A table holds one type of object, so calls are static with no enum around it, and no object is
/// padded to the size of the largest.
pub struct Inline<A>(pub PhantomData<A>);

impl<A: Object> Storage for Inline<A> {
    type Object = A;
    type Held = A;

    fn create(&mut self, entity: &Entity) -> A {
        A::create(entity)
    }

    fn fresh(&self) -> Self {
        Inline(PhantomData)
    }

    fn memory(&self, capacity: usize, _: usize) -> Memory {
        Memory { parts: vec![Part { name: "object", bytes: size_of::<Option<A>>(), rows: capacity }], pool: None }
    }
}
