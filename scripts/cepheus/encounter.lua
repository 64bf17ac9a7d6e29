---@type Procedure
return {
  about = "Whether the ship meets another, near a busy port.",
  step = true,
  run = function()
    local met = dice.succeeds(data.flight.encounter.dice, data.flight.encounter.target, "encounter")
    if met then
      log.note("The ship has an encounter in space.")
    end
    return { met = met }
  end,
}
