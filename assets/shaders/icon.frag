// The signs of the horde's weapons and upgrades, in the order of `IconLook`. y grows downward.

// x is 1 for a weapon that has evolved, which is set in a golden sun.
uniform vec4 pose;

float disc(vec2 p, float radius) { return length(p) - radius; }

float ring(vec2 p, float radius, float width) { return abs(length(p) - radius) - width; }

// With a corner at the top, and its base below.
float spike(vec2 p, float top, float base, float half_width) {
    return triangle(vec2(p.x, -p.y), vec2(-half_width, -base), vec2(half_width, -base), vec2(0.0, -top));
}

float weapon(vec2 p) {
    vec2 m = vec2(abs(p.x), p.y), q = turn(p, -TAU / 8.0);
    if (LOOK < 0.5) return edge(wedge(-p, 5.0), vec2(0.21, 0.29), vec2(0.0, 0.85));
    if (LOOK < 1.5) return min(min(leaf(m, vec2(0.0, 0.3), vec2(0.0, -0.85), 0.12), leaf(m, vec2(0.15, 0.35), vec2(0.52, -0.62), 0.11)),
        min(leaf(m, vec2(0.26, 0.48), vec2(0.88, -0.14), 0.1), disc(p - vec2(0.0, 0.62), 0.15)));
    if (LOOK < 2.5) return min(min(lens(q + vec2(0.0, 0.5), 0.22, 0.55), box(q - vec2(0.0, 0.45), vec2(0.055, 0.55))), box(q - vec2(0.0, 0.1), vec2(0.24, 0.05)));
    if (LOOK < 3.5) return min(max(ring(p - vec2(0.55, 0.5), 0.95, 0.07), max(p.x - 0.25, p.y - 0.7)), spike(turn(p - vec2(0.4, -0.44), -1.4), -0.48, 0.2, 0.32));
    if (LOOK < 4.5) return min(min(disc(p - vec2(-0.12, 0.2), 0.58), segment(p, vec2(0.1, -0.1), vec2(0.36, -0.42)) - 0.12), edge(wedge(p - vec2(0.6, -0.64), 4.0), vec2(0.06, 0.06), vec2(0.0, 0.3)));
    if (LOOK < 5.5) {
        p.x += 0.12 * sin(p.y * 5.0) * (0.4 - p.y * 0.6);
        return max(min(disc(p - vec2(0.0, 0.3), 0.54), spike(p, -0.9, 0.1, 0.5)), -lens(p - vec2(0.0, 0.55), 0.2, 0.45));
    }
    if (LOOK < 6.5) return min(abs(spike(p + vec2(0.25, 0.0), -0.6, 0.5, 0.58)) - 0.07,
        min(segment(p, vec2(0.2, -0.2), vec2(0.8, -0.55)), min(segment(p, vec2(0.3, -0.02), vec2(0.88, -0.16)), segment(p, vec2(0.42, 0.16), vec2(0.88, 0.22)))) - 0.05);
    if (LOOK < 7.5) return min(min(ring(p, 0.6, 0.035), disc(p, 0.17)), lens((wedge(-p, 3.0) - vec2(0.0, 0.6)).yx, 0.19, 0.42));
    if (LOOK < 8.5) return min(min(disc(p + vec2(0.0, 0.22), 0.4), max(max(m.x - 0.4 - pow(max(p.y + 0.2, 0.0), 3.0), -0.2 - p.y), p.y - 0.48)),
        min(disc(p - vec2(0.0, 0.68), 0.14), ring(p + vec2(0.0, 0.72), 0.1, 0.04)));
    if (LOOK < 9.5) return min(min(spike(q, -0.95, -0.25, 0.36), box(turn(q - vec2(0.0, 0.1), TAU / 8.0), vec2(0.16))),
        min(box(turn(q - vec2(0.0, 0.55), TAU / 8.0), vec2(0.12)), box(turn(q - vec2(0.0, 0.9), TAU / 8.0), vec2(0.08))));
    if (LOOK < 10.5) return max(disc(p, 0.78), -disc(p - vec2(0.34, -0.2), 0.66));
    if (LOOK < 11.5) return max((abs(fract(length(p) * 1.3 - atan(p.y, p.x + 1e-6) * 3.0 / TAU) - 0.5) - 0.24) * min(length(p) * 1.6 + 0.1, 0.7), disc(p, 0.8));
    vec2 half_ = p.y > 0.0 ? -p : p;
    return min(triangle(half_, vec2(0.3, -0.92), vec2(0.04, 0.14), vec2(-0.5, 0.14)), triangle(-half_, vec2(0.3, -0.92), vec2(0.04, 0.14), vec2(-0.5, 0.14)));
}

