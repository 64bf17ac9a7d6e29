-- The tables of a misjump, and where one leaves the ship.
local mishaps = {}

--- The row in misjump.ron for an outcome, or nothing for a jump that went well.
---@param outcome string
---@return table?
function mishaps.named(outcome)
  for _, mishap in pairs(data.misjump.mishaps) do
    if mishap.name == outcome then
      return mishap
    end
  end
end

--- The row in misjump.ron for what a trivial misjump did.
---@param name string?
---@return table?
function mishaps.oddity(name)
  for key, oddity in pairs(data.misjump.oddities) do
    if key ~= "dice" and oddity.name == name then
      return oddity
    end
  end
end

---@param diameters number
---@return integer
function mishaps.gravity(diameters)
  for _, band in ipairs(data.misjump.gravity) do
    if diameters < (band.under or math.huge) and diameters <= (band.up_to or math.huge) then
      return band.modifier
    end
  end
  return 0
end

--- Finishes a jump's result by finding where a major misjump has left the ship. Done here and not in
--- `emerge`, the odds work out each hex once, and not once for every way of spending the time.
---@param result table
---@return table
function mishaps.stray(result)
  local mishap = mishaps.named(result.outcome)
  if mishap and mishap.parsecs and state.stage == "adrift" then
    local astray = run.step("scatter", { from = state.place, parsecs = dice.roll(mishap.parsecs, "misjump distance") })
    result.parsecs_off, result.stranded = astray.parsecs, astray.stranded
  end
  return result
end

return mishaps
