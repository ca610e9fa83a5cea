//! The streaming floor: the time to pass once over 24 bytes a row and write half of them back.
//! It stands for the least that one thread could spend on a tick, on this machine, at this moment.

use multiversion::multiversion;

pub struct Floor([(Vec<f32>, Vec<f32>); 3]);

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn add(totals: &mut [f32], steps: &[f32]) {
    for (total, step) in totals.iter_mut().zip(steps) {
        *total += step;
    }
}

impl Floor {
    pub fn new(rows: usize) -> Floor {
        Floor(std::array::from_fn(|_| (vec![1.0; rows], vec![0.5; rows])))
    }

    pub fn tick(&mut self) {
        for (totals, steps) in &mut self.0 {
            add(std::hint::black_box(totals), steps);
        }
    }
}
