// The enemies' looks from `Kite` on, in the order of `EnemyLook`. plates.glsl is put before this file.

const vec3 IVORY = vec3(0.95, 0.88, 0.76);
const vec3 WOOD = vec3(0.72, 0.46, 0.26);
const vec3 INK = vec3(0.07, 0.04, 0.12);
const vec3 SCARLET = vec3(1.0, 0.22, 0.22);

void kite(vec2 p, vec2 m) {
    vec2 tail = vec2(p.x - 0.2 * (p.y + 0.7) * sin(SECONDS * 6.0 + p.y * 5.0), p.y);
    line(segment(tail, vec2(0.0, -0.7), vec2(0.0, -1.7)), IVORY * 0.7, 0.02);
    vec2 bow = vec2(abs(tail.x), abs(tail.y + 1.3) - 0.22);
    plate(triangle(bow, vec2(0.0), vec2(0.26, -0.13), vec2(0.26, 0.13)), GOLD, 0.3);
    float sail = max(edge(m, vec2(0.95, 0.35), vec2(0.0, 1.15)), edge(m, vec2(0.0, -0.95), vec2(0.95, 0.35)));
    plate(sail, mix(tint, IVORY, 0.75 * step(0.0, p.x * (p.y - 0.35))), 0.25);
    line(min(segment(m, vec2(0.0, -0.9), vec2(0.0, 1.1)), segment(m, vec2(0.0, 0.35), vec2(0.9, 0.35))), WOOD * 0.5, 0.03);
}

void pinwheel(vec2 p) {
    for (int sail = 0; sail < 4; sail++) {
        vec2 q = turn(p, float(sail) * TAU / 4.0 + SECONDS * 4.0);
        plate(triangle(q, vec2(0.0), vec2(1.35, 0.0), vec2(0.62, 0.68)), mod(float(sail), 2.0) < 0.5 ? tint : IVORY, 0.12 + 0.25 * step(q.x * 0.45, q.y));
    }
    plate(length(p) - 0.2, GOLD, 0.3);
}

void carp(vec2 p) {
    vec2 m = vec2(abs(p.x - 0.1 * (p.y - 1.0) * sin(SECONDS * 4.0 + p.y * 2.5)), p.y);
    plate(leaf(m, vec2(0.0, -0.85), vec2(0.62, -1.65), 0.2), tint, 0.3);
    plate(leaf(m, vec2(0.35, 0.45), vec2(1.15, -0.1 + 0.1 * sin(SECONDS * 5.0)), 0.2), IVORY, 0.15);
    float trunk = max(lens(m - vec2(0.0, 0.35), 0.58, 1.55), m.y - 1.2);
    plate(trunk, tint, 0.2);
    float row = floor(m.y / 0.2), scales = length(vec2(mod(m.x + row * 0.14, 0.28) - 0.14, m.y - row * 0.2 - 0.2)) - 0.17;
    paint = over(paint, GOLD * 0.75, stroke(scales, 0.013) * cover(trunk + 0.07) * step(m.y, 0.5));
    plate(box(m - vec2(0.0, 1.17), vec2(0.4, 0.04)) - 0.03, GOLD, 0.25);
    plate(length(m - vec2(0.32, 0.78)) - 0.17, IVORY, 0.25);
    paint = over(paint, INK, cover(length(m - vec2(0.32, 0.78)) - 0.085));
}

