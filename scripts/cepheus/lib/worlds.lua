-- What a system has to offer: from the map, or as the game master has said, or else the usual.
local worlds = {}

worlds.CLASSES = { "A", "B", "C", "D", "E", "X" }

--- The system that the ship is in. What a map leaves unknown is never promised.
---@return World
function worlds.here()
  local said = state.system
  local known = map.world(state.place)
    or ((state.stage == "adrift" or map.charted(state.place) ~= nil) and { empty = true })
    or data.ports.usual
  return {
    port = said.port or known.port,
    size = said.size or known.size,
    hydrographics = said.hydrographics or known.hydrographics,
    gas_giants = said.gas_giants or known.gas_giants or (known.empty and 0 or nil),
    empty = known.empty and not said.port,
  }
end

--- A port's services. Any other class, or none, is as good as no port.
---@param class string?
---@return table
function worlds.services(class)
  return data.ports.classes[class] or data.ports.classes.X
end

---@return string
function worlds.port()
  local class = worlds.here().port
  return class and data.ports.classes[class] and class or "X"
end

--- Whether this ship could find fuel there, by buying, skimming or pumping water.
---@param world World
---@return boolean
function worlds.has_fuel(world)
  return worlds.services(world.port).fuel ~= "none"
    or (ship.scoops and (world.gas_giants or 0) > 0)
    or (world.hydrographics or 0) > 0
end

---@type Input
worlds.port_input =
  { name = "port", choices = worlds.CLASSES, about = "The class of the port here.", default = worlds.port }

return worlds
