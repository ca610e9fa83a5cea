// The enemies' looks up to `Phoenix`, in the order of `EnemyLook`. plates.glsl is put before this file.

void moth(vec2 m) {
    vec2 wing = vec2(m.x * (1.2 + 0.25 * sin(SECONDS * 15.0)), m.y);
    plate(leaf(wing, vec2(0.0, 0.0), vec2(0.95, -1.1), 0.32), tint * 0.8, 0.12);
    plate(leaf(wing, vec2(0.0, 0.05), vec2(1.55, 0.35), 0.44), tint, 0.2);
    line(length(wing - vec2(0.85, 0.2)) - 0.15, GOLD * 0.8, 0.03);
    line(segment(m, vec2(0.05, 0.55), vec2(0.3, 1.0)), tint, 0.02);
    plate(ellipse(m, vec2(0.22, 0.66)), mix(tint, vec3(1.0), 0.4), 0.25);
}

void wasp(vec2 m) {
    float buzz = 0.12 * sin(SECONDS * 40.0);
    plate(leaf(m, vec2(0.1, 0.2), vec2(1.3, -0.75 + buzz), 0.2), vec3(0.7, 0.75, 0.9), 0.1);
    plate(triangle(m, vec2(0.05, -0.1), vec2(1.15, 0.05), vec2(0.1, 0.6)), tint, 0.2);
    float abdomen = lens(m + vec2(0.0, 0.45), 0.33, 0.8);
    plate(abdomen, tint, 0.1 + 0.4 * step(0.0, sin(m.y * 17.0)));
    plate(lens(m - vec2(0.0, 0.55), 0.27, 0.6), tint, 0.25);
    eye(m - vec2(0.11, 0.62), 0.06, GOLD);
}

void lantern(vec2 p, vec2 m) {
    float flicker = 0.85 + 0.1 * sin(SECONDS * 7.0) + 0.05 * sin(SECONDS * 17.0);
    paint.rgb += tint * 0.3 * flicker * (1.0 - smoothstep(0.5, 1.7, length(p)));
    vec2 tassel = vec2(abs(p.x - 0.12 * (p.y - 0.9) * sin(SECONDS * 3.0)), p.y);
    line(min(segment(tassel, vec2(0.0, 0.9), vec2(0.0, 1.6)), segment(tassel, vec2(0.05, 1.0), vec2(0.16, 1.45))), GOLD * 0.7, 0.025);
    float body = box(m, vec2(0.25, 0.25)) - 0.6;
    plate(body, tint, 0.2);
    paint.rgb += GOLD * 0.4 * flicker * (1.0 - smoothstep(0.0, 0.7, length(p)));
    float across = m.x / sqrt(max(1.0 - m.y * m.y * 0.9, 0.05));
    paint = over(paint, tint * 0.25, stroke(mod(across, 0.3) - 0.15, 0.022) * cover(body + 0.06));
    plate(box(vec2(m.x, abs(m.y) - 0.88), vec2(0.42, 0.1)), GOLD * 0.8, 0.1);
}

void manta(vec2 p, vec2 m) {
    line(segment(vec2(p.x - 0.14 * p.y * sin(SECONDS * 3.0 + p.y * 4.0), p.y), vec2(0.0, -0.4), vec2(0.0, -1.65)), tint, 0.022);
    m.y += 0.13 * m.x * m.x * sin(SECONDS * 2.6 - m.x * 1.6);
    plate(leaf(m, vec2(0.05, -0.2), vec2(0.5, -1.0), 0.16), tint * 0.8, 0.1);
    float wing = triangle(m, vec2(-0.1, -0.55), vec2(1.5, -0.2), vec2(-0.1, 0.6)) - 0.1;
    plate(wing, tint, 0.12);
    paint = over(paint, tint * 0.6, stroke(mod(m.y + m.x * 0.62, 0.26) - 0.13, 0.012) * cover(wing + 0.14));
    plate(leaf(m, vec2(0.16, 0.3), vec2(0.3, 1.05), 0.09), tint, 0.3);
    plate(lens(m, 0.33, 0.8), mix(tint, vec3(1.0), 0.2), 0.14);
    eye(m - vec2(0.15, 0.36), 0.045, GOLD);
}

