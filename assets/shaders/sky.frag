// A night sea under slow cloud, with far lanterns adrift on it. Dark and slow, so that bullets stand out.
varying vec2 point;
varying vec3 about;

float scatter(vec2 cell) {
    vec2 p = fract(cell * vec2(0.3183, 0.3679) + 0.71) * 23.0;
    return fract(p.x * p.y * (p.x + p.y + 3.7));
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(scatter(cell), scatter(cell + vec2(1.0, 0.0)), f.x), mix(scatter(cell + vec2(0.0, 1.0)), scatter(cell + 1.0), f.x), f.y);
}

// One light in some of the cells of a grid. Gives its core and its glow.
vec2 lights(vec2 p, float spacing, float share, float size) {
    vec2 cell = floor(p / spacing);
    float luck = scatter(cell);
    float gap = length(p - (cell + 0.3 + 0.4 * fract(luck * vec2(37.0, 91.0))) * spacing);
    float shine = step(luck, share) * (0.7 + 0.3 * sin(about.y * 1.3 + luck * 400.0));
    float glow = smoothstep(spacing * 0.3, 0.0, gap);
    return vec2(smoothstep(size + about.x, 0.0, gap), glow * glow * glow) * shine;
}

void main() {
    float time = about.y, boss = about.z;
    vec2 sea = point - vec2(0.0, time * 9.0), air = point - vec2(time * 2.0, time * 24.0);
    float swell = noise(sea / 110.0);
    vec3 colour = mix(vec3(0.030, 0.034, 0.095), vec3(0.012, 0.050, 0.085), swell);
    // The lines of the tide.
    float tide = abs(fract(swell * 5.0 + sea.y / 46.0 + sin(sea.x / 19.0 + time * 0.4) * 0.05) - 0.5);
    colour += vec3(0.012, 0.030, 0.045) * smoothstep(0.07, 0.0, tide) * smoothstep(0.25, 0.8, swell);
    colour += vec3(0.10, 0.14, 0.22) * lights(sea, 17.0, 0.22, 0.5).x;
    colour += vec3(0.20, 0.095, 0.03) * dot(lights(point - vec2(0.0, time * 14.0), 62.0, 0.3, 1.0), vec2(0.9, 0.55));
    float cloud = smoothstep(0.42, 0.95, noise(air / vec2(150.0, 90.0)) * 0.68 + noise(air / vec2(47.0, 30.0)) * 0.32);
    colour = mix(colour, vec3(0.075, 0.07, 0.16), cloud * 0.8);
    colour += vec3(0.011, 0.007, 0.025);
    colour = mix(colour, colour.bgr * vec3(0.85, 0.45, 0.0) + colour * vec3(0.0, 0.0, 0.62), boss);
    // A little noise keeps such dark slopes from showing as bands.
    gl_FragColor = vec4(colour + (scatter(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
