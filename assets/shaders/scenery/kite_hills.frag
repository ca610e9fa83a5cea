// Kite Weather: a climb over terraced hills and windmills, into the clouds. The sun hangs on a wire.
const float EYE = 250.0;
const float SHRINK = 0.3;
const int FLATS = 8;
const vec3 HAZE = vec3(0.30, 0.27, 0.36);

float horizon;

// Three lobes on a flat base.
float cloud(vec2 q, float size) {
    float lobes = min(length(q - vec2(0.1, -0.15) * size) - 0.55 * size, length(vec2(abs(q.x) - 0.68 * size, q.y - 0.1 * size)) - 0.38 * size);
    return max(lobes, q.y - 0.3 * size);
}

vec3 sky(vec2 p) {
    float height = horizon - p.y;
    vec3 colour = mix(vec3(0.04, 0.13, 0.34), HAZE * vec3(1.25, 1.0, 0.9), glow(height, 260.0));
    vec2 sun = p - vec2(78.0 + 5.0 * wobble(SECONDS * 0.16), -168.0 + PROGRESS * 26.0);
    colour += vec3(0.16, 0.09, 0.0) * glow(length(sun), 130.0);
    colour = mix(colour, vec3(0.4, 0.34, 0.26), stroke(sun.x + sun.y * 0.03 * wobble(SECONDS * 0.16), 0.4) * step(sun.y, 0.0));
    colour = sheet(colour, (length(sun) - 31.0 - 11.0 * zigzag(atan(sun.y, sun.x + 1e-4) / TAU * 16.0)) * 0.6, vec3(0.55, 0.26, 0.07), 5.0);
    colour = sheet(colour, length(sun) - 26.0, vec3(0.62, 0.4, 0.1), 3.0);
    // Far kites, one in some of the cells of a grid.
    vec2 air = vec2(p.x + SECONDS * 3.0, height), cell = floor(air / 58.0);
    float luck = scatter(cell);
    vec2 q = turn(air - (cell + 0.5) * 58.0 - vec2(0.0, 8.0), 0.35 * wobble(SECONDS * 0.3 + luck * 9.0) + 0.3);
    float tail = max(abs(q.x - 2.0 * sin(q.y * 0.35 + SECONDS * 5.0)) - 0.4, abs(q.y + 19.0) - 12.0);
    float kite = min(edge(abs(q), vec2(5.0, 0.0), vec2(0.0, q.y > 0.0 ? 5.0 : 9.0)), tail);
    return mix(colour, mix(vec3(0.4, 0.14, 0.16), vec3(0.1, 0.3, 0.3), step(0.18, luck)), cover(kite) * step(luck, 0.36) * smoothstep(40.0, 60.0, length(sun)) * smoothstep(0.0, 20.0, height) * 0.8);
}

// Its own colour, and then the share of what is behind it that shows. Hills give way to banks of cloud.
vec4 flat_at(vec2 p, float row, float travel) {
    float scale = exp((travel - row) * SHRINK), clear = smoothstep(0.05, 0.7, scale), luck = scatter(vec2(mod(row, 64.0), 5.0));
    vec2 q = vec2(p.x, horizon - p.y) / scale + vec2(luck * 900.0, EYE);
    float top = 42.0 + 30.0 * wobble(q.x * 0.0021) + 10.0 * wobble(q.x * 0.0057), hill = (q.y - top) * 0.9;
    vec3 grass = mix(vec3(0.04, 0.17, 0.12), vec3(0.14, 0.2, 0.07), luck) * (1.0 + 0.25 * step(0.5, fract(hill / 17.0))) * (1.1 + max(hill, -120.0) * 0.004);
    // A windmill on each summit.
    vec2 m = vec2((fract(q.x * 0.0021) - 0.5) / 0.0021, q.y - 112.0), sail = wedge(turn(m, SECONDS * 0.9 + row), 4.0);
    float tower = max(abs(m.x) - 7.0 + m.y * 0.14, m.y - 6.0), sails = min(box(sail - vec2(0.0, 26.0), vec2(5.5, 15.0)), box(sail, vec2(1.2, 20.0)));
    vec3 mill = mix(vec3(0.24, 0.1, 0.09), vec3(0.34, 0.3, 0.27) * (0.8 + 0.3 * step(0.3, fract(sail.y / 6.0))), step(sails, 0.5));
    vec2 drift = vec2(mod(q.x - SECONDS * 26.0, 330.0 - 170.0 * PROGRESS) - 165.0 + 85.0 * PROGRESS, 34.0 + 50.0 * PROGRESS - q.y);
    float puff = cloud(drift, 26.0 + 48.0 * PROGRESS);
    float standing = min(tower, sails) * scale, shown = smoothstep(0.0, 1.0, float(FLATS) - 1.6 - (row - travel));
    vec3 colour = sheet(sheet(vec3(0.0), standing, mix(HAZE, mill, clear), 6.0 * scale), hill * scale, mix(HAZE * 0.9, grass, clear), 14.0 * scale);
    colour = sheet(colour, puff * scale, mix(HAZE, vec3(0.22, 0.26, 0.4) * (1.0 - drift.y * 0.007), clear), 14.0 * scale);
    float behind = through(standing, 6.0 * scale) * through(hill * scale, 14.0 * scale) * through(puff * scale, 14.0 * scale);
    return mix(vec4(0.0, 0.0, 0.0, 1.0), vec4(colour, behind), shown * (1.0 - smoothstep(2.2, 2.6, travel - row)));
}

vec4 scenery(vec2 p) {
    horizon = mix(-96.0, -20.0, smoothstep(0.0, 1.0, PROGRESS));
    float travel = SECONDS * 0.5 + 2.0;
    // From the front, so that it can stop at the first flat which hides the rest.
    vec4 flats = vec4(0.0, 0.0, 0.0, 1.0);
    for (int back = 0; back < FLATS; back++) {
        flats = vec4(flats.rgb, 0.0) + flats.a * flat_at(p, floor(travel + 0.4) - 2.0 + float(back), travel);
        if (flats.a < 0.002) break;
    }
    return vec4((flats.rgb + flats.a * mix(sky(p), HAZE * 0.9, smoothstep(-12.0, 46.0, p.y - horizon))) * 0.86, 1.0);
}
