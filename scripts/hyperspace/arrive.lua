local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Fly in to the planet after a jump.",
  run = function()
    whereabouts.expect_system()
    if not state.approach then
      run.refuse("the ship is at the planet already", "`trip` or `jump` takes it to another")
    end
    time.pass(tonumber(state.approach) or state.approach, "hours", "flight in")
    state.approach = nil
  end,
}
