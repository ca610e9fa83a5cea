// The House: out over the empty stalls, toward tiers of boxes under a chandelier. Its lamps go down as the play ends.
const float HORIZON = -52.0;
const float EYE = 290.0;
const float SHRINK = 0.2;
const vec3 GLOOM = vec3(0.07, 0.025, 0.06);

float lamps;

vec3 boxes(vec2 p) {
    // The tiers curve round toward us at the sides.
    float near = 1.0 + p.x * p.x * 1.5e-5, up = (HORIZON - p.y) / near / 40.0, along = p.x / 31.0 / sqrt(near) + SECONDS * 0.04;
    vec2 q = vec2(fract(along) - 0.5, fract(up)) * vec2(31.0, 40.0);
    float luck = scatter(floor(vec2(along, up))), arch = box(q - vec2(0.0, 14.0), vec2(3.0, 12.0)) - 9.5;
    vec3 inside = mix(vec3(0.02, 0.008, 0.02), vec3(0.3, 0.13, 0.04) * glow(length(q - vec2(0.0, 14.0)), 30.0), step(luck, lamps));
    inside = sheet(inside, 12.0 - abs(q.x) - (q.y - 13.0) * (q.y - 13.0) * 0.022, vec3(0.22, 0.035, 0.08) * (0.7 + 0.4 * zigzag(q.x * 0.3)), 3.0);
    vec3 colour = sheet(inside, -arch, BRASS * 0.2, 3.0);
    float swag = q.y - 9.0 + 5.0 * (1.0 - q.x * q.x / 240.0);
    return sheet(colour, q.y - 12.0, mix(vec3(0.17, 0.04, 0.07), BRASS * 0.36, max(stroke(swag, 0.5), stroke(q.y - 11.0, 0.9))), 4.0) * (0.55 + 0.45 * lamps);
}

vec3 chandelier(vec3 colour, vec2 p) {
    vec2 q = turn(p - vec2(0.0, -260.0), 0.03 * wobble(SECONDS * 0.15) * (1.0 + 3.0 * PROGRESS));
    colour += vec3(0.2, 0.11, 0.03) * glow(length(q - vec2(0.0, 90.0)), 170.0) * (0.35 + 0.65 * lamps);
    colour = sheet(colour, min(box(q, vec2(0.8, 120.0)), lens(q - vec2(0.0, 112.0), 7.0, 26.0)), BRASS * 0.4, 4.0);
    for (int tier = 0; tier < 3; tier++) {
        float width = 30.0 + 22.0 * float(tier), across = clamp(q.x / width, -1.0, 1.0);
        float y = q.y - 58.0 - 19.0 * float(tier) - 9.0 * sqrt(1.0 - across * across), x = (fract(q.x / 11.0) - 0.5) * 11.0;
        float hoop = min(abs(y) - 1.3, min(box(vec2(x, y + 5.0), vec2(0.9, 5.0)), lens(vec2(abs(x) - 5.5, y - 8.0), 1.8, 6.0)));
        colour = sheet(colour, max(hoop, abs(q.x) - width), BRASS * (0.3 + 0.2 * lamps), 3.0);
    }
    return colour;
}

// A row of seats, on either side of the aisle.
vec3 seats(vec3 colour, vec2 p, float row, float travel) {
    float scale = exp((travel - row) * SHRINK);
    vec2 q = vec2(abs(p.x), HORIZON - p.y) / scale + vec2(-44.0, EYE), s = vec2(mod(q.x, 62.0) - 31.0, q.y);
    float back = box(s + vec2(0.0, 40.0), vec2(11.0, 68.0)) - 17.0;
    vec3 plush = vec3(0.24, 0.035, 0.08) * (0.35 + 0.75 * glow(45.0 - q.y, 110.0)) * (0.88 + 0.16 * zigzag(s.x / 11.0));
    plush = mix(plush, BRASS * 0.28, cover((-back - 2.4) * scale));
    return sheet(colour, max(back, -q.x) * scale, mix(GLOOM, plush, smoothstep(0.02, 0.55, scale)), 16.0 * scale);
}

vec4 scenery(vec2 p) {
    lamps = 0.75 - 0.65 * PROGRESS;
    float travel = SECONDS * 0.7, below = max(p.y - HORIZON, 0.5), depth = travel - log(below / EYE) / SHRINK, row = floor(depth);
    // The aisle's carpet has a diamond for each row.
    float across = abs(p.x) / below * EYE, diamond = abs(across / 44.0 + abs(fract(depth) - 0.5) * 2.0 - 0.7);
    vec3 carpet = mix(vec3(0.05, 0.045, 0.14), BRASS * 0.2, 1.0 - smoothstep(0.04, 0.08, min(diamond, abs(across - 38.0) / 30.0)));
    vec3 stalls = mix(GLOOM, carpet, smoothstep(4.0, 120.0, below));
    stalls = seats(seats(stalls, p, row + 1.0, travel), p, row, travel) * (0.7 + 0.5 * lamps);
    return vec4(chandelier(mix(boxes(p), stalls, cover(HORIZON - p.y)), p), 1.0);
}