// It is seen from the side, on its arrow.
void cockerel(vec2 p) {
    plate(box(p - vec2(0.0, 1.05), vec2(0.035, 0.55)), GOLD * 0.8, 0.2);
    plate(min(box(p - vec2(0.0, 0.9), vec2(1.25, 0.035)), triangle(p, vec2(1.1, 0.7), vec2(1.62, 0.9), vec2(1.1, 1.1))), GOLD, 0.25);
    plate(leaf(vec2(p.x, abs(p.y - 0.9)), vec2(-1.0, 0.0), vec2(-1.6, 0.22), 0.09), GOLD, 0.2);
    plate(length(p - vec2(0.0, 1.3)) - 0.14, GOLD, 0.25);
    for (int plume = 0; plume < 5; plume++) {
        float f = float(plume) / 4.0;
        vec2 q = turn(p - vec2(-0.35, 0.12), 0.25 + f * 1.25 + 0.06 * sin(SECONDS * 3.0 + f * 3.0) + pose.x * 0.2);
        plate(leaf(vec2(q.x + 0.3 * q.y * (q.y + 0.6), q.y), vec2(0.0), vec2(0.0, f * 0.3 - 1.35), 0.15), mix(tint, vec3(0.1, 0.7, 0.65), f), 0.16);
    }
    line(min(segment(p, vec2(0.0, 0.5), vec2(-0.04, 0.88)), segment(p, vec2(0.2, 0.5), vec2(0.24, 0.88))), GOLD, 0.025);
    plate(ellipse(turn(p - vec2(0.08, 0.16), 0.2), vec2(0.64, 0.44)), tint, 0.2);
    plate(leaf(p, vec2(0.3, 0.1), vec2(-0.45, 0.2 - pose.x * 0.5), 0.2), GOLD * 0.9, 0.1);
    plate(min(min(length(p - vec2(0.4, -1.0)), length(p - vec2(0.57, -1.1))), length(p - vec2(0.73, -1.02))) - 0.13, SCARLET, 0.25);
    plate(triangle(p, vec2(0.7, -0.88), vec2(1.08, -0.76), vec2(0.7, -0.64)), GOLD, 0.4);
    plate(leaf(p, vec2(0.34, 0.25), vec2(0.6, -1.02), 0.25), mix(tint, GOLD, 0.6), 0.2);
    plate(length(p - vec2(0.56, -0.76)) - 0.21, mix(tint, GOLD, 0.6), 0.25);
    plate(ellipse(p - vec2(0.74, -0.5), vec2(0.07, 0.14)), SCARLET, 0.25);
    paint = over(paint, INK, cover(length(p - vec2(0.62, -0.8)) - 0.045));
}

void dragon(vec2 p, vec2 m) {
    // Its body is a train of discs, which winds away behind its head.
    for (int disc = 0; disc < 7; disc++) {
        float f = 1.0 - float(disc) / 7.0;
        vec2 q = p - vec2(1.15 * f * sin(f * 5.5 - SECONDS * 1.6), -0.25 - 1.15 * f);
        plate(lens(q.yx, 0.04, 0.58 - 0.2 * f), GOLD, 0.2);
        plate(length(q) - 0.33 + 0.13 * f, mod(float(disc), 2.0) < 0.5 ? tint : SCARLET, 0.12);
    }
    for (int lock = 0; lock < 5; lock++) {
        float f = float(lock) / 4.0;
        plate(leaf(m, vec2(0.2, 0.1), turn(vec2(1.3 - 0.3 * f, 0.0), mix(-0.5, 0.8, f) + 0.07 * sin(SECONDS * 4.0 + f * 4.0)), 0.17), mix(SCARLET, GOLD, f), 0.16);
    }
    plate(min(leaf(m, vec2(0.2, -0.2), vec2(0.72, -1.25), 0.075), leaf(m, vec2(0.42, -0.66), vec2(0.95, -0.8), 0.05)), IVORY, 0.25);
    plate(ellipse(m - vec2(0.0, 0.05), vec2(0.6, 0.52)), tint, 0.2);
    plate(box(m - vec2(0.0, 0.9 + 0.1 * pose.x), vec2(0.2, 0.1)) - 0.12, SCARLET, 0.05);
    plate(triangle(m, vec2(0.16, 0.8), vec2(0.34, 0.8), vec2(0.25, 1.12)), IVORY, 0.4);
    plate(box(m - vec2(0.0, 0.55), vec2(0.22, 0.14)) - 0.17, tint, 0.3);
    paint = over(paint, INK, cover(ellipse(m - vec2(0.18, 0.66), vec2(0.07, 0.05))));
    line(max(abs(m.y - 0.66 - 0.3 * (m.x - 0.36) * (1.0 + sin(m.x * 4.5 - SECONDS * 3.0))), abs(m.x - 1.0) - 0.62), GOLD, 0.016);
    plate(leaf(m, vec2(0.1, 0.2), vec2(0.52, -0.05), 0.11), INK, 0.0);
    eye(m - vec2(0.3, 0.08), 0.06, GOLD);
    plate(leaf(m, vec2(0.05, 0.06), vec2(0.68, -0.32), 0.06), GOLD, 0.3);
}

void bobbin(vec2 p) {
    line(segment(vec2(p.x - 0.15 * sin(p.y * 5.0 + SECONDS * 5.0), p.y), vec2(0.0, -0.5), vec2(0.0, -1.7)), tint, 0.025);
    plate(box(p, vec2(0.6, 0.5)) - 0.1, tint, 0.12 + 0.22 * step(0.5, fract(p.x * 4.0 + p.y * 0.8 + SECONDS * 3.0)));
    plate(box(vec2(abs(p.x) - 0.82, p.y), vec2(0.06, 0.8)) - 0.1, WOOD, 0.3);
}

