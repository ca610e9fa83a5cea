// Dark bodies with lit edges, so that no enemy is taken for a bullet. The order is that of `Hull`.
vec4 paint;

// One plate of a body, over those before it.
void plate(float d, vec3 colour, float shade) {
    vec3 fill = colour * (shade + 0.3 * smoothstep(-0.3, 0.0, d)) + vec3(0.015, 0.015, 0.04);
    paint = over(paint, vec3(0.0, 0.0, 0.02), cover(d - 0.05) * 0.7);
    paint = over(paint, mix(fill, mix(colour, vec3(1.0), 0.25), cover(-d - max(0.035, PIXEL))), cover(d));
}

void line(float d, vec3 colour, float width) { paint = over(paint, colour, stroke(d, width)); }

void eye(vec2 p, float radius, vec3 colour) {
    paint = over(paint, colour, cover(length(p) - radius));
    paint.rgb += colour * 0.35 * smoothstep(radius * 3.0, 0.0, length(p));
}

const vec3 GOLD = vec3(1.0, 0.8, 0.4);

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
    paint.rgb += tint * 0.3 * flicker * smoothstep(1.7, 0.5, length(p));
    vec2 tassel = vec2(abs(p.x - 0.12 * (p.y - 0.9) * sin(SECONDS * 3.0)), p.y);
    line(min(segment(tassel, vec2(0.0, 0.9), vec2(0.0, 1.6)), segment(tassel, vec2(0.05, 1.0), vec2(0.16, 1.45))), GOLD * 0.7, 0.025);
    float body = box(m, vec2(0.25, 0.25)) - 0.6;
    plate(body, tint, 0.2);
    paint.rgb += GOLD * 0.4 * flicker * smoothstep(0.7, 0.0, length(p));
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
    plate(upper, tint, 0.12);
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
    plate(max(edge(m, vec2(1.0, -0.8), vec2(0.0, 1.1)), edge(m, vec2(0.0, -0.4), vec2(1.0, -0.8))), tint * 0.62, 0.25);
}

void beetle(vec2 m) {
    float step_ = 0.18 * sin(SECONDS * 9.0);
    line(min(segment(m, vec2(0.5, 0.3), vec2(1.15, 0.6 + step_)), segment(m, vec2(0.5, -0.3), vec2(1.15, -0.6 - step_))), tint, 0.04);
    plate(leaf(m, vec2(0.2, 0.6), vec2(0.12, 1.45), 0.16), GOLD, 0.3);
    plate(ellipse(m - vec2(0.0, 0.55), vec2(0.5, 0.4)), tint, 0.3);
    plate(ellipse(m + vec2(0.0, 0.2), vec2(0.82, 0.88)), tint, 0.22);
    line(segment(m, vec2(0.0, 0.6), vec2(0.0, -1.0)), tint, 0.03);
}

void main() {
    paint = vec4(0.0);
    vec2 m = vec2(abs(point.x), point.y);
    if (LOOK > 9.5) manta(point, m);
    else if (LOOK > 8.5) wasp(m);
    else if (LOOK > 7.5) beetle(m);
    else if (LOOK > 6.5) plate(length(point) - 1.0, tint, 0.3);
    else if (LOOK > 5.5) mite(m);
    else if (LOOK < 0.5) moth(m);
    else if (LOOK < 1.5) wasp(m);
    else if (LOOK < 2.5) lantern(point, m);
    else if (LOOK < 3.5) manta(point, m);
    else if (LOOK < 4.5) heron(m);
    else queen(m);
    // Drawn again at less than full opacity, it is the flash of a hit.
    gl_FragColor = OPACITY < 1.0 ? vec4(vec3(paint.a * OPACITY), 0.0) : paint;
}
