---@param t table
function love.conf(t)
  t.window.width = 64
  t.window.height = 64
  t.modules.audio = false
  t.modules.sound = false
end