void puppet(vec2 p, vec2 m) {
    float jerk = sin(SECONDS * 3.5) * sign(p.x);
    vec2 hand = vec2(1.05, -0.2 + 0.35 * jerk), knee = vec2(0.42, 0.9 - 0.15 * jerk);
    paint = over(paint, IVORY * 0.55, stroke(min(segment(m, hand, vec2(0.8, -1.75)), segment(m, vec2(0.0, -1.0), vec2(0.0, -1.75))), 0.01));
    plate(min(segment(m, vec2(0.15, 0.4), knee), segment(m, knee, knee + vec2(-0.1, 0.55))) - 0.09, WOOD, 0.3);
    plate(min(segment(m, vec2(0.2, -0.25), vec2(0.65, 0.08)), segment(m, vec2(0.65, 0.08), hand)) - 0.08, WOOD, 0.3);
    plate(triangle(m, vec2(0.0, -0.6), vec2(0.55, 0.6), vec2(-0.55, 0.6)) - 0.05, tint, 0.1 + 0.25 * step(0.0, sin((p.x + p.y) * 9.0) * sin((p.x - p.y) * 9.0)));
    plate(lens(vec2(m.y + 0.34, m.x), 0.12, 0.48), IVORY, 0.2);
    plate(length(m + vec2(0.0, 0.68)) - 0.32, IVORY, 0.2);
    plate(triangle(m, vec2(0.0, -1.45), vec2(0.34, -0.85), vec2(-0.34, -0.85)), tint, 0.25);
    paint = over(paint, INK, cover(length(m - vec2(0.13, -0.66)) - 0.055));
}

void sandbag(vec2 p, vec2 m) {
    plate(box(p - vec2(0.0, -1.3), vec2(0.06, 0.45)), WOOD, 0.15 + 0.25 * step(0.5, fract((p.y + p.x) * 7.0)));
    plate(triangle(m, vec2(-0.42, -1.02), vec2(0.42, -1.02), vec2(0.0, -0.35)), WOOD, 0.25);
    float sack = box(vec2(m.x * (1.15 - 0.25 * m.y), m.y - 0.25), vec2(0.42, 0.35)) - 0.48;
    plate(sack, mix(WOOD, IVORY, 0.3), 0.14);
    paint = over(paint, tint * 0.8, cover(abs(m.y - 0.4 - 0.12 * m.x * m.x) - 0.16) * cover(sack + 0.04));
    plate(box(m + vec2(0.0, 0.6), vec2(0.26, 0.04)) - 0.03, GOLD, 0.25);
    eye(m - vec2(0.26, 0.0), 0.06, GOLD);
}

void shears(vec2 p) {
    float open = 0.3 + 0.16 * sin(SECONDS * 3.0) + 0.25 * pose.x;
    for (int part = 0; part < 2; part++) {
        vec2 q = turn(vec2(p.x * (float(part) * 2.0 - 1.0), p.y), open);
        plate(max(lens(q - vec2(0.0, 0.55), 0.26, 1.15), -q.x - 0.03), ICE, 0.08 + 0.25 * step(q.x, 0.07));
        plate(segment(q, vec2(0.05, 0.05), vec2(-0.12, -0.65)) - 0.085, tint, 0.2);
        plate(abs(ellipse(q - vec2(-0.26, -1.05), vec2(0.3, 0.42))) - 0.085, tint, 0.3);
    }
    plate(length(p) - 0.2, GOLD, 0.2);
    plate(lens(p, 0.05, 0.14), INK, 0.0);
}

// It hangs from its cuff, with a string from each finger.
void glove(vec2 p) {
    for (int finger = 0; finger < 5; finger++) {
        float f = float(finger) - 2.0, curl = 0.12 * sin(SECONDS * 2.6 + f * 1.4) - 0.25 * pose.x, thumb = step(f, -1.5);
        vec2 root = vec2(f * 0.25 - 0.1, 0.2 - 0.5 * thumb), joint = root + turn(vec2(0.0, 0.55 - 0.04 * f * f), -f * 0.24 + thumb * 0.5);
        vec2 tip = joint + turn(vec2(0.0, 0.48 + curl - 0.04 * f * f), -f * 0.1);
        paint = over(paint, GOLD * 0.6, stroke(p.x - tip.x, 0.006) * step(tip.y, p.y) * (1.0 - smoothstep(1.2, 1.75, p.y)));
        plate(segment(p, joint, tip) - 0.1, IVORY, 0.18);
        plate(segment(p, root, joint) - 0.125, IVORY, 0.2);
        plate(length(p - joint) - 0.07, GOLD, 0.25);
    }
    plate(box(p + vec2(0.0, 0.25), vec2(0.3 + 0.1 * p.y, 0.32)) - 0.26, IVORY, 0.2);
    vec2 frill = wedge(p + vec2(0.0, 1.55), 26.0);
    plate(max(min(length(frill - vec2(0.0, 0.82)) - 0.11, frill.y - 0.82), abs(p.x) - 0.85 * (p.y + 1.62)), IVORY * 0.9, 0.1);
    plate(box(p + vec2(0.0, 1.2), vec2(0.44 - 0.2 * (p.y + 1.2), 0.2)) - 0.05, tint, 0.2);
    eye(p + vec2(0.0, 1.2), 0.06, GOLD);
    plate(lens((p + vec2(0.0, 0.22)).yx, 0.17, 0.36), INK, 0.0);
    plate(length(p + vec2(0.05 * sin(SECONDS), 0.22)) - 0.13, tint, 0.5);
    paint = over(paint, INK, cover(lens(p + vec2(0.05 * sin(SECONDS), 0.22), 0.035, 0.11)));
}

