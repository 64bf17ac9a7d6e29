local casting = require("lib.casting")

---@type Procedure
return {
  about = "Jump with enemies in sight. They can follow if they have guessed the destination.",
  inputs_from = "convoy",
  inputs = { { name = "ships", about = "The pursuers' names, with commas between.", default = "The pursuer" } },
  run = function(input)
    local result = run.step("convoy", input)
    result.escaped = casting.launches(result) and result.following == 0
    return result
  end,
}
