// The puppeteer's: a harlequin's diamonds, drawn up into her hand, under a net of strings.
vec4 scenery(vec2 p) {
    vec3 first = by_attack(vec3(0.2, 0.06, 0.3), vec3(0.04, 0.2, 0.24), vec3(0.3, 0.05, 0.12), vec3(0.22, 0.14, 0.05));
    first = ATTACK > 3.5 ? vec3(0.32, 0.04, 0.24) : first;
    vec2 from = p - vec2(FOCUS.x * 0.3, -330.0);
    float reach = length(from), across = atan(from.x, from.y) * 7.0 + 0.12 * wobble(reach * 0.004 - SECONDS * 0.25), down = log(reach) * 4.5 + SECONDS * 0.2;
    vec2 grid = vec2(across + down, across - down), cell = floor(grid), q = abs(fract(grid) - 0.5);
    float seam = (0.5 - max(q.x, q.y)) * reach / 8.3;
    vec3 silk = mix(first, vec3(0.035, 0.03, 0.07), mod(cell.x + cell.y, 2.0)) * (0.55 + 0.35 * fract(grid.x) + 0.2 * mod(cell.x, 2.0));
    vec3 colour = mix(sheet(vec3(0.0), 1.0 - seam, silk, 3.0), BRASS * 0.3, stroke(seam, 0.45));
    colour = sheet(colour, (length(0.5 - q) - 0.07) * reach / 8.3, BRASS * 0.26, 3.0);
    return vec4(colour * (0.5 + 0.8 * glow(length(p - FOCUS), 560.0)), 1.0);
}
