// The weathercock's: a compass rose on an old chart, which swings as the wind does.
vec4 scenery(vec2 p) {
    vec3 ink = by_attack(vec3(0.06, 0.22, 0.24), vec3(0.26, 0.13, 0.07), vec3(0.1, 0.14, 0.3), vec3(0.2, 0.1, 0.24));
    vec2 from = p - vec2(0.0, -70.0), rose = turn(from, 0.3 * wobble(SECONDS * 0.07));
    float reach = length(from), land = noise(p / 120.0 + 3.0) + 0.3 * noise(p / 37.0);
    vec3 colour = ink * (0.4 + 0.4 * glow(reach, 520.0)) * (1.0 + 0.3 * smoothstep(0.85, 1.0, zigzag(land * 9.0 - SECONDS * 0.12)));
    colour = mix(colour, BRASS * 0.25, stroke(wedge(rose, 32.0).x, 0.25) * 0.6);
    float marks = step(0.5, fract(atan(rose.y, rose.x + 1e-4) / TAU * 32.0));
    colour = sheet(colour, abs(reach - 168.0) - 9.0, mix(ink * 0.35, BRASS * 0.3, max(marks, step(5.5, abs(reach - 168.0)))), 9.0);
    for (int rank = 0; rank < 3; rank++) {
        float count = 16.0 / exp2(float(rank)), size = 130.0 + 70.0 * float(rank);
        float lit = step(0.5, fract(atan(rose.x, rose.y + 1e-4) / TAU * count));
        colour = sheet(colour, edge(wedge(rose, count), vec2(size * 0.15, 0.0), vec2(0.0, size)), mix(ink * 0.45, ink + BRASS * 0.1, lit), 12.0);
    }
    return vec4(colour, 1.0);
}
