-- A system with a limit to its range, or with fuel, replaces this; see cepheus.
---@type Procedure
return {
  about = "For routes: the longest leg that the ship makes.",
  step = true,
  quote = true,
  run = function()
    return { range = data.routes.longest_leg }
  end,
}
