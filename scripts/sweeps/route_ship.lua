---@type Procedure
return {
  step = true,
  quote = true,
  run = function()
    run.refuse("these rules have no hexes to find a route through", "`destinations` shows the sweeps to each body")
  end,
}
