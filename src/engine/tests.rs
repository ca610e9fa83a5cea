//! The grid, the shortlist and the sieve find what brute force does.

use super::{pattern::look::Colour, *};
use fastrand::Rng;
use glam::{Vec2, vec2};

const HALF: Vec2 = vec2(300.0, 200.0);
const BOUNDS: Bounds = Bounds { centre: Vec2::ZERO, half_size: HALF, margin: 0.0 };

fn within(random: &mut Rng, half: Vec2) -> Vec2 {
    (vec2(random.f32(), random.f32()) * 2.0 - 1.0) * half
}

/// Mostly ordinary circles, among some that are huge, fast, coincident, points, or far out of bounds.
fn scene(random: &mut Rng) -> Vec<Circle> {
    let mut circles: Vec<Circle> = Vec::new();
    for row in 0..random.u32(0..300) {
        let body = Body { position: within(random, HALF), velocity: within(random, Vec2::splat(4.0)) };
        let mut circle = Circle { body, radius: 1.0 + random.f32() * 7.0, id: Id::new(TableId::ChasingEnemies, row) };
        match random.u32(..40) {
            0 => circle.radius = random.f32() * 2000.0,
            1 => circle.body.velocity = within(random, Vec2::splat(5000.0)),
            2 | 3 => circle.body = circles.last().map_or(body, |last| last.body),
            4..=7 => circle.body.position = within(random, HALF * 1.5),
            8 => circle.body.position = vec2(1e6, -1e6) + within(random, Vec2::splat(10.0)),
            9 => circle.radius = 0.0,
            _ => {}
        }
        circles.push(circle);
    }
    circles
}

fn fill(grid: &mut Grid, circles: &[Circle], searches: Option<&[Circle]>) {
    let mut shortlist = Shortlist::default();
    match searches {
        Some(searches) => shortlist.keep_near(searches.iter().copied(), BOUNDS, circles.len() * 20, grid.reach),
        None => shortlist.keep_all(),
    }
    circles.iter().for_each(|&circle| shortlist.add_if_near(circle));
    shortlist.sort_into_bands(BOUNDS, 3);
    grid.build(&shortlist.circles, BOUNDS, 3);
}

fn brute_force(search: &Circle, circles: &[Circle]) -> Vec<(Id, f32)> {
    circles.iter().filter_map(|circle| Some((circle.id, search.touch(circle)?))).collect()
}

/// `found`, and what `search` touches in `grid`, by id.
fn with_touches(mut found: Vec<(Id, f32)>, search: &Circle, grid: &Grid) -> Vec<(Id, f32)> {
    grid.touching(search, true, |id, time| found.push((id, time)));
    found.sort_by_key(|&(id, _)| id);
    found
}

#[test]
fn searches_find_what_brute_force_does() {
    let (mut grid, mut total) = (Grid::default(), 0);
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (circles, mut searches) = (scene(random), scene(random));
        searches.truncate(1 << (seed % 8));
        fill(&mut grid, &circles, (seed % 3 > 0).then_some(&searches));
        for search in &searches {
            let found = with_touches(Vec::new(), search, &grid);
            assert_eq!(found, brute_force(search, &circles), "seed {seed}");
            total += found.len();
        }
    }
    assert!(total > 10_000);
}

#[test]
fn the_sieve_and_what_it_leaves_to_the_grid_find_what_brute_force_does() {
    let (mut grid, mut sieve, mut sifted, mut left) = (Grid::default(), Sieve::default(), 0, 0);
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut entities =
            Entities::new(&EngineOptions { layout: LayoutKind::ALL[seed as usize % 4], ..EngineOptions::default() });
        for circle in (0..8).flat_map(|_| scene(random)) {
            let sprite = Sprite::new(0, Colour::Red, circle.radius);
            entities.spawn(Entity::new(circle.body, Motion::Chasing(1.0), sprite, Enemy::default()));
        }
        let table = &mut entities[TableId::ChasingEnemies];
        table.remove(&table.rows().filter(|row| row % 5 == 0 || row / 512 == 1).collect::<Vec<_>>());
        let circles: Vec<Circle> = table.rows().map(|row| table.circle(row)).collect();
        let mut searches = scene(random);
        searches.truncate(1 << (seed % 8));

        sieve.clear();
        if !sieve.list_searches(searches.iter().copied(), &circles[..20], BOUNDS) {
            continue;
        }
        let mut rest = Vec::new();
        sieve.sift(&entities, &EngineOptions { simd: seed % 3 > 0, ..EngineOptions::default() }, &mut rest);
        grid.build(&rest, BOUNDS, 1);
        for (index, search) in searches.iter().enumerate() {
            let own: Vec<_> = sieve.lists(index).flatten().map(|touch| (touch.id, touch.time)).collect();
            let (own, found) = (own.len(), with_touches(own, search, &grid));
            assert_eq!(found, brute_force(search, &circles), "seed {seed}");
            (sifted, left) = (sifted + own, left + found.len() - own);
        }
    }
    assert!(sifted > 5000 && left > 5000, "{sifted} and {left}");
}

