// Items are hollow tiles with a sign in them: no bullet is square. The order is that of `Item`.

// x is 1 for an icon beside the score, which is the sign alone.
uniform vec4 pose;

void main() {
    vec2 p = point;
    if (LOOK < 0.5) {
        float cross = min(box(p, vec2(0.16, 1.0)), box(p, vec2(1.0, 0.16)));
        gl_FragColor = vec4(tint, 0.3) * cover(cross) * 0.6;
        return;
    }
    if (LOOK > 3.5 && LOOK < 4.5) {
        gl_FragColor = vec4(tint * (0.6 + 0.12 * sin(SECONDS * 3.0 + gl_FragCoord.x * 0.05)), 1.0) * cover(box(p, vec2(0.7)));
        return;
    }
    if (LOOK > 7.5) {
        // A chest with a lid and a lock, and a horseshoe magnet.
        float chest = min(box(p - vec2(0.0, 0.35), vec2(0.8, 0.35)), max(box(p + vec2(0.0, 0.1), vec2(0.5, 0.3)) - 0.3, p.y + 0.12));
        float magnet = max(abs((p.y > 0.05 ? length(p - vec2(0.0, 0.05)) : abs(p.x)) - 0.52) - 0.22, -0.8 - p.y);
        float trim = LOOK < 8.5 ? min(abs(abs(p.x) - 0.52) - 0.07, box(p, vec2(0.13, 0.2))) : p.y + 0.42;
        gl_FragColor = vec4(mix(tint * (0.72 - 0.15 * p.y), vec3(1.0, 0.97, 0.9), cover(trim)), 1.0) * cover(LOOK < 8.5 ? chest : magnet);
        return;
    }
    float tile = box(p, vec2(0.72)) - 0.22;
    p *= 1.0 - 0.32 * pose.x;
    float sign = LOOK > 6.5 ? min(triangle(vec2(abs(p.x), -p.y), vec2(-0.55, 0.0), vec2(0.55, 0.0), vec2(0.0, 0.62)), box(p - vec2(0.0, 0.2), vec2(0.18, 0.36)))
        : LOOK < 1.5 || abs(LOOK - 5.0) < 0.5 ? abs(p.x) + abs(p.y) - 0.45
        : LOOK < 2.5 ? edge(wedge(-p, 5.0), vec2(0.17, 0.24), vec2(0.0, 0.68))
        : heart(p * 1.6) / 1.6;
    vec3 colour = mix(tint * 0.16, tint * (0.88 - 0.12 * p.y), max(stroke(tile + 0.08, 0.08), cover(sign)));
    // An icon is folded down the middle.
    vec4 icon = vec4(mix(tint, vec3(1.0), 0.25 - 0.3 * p.y) * (p.x < 0.0 ? 1.0 : 0.72), 1.0) * cover(sign * 1.4);
    gl_FragColor = mix(vec4(colour, 1.0) * cover(tile) * 0.9, icon, pose.x);
}
