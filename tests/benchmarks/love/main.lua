-- Prints the CPU nanoseconds a particle and frame that LÖVE's particle system needs to update the equivalent of
-- gravity_10000.plist, once its pool has filled.
function love.load()
  local system = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(2, 2)), 10000)
  system:setEmissionRate(5000)
  system:setParticleLifetime(1.75, 2.25)
  system:setEmissionArea("uniform", 10, 10)
  system:setSpread(2 * math.pi)
  system:setSpeed(70, 130)
  system:setLinearAcceleration(0, 100, 0, 100)
  system:setRadialAcceleration(30, 50)
  system:setTangentialAcceleration(40, 80)
  system:setSizes(32, 8)
  system:setSizeVariation(0.25)
  system:setRotation(-math.pi / 2, math.pi / 2)
  system:setSpin(0, math.pi)
  system:setColors(1, 0.5, 0.25, 1, 0.25, 0.25, 1, 0)
  for _ = 1, 150 do
    system:update(1 / 60)
  end
  local particles = 0
  local start = os.clock()
  for _ = 1, 1500 do
    system:update(1 / 60)
    particles = particles + system:getCount()
  end
  print((os.clock() - start) * 1e9 / particles)
  love.event.quit()
end