// `mood` is 1 for a smile, and -1 for a frown.
void face(vec2 m, float mood, vec3 colour) {
    plate(ellipse(vec2(m.x * (1.0 + 0.2 * m.y), max(m.y, m.y * 1.25 + 0.05 * m.x)), vec2(0.8, 1.0)), colour, 0.25);
    vec2 socket = m - vec2(0.33, -0.2), mouth = m - vec2(0.0, 0.5);
    paint = over(paint, INK, cover(lens(vec2(socket.y - mood * socket.x * socket.x * 2.2, socket.x), 0.09, 0.23)));
    paint = over(paint, INK, cover(lens(vec2(mouth.y + mood * (mouth.x * mouth.x * 1.5 - 0.06), mouth.x), 0.12, 0.42)));
}

// A warm colour smiles, and a cold one frowns.
void mask(vec2 m) {
    plate(leaf(vec2(m.x, m.y + 0.12 * sin(SECONDS * 5.0 + m.x * 5.0)), vec2(0.6, -0.3), vec2(1.65, -0.7), 0.12), tint, 0.25);
    plate(leaf(m, vec2(0.0, -0.6), vec2(0.4, -1.35), 0.17), tint, 0.2);
    face(m, sign(tint.r - tint.b), mix(tint, IVORY, 0.5));
}

void candle(vec2 p, vec2 m) {
    vec2 arm = vec2(m.x - 0.95 * step(0.48, m.x), m.y - 0.3 * step(0.48, m.x));
    paint.rgb += GOLD * 0.25 * (1.0 - smoothstep(0.0, 0.48, length(arm + vec2(0.0, 0.95))));
    plate(max(abs(length(m * vec2(1.0, 1.6) - vec2(0.48, 0.6)) - 0.48) - 0.09, 0.36 - m.y), GOLD * 0.85, 0.25);
    plate(min(lens(m - vec2(0.0, 0.6), 0.2, 0.6), ellipse(m - vec2(0.0, 1.15), vec2(0.5, 0.14))), GOLD * 0.85, 0.2);
    plate(box(arm + vec2(0.0, 0.3), vec2(0.13, 0.36)), tint, 0.35);
    plate(box(arm - vec2(0.0, 0.07), vec2(0.22, 0.03)) - 0.03, GOLD, 0.3);
    plate(leaf(arm, vec2(0.0, -0.66), vec2(0.06 * sin(SECONDS * 9.0 + p.x * 3.0), -1.3), 0.13), vec3(1.0, 0.55, 0.15), 0.6);
}

// A leaf of writing, whose spine is at x = 0.
void writing(vec2 q, vec2 size, float shade) {
    float d = box(q - vec2(size.x, 0.0), size);
    plate(d, IVORY, shade);
    float word = step(-0.6, sin(q.x * 21.0 + floor(q.y / 0.19) * 5.3));
    paint = over(paint, INK * 3.0, stroke(mod(q.y, 0.19) - 0.095, 0.014) * word * cover(d + 0.13));
}

void page(vec2 m) {
    writing(vec2(m.x, m.y + m.x * (0.25 + 0.35 * sin(SECONDS * 11.0))), vec2(0.6, 0.6), 0.2);
    plate(box(m - vec2(0.0, 0.2), vec2(0.1, 0.85)), tint, 0.35);
}

