// A ball with a bright core and a dark rim. A speck has neither: it is a faint light, and a crowd of those glows.

varying vec4 disc;
varying vec3 tint;

void main() {
    float gap = length(gl_FragCoord.xy - disc.xy), radius = disc.z;
    float cover = clamp(radius + 0.5 - gap, 0.0, 1.0);
    vec3 ball = mix(tint, vec3(1.0), clamp(2.6 - gap / radius * 4.2, 0.0, 1.0)) * clamp(radius * 0.82 + 0.5 - gap, 0.1, 1.0);
    gl_FragColor = mix(vec4(ball, 1.0), vec4(tint * 0.42 + 0.03, 0.26), disc.w) * cover;
}
