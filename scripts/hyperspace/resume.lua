local underway = require("lib.underway")
local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Go on: with the jump in progress, or from between systems with a new check and a new week.",
  inputs_from = "chain",
  inputs = {
    {
      name = "to",
      needed = false,
      default = function()
        return (whereabouts.transit() or whereabouts.bound() or {}).to
      end,
    },
  },
  run = function(input)
    local transit = whereabouts.transit()
    if transit and input.to ~= transit.to then
      run.refuse("a ship cannot change course in hyperspace", "`drop_out` first")
    elseif transit then
      return underway.go_on(transit, input)
    elseif not whereabouts.bound() then
      run.refuse("no voyage is under way", "`jump` or `trip` starts one")
    end
    return run.step("jump", input)
  end,
}
