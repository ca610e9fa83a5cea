// Light round the ship or a boss that tells of its state. Look 0 is a ship that is held, look 1 one that is pulled toward
// +y, look 2 a boss that shots cannot hurt, and look 3 the limelight.

// For the limelight: the applause, in levels; how many levels there are; and whether the ship is in it.
uniform vec4 pose;

float hexagon(vec2 p) { return wedge(p, 6.0).y; }

void main() {
    float reach = length(point), light;
    if (LOOK < 0.5) {
        // Four clamps, and a ring of links.
        vec2 w = wedge(turn(point, TAU / 8.0), 4.0), link = wedge(point, 20.0);
        float clamps = cover(triangle(w, vec2(-0.17, 0.96), vec2(0.0, 0.62), vec2(0.17, 0.96)));
        float links = stroke(box(link - vec2(0.0, 0.8), vec2(0.06, 0.01)) - 0.035, 0.012);
        light = max(clamps * (0.8 + 0.15 * sin(SECONDS * 9.0)), links * 0.65) + cover(reach - 0.8) * reach * reach * 0.3;
    } else if (LOOK < 1.5) {
        // Chevrons that run ahead of it, and lines of wind to either side.
        float run = fract((point.y + abs(point.x) * 0.8) * 4.5 - SECONDS * 2.2);
        float ahead = smoothstep(0.25, 0.42, point.y) * (1.0 - smoothstep(0.55, 1.0, point.y));
        light = stroke((run - 0.5) / 5.8, 0.013) * ahead * (1.0 - smoothstep(0.12, 0.22, abs(point.x))) * 0.9;
        float lane = floor(point.x * 7.0), gust = fract(point.y * 0.55 - SECONDS * 1.3 + lane * lane * 0.37 + lane * 0.21);
        float wind = stroke((fract(point.x * 7.0) - 0.5) / 7.0, 0.004) * smoothstep(0.55, 0.97, gust) * step(gust, 0.97);
        light += wind * step(0.28, abs(point.x)) * (1.0 - smoothstep(0.45, 1.0, reach)) * 0.5;
    } else if (LOOK > 2.5) {
        // A pool, with a lamp on its rim for each level of applause. They light clockwise from the top.
        float around = fract(atan(point.x, -point.y + 1e-5) / TAU), lamps = max(pose.y - 1.0, 1.0);
        float lamp = stroke(reach - 0.935, 0.022) * cover((abs(fract(around * lamps) - 0.5) - 0.5) * 5.9 / lamps + 0.03);
        light = cover(reach - 0.86) * (0.055 + 0.035 * pose.z + 0.09 * pow(reach / 0.86, 6.0)) + stroke(reach - 0.86, 0.005) * (0.38 + 0.25 * pose.z);
        light += lamp * mix(0.16, 0.7, step(around * lamps, pose.x));
        gl_FragColor = vec4(vec3(1.0, 0.8, 0.45), 0.15) * light * OPACITY;
        return;
    } else {
        // A shell of six-sided cells, which a gleam crosses.
        vec2 p = turn(point, SECONDS * 0.2) * 3.4 / (0.55 + 0.45 * sqrt(max(1.0 - reach * reach, 0.0)));
        vec2 pitch = vec2(1.7320508, 1.0), a = mod(p, pitch) - pitch * 0.5, b = mod(p + pitch * 0.5, pitch) - pitch * 0.5;
        float walls = stroke((0.5 - hexagon(dot(a, a) < dot(b, b) ? a : b)) / 4.5, 0.004);
        float gleam = pow(0.5 + 0.5 * sin((point.x + point.y) * 2.0 - SECONDS * 2.5), 4.0), edge_on = reach * reach * reach;
        light = cover(reach - 0.97) * (0.05 + edge_on * edge_on * 0.35 + walls * (0.06 + 0.3 * edge_on + 0.3 * gleam));
        light += stroke(reach - 0.97, 0.008) * 0.55;
    }
    gl_FragColor = vec4(mix(tint, vec3(1.0), 0.3 * light), 0.3) * light * OPACITY;
}