float upgrade(vec2 p) {
    vec2 m = vec2(abs(p.x), p.y), q = turn(p, -TAU / 8.0);
    if (LOOK < 13.5) return min(min(spike(q, -1.0, -0.65, 0.16), box(q + vec2(0.0, 0.15), vec2(0.16, 0.5))), min(box(q - vec2(0.0, 0.42), vec2(0.38, 0.06)), box(q - vec2(0.0, 0.7), vec2(0.07, 0.24))));
    if (LOOK < 14.5) return min(spike(abs(p), -0.14, 0.58, 0.44), box(abs(p) - vec2(0.0, 0.72), vec2(0.56, 0.06)));
    if (LOOK < 15.5) {
        float front = box(p, vec2(0.26, 0.5)) - 0.06;
        return min(max(front, 0.2 - m.x - abs(p.y) * 0.7), max(box(turn(m - vec2(0.36, 0.1), -0.45), vec2(0.24, 0.46)) - 0.06, 0.09 - front));
    }
    if (LOOK < 16.5) return max(min(spike(q, -1.05, 0.62, 0.17), disc(q - vec2(0.0, 0.66), 0.2)), -lens(q - vec2(0.0, 0.58), 0.08, 0.2));
    if (LOOK < 17.5) return min(max(spike(p, -2.0, 0.7, 0.7), -0.25 - p.y), ring(p + vec2(0.0, 0.48), 0.22, 0.07));
    if (LOOK < 18.5) return min(box(q + vec2(0.0, 0.52), vec2(0.27, 0.34)), min(box(q - vec2(0.0, 0.14), vec2(0.19, 0.24)), box(q - vec2(0.0, 0.66), vec2(0.12, 0.2))));
    if (LOOK < 19.5) return min(max(lens(q + vec2(0.0, 0.2), 0.32, 0.8), min(abs(q.x) - 0.08, 0.0) + (0.1 - abs(fract((q.y + abs(q.x)) * 2.6) - 0.5)) * 0.3), box(q - vec2(0.0, 0.5), vec2(0.035, 0.5)));
    if (LOOK < 20.5) return max(max(abs((p.y > 0.05 ? length(p - vec2(0.0, 0.05)) : m.x) - 0.48) - 0.2, -0.72 - p.y), 0.04 - abs(p.y + 0.38));
    if (LOOK < 21.5) return max(max(p.y > -0.1 ? disc(m - vec2(-0.45, -0.1), 1.08) : m.x - 0.63, m.x * 0.3 - 0.78 - p.y), -min(box(p + vec2(0.0, 0.05), vec2(0.07, 0.4)), box(p + vec2(0.0, 0.14), vec2(0.32, 0.07))));
    return min(max(lens(q + vec2(0.0, 0.15), 0.46, 0.8), -box(q - vec2(0.0, 0.2), vec2(0.03, 0.6))), box(q - vec2(0.0, 0.8), vec2(0.04, 0.2)));
}

void main() {
    vec2 p = point * (1.0 + 0.5 * pose.x);
    float shape = LOOK < 12.5 ? weapon(p) : upgrade(p);
    float sun = edge(wedge(turn(point, SECONDS * 0.4), 12.0), vec2(0.19, 0.72), vec2(0.0, 1.0));
    vec4 colour = over(vec4(0.0), vec3(1.0, 0.78, 0.36), cover(sun) * pose.x);
    colour = over(colour, vec3(0.09, 0.05, 0.12), cover(length(point) - 0.68) * pose.x);
    // Like an item's sign, it is folded down the middle.
    vec3 lit = mix(tint, vec3(1.0), 0.3 - 0.25 * p.y) * (p.x < 0.0 ? 1.0 : 0.8);
    gl_FragColor = over(colour, lit, cover(shape / (1.0 + 0.5 * pose.x))) * OPACITY;
}
