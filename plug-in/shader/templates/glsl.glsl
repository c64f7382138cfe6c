@ABOUT@
//
// Put this after "#version 300 es" in a fragment shader, and call dapple().
// Upload the tables as they are in their file: as RGBA8 and not sRGB, with no
// flip and no mipmaps.

precision highp float;
precision highp int;

uniform float fade;
uniform int row;
uniform vec2 scroll;
uniform highp sampler2D dapple_tables;

vec4 dapple_read(highp sampler2D picture, bool is_flipped, ivec2 texel) {
  int bottom = textureSize(picture, 0).y - 1;
  return texelFetch(picture, is_flipped ? ivec2(texel.x, bottom - texel.y) : texel, 0);
}

@BODY@

// As texture(picture, uv), but dithered. The picture must not be tagged as sRGB.
// It is flipped if its first row is its bottom one, as in a render target.
vec4 dapple(highp sampler2D picture, vec2 uv, bool is_flipped) {
  ivec2 size = textureSize(picture, 0);
  ivec2 texel = clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1);
  texel.y = is_flipped ? size.y - 1 - texel.y : texel.y;
  return dapple_dither(picture, is_flipped, size, texel);
}
