// Colours count to 65535 here. The sums are in whole numbers wherever they can
// be, so that every GPU comes to Dapple's own pixels.

// Each texel of the tables holds three bytes, or one number.
ivec3 dapple_bytes(int address) {
  ivec2 texel = ivec2(address % @WIDTH@, address / @WIDTH@);
  return ivec3(texelFetch(dapple_tables, texel, 0).rgb * 255.0 + 0.5);
}

int dapple_number(int address) {
  ivec3 bytes = dapple_bytes(address);
  return (bytes.r << 16) | (bytes.g << 8) | bytes.b;
}

ivec3 dapple_color(int index, int palette) {
  return dapple_bytes(@PALETTES@ + palette * @N_COLORS@ + index) * 257;
}

// The high word of a product, but for its last bit or two.
uint dapple_scale(uint a, uint b) {
  return (a >> 16u) * (b >> 16u) + (((a >> 16u) * (b & 65535u)) >> 16u)
      + (((a & 65535u) * (b >> 16u)) >> 16u);
}

// Division that rounds down, left of the origin too.
ivec2 dapple_divide(ivec2 a, ivec2 b) {
  return ((a ^ (a >> 31)) / b) ^ (a >> 31);
}

@if LEVELS
// Linear light for each 8-bit level.
const float DAPPLE_LEVELS[257] = float[257](
@LEVELS@);

float dapple_decode(int value) {
  float below = DAPPLE_LEVELS[value / 257];
  return below + (DAPPLE_LEVELS[value / 257 + 1] - below) * (float(value % 257) * (1.0 / 257.0));
}

vec3 dapple_linear(ivec3 color) {
  return vec3(dapple_decode(color.r), dapple_decode(color.g), dapple_decode(color.b));
}

@end
@if NOISE_KEY
uint dapple_scramble(uint bits) {
  uint mixed = (bits ^ (bits >> 16u)) * 2146121005u;
  mixed = (mixed ^ (mixed >> 15u)) * 2221713035u;
  return mixed ^ (mixed >> 16u);
}

int dapple_threshold(ivec2 place) {
  uint key = dapple_scramble(@NOISE_KEY@u + uint(place.y));
  return int(dapple_scramble(key + uint(place.x) * 2654435769u) >> 16u) | 1;
}
@else
int dapple_threshold(ivec2 place) {
  ivec2 tile = @TILE@;
  ivec2 within = place - dapple_divide(place, tile) * tile;
  return dapple_number(@THRESHOLDS@ + within.y * tile.x + within.x);
}
@end

@if ADJUSTS
// Levels, gamma, hue, saturation, contrast and brightness.
ivec3 dapple_adjust(ivec3 color) {
  vec3 c = clamp((vec3(color) - @BLACK@) * @LEVEL_GAIN@, 0.0, 65535.0);
@if EXPONENT
  vec3 knot = floor(c * (1020.0 / 65535.0));
  c = 65535.0 * mix(pow(knot / 1020.0, vec3(@EXPONENT@)), pow((knot + 1.0) / 1020.0, vec3(@EXPONENT@)),
      c * (1020.0 / 65535.0) - knot);
@end
@if TURN
  float low = min(c.r, min(c.g, c.b));
  float high = max(c.r, max(c.g, c.b));
  vec2 side = high == c.r ? vec2(0.0, c.g - c.b) : (high == c.g ? vec2(2.0, c.b - c.r) : vec2(4.0, c.r - c.g));
  vec3 away = side.x + @TURN@ + side.y / max(high - low, 0.001) - vec3(0.0, 2.0, 4.0);
  c = low + (high - low) * clamp(2.0 - abs(away - 6.0 * floor(away / 6.0 + 0.5)), 0.0, 1.0);
@end
  float luma = c.g + 0.299 * (c.r - c.g) + 0.114 * (c.b - c.g);
  c = clamp(luma + (c - luma) * @SATURATION@, 0.0, 65535.0);
  c = clamp(32767.5 + (c - 32767.5) * @CONTRAST@, 0.0, 65535.0);
  return ivec3(clamp(c * @GAIN@ + @LIFT@ + 0.5, 0.0, 65535.0));
}

