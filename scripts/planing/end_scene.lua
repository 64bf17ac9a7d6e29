local aspects = require("lib.aspects")

---@type Procedure
return {
  about = "Clear stress, and the aspects that have no set length. A jump to another system does this too.",
  run = function()
    local before = #aspects.in_play()
    aspects.end_scene()
    if #aspects.in_play() < before then
      log.say("The scene's aspects and boosts end.")
    end
    if state.stress > 0 then
      state.stress = 0
      log.say("The ship's stress clears.")
    end
  end,
}