void heron(vec2 m) {
    float beat = 0.16 * sin(SECONDS * 2.4);
    for (int feather = 0; feather < 6; feather++) {
        float f = float(feather) / 5.0;
        vec2 tip = turn(vec2(1.0 + 0.62 * f, 0.0), mix(-1.2, 0.18, f) + beat * f);
        plate(leaf(m, vec2(0.12 + 0.1 * f, 0.05), tip, 0.15), mix(tint * vec3(0.5, 0.6, 1.0), vec3(0.8, 0.95, 1.0), f * f), 0.13);
    }
    line(segment(m, vec2(0.06, -0.4), vec2(0.1, -1.55)), GOLD * 0.7, 0.016);
    plate(lens(m + vec2(0.0, 0.1), 0.27, 0.75), vec3(0.8, 0.9, 1.0), 0.2);
    plate(lens(m - vec2(0.0, 1.15), 0.06, 0.45), GOLD, 0.5);
    plate(lens(m - vec2(0.0, 0.68), 0.15, 0.36), vec3(0.8, 0.9, 1.0), 0.25);
    eye(m - vec2(0.07, 0.76), 0.028, vec3(1.0, 0.3, 0.3));
}

void queen(vec2 m) {
    vec2 wing = vec2(m.x * (1.07 + 0.07 * sin(SECONDS * 3.2)), m.y);
    vec3 dusk = mix(tint, vec3(0.35, 0.3, 1.0), 0.65);
    plate(leaf(vec2(wing.x + 0.05 * sin(SECONDS * 2.5 + m.y * 4.0), wing.y), vec2(0.35, 0.5), vec2(0.62, 1.7), 0.09), dusk, 0.25);
    plate(leaf(wing, vec2(0.0, -0.05), vec2(1.05, 1.05), 0.36), dusk, 0.14);
    line(length(wing - vec2(0.58, 0.56)) - 0.11, tint, 0.015);
    float upper = min(leaf(wing, vec2(0.0, 0.05), vec2(1.72, -0.85), 0.44), leaf(wing, vec2(0.0, 0.0), vec2(1.5, 0.12), 0.28));
    plate(upper, mix(dusk * 0.8, tint, smoothstep(0.3, 1.4, length(wing))), 0.08);
    paint = over(paint, GOLD * 0.6, stroke(upper + 0.08, 0.008));
    paint = over(paint, tint * 0.55, stroke(sin(atan(wing.y, wing.x + 1e-4) * 16.0) * length(wing) / 16.0, 0.006) * cover(upper + 0.1));
    plate(length(wing - vec2(1.0, -0.42)) - 0.2, GOLD, 0.02);
    eye(wing - vec2(1.0, -0.42), 0.06, vec3(0.3, 0.8, 0.9));
    plate(leaf(m, vec2(0.04, -0.45), vec2(0.42, -1.2), 0.08), GOLD, 0.25);
    plate(lens(m - vec2(0.0, 0.3), 0.19, 0.66), vec3(0.9, 0.8, 1.0), 0.14 + 0.14 * step(0.0, sin(m.y * 30.0)));
    plate(length(m + vec2(0.0, 0.38)) - 0.19, vec3(0.9, 0.8, 1.0), 0.25);
    eye(m - vec2(0.08, -0.36), 0.04, GOLD);
}

void mite(vec2 m) {
    m.y += 0.25 * m.x * sin(SECONDS * 10.0);
    plate(max(edge(m, vec2(1.0, -0.8), vec2(0.0, 1.1)), edge(m, vec2(0.0, -0.4), vec2(1.0, -0.8))), tint * 0.8 + 0.1, 0.3);
}

void beetle(vec2 m) {
    float step_ = 0.18 * sin(SECONDS * 9.0);
    line(min(segment(m, vec2(0.5, 0.3), vec2(1.15, 0.6 + step_)), segment(m, vec2(0.5, -0.3), vec2(1.15, -0.6 - step_))), tint, 0.04);
    plate(leaf(m, vec2(0.2, 0.6), vec2(0.12, 1.45), 0.16), GOLD, 0.3);
    plate(ellipse(m - vec2(0.0, 0.55), vec2(0.5, 0.4)), tint, 0.3);
    plate(ellipse(m + vec2(0.0, 0.2), vec2(0.82, 0.88)), tint, 0.22);
    line(segment(m, vec2(0.0, 0.6), vec2(0.0, -1.0)), tint, 0.03);
}

