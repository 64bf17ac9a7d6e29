local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Planet to planet: the flight out to the hyperlimit, the jump, and the flight in.",
  inputs_from = "jump",
  run = function(input)
    if not (state.approach or whereabouts.adrift() or input.inside_limit) then
      time.pass(data.courses.departure, "hours", "flight out")
      state.approach = data.courses.departure
    end
    local result = run.step("jump", input)
    if result.arrived and state.approach then
      run.step("arrive")
    end
    return result
  end,
}
