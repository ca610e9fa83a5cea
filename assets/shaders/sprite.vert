// Places one quad for each row of the columns.
attribute vec2 corner;
attribute float x, y, vx, vy, hx, hy;
// Look, colour, and the two bytes of the radius in 32nds of a pixel.
attribute vec4 sprite;

// From the field to the window: scale, then offset.
uniform vec4 view;
// The share of a tick to step back, seconds, device pixels to a field pixel, and opacity.
uniform vec4 frame;
// The radii drawn in this pass, the quad's size in radii, and the first look that turns to its heading.
uniform vec4 style;
uniform vec3 palette[13];

// In radii, with y pointing the way that it faces.
varying vec2 point;
varying vec3 tint;
// Look, the size of a device pixel in radii, seconds, and opacity.
varying vec4 about;
// Sparks keep their age and seed in the heading's columns.
varying vec2 extra;

void main() {
    float radius = (sprite.z + sprite.w * 256.0) / 32.0;
#if defined(BULLET) || defined(SHOT)
    bool hidden = sprite.x > 11.5;
#else
    bool hidden = false;
#endif
    if (hidden || x > 1e12 || radius < style.x || radius >= style.y) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    // Whatever can hurt is visible, however small it is or the window is.
    radius = max(radius, 1.2 / frame.z);
    float pixel = 1.0 / (radius * frame.z);
#ifdef SPARK
    vec2 heading = vec2(vx, vy);
#else
    vec2 heading = vec2(hx, hy);
#endif
    // What does not turn faces down the field, and leans into its sideways speed.
    bool upright = sprite.x < style.w;
#ifdef ENEMY
    upright = upright || sprite.x > 11.5;
#endif
    heading = upright ? vec2(clamp(vx * 0.07, -0.3, 0.3), 1.0) : heading;
    heading = dot(heading, heading) > 1e-12 ? normalize(heading) : vec2(0.0, 1.0);
    // A sprite of a few pixels has no halo, which would double the fill that it costs.
    point = corner * (pixel > 0.3 && style.z < 1.6 ? 1.0 + pixel * 0.5 : style.z + pixel);
    float seconds = frame.y;
#ifdef ENEMY
    // A mite or a disc fills its radius and no more, and each beats its wings in its own time.
    point = sprite.x > 5.5 && sprite.x < 7.5 ? corner * (1.15 + pixel) : point;
    seconds += upright ? 0.0 : (x + y) * 0.03;
#endif
    vec2 centre = vec2(x, y) - frame.x * vec2(vx, vy);
    vec2 position = centre + (vec2(heading.y, -heading.x) * point.x + heading * point.y) * radius;
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
    tint = palette[int(sprite.y)];
    about = vec4(sprite.x, pixel, seconds, frame.w);
    extra = vec2(hx, hy);
}
