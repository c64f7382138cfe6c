@ABOUT@
//
// Give the .tres file to a sprite as its material. On a ColorRect, which has no
// picture of its own, it filters the screen behind that.

shader_type canvas_item;
render_mode unshaded;

uniform float fade : hint_range(-1.0, 1.0) = 0.0;
uniform int row : hint_range(0, @LAST_ROW@) = 0;
uniform vec2 scroll = vec2(0.0);

group_uniforms internal;
uniform sampler2D dapple_tables : filter_nearest;
uniform sampler2D dapple_screen : hint_screen_texture, filter_nearest;

// With HDR 2D, Godot hands over all colours in linear light, and this one too.
uniform vec4 dapple_grey : source_color = vec4(0.5, 0.5, 0.5, 1.0);

varying vec4 dapple_tint;

vec4 dapple_read(sampler2D picture, vec4 tint, bool is_screen, ivec2 texel) {
  vec4 color;
  if (is_screen) {
    color = vec4(texelFetch(dapple_screen, texel, 0).rgb, 1.0);
  } else {
    color = texelFetch(picture, texel, 0) * tint;
  }
  if (dapple_grey.r < 0.4) {
    color.rgb = mix(color.rgb * 12.92, 1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color.rgb));
  }
  return color;
}

@BODY@

void vertex() {
  dapple_tint = COLOR;
}

void fragment() {
  // A node with no texture gets a white one of this size.
  ivec2 size = textureSize(TEXTURE, 0);
  bool is_screen = size == ivec2(4) && texelFetch(TEXTURE, ivec2(0), 0) == vec4(1.0);
  size = is_screen ? textureSize(dapple_screen, 0) : size;

  ivec2 texel = min(ivec2(fract(is_screen ? SCREEN_UV : UV) * vec2(size)), size - ivec2(1));
  COLOR = dapple_dither(TEXTURE, dapple_tint, is_screen, size, texel);
  if (dapple_grey.r < 0.4) {
    COLOR.rgb = mix(COLOR.rgb / 12.92, pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, COLOR.rgb));
  }
}
