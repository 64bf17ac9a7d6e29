---@type Procedure
return {
  about = "Who is hurt when a hit reaches the crew.",
  step = true,
  inputs = { { name = "harm", choices = { "wounds", "radiation" }, default = "wounds" } },
  run = function(input)
    local row = dice.on(data.damage.crew_hit, "crew hit")
    if not row.dice or #ship.crew == 0 then
      return
    end
    for _, person in ipairs(row.everyone and ship.crew or { dice.pick(ship.crew, "who is hurt") }) do
      local harm = dice.roll(row.dice, "harm: " .. person.name)
      if input.harm == "radiation" then
        log.note("%s takes %d rads.", person.name, harm * data.damage.rads)
      else
        log.note("%s takes %d damage.", person.name, harm)
      end
    end
  end,
}
