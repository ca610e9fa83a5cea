// The prompter's: a page of the play by candlelight, rolling by. Some of its words are struck out.
vec4 scenery(vec2 p) {
    vec3 paper = by_attack(vec3(0.2, 0.145, 0.08), vec3(0.1, 0.12, 0.2), vec3(0.18, 0.09, 0.1), vec3(0.1, 0.16, 0.12));
    vec2 page = turn(p, 0.06) + vec2(0.0, SECONDS * 13.0);
    float row = floor(page.y / 30.0), y = mod(page.y, 30.0) - 15.0, x = page.x + y * 0.35 + scatter(vec2(mod(row, 64.0), 1.0)) * 300.0;
    float word = floor(x / 47.0), luck = scatter(vec2(word, mod(row, 64.0))), within = step(mod(x, 47.0), 24.0 + 18.0 * luck) * step(abs(page.x - 22.0), 150.0);
    // A hand that loops, with a tall letter now and then.
    float tall = 3.5 + 7.0 * step(0.72, scatter(vec2(floor(x / 7.0), mod(row, 64.0)))), phase = x / 7.0 * TAU;
    float pen = abs(y - 4.0 + tall * (0.5 - 0.5 * cos(phase)) * 1.4) / length(vec2(1.0, tall * 0.63 * sin(phase)));
    vec3 colour = paper * (0.75 + 0.3 * noise(page / 60.0)) * (1.0 - 0.25 * stroke(y - 8.0, 0.3));
    colour = mix(colour, paper * 0.25, stroke(pen, 0.55) * within * step(0.5, mod(row, 5.0)));
    colour = mix(colour, vec3(0.3, 0.04, 0.05), max(stroke(abs(page.x + 146.0) - 2.0, 0.4), stroke(y + (mod(x, 47.0) - 20.0) * 0.12, 0.9) * within * step(0.88, luck)));
    return vec4(colour * (0.3 + (0.9 + 0.05 * wobble(SECONDS * 1.3)) * glow(length(p - FOCUS), 640.0)), 1.0);
}
