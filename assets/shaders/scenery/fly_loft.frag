// The Fly Loft: a climb up the back wall of the theatre, among ropes, catwalks and the scenery of the acts before.
const vec3 TIMBER = vec3(0.2, 0.11, 0.06);

vec3 wall(vec2 q) {
    float course = floor(q.y / 13.0), along = q.x / 30.0 + course * 0.5;
    float mortar = min((0.5 - abs(fract(along) - 0.5)) * 30.0, (0.5 - abs(fract(q.y / 13.0) - 0.5)) * 13.0);
    return vec3(0.115, 0.05, 0.06) * (0.7 + 0.5 * scatter(vec2(floor(along), mod(course, 256.0)))) * (0.5 + 0.5 * cover(0.9 - mortar));
}

// A moon, a fir or a piece of sea, on two wires.
vec3 stored_flat(vec3 colour, vec2 q) {
    float shelf = floor(q.y / 190.0), kind = mod(shelf, 3.0), side = mod(shelf, 2.0) * 2.0 - 1.0;
    vec2 f = vec2(q.x - side * 78.0 + 3.0 * wobble(SECONDS * 0.17 + shelf * 0.3), q.y - shelf * 190.0 - 112.0);
    float moon = max(length(f) - 52.0, 44.0 - length(f - vec2(22.0, -12.0)));
    float fir = max((abs(f.x) - (f.y + 62.0) * 0.22 - fract((f.y + 62.0) / 30.0) * 18.0) * 0.7, abs(f.y + 2.0) - 60.0);
    float swell = fract(f.x / 38.0) * 2.0 - 1.0, sea = max(box(f, vec2(76.0, 34.0)), -f.y - 10.0 - 18.0 * swell * swell);
    colour = mix(colour, vec3(0.2, 0.17, 0.15), stroke(abs(f.x + 6.0) - 12.0, 0.3) * step(f.y, -20.0));
    vec3 paper = kind < 0.5 ? vec3(0.2, 0.2, 0.28) : kind < 1.5 ? vec3(0.04, 0.15, 0.15) : vec3(0.06, 0.11, 0.27) * (1.0 + 0.2 * step(0.7, fract((f.y + 18.0 * swell * swell) / 11.0)));
    return sheet(colour, kind < 0.5 ? moon : kind < 1.5 ? fir : sea, paper, 16.0);
}

// A bank of ropes, some of which run. Each has a sandbag now and then.
vec3 ropes(vec3 colour, vec2 q, float spacing, float near) {
    float index = floor(q.x / spacing), luck = scatter(vec2(index, spacing)), x = (fract(q.x / spacing) - 0.5) * spacing;
    float y = q.y + SECONDS * 50.0 * (luck - 0.5) + luck * 900.0;
    vec2 b = vec2(x, mod(y, 520.0) - 260.0) / near;
    float bag = min(box(vec2(b.x * (1.15 - b.y * 0.02), b.y), vec2(4.0, 7.0)) - 6.0, box(b + vec2(0.0, 15.0), vec2(4.0, 2.0))) * near;
    colour = sheet(colour, abs(x) - 1.1 * near, vec3(0.19, 0.13, 0.07) * (0.5 + 0.3 * near) * (0.75 + 0.4 * zigzag((y + x) / (5.0 * near))), 4.0 * near);
    return sheet(colour, bag, vec3(0.17, 0.125, 0.09) * (0.6 + 0.3 * near) * (1.0 - b.x * 0.03), 7.0 * near);
}

// Planks, a rail of crossed struts, and a lamp that hangs below.
vec3 catwalk(vec3 colour, vec2 q) {
    float level = floor(q.y / 400.0), y = q.y - level * 400.0 - 200.0;
    vec2 lamp = vec2(q.x - (mod(level, 2.0) * 2.0 - 1.0) * 110.0, y - 34.0);
    colour += mix(vec3(0.2, 0.1, 0.02), vec3(0.16, 0.03, 0.14), PROGRESS) * glow(length(lamp), 165.0) * (0.5 + 0.6 * smoothstep(-6.0, 6.0, lamp.y - abs(lamp.x) * 1.1));
    float struts = max(abs(abs(y + 24.0) - zigzag(q.x / 56.0) * 20.0) * 0.8 - 1.2, abs(y + 24.0) - 20.0);
    colour = sheet(colour, min(struts, abs(y + 45.0) - 2.2), TIMBER * 0.7, 6.0);
    colour = sheet(colour, min(max(length(lamp) - 15.0, lamp.y), box(lamp + vec2(0.0, 20.0), vec2(0.8, 10.0))), BRASS * 0.3, 4.0);
    return sheet(colour, abs(y) - 6.0, TIMBER * (0.8 + 0.3 * noise(vec2(q.x * 0.02, y * 0.6))), 18.0);
}

vec4 scenery(vec2 p) {
    float climb = SECONDS * 46.0;
    vec3 colour = stored_flat(wall(p - vec2(0.0, climb * 0.3)), p - vec2(0.0, climb * 0.45));
    colour = catwalk(ropes(colour, p - vec2(0.0, climb * 0.6), 43.0, 0.8), p - vec2(0.0, climb));
    colour = mix(colour, ropes(colour, p - vec2(0.0, climb * 1.5), 47.0, 1.5), step(141.0, abs(p.x)));
    // Dust, where the light is.
    colour *= 1.0 + 1.2 * stars(vec2(p.x + 8.0 * wobble(p.y * 0.004 + SECONDS * 0.1), p.y - climb * 0.8) * 0.7, 26.0);
    return vec4(colour * (1.15 - 0.4 * dot(p, p) / 87000.0), 1.0);
}
