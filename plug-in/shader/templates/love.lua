-- A dither look for LÖVE 11. Keep the picture of its tables beside this file.
--
--   local look = require("the name of this file")
--   love.graphics.setShader(look)
--   love.graphics.draw(sprite_or_canvas)
--   love.graphics.setShader()

local shader = love.graphics.newShader([[
#pragma language glsl3
@ABOUT@

precision highp float;
precision highp int;

uniform float fade;
uniform int row;
uniform vec2 scroll;
uniform Image dapple_tables;

vec4 dapple_read(Image picture, vec4 tint, ivec2 texel) {
  return unGammaCorrectColorPrecise(texelFetch(picture, texel, 0) * tint);
}

@BODY@

mediump vec4 effect(mediump vec4 tint, Image picture, mediump vec2 uv, mediump vec2 place) {
  // send() fails on a uniform that this look has no use for, so here is one.
  if (float(row) + fade + scroll.x > 1e30) return tint;

  ivec2 size = textureSize(picture, 0);
  ivec2 texel = min(ivec2(fract(VaryingTexCoord.xy) * vec2(size)), size - 1);
  return gammaCorrectColorPrecise(dapple_dither(picture, tint, size, texel));
}
]])

local path = (...):gsub("%.", "/") .. "-tables.png"
local tables = love.graphics.newImage(path, { linear = true, dpiscale = 1 })
tables:setFilter("nearest")
shader:send("dapple_tables", tables)
return shader
