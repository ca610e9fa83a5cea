attribute vec2 corner;
uniform vec4 view;
// The camera's x, seconds, device pixels to a field pixel, and the camera's y.
uniform vec4 frame;
// Half the size of the field, how far a boss has darkened it, and which sky it is, plus up to a half as it fades out.
uniform vec4 style;
// In the sky's own pixels, which are larger over a large field.
varying vec2 point;
// The size of a device pixel, seconds, and the last two of `style`.
varying vec4 about;

void main() {
    gl_Position = vec4(corner * style.xy * view.xy + view.zw, 0.0, 1.0);
    float scale = clamp(224.0 / style.y, 0.7 / max(1.0, style.y / 800.0), 1.0);
    point = (corner * style.xy + frame.xw) * scale;
    about = vec4(scale / frame.z, frame.y, style.zw);
}
