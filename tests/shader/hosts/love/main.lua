-- Draws each line of shots.txt: a look, a result's name, fade, row and scroll.

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end

function love.load()
  local picture = love.graphics.newImage("picture.png")
  local canvas = love.graphics.newCanvas(picture:getDimensions())
  love.graphics.setBlendMode("replace", "premultiplied")

  for line in love.filesystem.lines("shots.txt") do
    local look, result, fade, row, x, y = line:match(("(%S+) ?"):rep(6))
    local shader = require(look .. ".dapple")
    shader:send("fade", tonumber(fade))
    shader:send("row", tonumber(row))
    shader:send("scroll", { tonumber(x), tonumber(y) })
    love.graphics.setShader(shader)
    canvas:renderTo(function() love.graphics.draw(picture) end)

    local file = assert(io.open(result .. ".png", "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
  end

  -- Phones compile it by stricter rules.
  local source = love.filesystem.read("0/dapple.lua"):match("%[%[(.*)%]%]")
  assert(love.graphics.validateShader(true, source))
  love.event.quit()
end
