// Put after shapes.glsl and before enemy.frag and prop.frag. An enemy is a body of raised plates, lit from the upper left.
// None has a white core, so that no enemy is taken for a bullet.

// For a boss: how far it has drawn back its wings, how far it flinches, how far it has burnt, and 1 for its portrait.
uniform vec4 pose;

// Each look is worked out twice, a little apart, and the difference in `height` is its slope toward the light.
vec4 paint;
float height;

// One plate of a body, over those before it.
void plate(float d, vec3 colour, float shade) {
    float depth = clamp(-d / 0.2, 0.0, 1.0), inside = cover(d);
    paint = over(paint, vec3(0.02, 0.01, 0.04), cover(d - 0.018 - PIXEL * 0.6) * 0.85);
    paint = over(paint, colour * (0.42 + 0.85 * shade - 0.08 * depth) + vec3(0.02, 0.015, 0.05), inside);
    height = mix(height, height * 0.5 + 0.03 + 0.085 * depth * (2.0 - depth), inside);
}

void line(float d, vec3 colour, float width) { paint = over(paint, colour, stroke(d, width)); }

void eye(vec2 p, float radius, vec3 colour) {
    paint = over(paint, colour, cover(length(p) - radius));
    float glare = 1.0 + 1.5 * max(pose.x, 0.0);
    paint.rgb += colour * 0.35 * glare * (1.0 - smoothstep(0.0, radius * 3.0 * glare, length(p)));
}

const vec3 GOLD = vec3(1.0, 0.8, 0.4);
const vec3 ICE = vec3(0.75, 0.9, 1.0);

// A toothed wheel with spokes, whose rim lies between two radii.
void wheel(vec2 p, float inner, float outer, float teeth, float spokes, vec3 colour) {
    vec2 tooth = wedge(p, teeth), spoke = wedge(p, spokes);
    float rim = max(inner - length(p), min(length(p) - outer, box(tooth - vec2(0.0, outer), vec2(1.5, 1.7) * outer / teeth)));
    plate(min(rim, box(spoke, vec2(0.08, 1.0) * inner + 0.02)), colour, 0.16);
}

// Each of those files defines these two. `m` is `p` folded down the middle, and in the boss's pose.
void body(vec2 p, vec2 m);
vec2 portrait(vec2 p);

void look(vec2 p) {
    paint = vec4(0.0);
    height = 0.0;
    // Drawing back lifts what is far from the middle, and striking throws it forward.
    vec2 m = turn(vec2(abs(p.x), p.y), pose.x * 0.3 * smoothstep(0.0, 1.1, abs(p.x)));
    body(p, m);
}

void main() {
    vec2 p = pose.w > 0.5 ? portrait(point) : point, toward_light = vec2(-0.6, -0.8) * max(0.035, PIXEL);
    look(p + toward_light);
    float beside = height;
    look(p);
    float slope = clamp((height - beside) / length(toward_light), -1.0, 1.0);
    paint.rgb *= 1.0 + slope * 0.6 + dot(p, vec2(-0.07, -0.1));
    // On the field the palest plates are held down, so that a white bullet shows against them.
    float pale = dot(paint.rgb, vec3(0.3, 0.55, 0.15)) / (0.58 + pose.w);
    paint.rgb *= pow(1.0 + pale * pale * pale * pale, -0.25);
    // A portrait fades out toward the words beside it.
    paint *= 1.0 - pose.w * smoothstep(0.45, 1.0, point.x);
    paint.rgb += (vec3(1.0, 0.86, 0.66) * 0.26 * max(slope, 0.0) * slope + vec3(0.22, 0.12, 0.08) * pose.y) * paint.a;
    // It burns inward from its edges, behind a line of embers.
    float left = 1.0 - length(p) / 2.0 + 0.07 * (sin(p.x * 9.0 + 3.0 * sin(p.y * 5.0)) + sin(p.y * 11.0 + 2.0 * sin(p.x * 7.0))) - pose.z * 1.15 + 0.05;
    vec4 burning = vec4(mix(vec3(1.0, 0.6, 0.2) * paint.a, paint.rgb * smoothstep(0.0, 0.2, left), smoothstep(0.02, 0.06, left)), paint.a);
    paint = pose.z > 0.0 ? burning * cover(-left) : paint;
    // Drawn again at less than full opacity, it is the glow of a hit. A negative opacity fades it instead.
    gl_FragColor = OPACITY <= 0.0 ? paint * -OPACITY : OPACITY < 1.0 ? vec4(vec3(paint.a * OPACITY), 0.0) : paint;
}
