// The dragon's: scrolls of cloud in rows, which the wind drives past each other, faster with each attack.
vec4 scenery(vec2 p) {
    vec3 ink = by_attack(vec3(0.08, 0.2, 0.38), vec3(0.34, 0.08, 0.1), vec3(0.06, 0.25, 0.22), vec3(0.13, 0.12, 0.26));
    ink = ATTACK > 3.5 ? vec3(0.22, 0.08, 0.36) : ink;
    vec3 colour = ink * 0.3;
    for (int nearer = 0; nearer < 3; nearer++) {
        float row = floor(p.y / 46.0) - 1.0 + float(nearer), way = mod(row, 2.0) * 2.0 - 1.0;
        float along = (p.x + way * SECONDS * (9.0 + 5.0 * ATTACK) + row * 37.0) / 104.0, luck = scatter(vec2(mod(floor(along), 64.0), row));
        vec2 q = vec2((fract(along) - 0.5) * 104.0 * way, p.y - row * 46.0 - 40.0);
        float size = 33.0 + 13.0 * luck, reach = length(q), curl = fract(atan(q.y, q.x + 1e-4) / TAU + reach / 13.0 - SECONDS * 0.25);
        float cloud = min(reach - size, min(length(vec2(abs(q.x) - 52.0, q.y - 12.0)) - 24.0, 10.0 - q.y));
        vec3 paper = ink * (0.5 + 0.25 * luck * step(reach, size)) * (1.0 - q.y * 0.008);
        paper = mix(paper, ink * 0.7 + BRASS * 0.13, stroke((curl - 0.5) * 13.0, 0.7) * step(reach, size - 4.0));
        colour = sheet(colour, cloud, paper, 11.0);
    }
    return vec4(colour * (0.6 + 0.6 * glow(length(p - FOCUS), 560.0)), 1.0);
}