void comet(vec2 m) {
    for (int lick = 0; lick < 3; lick++) {
        float f = float(lick);
        plate(leaf(m, vec2(0.1 * f, 0.5), vec2(0.42 * f, -1.6 + 0.35 * f + 0.12 * sin(SECONDS * 14.0 + f * 2.0)), 0.2), tint, 0.14 + 0.06 * f);
    }
    plate(triangle(m, vec2(-0.6, 0.15), vec2(0.6, 0.15), vec2(0.0, 1.05)) - 0.06, GOLD * 0.85, 0.14);
    eye(m - vec2(0.0, 0.42), 0.1, tint);
}

void shard(vec2 p, vec2 m) {
    float open = 0.1 * sin(SECONDS * 5.0);
    plate(triangle(m, vec2(0.3, -0.1), vec2(1.25 + open, -0.75), vec2(0.62 + open, 0.45)), tint * 0.8, 0.1);
    plate(edge(abs(p), vec2(0.5, 0.0), vec2(0.0, 1.15)), tint, 0.1 + 0.22 * step(0.0, p.x - 0.3 * sin(SECONDS * 2.5) * (1.0 - abs(p.y))));
    eye(p, 0.07, ICE);
}

void spider(vec2 m) {
    paint = over(paint, ICE * 0.5, stroke(m.x, 0.01) * smoothstep(-1.75, -0.6, m.y) * step(m.y, 0.0));
    for (int leg = 0; leg < 4; leg++) {
        float f = float(leg), sway = 0.1 * sin(SECONDS * 5.0 + f * 2.2);
        vec2 knee = turn(vec2(0.95, 0.0), -0.85 + f * 0.5 + sway), foot = turn(vec2(1.5, 0.0), -0.7 + f * 0.62 + sway * 1.6);
        float d = min(segment(m, vec2(0.1, 0.2), knee), segment(m, knee, foot));
        plate(d - 0.055, tint, 0.4);
    }
    plate(ellipse(m + vec2(0.0, 0.36), vec2(0.5, 0.6)), tint, 0.12);
    line(edge(abs(m + vec2(0.0, 0.4)), vec2(0.2, 0.0), vec2(0.0, 0.32)), ICE * 0.8, 0.015);
    plate(length(m - vec2(0.0, 0.4)) - 0.3, tint, 0.22);
    eye(m - vec2(0.11, 0.5), 0.05, vec3(1.0, 0.4, 0.4));
}

void snowdrop(vec2 p) {
    p = turn(p + vec2(0.0, 0.8), 0.12 * sin(SECONDS * 1.8)) - vec2(0.0, 0.8);
    vec2 m = vec2(abs(p.x), p.y);
    float open = 0.14 * sin(SECONDS * 2.6);
    plate(leaf(m, vec2(0.0, -0.8), vec2(1.3, -1.0 + open), 0.17), vec3(0.2, 0.75, 0.6), 0.12);
    plate(leaf(m, vec2(0.0, -0.5), vec2(0.4, 0.85), 0.26), tint, 0.3);
    plate(leaf(m, vec2(0.05, -0.65), vec2(1.1 + open, 0.8), 0.33), ICE * 0.85, 0.1);
    plate(lens(m - vec2(0.0, 0.25), 0.34, 0.95), ICE * 0.85, 0.16);
    line(segment(m, vec2(0.0, -0.3), vec2(0.0, 0.8)), tint, 0.015);
    plate(ellipse(m + vec2(0.0, 0.7), vec2(0.3, 0.26)), vec3(0.2, 0.75, 0.6), 0.25);
}

