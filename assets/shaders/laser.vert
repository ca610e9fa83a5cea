// Places one quad along each laser. The uniforms are those of sprite.vert.
attribute vec2 corner;
// The heading is the whole beam, and the look is the ticks until it lights.
attribute float x, y, vx, vy, hx, hy;
attribute vec4 sprite;
uniform vec4 view;
uniform vec4 frame;
uniform vec3 palette[13];

// In radii, across the beam and along it from its origin.
varying vec2 point;
varying vec3 tint;
varying vec4 about;
// Its length and its radius.
varying vec2 extra;

void main() {
    float radius = (sprite.z + sprite.w * 256.0) / 32.0, reach = length(vec2(hx, hy));
    float pixel = 1.0 / (radius * frame.z), margin = 2.0 + pixel;
    vec2 along = reach > 0.0 ? vec2(hx, hy) / reach : vec2(0.0, 1.0);
    point = vec2(corner.x * margin, corner.y > 0.0 ? reach / radius + margin : -margin);
    vec2 position = vec2(x, y) - frame.x * vec2(vx, vy) + (vec2(along.y, -along.x) * point.x + along * point.y) * radius;
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
    tint = palette[int(sprite.y)];
    about = vec4(sprite.x, pixel, frame.y, frame.w);
    extra = vec2(reach / radius, radius);
}
