---@type Procedure
return {
  about = "Record a star lane, which can be flown one way with no Navigator.",
  inputs = {
    {
      name = "from",
      type = "place",
      default = function()
        return state.place
      end,
    },
    { name = "to", type = "place" },
    { name = "discovered", type = "boolean", about = "Whether this ship found it.", optional = true },
  },
  run = function(input)
    local route = map.name(input.from) .. " to " .. map.name(input.to)
    for _, lane in ipairs(state.star_lanes) do
      if lane.from == input.from and lane.to == input.to then
        return log.say("The ship already has the star lane from %s.", route)
      end
    end
    table.insert(state.star_lanes, { from = input.from, to = input.to })
    log.say("The ship has a star lane from %s.", route)
    if input.discovered then
      log.note("If nobody has one already, its log sells for about the price of a ship.")
    end
  end,
}