void owl(vec2 m) {
    float beat = 0.2 * sin(SECONDS * 2.0);
    for (int feather = 0; feather < 7; feather++) {
        float f = float(feather) / 6.0;
        plate(leaf(m, vec2(0.3, 0.05), turn(vec2(1.1 + 0.52 * f, 0.0), mix(1.05, -0.5, f) - beat * f), 0.2), mix(tint, ICE, f), 0.12);
    }
    plate(leaf(m, vec2(0.0, 0.3), vec2(0.2, 1.3), 0.18), tint, 0.16);
    float body = ellipse(m - vec2(0.0, 0.25), vec2(0.48, 0.66));
    plate(body, ICE, 0.14);
    paint = over(paint, ICE * 0.7, stroke(mod(m.y + abs(mod(m.x, 0.2) - 0.1), 0.2) - 0.1, 0.008) * cover(body + 0.09));
    plate(leaf(m, vec2(0.15, -0.5), vec2(0.56, -1.08), 0.12), ICE, 0.25);
    plate(ellipse(m + vec2(0.0, 0.42), vec2(0.52, 0.4)), ICE, 0.16);
    plate(length(m - vec2(0.22, -0.43)) - 0.19, ICE, 0.0);
    line(length(m - vec2(0.22, -0.43)) - 0.075, GOLD, 0.022);
    plate(lens(m + vec2(0.0, 0.22), 0.06, 0.15), GOLD, 0.5);
}

void stag(vec2 m) {
    vec3 frost = mix(tint, ICE, 0.5 + 0.5 * sin(SECONDS * 2.5 - length(m) * 4.0));
    for (int tine = 0; tine < 4; tine++) {
        float f = float(tine);
        vec2 root = vec2(0.3 + 0.27 * f, -0.42 - 0.16 * f + 0.012 * f * f);
        plate(leaf(m, root, root + turn(vec2(0.0, -0.72 + 0.03 * f), -0.25 + 0.22 * f), 0.065), frost, 0.22);
        plate(leaf(m, root, root + turn(vec2(0.3 + 0.06 * f, 0.0), 0.45 - 0.2 * f), 0.04), frost, 0.16);
    }
    plate(leaf(m, vec2(0.08, -0.28), vec2(1.62, -1.08), 0.075), frost, 0.3);
    for (int lock = 0; lock < 4; lock++) {
        float f = float(lock) / 3.0;
        plate(leaf(m, vec2(0.1, 0.0), turn(vec2(0.95 + 0.6 * f, 0.0), 0.6 + 0.88 * f + 0.04 * sin(SECONDS * 2.0 + f * 3.0)), 0.2), tint, 0.08 + 0.05 * f);
    }
    plate(leaf(m, vec2(0.2, -0.15), vec2(0.92, -0.16 + 0.05 * sin(SECONDS * 3.0)), 0.14), ICE, 0.14);
    plate(triangle(m, vec2(-0.25, -0.25), vec2(0.25, -0.25), vec2(0.0, 0.75)) - 0.13, ICE, 0.16);
    plate(edge(abs(m + vec2(0.0, 0.14)), vec2(0.08, 0.0), vec2(0.0, 0.16)), tint, 0.6);
    plate(ellipse(m - vec2(0.0, 0.74), vec2(0.1, 0.08)), tint, 0.0);
    paint = over(paint, GOLD, cover(leaf(m, vec2(0.1, 0.2), vec2(0.29, 0.05), 0.035)));
}

void cog(vec2 p) {
    wheel(turn(p, SECONDS * 1.8), 0.62, 0.9, 8.0, 4.0, GOLD * 0.85);
    plate(length(p) - 0.34, tint, 0.2);
    eye(p, 0.08, tint);
}

void watcher(vec2 p, vec2 m) {
    float panel = box(m - vec2(1.15, 0.0), vec2(0.38, 0.2 + 0.32 * abs(cos(SECONDS * 0.9))));
    plate(panel, tint, 0.1);
    paint = over(paint, tint * 0.7, stroke(mod(m.x, 0.25) - 0.15, 0.012) * cover(panel));
    plate(leaf(m, vec2(0.0, 0.2), vec2(0.0, 1.3), 0.15), GOLD * 0.85, 0.25);
    plate(lens(p.yx, 0.58, 0.95), GOLD * 0.85, 0.08);
    plate(length(p) - 0.4, tint, 0.25);
    plate(lens(p, 0.1 + 0.04 * sin(SECONDS * 3.0), 0.3), GOLD, 0.0);
}