@end
@if RAMP
int dapple_luma(ivec3 color) {
  return 299 * color.r + 587 * color.g + 114 * color.b;
}

@end
@if PIECES
// A ramp has two pieces for each step. Each has its first tone, how far through
// the step that is, and its slope with a shift.
const uvec4 DAPPLE_PIECES[@N_PIECES@] = uvec4[@N_PIECES@](
@PIECES@);

// Which step a tone comes to. The ramp is its first and its last piece, and how
// far the threshold pushes a tone along it.
int dapple_step(int tone, int threshold, ivec2 ends, uvec2 push) {
  ivec2 range = ends;
  while (range.x < range.y) {
    int middle = (range.x + range.y + 1) / 2;
    range = uint(tone) >= DAPPLE_PIECES[middle].x ? ivec2(middle, range.y) : ivec2(range.x, middle - 1);
  }
  uvec4 piece = DAPPLE_PIECES[range.x];
  uint along = piece.y + dapple_scale((max(uint(tone), piece.x) - piece.x) << piece.w, piece.z);
  uint pushed = along + push.x - dapple_scale(uint(threshold) << 16u, push.y);
  return clamp((range.x - ends.x) / 2 + int(pushed >> 30u) - 1, 0, (ends.y - ends.x) / 2);
}

// Which palette colour a pixel becomes.
int dapple_map(ivec3 color, int threshold) {
@if GAUGE
  vec3 light = dapple_linear(color);
  float share = dot(light - @START@, @GAUGE@);
@if BLACK_BOUND
  vec3 weights = vec3(0.2126, 0.7152, 0.0722);
  share = max(min(share, @BLACK_BOUND@ * dot(light, weights)), 1.0 - @WHITE_BOUND@ * dot(1.0 - light, weights));
@end
  int tone = int(dapple_scale(uint(clamp(share, 0.0, 1.0) * 1073741824.0), 4194240000u) >> 4u);
@else
  int tone = @TONE@;
@end
  return dapple_number(@STEPS@ + dapple_step(tone, threshold, @RULE@));
}
@end
@if LATTICE
// Which palette colour a pixel becomes. Dapple has solved the best mix of four
// at each node of a lattice, with three cuts that follow the colour from there.
int dapple_map(ivec3 color, int threshold) {
@if MOVED
  int t = dapple_number(@MOVED@ + threshold);
@else
  int t = threshold;
@end
  int jitter = (((t >> 13) ^ (t >> 10) ^ (t >> 7) ^ (t >> 4)) & 7) * 128 + 64;
  ivec3 node = (color / 2 + ivec3(jitter)) >> 10;
  ivec3 away = color / 2 - node * 1024;
  int address = @LATTICE@ + (node.r * 33 + node.g) * 33 + node.b;
  int plane = 33 * 33 * 33;
  int passed = 0;
  for (int cut = 0; cut < 3; cut++) {
    ivec3 rise = (dapple_bytes(address) * 256 + dapple_bytes(address + plane) - ivec3(32768)) * away;
    passed += t * 128 > rise.r + rise.g + rise.b + dapple_number(address + 2 * plane) * 512 ? 1 : 0;
    address += 3 * plane;
  }
  return (dapple_number(address + passed / 2 * plane) >> (passed % 2 * 12)) & 4095;
}
@end
@if LABS
// The palette in CIELAB.
const vec3 DAPPLE_LABS[@N_COLORS@] = vec3[@N_COLORS@](
@LABS@);

