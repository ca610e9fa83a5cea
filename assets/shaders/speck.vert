// Places one point for each enemy of a pixel or two. It takes what dot.vert does.
attribute vec2 place;
attribute vec4 sprite;

uniform vec4 frame;
uniform vec3 palette[13];

varying vec4 colour;

void main() {
    float radius = (sprite.z + sprite.w * 256.0) / 32.0 * frame.z;
    gl_Position = place.x > 65534.5 ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(place / 65534.0 * 2.0 - 1.0, 0.0, 1.0);
    // A square that covers as much as the enemy would.
    gl_PointSize = max(radius * 1.4, 1.0);
    colour = vec4(palette[int(sprite.y)] * 0.5 + 0.04, 1.0) * 0.85;
}
