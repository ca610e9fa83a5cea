attribute vec2 corner;
uniform vec4 view;
uniform vec4 frame;
// Half the size of the field, then how far a boss has darkened it.
uniform vec4 style;
// In pixels of a field 448 high.
varying vec2 point;
// The size of a device pixel, seconds, and the darkening.
varying vec3 about;

void main() {
    gl_Position = vec4(corner * style.xy * view.xy + view.zw, 0.0, 1.0);
    point = corner * style.xy * 224.0 / style.y;
    about = vec3(224.0 / (style.y * frame.z), frame.y, style.z);
}
