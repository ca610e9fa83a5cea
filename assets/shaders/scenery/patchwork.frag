// The shears': a quilt, with running stitches that sew themselves.
vec4 scenery(vec2 p) {
    vec3 dye = by_attack(vec3(0.07, 0.13, 0.3), vec3(0.26, 0.07, 0.16), vec3(0.06, 0.2, 0.16), vec3(0.2, 0.14, 0.06));
    vec2 cloth = turn(p, 0.785) + vec2(SECONDS * -7.0), cell = floor(cloth / 92.0), q = cloth - (cell + 0.5) * 92.0;
    float luck = scatter(mod(cell, 64.0)), kind = floor(luck * 4.0), piece = box(q, vec2(42.0)) - 3.0;
    float stripes = step(0.5, fract(q.x / 14.0)), checks = (stripes + step(0.5, fract(q.y / 14.0))) * 0.5;
    float star = cover(edge(wedge(q, 8.0), vec2(8.0, 17.0), vec2(0.0, 34.0))), rings = step(0.5, fract(max(abs(q.x), abs(q.y)) / 13.0));
    float figure = kind < 0.5 ? stripes : kind < 1.5 ? checks : kind < 2.5 ? star : rings;
    vec3 weave = mix(dye, dye.gbr * 0.7, 0.55 * fract(luck * 17.0)) * (0.5 + 0.25 * figure) * (0.75 + 0.4 * smoothstep(0.0, 26.0, -piece));
    float stitch = stroke(piece + 6.0, 0.6) * step(0.4, fract((q.x + q.y) / 9.0 + SECONDS * 0.8));
    return vec4(sheet(dye * 0.15, piece, mix(weave, BRASS * 0.36, stitch), 4.0) * (0.6 + 0.6 * glow(length(p - FOCUS), 600.0)), 1.0);
}