#[test]
fn a_sieve_that_is_full_of_touches_leaves_the_rest_to_the_grid() {
    let (mut sieve, mut rest, options) = (Sieve::default(), Vec::new(), EngineOptions::default());
    let enemy = Entity::new(Body::default(), Motion::Bouncing, Sprite::new(0, Colour::Red, 2.0), Enemy::default());
    let (mut entities, circle) = (Entities::new(&options), Circle { radius: 2.0, ..Circle::default() });
    entities[TableId::BouncingEnemies].spawn_many(2000, || enemy);
    assert!(sieve.list_searches([circle; 10].into_iter(), &[circle], BOUNDS));
    sieve.sift(&entities, &options, &mut rest);
    assert_eq!((sieve.lists(9).flatten().count(), rest.len()), (512, 2000 - 512));
}

#[test]
fn the_sieve_declines_searches_that_it_cannot_list() {
    let circle = |radius| Circle { radius, ..Circle::default() };
    for (radius, count) in [(1000.0, 20), (0.0, 70_000)] {
        let searches = std::iter::repeat_n(circle(radius), count);
        assert!(!Sieve::default().list_searches(searches, &[circle(0.1)], BOUNDS));
    }
}

#[test]
fn pairs_are_those_of_brute_force() {
    let mut grid = Grid::default();
    for seed in 0..100 {
        let circles = scene(&mut Rng::with_seed(seed));
        fill(&mut grid, &circles, None);
        let mut found = Vec::new();
        for firsts in [0..circles.len() / 3, circles.len() / 3..circles.len()] {
            grid.pairs(firsts, seed % 2 == 0, |a, b| found.push((a.min(b), a.max(b))));
        }
        found.sort();
        let all = circles.iter().flat_map(|a| circles.iter().map(move |b| (a, b)));
        let expected: Vec<_> =
            all.filter(|(a, b)| a.id < b.id && a.touch(b).is_some()).map(|(a, b)| (a.id, b.id)).collect();
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn the_nearest_is_that_of_brute_force() {
    let mut grid = Grid::default();
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let mut circles = scene(random);
        circles.truncate((1 << (seed % 10)) - 1);
        fill(&mut grid, &circles, None);
        for _ in 0..20 {
            let point = within(random, HALF * 2.0);
            let distance = |circle: &Circle| circle.body.position.distance_squared(point);
            let expected = circles.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(grid.nearest(point).map(|circle| circle.id), expected.map(|circle| circle.id), "seed {seed}");
        }
    }
}

#[test]
fn a_fast_body_cannot_skip_over_another() {
    let passing = |y| Body { position: vec2(500.0, y), velocity: vec2(1000.0, 0.0) };
    assert!(touch(&passing(0.0), &Body::default(), 10.0).is_some_and(|time| (time - 0.49).abs() < 1e-4));
    assert_eq!(touch(&passing(10.5), &Body::default(), 10.0), None);
    let leaving = Body { position: vec2(30.0, 0.0), velocity: vec2(25.0, 0.0) };
    assert_eq!(touch(&leaving, &Body::default(), 10.0), Some(-1.0));
}

#[test]
fn a_crowd_that_is_sorted_in_bands_is_searched_as_by_brute_force() {
    let (random, mut grid) = (&mut Rng::with_seed(1), Grid::default());
    let circle = |row| {
        let body = Body { position: within(random, HALF * 1.1), velocity: within(random, Vec2::ONE) };
        Circle { body, radius: if row % 9000 == 0 { 50.0 } else { 1.0 }, id: Id::new(TableId::ChasingEnemies, row) }
    };
    let circles: Vec<Circle> = (0..CIRCLES_IN_CACHE as u32 * 33).map(circle).collect();
    fill(&mut grid, &circles, None);
    for search in circles.iter().step_by(4500) {
        assert_eq!(with_touches(Vec::new(), search, &grid), brute_force(search, &circles));
    }
}