void astrolabe(vec2 p) {
    wheel(turn(p, SECONDS * 0.3), 1.2, 1.42, 28.0, 6.0, GOLD * 0.8);
    for (int ring = 0; ring < 3; ring++) {
        vec2 q = turn(p, float(ring) * 1.047 - SECONDS * 0.4);
        plate(abs(ellipse(q, vec2(1.1, 0.6 + 0.25 * sin(SECONDS * 1.3 + float(ring) * 2.0)))) - 0.05, tint, 0.3);
    }
    plate(lens(turn(p, SECONDS * 0.9), 0.12, 1.65), GOLD, 0.25);
    plate(length(p) - 0.4, tint, 0.08);
    paint = over(paint, GOLD, cover(max(length(p) - 0.26, 0.23 - length(p - vec2(0.11, -0.06)))));
}

void phoenix(vec2 p, vec2 m) {
    vec2 halo = p + vec2(0.0, 0.5), ray = wedge(turn(halo, SECONDS * 0.3), 16.0);
    paint.rgb += GOLD * 0.55 * (stroke(length(halo) - 0.52, 0.008) + cover(lens(ray - vec2(0.0, 0.76), 0.02, 0.2)));
    for (int plume = 0; plume < 3; plume++) {
        float f = 2.0 - float(plume);
        vec2 q = vec2(m.x + 0.05 * m.y * sin(SECONDS * 2.4 - m.y * 4.0 + f), m.y), tip = vec2(0.42 * f, 1.7 - 0.14 * f * f);
        plate(leaf(q, vec2(0.0, 0.25), tip, 0.13), mix(vec3(1.0, 0.3, 0.55), tint, 0.4 * f), 0.16);
        line(length(q - tip * 0.76) - 0.05, GOLD, 0.012);
    }
    float beat = 0.13 * sin(SECONDS * 2.4);
    for (int feather = 0; feather < 7; feather++) {
        float f = float(feather) / 6.0;
        plate(leaf(m, vec2(0.1, 0.1), turn(vec2(0.95 + 0.85 * f, 0.0), mix(0.6, -0.68, f) + beat * f), 0.14), mix(vec3(1.0, 0.25, 0.4), GOLD, f), 0.16);
    }
    plate(leaf(m, vec2(0.0, 0.15), turn(vec2(0.95, 0.0), -0.5 + beat), 0.2), tint, 0.3);
    plate(lens(m - vec2(0.0, 0.1), 0.23, 0.62), GOLD, 0.22);
    plate(leaf(m, vec2(0.0, -0.55), vec2(0.13, -1.0), 0.06), vec3(1.0, 0.3, 0.4), 0.4);
    plate(lens(m + vec2(0.0, 0.42), 0.15, 0.3), GOLD, 0.3);
    eye(m - vec2(0.07, -0.44), 0.028, vec3(0.3, 0.9, 1.0));
}

void body(vec2 p, vec2 m) {
    if (LOOK > 10.5) {
        if (LOOK < 11.5) comet(m);
        else if (LOOK < 12.5) shard(p, m);
        else if (LOOK < 13.5) spider(m);
        else if (LOOK < 14.5) snowdrop(p);
        else if (LOOK < 15.5) owl(m);
        else if (LOOK < 16.5) stag(m);
        else if (LOOK < 17.5) cog(p);
        else if (LOOK < 18.5) watcher(p, m);
        else if (LOOK < 19.5) astrolabe(p);
        else phoenix(p, m);
    } else if (LOOK > 9.5) manta(p, m);
    else if (LOOK > 8.5) wasp(m);
    else if (LOOK > 7.5) beetle(m);
    else if (LOOK > 6.5) plate(length(p) - 1.0, tint, 0.3);
    else if (LOOK > 5.5) mite(m);
    else if (LOOK < 0.5) moth(m);
    else if (LOOK < 1.5) wasp(m);
    else if (LOOK < 2.5) lantern(p, m);
    else if (LOOK < 3.5) manta(p, m);
    else if (LOOK < 4.5) heron(m);
    else queen(m);
}

// Centres a portrait on the face. The heron is turned to look at its name.
vec2 portrait(vec2 p) {
    if (abs(LOOK - 4.0) < 0.5) return turn(p * 1.15, 1.25) + vec2(0.0, 0.62);
    return p + vec2(0.0, abs(LOOK - 5.0) < 0.5 || abs(LOOK - 15.0) < 0.5 || LOOK > 19.5 ? -0.36 : 0.0);
}