// Which palette colour a pixel becomes: with no dots, the nearest.
int dapple_map(ivec3 color, int threshold) {
  vec3 light = dapple_linear(color);
  vec3 xyz = vec3(0.4339499, 0.2126729, 0.0177566) * light.r + vec3(0.3762098, 0.7151521, 0.1094680) * light.g
      + vec3(0.1898403, 0.0721750, 0.8727754) * light.b;
  vec3 above = max(xyz, vec3(216.0 / 24389.0));
  vec3 f = pow(above, vec3(1.0 / 3.0));
  f = (2.0 * f + above / (f * f)) / 3.0 + (xyz - above) * (841.0 / 108.0);
  vec3 lab = vec3(116.0 * f.y - 16.0, 500.0 * (f.x - f.y), 200.0 * (f.y - f.z));
  int best = 0;
  for (int i = 1; i < @N_COLORS@; i++) {
    best = dot(lab - DAPPLE_LABS[i], lab - DAPPLE_LABS[i]) < dot(lab - DAPPLE_LABS[best], lab - DAPPLE_LABS[best]) ? i : best;
  }
@if LIGHTENING

  // The threshold lets a neighbour take the pixel before it is half way there.
  vec3 nearest = DAPPLE_LABS[best];
  float farthest = @FARTHEST@;
  for (int i = 0; i < @N_COLORS@; i++) {
    vec3 way = DAPPLE_LABS[i] - nearest;
    float gone = dot(lab - nearest, way);
    if (way.x * @LIGHTENING@ > 0.0 && gone > farthest * dot(way, way)
        && 2.0 * gone * gone > dot(way, way) * dot(lab - nearest, lab - nearest)) {
      farthest = gone / dot(way, way);
      best = i;
    }
  }
@end
  return best;
}
@end

@if EXACT
// The palette colour that a pixel becomes whatever the pattern says, or -1.
int dapple_exact(ivec3 color) {
  ivec3 level = color / 257;
  int link = dapple_number(@EXACT@ + 256 + level.r);
  link = dapple_number(@EXACT@ + 256 * link + level.g);
  return level * 257 == color ? dapple_number(@EXACT@ + 256 * link + level.b) - 1 : -1;
}

@end
// A colour as far on its way to the goal as the fade is.
ivec3 dapple_move(ivec3 color, ivec3 goal) {
  uint share = uint(min(abs(fade), 1.0) * 2147483648.0);
  uvec3 far = uvec3(abs(goal - color));
  uvec3 way = (far * (share >> 16u) + ((far * (share & 65535u)) >> 16u) + uvec3(16384u)) >> 15u;
  ivec3 moved = color + sign(goal - color) * ivec3(way);
  ivec3 level = (moved + ivec3(128)) / 257 * 257;
  return moved + (level - moved) * ivec3(lessThanEqual(abs(level - moved), ivec3(32)));
}

@if CHUNKY
int dapple_encode(float light) {
  float rough = light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1.0 / 2.4) - 0.055;
  int level = clamp(int(rough * 255.0 + 0.5), 1, 255);
  level -= light < DAPPLE_LEVELS[level] || level == 255 ? 1 : 0;
  return level * 257 + int((light - DAPPLE_LEVELS[level]) / (DAPPLE_LEVELS[level + 1] - DAPPLE_LEVELS[level]) * 257.0 + 0.5);
}

// The mean light of a block. With a goal that is not negative, it is fading.
ivec4 dapple_average(@PARAMETERS@, ivec4 block, ivec3 goal) {
  vec3 light = vec3(0.0);
  int cover = 0;
  for (int y = block.y; y < block.w; y++) {
    vec3 line = vec3(0.0);
    for (int x = block.x; x < block.z; x++) {
      ivec4 pixel = ivec4(clamp(dapple_read(@ARGUMENTS@, ivec2(x, y)), 0.0, 1.0) * 255.0 + 0.5) * 257;
      line += dapple_linear(goal.r < 0 ? pixel.rgb : dapple_move(@ADJUSTED@, goal)) * float(pixel.a / 257);
      cover += pixel.a / 257;
    }
    light += line;
  }
  light /= float(max(cover, 1));
  int area = (block.z - block.x) * (block.w - block.y);
  return ivec4(min(ivec3(dapple_encode(light.r), dapple_encode(light.g), dapple_encode(light.b)), ivec3(65535)),
      (cover * 257 + area - 1) / area);
}

