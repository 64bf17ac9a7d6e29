local bodies = require("lib.bodies")
local lists = require("lib.lists")

---@type Procedure
return {
  about = "Set out for another body, and roll each Ghost's sets.",
  inputs = {
    { name = "to", choices = bodies.NAMES, about = "Where to.", optional = true },
    {
      name = "sweeps",
      type = "integer",
      min = 1,
      about = "At a normal pace; from the system map, if not given.",
      default = function(input)
        return input.to and bodies.sweeps(bodies.here(), input.to) or data.travel.usual_sweeps
      end,
    },
    {
      name = "pace",
      choices = lists.keys(data.travel.paces),
      about = "Haste burns fuel, and thrift saves it.",
      default = "normal",
    },
  },
  run = function(input)
    if state.passage then
      run.refuse("the last trip has not ended", "spend the sets that `status` shows, and then `arrive`")
    elseif input.to == bodies.here() then
      run.refuse("the ship is already at " .. input.to, "choose another body, or give only sweeps=N")
    end
    local pace = data.travel.paces[input.pace]
    local sweeps = math.max(data.travel.fewest_sweeps, input.sweeps + pace.sweeps)
    state.passage = { to = input.to, sweeps = sweeps }
    log.say("From %s%s is %s.", bodies.here(), input.to and " to " .. input.to or ", the trip", bodies.length(sweeps))
    if pace.note then
      log.note("%s", pace.note)
    end
    run.aside("deal", { sweeps = sweeps })
    -- No roll can send the ship astray, so the end is certain, though the sets have yet to be spent.
    return { sweeps = sweeps, span = dice.lookup(data.travel.spans, sweeps), arrived = true }
  end,
}