void book(vec2 p, vec2 m) {
    plate(box(vec2(p.x - 0.1 * (p.y - 0.6) * sin(SECONDS * 2.5 + p.y * 3.0), p.y - 1.1), vec2(0.09, 0.5)), SCARLET, 0.25);
    vec2 q = vec2(m.x, m.y + 0.2 * sin(m.x * 2.0));
    plate(box(q - vec2(0.0, 0.1), vec2(1.45, 0.86)) - 0.04, tint, 0.15);
    plate(max(box(q - vec2(0.0, 0.1), vec2(1.5, 0.91)), 2.0 - q.x - abs(q.y - 0.1)), GOLD, 0.25);
    writing(q, vec2(0.66, 0.8), 0.16);
    float turned = cos(fract(SECONDS * 0.35) * TAU * 0.5), x = p.x * sign(turned);
    writing(vec2(x, q.y + x * 0.45 * (1.0 - abs(turned))), vec2(0.66 * abs(turned), 0.8), 0.26);
    plate(length(m - vec2(0.42, -0.2)) - 0.3, GOLD, 0.25);
    plate(length(m - vec2(0.42, -0.2)) - 0.23, ICE, 0.05);
    paint = over(paint, INK, cover(length(m - vec2(0.4, -0.15)) - 0.09));
}

void playwright(vec2 p, vec2 m) {
    for (int sheet = 0; sheet < 5; sheet++) {
        vec2 q = turn(m + vec2(0.0, 0.3), 1.3 - float(sheet) * 0.36 + 0.05 * sin(SECONDS * 1.5 + float(sheet))) - vec2(1.0, 0.0);
        writing(q * 1.8, vec2(0.38, 0.27), 0.02);
    }
    // The robe is a pair of curtains.
    float folds = sin(m.x / (m.y + 0.9) * 26.0 + 0.5 * sin(SECONDS * 1.5)), hem = m.y - 1.5 + 0.25 * m.x * m.x + 0.04 * folds;
    float robe = max(max(m.x - 0.42 - 0.34 * (m.y + 0.5), hem), -0.5 - m.y);
    plate(robe, tint, 0.1 + 0.13 * folds);
    paint = over(paint, GOLD * 0.8, cover(robe) * cover(-hem - 0.12));
    plate(max(m.x - 0.16 * m.y * m.y, max(hem + 0.03, -m.y)), INK + vec3(0.5, 0.18, 0.02) * m.y * (0.8 + 0.2 * sin(SECONDS * 6.0)), 0.3);
    plate(leaf(m, vec2(0.25, -0.45), vec2(1.15, 0.42), 0.22), tint, 0.22);
    vec2 nib = vec2(1.12 + 0.06 * sin(SECONDS * 7.0), 0.75);
    plate(leaf(p, nib, vec2(1.6, -0.55), 0.13), ICE, 0.25);
    line(segment(p, nib, vec2(1.55, -0.42)), GOLD, 0.012);
    plate(length(m - vec2(1.15, 0.4)) - 0.11, IVORY, 0.25);
    vec2 ruff = wedge((p + vec2(0.0, 0.45)) * vec2(1.0, 2.0), 18.0);
    plate(lens(ruff - vec2(0.0, 0.28), 0.11, 0.34), IVORY, 0.16);
    plate(lens(wedge(p + vec2(0.0, 0.8), 14.0) - vec2(0.0, 0.36), 0.06, 0.3) + max(p.y + 0.9, 0.0), GOLD, 0.3);
    // Half of the mask smiles.
    face(vec2(abs(p.x), p.y + 0.74) * 2.6, -sign(p.x), p.x < 0.0 ? GOLD : ICE);
}

void body(vec2 p, vec2 m) {
    if (LOOK < 21.5) kite(p, m);
    else if (LOOK < 22.5) pinwheel(p);
    else if (LOOK < 23.5) carp(p);
    else if (LOOK < 24.5) cockerel(p);
    else if (LOOK < 25.5) dragon(p, m);
    else if (LOOK < 26.5) bobbin(p);
    else if (LOOK < 27.5) puppet(p, m);
    else if (LOOK < 28.5) sandbag(p, m);
    else if (LOOK < 29.5) shears(p);
    else if (LOOK < 30.5) glove(p);
    else if (LOOK < 31.5) mask(m);
    else if (LOOK < 32.5) candle(p, m);
    else if (LOOK < 33.5) page(m);
    else if (LOOK < 34.5) book(p, m);
    else playwright(p, m);
}

// Centres a portrait on the face.
vec2 portrait(vec2 p) {
    return p + (abs(LOOK - 24.0) < 0.5 ? vec2(0.4, -0.6) : vec2(0.0, LOOK > 34.5 ? -0.7 : abs(LOOK - 25.0) < 0.5 ? 0.25 : -0.15));
}
