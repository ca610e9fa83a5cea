// The ships after the swift, in the order of `Hull`. They are folded paper, with the nose toward -y.

// How far it banks to the right, from -1 to 1, then how far it is focused and how far it is firing.
uniform vec4 pose;

const vec3 INK = vec3(0.02, 0.01, 0.06);
const vec3 PAPER = vec3(0.88, 0.9, 0.96);

// `w` is `m` as the wings see it, and `light` is what falls on this side.
vec4 firefly(vec2 m, vec2 w, float light) {
    float open = 0.95 - 0.6 * pose.y, pulse = 0.8 + 0.2 * sin(SECONDS * 5.0);
    float wing = leaf(w, vec2(0.1, 0.2), vec2(0.1, 0.2) + turn(vec2(0.0, -1.6), open + 0.45 + 0.12 * sin(SECONDS * 38.0)), 0.24);
    float shell = leaf(w, vec2(0.1, 0.5), vec2(0.1, 0.5) + turn(vec2(0.0, -1.35), open * 0.8), 0.27), lamp = ellipse(m + vec2(0.0, 0.55), vec2(0.4, 0.66));
    float head = min(ellipse(m - vec2(0.0, 0.45), vec2(0.36, 0.3)), length(m - vec2(0.0, 0.8)) - 0.22);
    float feeler = min(segment(m, vec2(0.08, 0.9), vec2(0.24, 1.3)), segment(m, vec2(0.24, 1.3), vec2(0.56, 1.42)));
    vec4 paint = vec4(tint * (0.4 * pulse * (1.0 - smoothstep(0.0, 0.6, lamp)) + 0.3 * cover(wing) + 0.3 * stroke(wing, 0.015)), 0.0);
    paint.rgb += tint * 0.6 * pose.z * (1.0 - smoothstep(0.0, 0.34, length(m - vec2(0.56, 1.42))));
    paint = over(paint, INK, cover(min(min(shell, lamp), min(head, feeler + 0.03)) - 0.09));
    paint = over(paint, mix(tint, vec3(1.0, 1.0, 0.7), 0.45 * pulse) * (0.8 + 0.2 * step(0.25, fract(m.y * 4.0))), cover(lamp));
    paint = over(paint, PAPER, stroke(feeler, 0.025));
    paint = over(paint, INK, cover(shell - 0.04));
    paint = over(paint, PAPER * light * (0.72 + 0.28 * step(0.0, edge(w, vec2(0.1, 0.5), vec2(0.1, 0.5) + turn(vec2(0.0, -1.0), open * 0.8)))), cover(shell));
    paint = over(paint, INK, cover(head - 0.04));
    paint = over(paint, mix(vec3(1.0, 0.5, 0.35), PAPER, step(0.68, m.y)) * light, cover(head));
    return over(paint, INK, cover(length(m - vec2(0.11, 0.85)) - 0.055));
}

vec4 kingfisher(vec2 m, vec2 w, float light) {
    vec2 wrist = vec2(0.55, 0.05) - vec2(0.12, 0.05) * pose.y, tip = vec2(1.05, -1.2 + 0.04 * sin(SECONDS * 12.0)) - vec2(0.45, 0.15) * pose.y;
    float wing = min(triangle(w, vec2(0.05, -0.55), wrist, vec2(0.05, 0.4)), triangle(w, vec2(0.15, -0.42), tip, wrist));
    float beak = triangle(m, vec2(-0.13, 0.65), vec2(0.13, 0.65), vec2(0.0, 1.62)), hull = min(lens(m + vec2(0.0, 0.15), 0.27, 0.95), length(m - vec2(0.0, 0.52)) - 0.25);
    float flame = leaf(m, vec2(0.0, -0.8), vec2(0.0, -1.85 + 0.3 * pose.y - 0.05 * sin(SECONDS * 23.0)), 0.11);
    vec4 paint = vec4(tint * (cover(flame) * smoothstep(-1.9, -0.9, m.y) + 0.25 * (1.0 - smoothstep(0.0, 0.3, flame))), 0.0);
    paint.rgb += tint * 0.6 * pose.z * (1.0 - smoothstep(0.0, 0.3, lens(m - vec2(0.0, 1.35), 0.08, 0.3)));
    paint = over(paint, INK, cover(min(wing, min(beak, hull)) - 0.1));
    paint = over(paint, mix(vec3(0.16, 0.5, 0.85), vec3(0.3, 0.85, 0.9), step(0.0, edge(w, vec2(0.2, 0.0), tip))) * light, cover(wing - 0.02));
    paint = over(paint, tint * light, cover(beak - 0.02));
    paint = over(paint, INK, cover(hull - 0.04));
    paint = over(paint, mix(PAPER, tint, step(0.13, m.x) * step(m.y, 0.32)) * light, cover(hull));
    paint = over(paint, vec3(0.16, 0.6, 0.85), cover(lens(m - vec2(0.0, 0.42), 0.09, 0.34)));
    return over(paint, INK, cover(length(m - vec2(0.17, 0.58)) - 0.045));
}

void main() {
    // The wing that dips is seen shorter and darker.
    float dip = pose.x * -sign(point.x), light = 1.0 - 0.3 * max(dip, 0.0) - 0.1 * step(0.0, -point.x);
    vec2 m = vec2(abs(point.x), -point.y), w = vec2(m.x * (1.0 + 0.5 * max(dip, 0.0) + 0.08 * abs(dip)), m.y);
    gl_FragColor = (LOOK < 1.5 ? firefly(m, w, light) : kingfisher(m, w, light)) * OPACITY;
}
