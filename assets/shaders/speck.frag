// An enemy too small to have a shape. It has no bright core, so that it is not taken for a bullet.

varying vec4 colour;

void main() {
    gl_FragColor = colour;
}