@end
// The look at one texel of a picture, counted from its top left corner.
vec4 dapple_dither(@PARAMETERS@, ivec2 size, ivec2 texel) {
@if CELL
  // The pattern starts anew in each cell of the sheet, and in each gap.
  ivec2 cell = @CELL@;
  ivec2 pitch = @PITCH@;
  ivec2 corner = @MARGIN@ + dapple_divide(texel - @MARGIN@, pitch) * pitch;
  ivec2 in_gap = ivec2(greaterThanEqual(texel, corner + cell));
  ivec4 bounds = ivec4(corner + in_gap * cell, corner + cell + in_gap * (pitch - cell));
@else
  ivec4 bounds = ivec4(ivec2(0), size);
@end
  ivec2 origin = bounds.xy - @OFFSET@ - ivec2(floor(scroll));
@if CHUNKY
  ivec2 place = dapple_divide(texel - origin, ivec2(@CHUNKY@));
  ivec2 start = origin + place * @CHUNKY@;
  ivec4 block = ivec4(max(start, max(bounds.xy, ivec2(0))), min(start + ivec2(@CHUNKY@), min(bounds.zw, size)));
  ivec4 pixel = dapple_average(@ARGUMENTS@, block, ivec3(-1));
@else
  ivec2 place = texel - origin;
  ivec4 pixel = ivec4(clamp(dapple_read(@ARGUMENTS@, texel), 0.0, 1.0) * 255.0 + 0.5) * 257;
@end
  int threshold = dapple_threshold(place);
  ivec3 color = @ADJUSTED@;
@if EXACT
  int index = dapple_exact(pixel.rgb);
@else
  int index = -1;
@end
  int last = fade > 0.0 ? @DARKEST@ : @LIGHTEST@;
  ivec3 goal = fade > 0.0 ? @DARK@ : @LIGHT@;

@if RAMP
  index = index < 0 ? dapple_map(color, threshold) : index;
  if (fade != 0.0) {
    ivec3 shown = dapple_color(index, 0);
    int next;
    if (@FADES_FROM_PALETTE@) {
      // A palette colour sets out from its own tone.
      int tone = dapple_luma(dapple_move(shown, goal));
      next = dapple_number(@FADE_STEPS@ + dapple_step(tone, threshold, @FADE_RULE@));
    } else {
@if STRETCHED
      goal = ivec3(fade > 0.0 ? 0 : 65535);
@end
@if CHUNKY
      next = dapple_map(dapple_average(@ARGUMENTS@, block, goal).rgb, threshold);
@else
      next = dapple_map(dapple_move(color, goal), threshold);
@end
    }
    index = float(dapple_luma(shown) - dapple_luma(dapple_color(next, 0))) * sign(fade) > 0.0 ? next : index;
  }
@else
  if (fade != 0.0) {
    color = dapple_move(index < 0 ? color : dapple_color(index, 0), goal);
    index = -1;
  }
  index = index < 0 ? dapple_map(color, threshold) : index;
@end
  index = abs(fade) >= 1.0 ? last : index;

@if ALPHA_CUT
  int alpha = pixel.a >= @ALPHA_CUT@ ? 255 : 0;
@else
@if CHUNKY
  int alpha = int(clamp(dapple_read(@ARGUMENTS@, texel).a, 0.0, 1.0) * 255.0 + 0.5);
@else
  int alpha = pixel.a / 257;
@end
@end
  return vec4(vec3(dapple_color(index, clamp(row, 0, @LAST_ROW@)) / 257), float(alpha)) / 255.0;
}
