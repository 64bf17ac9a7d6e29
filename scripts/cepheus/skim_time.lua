---@type Procedure
return {
  about = "How long it takes to skim some tons of fuel.",
  quote = true,
  inputs = { { name = "tons", type = "number", min = 0, default = ship.tank } },
  run = function(input)
    local batches = math.ceil(input.tons / data.flight.skim.tons)
    local count, die = string.match(data.flight.skim.hours, "^(%d*)([dD]%d*)$")
    local roll = die and (tonumber(count) or 1) * batches .. die
      or string.rep("(" .. data.flight.skim.hours .. ") + ", batches) .. 0
    return { hours = dice.roll(roll, "skimming") }
  end,
}
