---@type Procedure
return {
  step = true,
  quote = true,
  run = function()
    -- It refuses, and says why.
    run.step("route_ship")
  end,
}
