// The playwright's: stage within stage within stage, without end. In the last attack the curtains burn.
const float SHRINK = 0.42;

vec3 cloth;
float fire;

vec3 arch(vec3 colour, vec2 from, float row, float travel) {
    float scale = exp((travel - row) * SHRINK), clear = smoothstep(0.0, 0.6, scale);
    vec2 q = vec2(abs(from.x), from.y) / scale;
    // Each curtain is tied back at the waist, under a scalloped border.
    float tied = 150.0 - 95.0 * glow(q.y + 130.0, 230.0) - 16.0 * smoothstep(80.0, 260.0, q.y), scallop = fract(q.x / 50.0 + 0.5) * 2.0 - 1.0;
    float border = q.y + 100.0 + 13.0 * scallop * scallop, folds = wobble((190.0 - q.x) / (196.0 - tied) * 4.5);
    float flame = fire * (0.5 + 0.5 * noise(vec2(q.x * 0.06, q.y * 0.02 + SECONDS * 1.4 + row * 7.0)));
    vec3 drape = cloth * (0.62 + 0.3 * folds) + FLAME * 0.6 * flame * glow(q.x - tied, 46.0);
    colour = sheet(colour, (q.y - 270.0) * -scale, mix(cloth * 0.1, vec3(0.11, 0.065, 0.04) * (0.8 + 0.3 * step(0.1, fract(q.x / q.y * 9.0))), clear), 20.0 * scale);
    colour = sheet(colour, (tied - q.x + 14.0 * flame) * scale * 0.85, mix(cloth * 0.15, drape, clear), 24.0 * scale);
    return sheet(colour, border * scale, mix(cloth * 0.15, mix(cloth * 0.6, BRASS * 0.4, step(-6.0, border)), clear), 16.0 * scale);
}

vec4 scenery(vec2 p) {
    fire = step(5.5, ATTACK);
    cloth = mix(by_attack(vec3(0.1, 0.1, 0.34), vec3(0.24, 0.07, 0.3), vec3(0.05, 0.19, 0.2), vec3(0.2, 0.13, 0.06)), vec3(0.34, 0.045, 0.1), step(4.5, ATTACK));
    vec2 from = p - vec2(0.0, -100.0);
    float travel = SECONDS * (0.12 + 0.25 * fire);
    // Only the arches about as large as a point's distance from the middle can reach it.
    float row = floor(travel - log(max(max(abs(from.x) / 150.0, max(from.y / 270.0, -from.y / 113.0)), 0.02)) / SHRINK);
    vec3 colour = cloth * 0.1;
    for (int nearer = 0; nearer < 3; nearer++) {
        colour = arch(colour, from, row + 1.0 - float(nearer), travel);
    }
    return vec4(colour + FLAME * 0.16 * fire * glow(length(from), 330.0), 1.0);
}
